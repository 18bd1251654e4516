// Runs the library's searches in WebAssembly, in a memory that `run` has capped.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

/** Beyond the handles that wasm-bindgen reserves. */
const HANDLE = 1 << 20;

/** @typedef {"search_by_time" | "search_by_nodes" | "prove_in_slices" | "solve_in_vain"} Name */

/**
 * All that the library may ask of its host is `globalThis.performance.now()`. In an application,
 * wasm-bindgen writes this glue. Here every object is one handle, and any other call fails.
 * @param {string} name
 * @returns {() => number}
 */
function glue(name) {
  if (/^__wbg_now_/.test(name)) return () => performance.now();
  if (/^__wbg_(performance|static_accessor)_|_(clone|drop)_ref|_statics_end/.test(name)) return () => HANDLE;
  if (/_is_undefined/.test(name)) return () => 0;
  return () => assert.fail(`the library called ${name}`);
}

const compiled = new WebAssembly.Module(readFileSync(process.env["MODULE"] ?? ""));
/** @type {Record<string, Record<string, () => number>>} */
const imports = {};
for (const { module, name } of WebAssembly.Module.imports(compiled)) {
  (imports[module] ??= {})[name] = glue(name);
}
const { exports } = new WebAssembly.Instance(compiled, imports);
const library = /** @type {Record<Name, (limit: number) => number>} */ (exports);

test("a search by nodes keeps its limit, and repeats", () => {
  const nodes = library.search_by_nodes(20_000);
  assert.ok(nodes >= 20_000 && nodes < 25_000, `${nodes} nodes`);
  assert.equal(library.search_by_nodes(20_000), nodes);
});

test("a search by time ends, and not before its time", () => {
  const start = performance.now();
  assert.ok(library.search_by_time(300) > 0);
  assert.ok(performance.now() - start >= 300);
});

test("the solver proves a win in slices", () => {
  assert.ok(library.prove_in_slices(20) > 1);
});

test("the solver goes on within its memory", () => {
  assert.ok(library.solve_in_vain(500_000) >= 500_000);
  const memory = /** @type {WebAssembly.Memory} */ (exports["memory"]);
  assert.throws(() => memory.grow(1024), RangeError, "the memory is not capped");
});
