// Serves the built site as the plainest of hosts would, and uses it in Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

/** A name that must stay text. */
export const MARKUP = '</script><img src=x onerror="throw 1">&amp;';

export const DEVICES = {
  phone: { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};

/** Enough for a busy machine. */
export const PATIENCE_MS = 90_000;
export const DIST = join(import.meta.dirname, "../dist");
const FOLDER = "/some/folder/";
/** @type {Record<string, string>} Those that every host knows. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });

/** @param {(name: string, content: Buffer) => Buffer | string} [edit] Changes a file on its way. */
export async function serve(edit = (_, content) => content) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const name = pathname.startsWith(FOLDER) ? pathname.slice(FOLDER.length) || "index.html" : "outside";
    const headers = { "content-type": TYPES[extname(name)] ?? "application/octet-stream" };
    readFile(join(DIST, name)).then(
      (content) => response.writeHead(200, headers).end(edit(name, content)),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${port}${FOLDER}`, close: () => server.close().closeAllConnections() };
}

/** One tab of the app, as its user works it. */
export class Tab {
  /**
   * @param {import("playwright-core").Page} page
   * @param {string} address
   * @param {boolean} hasTouch
   */
  constructor(page, address, hasTouch) {
    this.page = page;
    this.address = address;
    this.hasTouch = hasTouch;
  }

  /** @param {string} hash */
  async visit(hash) {
    await this.page.goto(this.address + hash);
    await this.page.locator("main .card").first().waitFor();
  }

  /** @param {string | RegExp} name */
  button(name) {
    const [page, options] = [this.page, { name, exact: true }];
    const inDialog = page.locator("dialog").getByRole("button", options);
    return inDialog.or(page.locator("body:not(:has(dialog))").getByRole("button", options)).first();
  }

  /** @param {string | RegExp | import("playwright-core").Locator} what A button's name, or anything else. */
  async press(what) {
    const target = typeof what === "string" || what instanceof RegExp ? this.button(what) : what;
    await (this.hasTouch ? target.tap() : target.click());
  }

  /** @param {string} name */
  section(name) {
    return this.press(this.page.locator("nav").getByRole("link", { name }));
  }

  /** @param {Record<string, string>} choices The option to take in each list. */
  async choose(choices) {
    for (const [name, label] of Object.entries(choices)) {
      await this.page.getByRole("combobox", { name, exact: true }).selectOption({ label });
    }
  }

  /**
   * Where a point is on the screen.
   * @param {string} point
   */
  async find(point) {
    const edge = this.page.locator(".board .edge");
    await this.page.locator(".board").scrollIntoViewIfNeeded();
    return edge.evaluate((/** @type {SVGRectElement} */ edge, point) => {
      const own = new DOMPoint(point.charCodeAt(0) - 96, edge.height.baseVal.value + 2 - Number(point.slice(1)));
      const { x, y } = own.matrixTransform(edge.getScreenCTM() ?? undefined);
      return { x, y };
    }, point);
  }

  /**
   * One tap or click.
   * @param {string} point
   */
  async touch(point) {
    const { x, y } = await this.find(point);
    await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** @param {string} points Each is played once the board takes a move. */
  async play(points) {
    for (const point of points.split(" ")) {
      await this.page.locator(".board.live").waitFor();
      await this.touch(point);
      if (this.hasTouch) await this.touch(point);
    }
  }

  /** The points of the board's stones or marks that match a selector. */
  points(selector = ".stone:not(.ghost)") {
    const all = this.page.locator(`.board ${selector}`);
    return all.evaluateAll((found) => found.map((element) => element.dataset.point ?? ""));
  }

  /**
   * Waits until the board shows just these.
   * @param {string} points
   * @param {string} [selector]
   */
  shows(points, selector) {
    return eventually(async () => assert.equal((await this.points(selector)).join(" "), points));
  }

  /**
   * Waits for a text, by default in the line under the board.
   * @param {RegExp} pattern
   */
  says(pattern, selector = ".status p") {
    return eventually(async () =>
      assert.match((await this.page.locator(selector).allTextContents()).join("\n"), pattern),
    );
  }

  /**
   * @param {string} name
   * @param {string | Buffer} content
   */
  async open(name, content) {
    if ((await this.page.locator("dialog").count()) === 0) await this.press("Open");
    await this.page.locator("[type=file]").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
  }

  /** @param {string} name The button that saves a file. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFile(await download.path());
  }
}

/** @param {() => Promise<void>} check Is tried until it passes, or patience runs out. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE_MS; ; await new Promise((resolve) => setTimeout(resolve, 40))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/**
 * An SGF tree with ten answers to each move and so many leaves. Each move has a row of its own.
 * @type {(leaves: number, depth?: number) => string}
 */
export function libraryOf(leaves, depth = 0) {
  const branch = (/** @type {string} */ column) =>
    `(;${"BW"[depth % 2]}[${column}${"abcdefgh"[depth]}]${libraryOf(leaves / 10, depth + 1)})`;
  const branches = leaves > 1 ? [..."abcdefghij"].map(branch).join("") : "";
  return depth === 0 ? `(;SZ[15]RU[freestyle]${branches})` : branches;
}

/** @type {(names: string[]) => number} The bytes of these files of the site, compressed. */
export const gzipped = (names) => names.reduce((sum, name) => sum + gzipSync(readFileSync(join(DIST, name))).length, 0);

/**
 * Plays a stone while the engine is held back, and returns the files that it took.
 * @param {Tab} tab
 */
export async function filesToFirstStone(tab) {
  const names = new Set(["manifest.json"]);
  await tab.page.route(/engine_bg/, () => {});
  tab.page.on("response", (response) => names.add(response.url().slice(tab.address.length) || "index.html"));
  await tab.visit("");
  await tab.play("h8");
  await tab.shows("h8");
  return [...names];
}
