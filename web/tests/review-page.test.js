import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { onDesktop, onPhone } from "./harness.js";
import { assertOnScreen, makeDesk, scrollFrom } from "./reports.js";
import { MARKUP } from "./site.js";

// White twice leaves an open three alone, and black takes the second chance.
const GAME = "c1 h8 d1 h9 e1 a15 o15 o1 f1 b1 g1".split(" ");

const desk = makeDesk();
const letters = (/** @type {string} */ point) => point[0] + String.fromCharCode(112 - Number(point.slice(1)));
const nodes = GAME.map((point, index) => `;${"BW"[index % 2]}[${letters(point)}]`);
writeFileSync(desk.file("game.sgf"), `(;SZ[15]PB[${MARKUP}]GC[${MARKUP}]${nodes.join("")})`);
const review = JSON.parse(desk.run("review game.sgf --time 0 --json --html review.html".split(" ")));
const address = desk.address("review.html");

onDesktop(
  "a review's page charts the game, and steps through it and its refutations",
  async (tab) => {
    const { page } = tab;
    const texts = (/** @type {string} */ selector) => page.locator(selector).allTextContents();
    const stones = (/** @type {string} */ selector = ".stone") => tab.points(selector);
    await page.goto(address);

    assert.deepEqual(await texts("h1"), [`${MARKUP} (black) against White, freestyle 15x15, 11 moves`]);
    assert.deepEqual(await texts("#title"), ["8. White o1: allows a forced win, the losing move"]);
    assert.deepEqual(await stones(), GAME.slice(0, 8));
    const proved = review.moves.filter(
      (/** @type {import("../pkg/engine.js").Review["moves"][0]} */ move) => move.played.proved,
    );
    assert.equal(await page.locator("#chart .proved").count(), proved.length);

    const { played, better } = review.moves[7];
    await tab.touch(better.move);
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await stones(), [...GAME.slice(0, 7), ...better.line.slice(0, 2)]);
    assert.deepEqual(await texts("#board .stone text"), ["1", "2"]);
    await page.keyboard.press("l");
    await page.click("#last");
    assert.deepEqual(await stones(), [...GAME.slice(0, 7), ...played.line]);
    await page.keyboard.press("Escape");
    assert.deepEqual(await stones(), GAME.slice(0, 8));

    await page.keyboard.press("p");
    assert.deepEqual(await texts("#title"), ["7. Black o15: missed win"]);
    assert.match((await texts("#better p")).join(), /^Better [bf]1: black wins in 2 \(proved\)$/);
    await page.click("#better button:last-child");
    assert.deepEqual(await stones(), [...GAME.slice(0, 6), ...review.moves[6].better.line]);
    await page.click("#moments >> text=6. White a15");
    assert.deepEqual(await texts("#where"), ["Move 6 of 11"]);

    const plot = await page.locator("#chart .whites").boundingBox();
    assert.ok(plot);
    await page.mouse.click(plot.x + (plot.width * 3) / GAME.length, plot.y + plot.height / 2);
    assert.deepEqual(await stones(), GAME.slice(0, 3));
    await page.keyboard.press("Home");
    await page.keyboard.press("b");
    assert.deepEqual(await stones(), []);
    await page.keyboard.press("End");
    assert.deepEqual([await stones(), await stones(".five")], [GAME, ["c1", "d1", "e1", "f1", "g1"]]);
  },
  { address },
);

onPhone(
  "a review's page suits a finger, and agrees with itself after Back",
  async (tab) => {
    const { page } = tab;
    await page.goto(address);
    await scrollFrom(page, "#chart");
    assert.equal(await page.textContent("#where"), "Move 8 of 11");
    assert.ok(((await page.locator("#played button").first().boundingBox())?.height ?? 0) >= 44);

    await page.tap("#moments >> text=6. White a15");
    await tab.says(/^Move 6 of 11$/, "#where");
    await assertOnScreen(page, "#board");

    await page.addStyleTag({ content: "#moments { max-height: 50px }" });
    await page.keyboard.press("n");
    await page.keyboard.press("n");
    const [list, current] = await Promise.all(
      ["#moments", "#moments [aria-current=true]"].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(list && current && current.y < list.y + list.height && current.y + current.height > list.y);

    await page.locator("#step").fill("2");
    await page.goto("about:blank");
    await page.goBack();
    await page.waitForTimeout(300);
    assert.equal(Number(await page.inputValue("#step")), (await tab.points()).length);
  },
  { address },
);
