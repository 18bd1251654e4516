import assert from "node:assert/strict";
import { onBoth, onDesktop, onPhone } from "./harness.js";
import { scrollFrom } from "./reports.js";
import { eventually } from "./site.js";

/** @type {(tab: import("./site.js").Tab, choices: Record<string, string>, opponent?: string) => Promise<void>} */
async function start(tab, choices, opponent = "A friend here") {
  await tab.visit("");
  await tab.press("New game");
  await tab.page.getByLabel(opponent).check();
  await tab.choose(choices);
  await tab.press("Start");
  await tab.page.waitForURL(/play\?new|play\//);
  await tab.page.locator("main:focus .board").waitFor();
}

onBoth("the board takes a move before the engine has come, which answers when it has", async (tab) => {
  let release = () => {};
  const held = new Promise((resolve) => (release = () => resolve(null)));
  await tab.page.route(/engine_bg/, (route) => held.then(() => route.continue()));
  await tab.visit("");
  await tab.play("h8");
  await tab.shows("h8");
  await tab.says(/Loading the engine/);
  release();
  await tab.says(/Your move/);
  const [stones, address] = [await tab.points(), tab.page.url()];
  assert.equal(stones.length, 2);

  await tab.press("Hint");
  await tab.says(/^Hint: \w+\. \d+% for black \(estimate\)/);
  assert.equal((await tab.points(".suggestion")).length, 1);
  await tab.section("Library");
  await tab.section("Play");
  await tab.shows(stones.join(" "));
  assert.equal(tab.page.url(), address);
  await tab.press("Undo");
  await tab.shows("");
});

onDesktop("a download that fails is said, and can be tried again", async (tab) => {
  await tab.page.route(/engine_bg/, (route) => route.fulfill({ status: 503 }), { times: 1 });
  await tab.visit("");
  await tab.play("h8");
  await tab.says(/HTTP 503/, ".notice");
  await tab.press("Try again");
  await tab.says(/Your move/);
});

onBoth("friends play renju to the end, past a forbidden point and a reload", async (tab) => {
  await start(tab, { Rule: "Renju", Width: "12" });
  await tab.play("e5 a1 f5 a3 g6 a5 g7 a7");
  await tab.shows("g5", ".forbidden");
  await tab.play("g5");
  await tab.says(/double three/, ".toast");
  await tab.play("l12");
  await tab.page.reload();
  await tab.shows("e5 a1 f5 a3 g6 a5 g7 a7 l12");
  await tab.play("a2 l10 a4");
  await tab.says(/White wins with five in a row/);
  await tab.shows("a1 a3 a5 a2 a4", ".five");
  await tab.press("Review the game");
  await tab.says(/^11\. Black l10/m, ".key-moves button");
});

onPhone("a finger places a stone only by two taps on one point", async (tab) => {
  await start(tab, {});
  await tab.touch("h8");
  await tab.touch("i8");
  await tab.button("Place i8").waitFor();
  await scrollFrom(tab.page, ".board");
  await tab.shows("");
  await tab.press("Place i8");
  await tab.shows("i8");
});

onDesktop("the keyboard plays, and a screen reader is told where it is", async (tab) => {
  await start(tab, {});
  for (const key of ["Tab", "Enter", "ArrowUp", "ArrowRight", " ", "ArrowLeft", "ArrowDown"])
    await tab.page.keyboard.press(key);
  await tab.shows("h8 i9");
  await tab.says(/^h8, Black$/, "[aria-live=assertive]");
  await tab.says(/Black stones: h8\. White stones: i9\./, "#stones");
});

onDesktop("a clock outlasts a reload, and its flag ends the game", async (tab) => {
  await tab.page.clock.install();
  await start(tab, { Clock: "3 min + 2 s a move" });
  await tab.play("h8");
  await tab.says(/^3:02\n/, ".clock");
  await tab.page.clock.fastForward(70_000);
  await tab.page.reload();
  await tab.says(/^3:02\n1:[1-4]\d$/, ".clock");
  await tab.page.clock.fastForward(120_000);
  await tab.says(/Black wins on time/);
});

onDesktop("a resignation is asked about, and goes into the file", async (tab) => {
  await start(tab, { Level: "10 · full strength", Clock: "1 min" }, "The engine");
  await tab.play("h8");
  await tab.press("Resign");
  await tab.press("Resign");
  await tab.says(/White wins by resignation/);
  await tab.press("Share");
  const sgf = (await tab.download("SGF")).toString();
  for (const part of ["PB[You]", "PW[Cinque level 10]", "RE[W+R]", ";B[hh]"]) assert.ok(sgf.includes(part), part);
});

onPhone("friends open by Soosõrv-8, with a swap and offers", async (tab) => {
  await start(tab, { "Opening rule": "Soosõrv-8" });
  await tab.shows("h8", ".allowed");
  await tab.play("h8 a1");
  await tab.says(/marked points/, ".toast");
  await tab.play("h9 h7");
  await tab.press("Take black");
  await tab.says(/^Player 2\nPlayer 1$/, ".seat .name");
  await tab.play("h6");
  await tab.press("2");
  await tab.press("Take black");
  await tab.play("g8 i7");
  await tab.says(/mirrors an earlier one/, ".toast");
  await tab.play("j10");
  await tab.shows("g8 j10", ".offer");
  await tab.play("j10");
  await tab.shows("h8 h9 h7 h6 j10");
  await tab.says(/White to move/);
});

onDesktop("the engine answers an opening of Swap2", async (tab) => {
  await start(tab, { "Opening rule": "Swap2" }, "The engine");
  // Black is so far ahead that the engine takes it.
  await tab.play("h8 a1 i8");
  await eventually(async () =>
    assert.deepEqual(await tab.page.locator(".seat .name").allTextContents(), ["Cinque level 3", "You"]),
  );
  await tab.says(/takes black\. Your move/);
});
