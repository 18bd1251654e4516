// The pages that the `cinque` program writes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

/** @type {(name: string) => string} */
export const program = (name) => resolve(process.env.PROGRAMS ?? "target/debug", name);

/** A folder for one file of tests, and the `cinque` program in it. */
export function makeDesk() {
  const folder = mkdtempSync(join(tmpdir(), "cinque-"));
  after(() => rmSync(folder, { recursive: true }));
  return {
    file: (/** @type {string} */ name) => join(folder, name),
    address: (/** @type {string} */ name) => pathToFileURL(join(folder, name)).href,
    run: (/** @type {string[]} */ words, env = process.env) =>
      execFileSync(program("cinque"), words, { cwd: folder, encoding: "utf8", stdio: "pipe", env }),
  };
}

/** @type {(page: import("playwright-core").Page, selector: string) => Promise<void>} */
export async function assertOnScreen(page, selector) {
  const [box, height] = [await page.locator(selector).boundingBox(), page.viewportSize()?.height ?? 0];
  assert.ok(box && box.y >= -1 && box.y + box.height <= height + 1, `${selector} is at ${box?.y}`);
}

/**
 * Drags a finger upwards from the middle of an element, and checks that the page has scrolled.
 * @type {(page: import("playwright-core").Page, selector: string) => Promise<void>}
 */
export async function scrollFrom(page, selector) {
  await page.locator(selector).evaluate((element) => element.scrollIntoView({ block: "end" }));
  await page.evaluate(() => scrollBy(0, 60));
  const [box, before] = [await page.locator(selector).boundingBox(), await page.evaluate(() => scrollY)];
  assert.ok(box);
  const [x, y] = [box.x + box.width / 3, box.y + box.height / 2];
  const input = await page.context().newCDPSession(page);
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  for (const distance of [10, 30, 50, 70]) {
    await input.send("Input.dispatchTouchEvent", {
      type: "touchMove",
      touchPoints: [{ x: x + distance / 5, y: y - distance }],
    });
  }
  await page.waitForFunction((before) => scrollY > before, before);
  // A finger that rests before it lifts leaves no fling to swallow the next tap.
  await page.waitForTimeout(200);
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
