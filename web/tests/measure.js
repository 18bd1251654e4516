// Measures the figures of docs/web.md, on Linux: node web/tests/measure.js [size|speed|response|tree|memory]...
// It needs `web/run build`, and for `speed` a release build of `cinque` in $PROGRAMS.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DEVICES, DIST, filesToFirstStone, gzipped, launch, libraryOf, serve, Tab } from "./site.js";

const MEMORY_MINUTES = 10;
/** An even game, so that no search ends by itself. */
const GAME = "#/analyse?v=1&rule=standard&size=15&at=4&moves=l13-l9-l12-l11-k11-j10-k12-k13-j12-i12-l10-m9";

/** @type {(times: number[]) => string} */
function spread(times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  return `median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms, of ${sorted.length}`;
}

/**
 * Starts to time the gaps between frames. Returns a function that tells the longest.
 * @param {Tab} tab
 */
async function watchFrames({ page }) {
  const frames = await page.evaluateHandle(() => {
    const frames = { last: performance.now(), longest: 0 };
    const tick = () => {
      const now = performance.now();
      Object.assign(frames, { last: now, longest: Math.max(frames.longest, now - frames.last) });
      requestAnimationFrame(tick);
    };
    tick();
    return frames;
  });
  return async () => `${Math.round(await frames.evaluate(({ longest }) => longest))} ms`;
}

/**
 * The time from a key to the end of the first frame in which the board has `selector`.
 * @type {(tab: Tab, key: string, selector: string) => Promise<number>}
 */
const timeKey = ({ page }, key, selector) =>
  page.evaluate(
    async ({ key, selector }) => {
      const start = performance.now();
      dispatchEvent(new KeyboardEvent("keydown", { key }));
      do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      while (!document.querySelector(selector));
      return performance.now() - start;
    },
    { key, selector },
  );

/** @type {Record<string, (tab: Tab) => Promise<void>>} */
const measures = {
  async size(tab) {
    console.log("to the first stone:", gzipped(await filesToFirstStone(tab)), "bytes");
    const all = readdirSync(DIST, { recursive: true, encoding: "utf8" }).filter((name) => name.includes("."));
    console.log("the whole site:", gzipped(all), "bytes");
  },

  async speed({ page, address }) {
    await page.route("**/pkg/*", (route) =>
      route.fulfill({ path: join(DIST, "../pkg", route.request().url().split("/").at(-1) ?? "") }),
    );
    await page.goto(`${address}icon.svg`);
    for (let round = 1; round <= 5; round++) {
      const env = { CINQUE_KERNELS: "avx2" };
      const native = execFileSync(join(process.env.PROGRAMS ?? "target/release", "cinque"), ["bench"], {
        env,
        encoding: "utf8",
      });
      const [nodes = 0, rate = 0] = native
        .trim()
        .split("\n")
        .slice(-2)
        .map((line) => Number(line.split(" ")[1]));
      const own = await page.evaluate(async (module) => {
        const cinque = await import(module);
        await cinque.default();
        return cinque.bench(16);
      }, `${address}pkg/engine.js`);
      const ownRate = Math.round((1000 * own.nodes) / own.milliseconds);
      console.log(
        `native ${nodes} nodes at ${rate}/s, browser ${own.nodes} at ${ownRate}/s: ${Math.round((100 * ownRate) / rate)}%`,
      );
    }
  },

  async response(tab) {
    await tab.visit(GAME);
    await tab.page.locator(".board .best").waitFor();
    const longestFrame = await watchFrames(tab);
    const times = [];
    for (let step = 0; step < 32; step++) {
      await tab.page.waitForTimeout(500 + 17 * step);
      // The old lines go in the key's own task, so any that show are of the new position.
      times.push(await timeKey(tab, step % 16 < 8 ? "ArrowRight" : "ArrowLeft", ".lines li"));
    }
    console.log("a new position's first lines:", spread(times));
    await tab.press("Is this a forced win?");
    await tab.page.waitForTimeout(3000);
    await tab.press(/Stop|Back to the analysis/);
    await tab.press("Review");
    await tab.page.locator(".chances").waitFor();
    console.log("the longest frame in analysis, proof and review:", await longestFrame());
  },

  async tree(tab) {
    await tab.visit(GAME);
    await tab.page.locator(".board .best").waitFor();
    await tab.press("Open");
    const file = libraryOf(100_000);
    const start = performance.now();
    await tab.open("book.sgf", file);
    await tab.page.getByText("book.sgf").waitFor();
    console.log(`111,111 nodes open in ${Math.round(performance.now() - start)} ms`);
    await tab.page.waitForTimeout(1000);
    const longestFrame = await watchFrames(tab);
    const times = [];
    const keys = [..."RDRDDRDRRDLLLLL".repeat(8)].map(
      (key) => ({ R: "ArrowRight", L: "ArrowLeft" })[key] ?? "ArrowDown",
    );
    for (const key of keys) times.push(await timeKey(tab, key, ".board"));
    console.log("a step:", spread(times));
    await tab.play("h3 h4 h5");
    await tab.page.waitForTimeout(500);
    console.log("the longest frame in those steps, and in adding and saving three moves:", await longestFrame());
  },

  async memory(tab) {
    const devtools = await browser.newBrowserCDPSession();
    await tab.visit(GAME);
    for (let minute = 1; minute <= MEMORY_MINUTES; minute++) {
      await tab.page.waitForTimeout(60_000);
      const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
      const renderers = processInfo.filter(({ type }) => type === "renderer");
      const states = renderers.map(({ id }) => readFileSync(`/proc/${id}/status`, "utf8"));
      // The tab's process is the largest. Resident memory counts the browser's own shared code too.
      const [resident, own] = ["VmRSS", "RssAnon"].map((key) =>
        Math.round(0.001024 * Math.max(...states.map((state) => Number.parseInt(state.split(`${key}:`)[1] ?? "")))),
      );
      const effort = await tab.page.textContent(".effort");
      console.log(`minute ${minute}: ${resident} MB resident, of which ${own} MB private. ${effort}`);
      // Five minutes on one position, and then one on each of the next.
      if (minute >= 5) await tab.page.keyboard.press("ArrowRight");
    }
  },
};

const [browser, site] = await Promise.all([launch(), serve()]);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(measures)) {
  const measure = measures[name];
  if (!measure) throw new Error(`${name} is not one of ${Object.keys(measures).join(", ")}`);
  const context = await browser.newContext({ ...DEVICES.desktop, locale: "en", serviceWorkers: "block" });
  await measure(new Tab(await context.newPage(), site.address, false));
  await context.close();
}
await browser.close();
site.close();
