import { bind, board, draw, drawBoard, element, onStep, place, setStep } from "../../notation/page/board.js";

/**
 * @typedef {{ move: string, proved: "win" | "loss" | "draw" | null, chances: number, line: string[], five: string[] }} Line
 * @typedef {{ number: number, color: string, mark: string | null, played: Line, better: Line | null }} Move
 * @typedef {"played" | "better"} Branch
 * @typedef {object} Review
 * @property {number} width
 * @property {number} height
 * @property {[string[], string[]]} stones
 * @property {string[]} five
 * @property {number | null} losing_move
 * @property {Move[]} moves
 * @property {{ label: string, played: string, better: string | null }[]} words
 */

/** @type {Review} */
const review = JSON.parse(element("data", HTMLScriptElement).text);
const { moves, words } = review;
const game = moves.map((move) => move.played.move);
const keyMoves = moves.filter((move) => words[move.number - 1]?.label);
const chart = element("chart", SVGSVGElement);
const moments = element("moments", HTMLElement);

/** The number of the game's move that is in view. */
let number = 0;
/** @type {Branch | null} The line that is played in that move's place, if any. */
let branch = null;

const PLOT = { left: 40, top: 12, width: 470, height: 130 };
/** @type {(number: number) => number} */
const chartX = (number) => PLOT.left + (PLOT.width * number) / moves.length;
/** @type {(chances: number) => number} */
const chartY = (chances) => PLOT.top + PLOT.height * (1 - chances);
/** @type {(move: Move, line: Line) => number} */
const forBlack = (move, line) => (move.color === "black" ? line.chances : 1 - line.chances);

/** @type {(move: Move) => string} */
function tone(move) {
  const isSlight = ["inaccuracy", "mistake", "slow-win"].includes(move.mark ?? "");
  return isSlight && move.number !== review.losing_move ? "slight" : "grave";
}

/**
 * Draws the chart, and returns its cursor.
 * @type {() => Element}
 */
function drawChart() {
  const { left, top, width, height } = PLOT;
  const [right, bottom] = [left + width, top + height];
  chart.setAttribute("viewBox", `0 0 ${right + 12} ${bottom + 28}`);
  draw(chart, "rect", { class: "whites", x: left, y: top, width, height });
  const opening = moves.slice(0, 1).map((move) => forBlack(move, move.better ?? move.played));
  const chances = [...opening, ...moves.map((move) => forBlack(move, move.played))];
  const curve = chances.map((value, index) => `${chartX(index)},${chartY(value)}`).join(" ");
  draw(chart, "polygon", { class: "blacks", points: `${left},${bottom} ${curve} ${right},${bottom}` });
  draw(chart, "line", { class: "even", x1: left, x2: right, y1: chartY(0.5), y2: chartY(0.5) });
  for (const value of [0, 0.5, 1]) draw(chart, "text", { x: 18, y: chartY(value) }, `${value * 100}%`);

  const tick = [1, 2, 5, 10, 20].find((tick) => moves.length <= 12 * tick) ?? 50;
  for (const move of moves) {
    const x = chartX(move.number);
    if (move.number % tick === 0) draw(chart, "text", { x, y: bottom + 19 }, move.number);
    if (!move.played.proved || move.played.proved === "draw") continue;
    const [from, to] = [chartX(move.number - 0.5), Math.min(chartX(move.number + 0.5), right)];
    const y = forBlack(move, move.played) ? top - 8 : bottom + 2;
    draw(chart, "rect", { class: "proved", x: from, y, width: to - from + 0.5, height: 6 });
  }
  const cursor = draw(chart, "line", { class: "cursor", y1: top, y2: bottom });
  for (const move of keyMoves) {
    const [cx, cy] = [chartX(move.number), chartY(forBlack(move, move.played))];
    const dot = draw(chart, "circle", { class: tone(move), cx, cy, r: move.number === review.losing_move ? 7 : 4.5 });
    draw(dot, "title", {}, title(move));
  }
  return cursor;
}

/** @type {(move: Move) => string} */
function title(move) {
  const label = words[move.number - 1]?.label;
  return `${move.number}. ${move.color === "black" ? "Black" : "White"} ${move.played.move}${label ? `: ${label}` : ""}`;
}

/** @type {(parent: Element, text: string, action: () => void) => HTMLButtonElement} */
function addButton(parent, text, action) {
  const button = parent.appendChild(document.createElement("button"));
  button.textContent = text;
  button.addEventListener("click", action);
  return button;
}

/**
 * Lists the two lines of the move in view, with a button for each of their moves.
 * @type {() => void}
 */
function listLines() {
  const move = moves[number - 1];
  element("title", HTMLElement).textContent = move ? title(move) : "Before the first move";
  for (const name of /** @type {Branch[]} */ (["played", "better"])) {
    const [panel, line] = [element(name, HTMLElement), move?.[name]];
    element(`show-${name}`, HTMLButtonElement).disabled = !line;
    panel.replaceChildren();
    if (!line) continue;
    const lead = name === "played" ? "Played" : words[number - 1]?.label ? "Better" : "The engine's choice is";
    panel.appendChild(document.createElement("p")).textContent = `${lead} ${line.move}: ${words[number - 1]?.[name]}`;
    line.line.forEach((point, index) => addButton(panel, point, () => showLine(name, index + 1)));
  }
}

/**
 * Marks one of a panel's buttons, or none.
 * @type {(panel: Element, current: number) => void}
 */
function highlight(panel, current) {
  panel.querySelectorAll("button").forEach((button, index) => {
    button.setAttribute("aria-current", String(index === current));
  });
}

/**
 * Says what the board shows: `count` moves of the game, or of a line.
 * @type {(name: Branch | null, count: number, total: number) => void}
 */
function locate(name, count, total) {
  branch = name;
  setStep(count, total);
  board.classList.toggle("variation", name !== null);
  element("leave", HTMLButtonElement).disabled = name === null;
  for (const id of ["played", "better"]) highlight(element(id, HTMLElement), id === name ? count - 1 : -1);
  const path = name ? `, in best play from ${moves[number - 1]?.[name]?.move} at move ${number}` : "";
  element("where", HTMLElement).textContent = `Move ${count} of ${total}${path}`;
}

/**
 * Draws the set-up, `count` moves of the game and then a `line`, whose stones alone are numbered.
 * @type {(count: number, line: string[] | null, five: string[]) => void}
 */
function drawStones(count, line, five) {
  const [black, white] = review.stones;
  const turns = moves[count]?.color === "white" ? ["white", "black"] : ["black", "white"];
  const colors = [
    ...black.map(() => "black"),
    ...white.map(() => "white"),
    ...moves.slice(0, count).map((move) => move.color),
    ...(line ?? []).map((_, index) => turns[index % 2] ?? ""),
  ];
  const plain = black.length + white.length + (line ? count : 0);
  drawBoard(review, [...black, ...white, ...game.slice(0, count), ...(line ?? [])], five, plain, colors);
}

/** @type {(wanted: number) => void} */
function showGame(wanted) {
  number = Math.max(0, Math.min(wanted, moves.length));
  drawStones(number, null, number === moves.length ? review.five : []);
  const better = words[number - 1]?.label ? moves[number - 1]?.better : null;
  if (better) {
    const { x, y } = place(review, better.move);
    const ring = draw(board, "circle", { class: "suggestion", cx: x, cy: y, r: 0.36 });
    draw(ring, "title", {}, `Better was ${better.move}`);
    ring.addEventListener("click", () => showLine("better", 1));
  }
  for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(chartX(number)));
  highlight(moments, keyMoves.findIndex((move) => move.number === number));
  element("previous", HTMLButtonElement).disabled = !keyMoves.some((move) => move.number < number);
  element("next", HTMLButtonElement).disabled = !keyMoves.some((move) => move.number > number);
  listLines();
  locate(null, number, moves.length);
}

/** @type {(name: Branch, wanted: number) => void} */
function showLine(name, wanted) {
  const { line = [], five = [] } = moves[number - 1]?.[name] ?? {};
  const count = Math.max(0, Math.min(wanted, line.length));
  drawStones(number - 1, line.slice(0, count), count === line.length ? five : []);
  locate(name, count, line.length);
}

/** @type {(event: PointerEvent) => void} */
function followPointer(event) {
  if (event.buttons !== 1) return;
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(chart.getScreenCTM()?.inverse());
  showGame(Math.round(((x - PLOT.left) / PLOT.width) * moves.length));
}

const cursor = drawChart();
for (const move of keyMoves) addButton(moments, title(move), () => showGame(move.number)).className = tone(move);
if (keyMoves.length === 0) moments.textContent = "No move was found wanting.";

onStep((wanted) => (branch ? showLine(branch, wanted) : showGame(wanted)));
bind("show-played", "l", () => showLine("played", 1));
bind("show-better", "b", () => showLine("better", 1));
bind("leave", "Escape", () => showGame(number));
bind("previous", "p", () => showGame(keyMoves.filter((move) => move.number < number).at(-1)?.number ?? number));
bind("next", "n", () => showGame(keyMoves.find((move) => move.number > number)?.number ?? number));
chart.addEventListener("pointerdown", followPointer);
chart.addEventListener("pointermove", followPointer);
showGame(review.losing_move ?? moves.length);
