import assert from "node:assert/strict";
import { link, onBoth, onDesktop } from "./harness.js";
import { assertOnScreen } from "./reports.js";
import { eventually, libraryOf } from "./site.js";

const BY_THREATS = "h8 a1 i8 a15 j9 o1 j10 o15";

onBoth("a tree takes variations and comments, and Back and a reload return to them", async (tab) => {
  const tree = (/** @type {RegExp} */ pattern) => tab.says(pattern, ".variations");
  await tab.visit(link("h8 h9 i9", "renju"));
  await tab.says(/^Kagetsu \(D4\)$/, ".tag");
  await tab.press("Back a move");
  await tab.shows("i9", ".branch");
  await tab.play("j10 g7");
  await tab.page.getByLabel("Comment").fill("far");
  await tree(/^1h82h93i93j104g7far$/);
  await tab.press("Make this the main line");
  await tree(/^1h82h93j103i94g7far$/);
  await tab.press("Back a move");

  await tab.section("Library");
  await tab.page.goBack();
  await tab.shows("h8 h9 j10");
  await tab.page.reload();
  await tab.shows("h8 h9 j10");
  await tab.press("Turn");
  await tab.shows("h8 i8 j6");
  await tab.press("Mirror");
  await tab.shows("h8 g8 f6");
  await tab.says(/^Sosei/, ".tag");
  await tab.press("Delete this move");
  await tab.press("Delete");
  await tree(/^1h82g83g7$/);
  assert.equal(await tab.page.evaluate("document.documentElement.scrollWidth"), tab.page.viewportSize()?.width);
});

onBoth(
  "the best moves are drawn, previewed, excluded and played",
  async (tab) => {
    await tab.visit(link("h8 a1 i8 a15 j8"));
    await tab.says(/Black wins in|% for white/, ".outlook");
    await eventually(async () =>
      assert.deepEqual((await tab.points(".best, .board .candidate, .board .losing")).sort(), ["g8", "k8"]),
    );
    await tab.press("Exclude g8");
    await tab.shows("g8", ".barred");
    await tab.says(/^k8$/, ".lines .moves button:first-child");

    const second = tab.page.locator(".lines .moves button").nth(1);
    await (tab.hasTouch ? second.tap() : second.hover());
    await eventually(async () => assert.match((await tab.points(".ghost")).join(" "), /^k8 \w+$/));
    await assertOnScreen(tab.page, ".board");
    await tab.press(tab.hasTouch ? "Play this line" : second);
    await eventually(async () => assert.equal((await tab.points()).length, 7));
    await tab.shows("", ".barred");
  },
  { analyses: true },
);

onBoth("a forced win is proved, and each defence is refuted", async (tab) => {
  await tab.visit(link(BY_THREATS));
  await tab.press("Is this a forced win?");
  await tab.says(/^Yes: black wins by threats, in at most 3 moves/, "h2");
  await tab.shows(`${BY_THREATS} j8`);
  for (const defence of ["j7", "k8", "b2"]) {
    await tab.play(defence);
    await eventually(async () => assert.equal((await tab.points()).length, 11));
    await tab.press("Stubborn defence");
    await tab.says(/Black wins with five in a row/);
    await tab.press("Undo");
    await tab.press("Undo");
  }
  assert.equal(JSON.parse((await tab.download("Save the proof")).toString()).proof.move, "j8");
  await tab.press("Add this line");
  await tab.says(/^13\. \w+ · Black wins/);
});

onDesktop("the solver speaks for the side that has just moved, and says what it rules out", async (tab) => {
  await tab.visit(link(`${BY_THREATS} j8`));
  await tab.press("Is this a forced win?");
  await tab.says(/^Yes: black wins/, "h2");
  await tab.visit(link("h8 h9 a1 o15"));
  await tab.press("Is this a forced win?");
  await tab.says(/Black has no win by threats \(proved\)/, ".card p");
  await tab.press("Stop");
  await tab.page.getByRole("switch", { name: "Engine" }).check();
  await tab.says(/estimate/, ".outlook");
});

onBoth("a position is set up, and a link holds it", async (tab, another) => {
  await tab.visit(link("h8"));
  await tab.press("Set up");
  for (const group of ["Add stones", "To move"])
    await tab.page.getByRole("group", { name: group }).getByLabel("White").check();
  await tab.play("h8 c3 d3");
  await tab.press("Analyse this");
  await tab.says(/White to move/);
  await tab.play("e3 a1");
  await tab.press("Back a move");
  await tab.press("Share");
  const other = await another();
  await other.page.goto(await tab.page.getByRole("textbox", { name: "Link" }).inputValue());
  await other.shows("c3 d3 e3", ".white.stone:not(.ghost)");
  await other.press("Forward a move");
  await other.shows("a1", ".black.stone:not(.ghost)");
});

onDesktop("a bad link, and a file's illegal variation, say what is wrong", async (tab) => {
  await tab.visit(link("h8 h8"));
  await tab.says(/move 2, h8: the point is occupied/, ".failure");
  await tab.open("bad.sgf", "(;SZ[15]RU[renju];B[hh](;W[ii])(;W[hh]))");
  await tab.press(/^2\s*h8$/);
  await tab.says(/breaks the rules: move 2, h8/);
  await tab.shows("h8");
});

onDesktop("of a tree of 100,000 moves, only the way to the current one is drawn", async (tab) => {
  await tab.visit("");
  await tab.open("book.sgf", libraryOf(100_000));
  await tab.page.locator(".variations button").first().waitFor();
  for (const key of ["ArrowRight", "ArrowDown", "End"]) await tab.page.keyboard.press(key);
  await tab.shows("b15 a14 a13 a12 a11");
  assert.ok((await tab.page.locator(".variations button").count()) < 200);
  await tab.play("h3");
  await tab.section("Library");
  await tab.says(/111,111 moves/, ".entry");
});
