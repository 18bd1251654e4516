// Files, and what the browser keeps.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { inProfile, link, onBoth, onDesktop } from "./harness.js";
import { makeDesk } from "./reports.js";
import { DEVICES, MARKUP } from "./site.js";

const desk = makeDesk();

onBoth("a file's text stays text, and it is saved as SGF, RenLib and a picture", async (tab) => {
  await tab.visit("");
  await tab.open("game.sgf", `(;SZ[15]RU[renju]PB[${MARKUP}]\r\n;B[hh](;W[hg]C[${MARKUP}])(;W[ig]))`);
  await tab.press(/^2\s*h9$/);
  assert.equal(await tab.page.getByLabel("Comment").inputValue(), MARKUP);
  assert.deepEqual(await tab.page.locator("main bdi").allTextContents(), [` ${MARKUP} – ?`, MARKUP]);
  await tab.press("Share");
  assert.ok((await tab.download("SGF")).includes(`(;W[hg]C[${MARKUP}])(;W[ig])`));
  assert.equal((await tab.download("PNG")).subarray(1, 4).toString(), "PNG");
  assert.ok(!(await tab.download("SVG")).includes("<img"));
  const library = await tab.download("RenLib");
  await tab.press("Close");
  const before = tab.page.url();
  await tab.open("again.lib", library);
  await tab.page.waitForURL((address) => address.href !== before);
  await tab.says(/^1h82h9<\/script>.*2i9$/, ".variations");
});

onDesktop("moves are pasted, a file is dropped, and one of its games is chosen", async (tab) => {
  await tab.visit("");
  /** @type {(how: string, text: string) => Promise<unknown>} */
  const bring = (how, text) =>
    tab.page.evaluate(
      ({ how, text }) => {
        const data = new DataTransfer();
        if (how === "paste") data.setData("text/plain", text);
        else data.items.add(new File([text], "club.sgf"));
        dispatchEvent(
          how === "paste"
            ? new ClipboardEvent(how, { clipboardData: data })
            : new DragEvent(how, { dataTransfer: data }),
        );
      },
      { how, text },
    );
  await bring("paste", " 1. H8 I9\r\n2. J10 ");
  await tab.shows("h8 i9 j10");
  await tab.says(/Freestyle is a guess/, ".toast");
  await bring("paste", `${tab.address}${link("a1 b2")}`);
  await tab.shows("a1 b2");
  await bring("drop", "(;SZ[15]PB[Ann];B[aa])(;SZ[15]PB[Bo];B[bb])");
  await tab.page.getByLabel("Find one of its 2 games").fill("bo");
  await tab.says(/^2\. Bo[^\n]*$/, ".entry");
  await tab.press(/Bo/);
  await tab.shows("b14");
});

onDesktop("a file that cannot be read says why, and opens once its encoding is named", async (tab) => {
  await tab.visit("");
  writeFileSync(desk.file("large.sgf"), Buffer.alloc(33 << 20));
  await tab.press("Open");
  await tab.page.locator("[type=file]").setInputFiles(desk.file("large.sgf"));
  await tab.says(/large.sgf could not be opened: it is over 32 MB/, ".notice");
  await tab.open("backup.json", '{"format":"cinque-backup","version":2}');
  await tab.says(/a backup of version 2/, ".notice");
  await tab.open("gbk.sgf", Buffer.from("(;SZ[15]RU[renju];B[hh]C[\xbb\xa8\xd4\xc2])", "latin1"));
  await tab.says(/not UTF-8; name its encoding with “Encoding”/, ".notice");
  await tab.choose({ Encoding: "gbk" });
  await tab.says(/花月/, ".variations");
});

onDesktop(
  "two tabs that change one tree keep both, and a backup carries all to another browser",
  async (tab, another) => {
    await tab.visit(link("h8"));
    await tab.play("a1");
    const other = await another();
    await other.page.goto(tab.page.url());
    await other.shows("h8 a1");
    await other.play("b2");
    await other.section("Puzzles");
    await other.press("Solution");
    await tab.play("c3 d4");
    await tab.says(/saved as a copy/, ".toast");
    await tab.page.reload();
    await tab.shows("h8 a1 c3 d4");
    await tab.section("Library");
    const backup = await tab.download("Export a backup");

    await inProfile(async (fresh) => {
      await fresh.visit("");
      for (const count of [2, 0]) {
        await fresh.open("backup.json", backup);
        await fresh.says(new RegExp(`new: ${count}`), ".toast");
      }
      await fresh.says(/^[^\n]*4 moves[^\n]*\n[^\n]*3 moves[^\n]*$/, ".entry");
      await fresh.press("Delete");
      await fresh.press("Delete");
      await fresh.says(/^[^\n]*3 moves[^\n]*$/, ".entry");
      await fresh.section("Puzzles");
      await fresh.says(/0 of 1 solved/, ".help");
    }, DEVICES.desktop);
  },
);

onDesktop("storage that is refused is said, and a backup still holds the game", async (tab) => {
  await tab.page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await tab.visit("");
  await tab.says(/refuses to store/, ".notice");
  await tab.play("h8");
  await tab.says(/Your move/);
  assert.equal(JSON.parse((await tab.download("Export a backup")).toString()).entries[0].turns[0].step, "h8");
});

onDesktop("storage that is full is said, until there is room again", async (tab) => {
  // Nothing may be written yet: after a write, Chromium takes the room for granted for 30 s.
  await tab.visit("");
  const [devtools, origin] = [await tab.page.context().newCDPSession(tab.page), new URL(tab.address).origin];
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await tab.visit(link("h8"));
  await tab.page.reload();
  // Now and then Chromium aborts a write without answering its requests. Here it always does, once.
  await tab.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (/** @type {unknown} */ value, /** @type {IDBValidKey} */ key) {
      IDBObjectStore.prototype.put = put;
      const request = put.call(this, value, key);
      request.onsuccess = request.onerror = (event) => event.stopImmediatePropagation();
      return request;
    };
  });
  await tab.play("a1");
  await tab.says(/storage is full/, ".notice");
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await tab.play("a2");
  await tab.says(/^$/, ".notice");
  await tab.page.reload();
  await tab.shows("h8 a1 a2");
});
