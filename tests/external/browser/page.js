import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** A name that must stay text. */
export const MARKUP = '</script><img src=x onerror="throw 1">&amp;';

/** @type {(name: string) => string} */
export const program = (name) => resolve(process.env.PROGRAMS, name);

/** @type {(context: import("node:test").TestContext) => string} */
export function makeFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "cinque-"));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/**
 * Opens a file in Chromium for the length of a test.
 * @param {import("node:test").TestContext} context
 * @param {string} path
 */
export async function open(context, path) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const [errors, requests] = [[], []];
  page.on("pageerror", (error) => errors.push(error));
  page.on("request", (request) => requests.push(request.url()));
  const address = pathToFileURL(path).href;
  await page.goto(address);
  return {
    page,
    /** @type {(selector: string) => Promise<string[]>} */
    texts: (selector) => page.locator(selector).allTextContents(),
    /** @type {(selector?: string) => Promise<string[]>} */
    stones: (selector = "g") =>
      page.locator(`#board ${selector}`).evaluateAll((all) => all.map((stone) => stone.dataset.point)),
    /** No script has failed, and nothing but the file was loaded. */
    assertClean: () => assert.deepEqual([errors, requests], [[], [address]]),
  };
}
