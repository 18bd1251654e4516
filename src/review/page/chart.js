// The chart of a review, in the browser app and in the page that `cinque review` writes.

import { draw } from "../../notation/page/board.js";
import { onScrub } from "../../notation/page/gestures.js";

/**
 * @typedef {{ move: string, proved: "win" | "loss" | "draw" | null, chances: number, line: string[], five: string[] }} Line
 * @typedef {{ number: number, color: string, mark: string | null, played: Line, better: Line | null }} Move
 * @typedef {{ losing_move: number | null, moves: Move[] }} Judged
 */

const PLOT = { left: 40, top: 12, width: 400, height: 110 };

/** @type {(review: Judged, move: Move) => boolean} */
export const isKeyMove = (review, move) => move.mark !== null || move.number === review.losing_move;

/**
 * A key move's class in chart.css.
 * @type {(review: Judged, move: Move) => string}
 */
export function tone(review, move) {
  const isSlight = ["inaccuracy", "mistake", "slow-win"].includes(move.mark ?? "");
  return isSlight && move.number !== review.losing_move ? "slight" : "grave";
}

/** @type {(move: Move, line: Line) => number} */
const forBlack = (move, line) => (move.color === "black" ? line.chances : 1 - line.chances);

/**
 * Draws black's chances after each move, and returns a function that moves the cursor.
 * @param {SVGSVGElement} chart
 * @param {Judged} review
 * @param {(number: number) => void} pick Is told the move that is pointed at, which may be out of range.
 * @returns {(number: number) => void}
 */
export function drawChances(chart, review, pick) {
  const [{ moves }, { left, top, width, height }] = [review, PLOT];
  const [right, bottom] = [left + width, top + height];
  /** @type {(number: number) => number} */
  const xOf = (number) => left + (width * number) / moves.length;
  /** @type {(chances: number) => number} */
  const yOf = (chances) => top + height * (1 - chances);

  chart.classList.add("chances");
  chart.setAttribute("viewBox", `0 0 ${right + 12} ${bottom + 28}`);
  draw(chart, "rect", { class: "whites", x: left, y: top, width, height });
  const opening = moves.slice(0, 1).map((move) => forBlack(move, move.better ?? move.played));
  const chances = [...opening, ...moves.map((move) => forBlack(move, move.played))];
  const curve = chances.map((value, index) => `${xOf(index)},${yOf(value)}`).join(" ");
  draw(chart, "polygon", { class: "blacks", points: `${left},${bottom} ${curve} ${right},${bottom}` });
  draw(chart, "line", { class: "even", x1: left, x2: right, y1: yOf(0.5), y2: yOf(0.5) });
  for (const value of [0, 0.5, 1]) draw(chart, "text", { x: 18, y: yOf(value) }, `${value * 100}%`);

  const tick = [1, 2, 5, 10, 20].find((tick) => moves.length <= 12 * tick) ?? 50;
  for (const move of moves) {
    if (move.number % tick === 0) draw(chart, "text", { x: xOf(move.number), y: bottom + 19 }, move.number);
    if (!move.played.proved || move.played.proved === "draw") continue;
    const [from, to] = [xOf(move.number - 0.5), Math.min(xOf(move.number + 0.5), right)];
    const y = forBlack(move, move.played) ? top - 8 : bottom + 2;
    draw(chart, "rect", { class: "proved", x: from, y, width: to - from + 0.5, height: 6 });
  }
  const cursor = draw(chart, "line", { class: "cursor", y1: top, y2: bottom });
  for (const move of moves.filter((move) => isKeyMove(review, move))) {
    const [cx, cy] = [xOf(move.number), yOf(forBlack(move, move.played))];
    draw(chart, "circle", { class: tone(review, move), cx, cy, r: move.number === review.losing_move ? 7 : 4.5 });
  }
  onScrub(chart, (x) => pick(Math.round(((x - left) / width) * moves.length)));
  return (number) => {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(xOf(number)));
  };
}
