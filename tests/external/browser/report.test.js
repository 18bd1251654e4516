import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { MARKUP, makeFolder, open, program } from "./page.js";

/**
 * Plays a round robin of two real engines and one that only exits.
 * @param {string} folder
 * @returns {{ standings: { name: string, points: number }[] }}
 */
function playEvent(folder) {
  const [cinque, brain] = ["cinque", "pbrain-cinque"].map(program);
  // Black, to move, has an open four.
  writeFileSync(join(folder, "openings.txt"), "h8a1i8a3j8a5k8a7\n");
  const engines = [[brain, "name=one"], [brain, `name=${MARKUP}`, "nodes=500"], ["false", "name=quitter"]];
  const options = "--games 2 --nodes 1000 --size 16x12 --openings openings.txt --out . --json".split(" ");
  const words = ["match", ...engines.flatMap((engine) => ["--engine", ...engine]), ...options];
  return JSON.parse(execFileSync(cinque, words, { cwd: folder, encoding: "utf8", stdio: "pipe" }));
}

test("a report shows the tables and steps through its games", async (context) => {
  const folder = makeFolder(context);
  const { standings } = playEvent(folder);
  const [firstLine] = readFileSync(join(folder, "games.jsonl"), "utf8").split("\n");
  const moves = JSON.parse(firstLine).moves.match(/[a-z]\d+/g);

  const { page, texts, stones, assertClean } = await open(context, join(folder, "report.html"));

  const column = "#standings td:nth-child";
  assert.deepEqual(await texts(`${column}(2)`), [MARKUP, "one"]);
  assert.deepEqual((await texts(`${column}(5)`)).map(Number), standings.map((row) => row.points));
  assert.match((await texts("#verdict"))[0], /no lead is established/);
  assert.match((await texts("summary"))[0], /^quitter crashed/);
  assert.deepEqual(await texts("#efforts td:nth-child(3)"), ["500 nodes, 30s a move", "1000 nodes, 30s a move"]);
  assert.ok((await page.locator("#chart path").count()) > 0);
  assert.match((await texts("#move"))[0], /depth \d+, score \+M1/);

  assert.deepEqual(await stones(), moves);
  assert.equal((await stones(".five")).length, 5);
  assert.equal(await page.locator("#board line").count(), 16 + 12);
  assert.deepEqual(await texts("#result"), [`Black is one and white is ${MARKUP}. one wins.`]);
  await page.click("#back");
  assert.deepEqual([await stones(), await stones(".five")], [moves.slice(0, -1), []]);
  await page.click("#first");
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await stones(), []);
  await page.click("#forward");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await stones(".black"), await stones(".white.last")], [["h8"], ["a1"]]);
  assert.deepEqual(await texts("#move"), ["Move 2 of 9: a1 (opening)"]);
  await page.keyboard.press("End");
  assert.deepEqual(await stones(), moves);

  assert.equal((await texts("#games option")).length, 6);
  await page.check("#forfeits");
  await page.selectOption("#engine", "one");
  assert.deepEqual(await texts("#games option"), ["3. one 1-0 quitter (crash)", "4. quitter 0-1 one (crash)"]);
  await page.selectOption("#games", { index: 1 });
  assert.match((await texts("#result"))[0], /^Black is quitter .* one wins: quitter crashed/);
  assert.match((await texts("#explanation"))[0], /START 16,12/);

  await page.setViewportSize({ width: 360, height: 640 });
  const elo = await page.locator(`${column}(3)`).first().boundingBox();
  assert.ok(elo && elo.x + elo.width < 360, "the Elo column is in sight on a phone");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);

  assertClean();
});
