import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { MARKUP, makeFolder, open, program } from "./page.js";

// White twice leaves an open three alone, and black takes the second chance.
const GAME = "c1 h8 d1 h9 e1 a15 o15 o1 f1 b1 g1".split(" ");

test("a review charts the game, and steps through it and its refutations", async (context) => {
  const folder = makeFolder(context);
  const letters = (point) => point[0] + String.fromCharCode(96 + Number(point.slice(1)));
  const nodes = GAME.map((point, index) => `;${"BW"[index % 2]}[${letters(point)}]`);
  writeFileSync(join(folder, "game.sgf"), `(;SZ[15]PB[${MARKUP}]GC[${MARKUP}]${nodes.join("")})`);
  const words = "review game.sgf --time 0 --json --html review.html".split(" ");
  const review = JSON.parse(execFileSync(program("cinque"), words, { cwd: folder, encoding: "utf8" }));
  const { page, texts, stones, assertClean } = await open(context, join(folder, "review.html"));

  assert.deepEqual(await texts("h1"), [`${MARKUP} (black) against White, freestyle 15x15, 11 moves`]);
  assert.deepEqual(await texts("#title"), ["8. White o1: allows a forced win, the losing move"]);
  assert.deepEqual(await stones(), GAME.slice(0, 8));
  const proved = review.moves.filter((move) => move.played.proved);
  assert.equal(await page.locator("#chart .proved").count(), proved.length);

  const { played, better } = review.moves[7];
  await page.click("#board .suggestion");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await stones(), [...GAME.slice(0, 7), ...better.line.slice(0, 2)]);
  assert.deepEqual(await texts("#board g text"), ["1", "2"]);
  await page.keyboard.press("l");
  await page.click("#last");
  assert.deepEqual(await stones(), [...GAME.slice(0, 7), ...played.line]);
  await page.keyboard.press("Escape");
  assert.deepEqual(await stones(), GAME.slice(0, 8));

  await page.keyboard.press("p");
  assert.deepEqual(await texts("#title"), ["7. Black o15: missed win"]);
  assert.match((await texts("#better p"))[0], /^Better [bf]1: black wins in 2 \(proved\)$/);
  await page.click("#better button:last-child");
  assert.deepEqual(await stones(), [...GAME.slice(0, 6), ...review.moves[6].better.line]);
  await page.click("#moments >> text=6. White a15");
  assert.deepEqual(await texts("#where"), ["Move 6 of 11"]);

  const plot = await page.locator("#chart .whites").boundingBox();
  await page.mouse.click(plot.x + (plot.width * 3) / GAME.length, plot.y + plot.height / 2);
  assert.deepEqual(await stones(), GAME.slice(0, 3));
  await page.keyboard.press("Home");
  await page.keyboard.press("b");
  assert.deepEqual(await stones(), []);
  await page.keyboard.press("End");
  assert.deepEqual([await stones(), await stones(".five")], [GAME, ["c1", "d1", "e1", "f1", "g1"]]);

  assertClean();
});
