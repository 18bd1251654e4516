// After `web/run binding`, run this with `node web/binding/example.js`.

import { readFileSync } from "node:fs";
import init, { describe, Engine, Solver } from "../pkg/engine.js";

// In a browser, `await init()` fetches the module by itself.
await init({ module_or_path: readFileSync(new URL("../pkg/engine_bg.wasm", import.meta.url)) });

/** @type {import("../pkg/engine.js").Game} */
const game = { rule: "freestyle", size: "15", steps: ["h8", "a1", "i8", "a15", "j9", "o1", "j10", "o15"] };
console.log(describe(game).toMove, "plays", new Engine().play(game, { milliseconds: 100 }));

const solver = new Solver(game, { reach: "threats" });
while (!solver.run(20).isFinished);
const proof = solver.proof();
proof?.verify();
console.log("against b2, the proof plays", proof?.playOut(["b2"]));
