import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { onDesktop, onPhone } from "./harness.js";
import { assertOnScreen, makeDesk, program } from "./reports.js";
import { MARKUP } from "./site.js";

// A round robin of two real engines and one that only exits. Black, to move, has an open four.
const [desk, brain] = [makeDesk(), program("pbrain-cinque")];
writeFileSync(desk.file("openings.txt"), "h8a1i8a3j8a5k8a7\n");
const engines = [
  [brain, "name=one"],
  [brain, `name=${MARKUP}`, "nodes=500"],
  ["false", "name=quitter"],
];
const options = "--games 2 --nodes 1000 --size 16x12 --openings openings.txt --out . --json".split(" ");
/** @type {{ standings: { name: string, points: number }[] }} */
const { standings } = JSON.parse(
  desk.run(["match", ...engines.flatMap((engine) => ["--engine", ...engine]), ...options]),
);
const moves = JSON.parse(readFileSync(desk.file("games.jsonl"), "utf8").split("\n")[0] ?? "").moves.match(/[a-z]\d+/g);
const address = desk.address("report.html");

onDesktop(
  "a match's report shows the tables and steps through its games",
  async (tab) => {
    const { page } = tab;
    const texts = (/** @type {string} */ selector) => page.locator(selector).allTextContents();
    const stones = (/** @type {string} */ selector = ".stone") => tab.points(selector);
    await page.goto(address);

    const column = "#standings td:nth-child";
    assert.deepEqual(await texts(`${column}(2)`), [MARKUP, "one"]);
    assert.deepEqual(
      (await texts(`${column}(5)`)).map(Number),
      standings.map((row) => row.points),
    );
    assert.match((await texts("#verdict")).join(), /no lead is established/);
    assert.match((await texts("summary")).join(), /^quitter crashed/);
    assert.deepEqual(await texts("#efforts td:nth-child(3)"), ["500 nodes, 30s a move", "1000 nodes, 30s a move"]);
    assert.ok((await page.locator("#chart path").count()) > 0);
    assert.match((await texts("#move")).join(), /depth \d+, score \+M1/);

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
    assert.match((await texts("#result")).join(), /^Black is quitter .* one wins: quitter crashed/);
    assert.match((await texts("#explanation")).join(), /START 16,12/);
  },
  { address },
);

onPhone(
  "a match's report fits a phone, and agrees with itself after Back",
  async ({ page }) => {
    await page.goto(address);
    const elo = await page.locator("#standings td:nth-child(3)").first().boundingBox();
    assert.ok(elo && elo.x + elo.width < 360, "the Elo column is in sight");
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);

    await page.locator("#games").scrollIntoViewIfNeeded();
    await page.selectOption("#games", { index: 1 });
    await assertOnScreen(page, "#board");
    await page.locator("#step").fill("2");
    await page.goto("about:blank");
    await page.goBack();
    await page.waitForTimeout(300);
    const [black] = /(?<=Black is ).*(?= and white)/.exec((await page.textContent("#result")) ?? "") ?? [];
    assert.ok((await page.textContent("#games :checked"))?.includes(`. ${black} 1-0`));
    assert.equal(Number(await page.inputValue("#step")), await page.locator("#board .stone").count());
  },
  { address },
);
