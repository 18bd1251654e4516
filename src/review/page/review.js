import { inTurn } from "../../notation/page/board.js";
import { bind, board, element, onStep, pageData, picture, revealBoard, setStep } from "../../notation/page/controls.js";
import { keepInView } from "../../notation/page/gestures.js";
import { drawChances, isKeyMove, tone } from "./chart.js";

/**
 * @typedef {import("./chart.js").Move} Move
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

const review = /** @type {Review} */ (pageData());
const { moves, words } = review;
const game = moves.map(({ played, color, number }) => ({ point: played.move, color, number }));
const setUp = review.stones.flatMap((points, side) =>
  points.map((point) => ({ point, color: side ? "white" : "black" })),
);
const keyMoves = moves.filter((move) => isKeyMove(review, move));
const moments = element("moments", HTMLElement);

/** The number of the game's move that is in view. */
let number = 0;
/** @type {Branch | null} The line that is played in that move's place, if any. */
let branch = null;

/** @type {(move: Move) => string} */
function title(move) {
  const label = words[move.number - 1]?.label;
  return `${move.number}. ${move.color === "black" ? "Black" : "White"} ${move.played.move}${label ? `: ${label}` : ""}`;
}

/** @type {(parent: Element, text: string, action: () => void) => HTMLButtonElement} */
function addButton(parent, text, action) {
  const button = parent.appendChild(document.createElement("button"));
  button.textContent = text;
  button.addEventListener("click", () => {
    action();
    revealBoard();
  });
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
    if (index === current) keepInView(panel, button);
  });
}

/**
 * Says what the board shows: `count` moves of the game, or of a line.
 * @type {(name: Branch | null, count: number, total: number) => void}
 */
function tell(name, count, total) {
  branch = name;
  setStep(count, total);
  picture.classList.toggle("variation", name !== null);
  element("leave", HTMLButtonElement).disabled = name === null;
  for (const id of ["played", "better"]) highlight(element(id, HTMLElement), id === name ? count - 1 : -1);
  const path = name ? `, in best play from ${moves[number - 1]?.[name]?.move} at move ${number}` : "";
  element("where", HTMLElement).textContent = `Move ${count} of ${total}${path}`;
}

/** @type {() => string | undefined} The better move, where the one in view is marked. */
const suggestion = () => (words[number - 1]?.label && !branch ? moves[number - 1]?.better?.move : undefined);

/** @type {(wanted: number) => void} */
function showGame(wanted) {
  number = Math.max(0, Math.min(wanted, moves.length));
  branch = null;
  const better = suggestion();
  board.show({
    ...review,
    stones: [...setUp, ...game.slice(0, number)],
    last: game[number - 1]?.point,
    five: number === moves.length ? review.five : [],
    marks: better ? [{ point: better, kind: "suggestion" }] : [],
  });
  moveCursor(number);
  highlight(
    moments,
    keyMoves.findIndex((move) => move.number === number),
  );
  element("previous", HTMLButtonElement).disabled = !keyMoves.some((move) => move.number < number);
  element("next", HTMLButtonElement).disabled = !keyMoves.some((move) => move.number > number);
  listLines();
  tell(null, number, moves.length);
}

/** @type {(name: Branch, wanted: number) => void} */
function showLine(name, wanted) {
  const { line = [], five = [] } = moves[number - 1]?.[name] ?? {};
  const count = Math.max(0, Math.min(wanted, line.length));
  const before = game.slice(0, number - 1).map(({ point, color }) => ({ point, color }));
  const stones = [...setUp, ...before, ...inTurn(line.slice(0, count), moves[number - 1]?.color ?? "black")];
  board.show({ ...review, stones, last: stones.at(-1)?.point, five: count === line.length ? five : [] });
  tell(name, count, line.length);
}

const moveCursor = drawChances(element("chart", SVGSVGElement), review, showGame);
for (const move of keyMoves)
  addButton(moments, title(move), () => showGame(move.number)).className = tone(review, move);
if (keyMoves.length === 0) moments.textContent = "No move was found wanting.";

onStep((wanted) => (branch ? showLine(branch, wanted) : showGame(wanted)));
bind("show-played", "l", () => showLine("played", 1));
bind("show-better", "b", () => showLine("better", 1));
bind("leave", "Escape", () => showGame(number));
bind("previous", "p", () => showGame(keyMoves.filter((move) => move.number < number).at(-1)?.number ?? number));
bind("next", "n", () => showGame(keyMoves.find((move) => move.number > number)?.number ?? number));
picture.addEventListener("click", (event) => {
  if (board.pointOf(event) === suggestion()) showLine("better", 1);
});
showGame(review.losing_move ?? moves.length);
