// Review and puzzles.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { link, onBoth, onDesktop } from "./harness.js";
import { assertOnScreen, makeDesk, scrollFrom } from "./reports.js";
import { eventually } from "./site.js";

// Black plays along the edge, so that white leads until it ignores the three.
onBoth("a review finds the losing move, says why, and lets it be tried again", async (tab) => {
  await tab.visit(link("h15 h8 i15 i9 j15 a1 k15 g15 l15"));
  await tab.press("Review");
  await tab.says(/White a1: .*the losing move/);
  await tab.says(/It leaves an open three unblocked/, ".verdict p");
  if (tab.hasTouch) await scrollFrom(tab.page, ".chances");
  await tab.shows("h15 h8 i15 i9 j15 a1");
  await tab.press("Back a move");
  await tab.press(tab.page.locator(".key-moves").getByText("6. White a1"));
  await assertOnScreen(tab.page, ".board");

  await tab.press(tab.page.locator(".better button").first());
  await eventually(async () => assert.match((await tab.points(".ghost")).join(), /^[gk]15$/));
  await tab.press("Try again from here");
  await tab.page.waitForURL(/play/);
  await tab.shows("h15 h8 i15 i9 j15");
  await tab.play("k15");
  await eventually(async () => assert.equal((await tab.points()).length, 7));
  await tab.page.goBack();
  await tab.says(/6\. White a1/);
});

// Black has a three that wins at either end, and plays in a corner.
const desk = makeDesk();
writeFileSync(desk.file("mine.txt"), "# rule freestyle, size 15\nh8 h9 i8 i9 j8 a1 o15\n");
const missed = desk.run(["puzzles", "mine.txt", "--nodes", "0"]).trim().split("\n").at(-1) ?? "";

onBoth("a puzzle takes any winning move, and the rating follows", async (tab) => {
  await tab.visit("");
  await tab.open("missed.jsonl", `${missed}\r\n`);
  await tab.says(/Black to play, and win in 2/);
  await tab.play(JSON.parse(missed).proof.move === "g8" ? "k8" : "g8");
  await tab.says(/White answers/);
  await tab.play(winningPoint(await tab.points()));
  await tab.says(/Solved!/);
  await tab.says(/^1\d{3}\+\d+$/, ".rating");
  await tab.page.reload();
  await tab.says(/1 of 1 solved/, ".help");
});

/** @type {(stones: string[]) => string} The end of black's four that white has left open. */
const winningPoint = (stones) =>
  (stones[6] === "g8" ? ["f8", "k8"] : ["g8", "l8"]).find((it) => !stones.includes(it)) ?? "";

onDesktop("a wrong move is refuted on the board, and counts once", async (tab) => {
  await tab.visit("#/puzzles");
  await tab.says(/Both rules \((5\d\d|[6-9]\d\d)\)/, "option");
  await tab.says(/the engine's estimate/, ".card p");
  const [address, stones] = [tab.page.url(), await tab.points()];
  const corner = ["a1", "a15", "o1", "o15"].find((point) => !stones.includes(point)) ?? "";
  await tab.play(corner);
  await tab.says(/lets the win go: \w+ answers/);
  await tab.shows(corner, ".wrong");
  assert.ok((await tab.points(".ghost")).length > 0);
  await tab.press("Try again");
  await tab.press("Solution");
  await tab.says(/That is the solution/);
  assert.ok((await tab.points(".five")).length >= 5);
  await tab.says(/^\d{3}−\d+$/, ".rating");
  await tab.says(/0 of 1 solved/, ".help");
  await tab.press("Next puzzle");
  assert.notEqual(tab.page.url(), address);
  await tab.page.goBack();
  await tab.shows(stones.join(" "));
});
