// Offline use, languages and accessibility.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { inProfile, link, onDesktop, onPhone } from "./harness.js";
import { DEVICES, eventually, filesToFirstStone, gzipped, serve } from "./site.js";

onPhone("the first stone takes under 200 KB", async (tab) => {
  const bytes = gzipped(await filesToFirstStone(tab));
  assert.ok(bytes < 200_000, `${bytes} bytes`);
});

test("once it has been visited, a whole game is played and reviewed with the host gone", async (context) => {
  const host = await serve();
  context.after(host.close);
  await inProfile(
    async (tab) => {
      await tab.visit("");
      await tab.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
      host.close();
      await tab.page.context().setOffline(true);
      await tab.page.reload();
      // Stones this far apart hinder nothing, so the engine soon makes five.
      for (const point of [..."aco"].flatMap((column) => [1, 4, 7, 10, 13].map((row) => column + row))) {
        await tab.says(/begin|Your move|wins/);
        const stones = await tab.points();
        if (await tab.button("Review the game").isVisible()) break;
        if (stones.includes(point)) continue;
        await tab.play(point);
        await eventually(async () => assert.equal((await tab.points()).length, stones.length + 2));
      }
      await tab.says(/White wins with five/);
      await tab.press("Review the game");
      await tab.says(/the losing move|White \w+/);
      await tab.section("Puzzles");
      await tab.says(/to play, and win in/);
    },
    { ...DEVICES.phone, address: host.address, serviceWorkers: "allow" },
  );
});

test("a new version is offered, and takes the old one's place", async (context) => {
  let isNew = false;
  const host = await serve((name, content) =>
    isNew && /^(offline.js|index.html)$/.test(name)
      ? content
          .toString()
          .replace(/"version":"|<body/, (found) => (found === "<body" ? "<body data-new" : `${found}new`))
      : content,
  );
  context.after(host.close);
  await inProfile(
    async (tab) => {
      await tab.visit(link("h8"));
      await tab.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
      isNew = true;
      await tab.page.reload();
      await tab.button("Reload").waitFor();
      assert.equal(await tab.page.locator("[data-new]").count(), 0);
      await tab.press("Reload");
      await tab.page.locator("[data-new] .stone").waitFor();
      assert.equal(await tab.page.evaluate(async () => (await caches.keys()).length), 1);
    },
    { ...DEVICES.desktop, address: host.address, serviceWorkers: "allow" },
  );
});

onDesktop(
  "the language is the browser's, until another is chosen",
  async (tab) => {
    await tab.visit(link("h8 h9 i9", "renju"));
    await tab.says(/花月/, ".tag");
    assert.equal(await tab.page.getAttribute("html", "lang"), "zh-Hans");
    await tab.press("设置");
    await tab.choose({ 语言: "English" });
    await tab.page.reload();
    await tab.says(/Kagetsu/, ".tag");
  },
  { locale: "zh-CN" },
);

/** @type {import("./harness.js").Scenario} */
async function audit(tab) {
  await tab.page.addInitScript(axe.source);
  const check = async (/** @type {string} */ screen) => {
    /** @type {import("axe-core").AxeResults} */
    const { violations } = await tab.page.evaluate("axe.run({ resultTypes: ['violations'] })");
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${screen}: ${id} at ${nodes[0]?.html}`),
      [],
    );
    assert.equal(
      await tab.page.evaluate("document.documentElement.scrollWidth"),
      tab.page.viewportSize()?.width,
      screen,
    );
  };
  const dialog = async (/** @type {string} */ name) => {
    await tab.press(name);
    await check(name);
    await tab.press("Close");
  };
  await tab.visit("");
  await tab.play("h8");
  await check("play");
  for (const name of ["New game", "Share", "Open", "Settings"]) await dialog(name);
  await tab.visit(link("h8 h9 i8 i9 j8 a1"));
  await tab.says(/proved/, ".outlook");
  await check("analysis");
  await tab.press("Set up");
  await check("set-up");
  await tab.press("Cancel");
  await tab.press("Is this a forced win?");
  await tab.says(/Try to defend/);
  await check("proof");
  await tab.press("Back to the analysis");
  await tab.press("Review");
  await tab.says(/losing move/);
  await check("review");
  await tab.section("Puzzles");
  await tab.says(/to play/);
  await check("puzzle");
  await tab.section("Library");
  await tab.says(/Analysis/, ".entry");
  await check("library");
}

onPhone("axe finds nothing on any screen, in the light", audit, { colorScheme: "light", analyses: true });
onDesktop("axe finds nothing on any screen, in the dark", audit, { colorScheme: "dark", analyses: true });
