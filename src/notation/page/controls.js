// A report's board and its controls, as board.html lays them out.

import { Board } from "./board.js";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no #${id}`);
}

export const picture = element("board", SVGSVGElement);
export const board = new Board(picture);
const slider = element("step", HTMLInputElement);

/** @type {() => unknown} */
export const pageData = () => JSON.parse(element("data", HTMLScriptElement).text);

/** On a phone, what was tapped may lie far below the board that it changes. */
export function revealBoard() {
  picture.scrollIntoView({ block: "nearest" });
}

/** @type {(count: number, total: number) => void} */
export function setStep(count, total) {
  slider.max = String(total);
  slider.value = String(count);
}

/**
 * Gives a button, and a key, something to do.
 * @type {(id: string, key: string, action: () => void) => void}
 */
export function bind(id, key, action) {
  const button = element(id, HTMLButtonElement);
  button.addEventListener("click", () => {
    action();
    revealBoard();
  });
  document.addEventListener("keydown", (event) => {
    const isOurs = event.key.toLowerCase() === key.toLowerCase();
    if (!isOurs || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!button.disabled) action();
  });
}

/**
 * Has the controls call `show` with the step that they ask for, which may be out of range.
 * @type {(show: (wanted: number) => void) => void}
 */
export function onStep(show) {
  bind("first", "Home", () => show(0));
  bind("back", "ArrowLeft", () => show(slider.valueAsNumber - 1));
  bind("forward", "ArrowRight", () => show(slider.valueAsNumber + 1));
  bind("last", "End", () => show(Infinity));
  slider.addEventListener("input", () => show(slider.valueAsNumber));
}
