// One browser and one host for a file of tests, and a fresh profile for each test.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DEVICES, launch, PATIENCE_MS, serve, Tab } from "./site.js";

export const [browser, site] = await Promise.all([launch(), serve()]);
after(async () => {
  await browser.close();
  site.close();
});

/**
 * @typedef {import("playwright-core").BrowserContextOptions & { address?: string, analyses?: boolean }} Options
 * @typedef {(tab: Tab, another: () => Promise<Tab>) => Promise<void>} Scenario
 */

/**
 * A profile in which live analysis is switched off, since it would take a core for the whole test.
 * @param {string} address
 */
function atRest(address) {
  const localStorage = [{ name: "cinque.settings", value: JSON.stringify({ version: 1, analyses: false }) }];
  return { cookies: [], origins: [{ origin: new URL(address).origin, localStorage }] };
}

/**
 * Runs a scenario, in which no script may fail and no other host be asked.
 * @param {Scenario} scenario
 * @param {Options} options
 */
export async function inProfile(scenario, { address = site.address, analyses = false, ...options }) {
  const context = await browser.newContext({
    locale: "en",
    serviceWorkers: "block",
    reducedMotion: "reduce",
    storageState: analyses || address.startsWith("file:") ? undefined : atRest(address),
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  /** @type {unknown[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error()));
  context.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  context.on(
    "request",
    (request) => /^blob:/.test(request.url()) || request.url().startsWith(address) || faults.push(request.url()),
  );
  const another = async () => new Tab(await context.newPage(), address, options.hasTouch ?? false);
  try {
    await scenario(await another(), another);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/**
 * @param {(keyof typeof DEVICES)[]} devices
 * @returns {(name: string, scenario: Scenario, options?: Options) => void}
 */
const on = (devices) => (name, scenario, options) => {
  for (const device of devices)
    test(`${name} (${device})`, () => inProfile(scenario, { ...DEVICES[device], ...options }));
};

export const [onPhone, onDesktop, onBoth] = [on(["phone"]), on(["desktop"]), on(["phone", "desktop"])];

/** @type {(moves: string, rule?: string) => string} */
export const link = (moves, rule = "freestyle") =>
  `#/analyse?v=1&rule=${rule}&size=15&moves=${moves.replaceAll(" ", "-")}`;
