import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as cinque from "../pkg/engine.js";
import { makeDesk } from "./reports.js";

const { memory } = cinque.initSync({ module: readFileSync(new URL("../pkg/engine_bg.wasm", import.meta.url)) });
const desk = makeDesk();

/** @type {(moves: string, rule?: cinque.Rule) => cinque.Game} */
const game = (moves, rule = "renju") => ({ rule, size: "15", steps: moves.split(" ") });

test("the SIMD128 kernels search the same nodes as the portable ones", () => {
  const native = desk.run(["bench", "--depth", "10"], { ...process.env, CINQUE_KERNELS: "portable" });
  const { nodes, kernels } = cinque.bench(10);
  assert.equal(kernels, "simd128");
  assert.match(native, new RegExp(`^kernels portable\nnodes ${nodes}$`, "m"));
});

test("the example runs", () => {
  const printed = execFileSync(process.execPath, [`${import.meta.dirname}/../binding/example.js`], {
    encoding: "utf8",
  });
  assert.match(printed, /^black plays \[ '\w+' \]\nagainst b2, the proof plays \[ 'j8', 'b2', /);
});

test("bad input is refused by name, and leaves the module working", () => {
  assert.throws(() => cinque.describe(game("h8 h8")), /move 2, h8: the point is occupied/);
  assert.throws(() => cinque.describe({ ...game("h8"), size: "40" }), /5 to 22 points a side/);
  assert.throws(() => cinque.describe({ ...game("c3"), size: "5", openingRule: "rif" }), /needs a board of 9x9/);
  assert.throws(() => new cinque.Engine(1).play(game("h8"), { level: 11 }), /a level is a number from 1 to 10/);
  assert.throws(() => new cinque.Proof("{}"), /missing field/);
  const record = cinque.toRecord(game("h8 i9"));
  assert.throws(() => cinque.write({ ...record, tree: { ...record.tree, parents: [0, 2, 1] } }, "sgf"), /damaged/);
  assert.equal(cinque.describe(game("h8 h9 i9")).opening?.chinese, "花月");
});

test("a record keeps all of an SGF file, through four turns and two mirrors", () => {
  const sgf =
    "(;SZ[15]RU[renju]PB[Ann]AB[aa:ba]AW[cc]PL[W]XY[kept];W[hh]C[a\\]b]TR[hh]LB[ab:A]BM[1](;B[];W[ii])(;B[jj];AE[cc];B[kk]))";
  const read = (/** @type {Uint8Array} */ bytes) => new cinque.Collection(bytes, "", {}).game(1);
  const record = read(Buffer.from(sgf));
  const motions = /** @type {const} */ (["turn", "mirror", "mirror", "turn", "turn", "turn"]);
  assert.equal(cinque.transform(cinque.toRecord(game("h9")), "turn").tree.steps[1], "i8");
  const written = cinque.write(motions.reduce(cinque.transform, record), "sgf");
  assert.deepEqual(written, cinque.write(record, "sgf"));
  for (const part of ["PB[Ann]", "XY[kept]", "C[a\\]b]", "TR[hh]", "LB[ab:A]", "BM[", "(;B[];W[ii])", "AE[cc]"]) {
    assert.ok(Buffer.from(written).includes(part), part);
  }
});

test("the solver goes on within its memory", () => {
  const solver = new cinque.Solver(game("d4 l11 h8 i9"), { megabytes: 4 });
  solver.run(1);
  const before = memory.buffer.byteLength;
  while (solver.run(50).nodes < 500_000);
  assert.ok(memory.buffer.byteLength - before < 12 << 20);
});
