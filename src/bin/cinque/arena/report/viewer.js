import { draw, inTurn } from "../../../../notation/page/board.js";
import { board, element, onStep, pageData, revealBoard, setStep } from "../../../../notation/page/controls.js";
import { onScrub } from "../../../../notation/page/gestures.js";

/**
 * @typedef {object} Game
 * @property {number} game
 * @property {string} black
 * @property {string} white
 * @property {"black" | "white" | "draw"} result
 * @property {string} reason
 * @property {boolean} is_forfeit
 * @property {string} outcome
 * @property {string} why
 * @property {number} opening
 * @property {string} moves
 * @property {number[]} ms
 * @property {(number | null)[]} [depths]
 * @property {(number | string | null)[]} [scores] For the side that moved; a text such as +M5 is proved.
 * @property {number} width
 * @property {number} height
 * @property {string} five
 */

const list = element("games", HTMLSelectElement);
const engine = element("engine", HTMLSelectElement);
const forfeits = element("forfeits", HTMLInputElement);
const moveLine = element("move", HTMLElement);
const resultLine = element("result", HTMLElement);
const explanation = element("explanation", HTMLElement);
const chart = element("chart", SVGSVGElement);

const games = /** @type {Game[]} */ (pageData());
games.sort((a, b) => a.game - b.game);

/** @type {(moves: string) => string[]} */
const points = (moves) => moves.match(/[a-z]\d+/g) ?? [];

/** @type {() => Game | undefined} */
const chosen = () => games[Number.parseInt(list.value, 10)];

const PLOT = { left: 52, width: 400 };
const SCORES = { top: 26, height: 130 };
const DEPTHS = { top: 186, height: 56 };
const SIDES = /** @type {const} */ (["black", "white"]);

/** @type {(game: Game, stones: number) => number} */
const chartX = (game, stones) => PLOT.left + (PLOT.width * stones) / (game.opening + game.ms.length);

/**
 * Draws a line for each side through the heights, from 0 to 1, of the moves after the opening.
 * @param {Game} game
 * @param {{ top: number, height: number }} panel
 * @param {(number | null)[]} heights
 * @param {(string | number)[]} labels From the top down.
 */
function drawPanel(game, { top, height }, heights, labels) {
  draw(chart, "rect", { x: PLOT.left, y: top, width: PLOT.width, height });
  labels.forEach((label, index) => {
    const y = top + (height * index) / (labels.length - 1);
    draw(chart, "text", { x: PLOT.left - 6, y, "text-anchor": "end" }, label);
    if (label === 0) draw(chart, "line", { x1: PLOT.left, x2: PLOT.left + PLOT.width, y1: y, y2: y });
  });
  SIDES.forEach((side, parity) => {
    const places = heights.flatMap((value, index) => {
      const stones = game.opening + index;
      return value === null || stones % 2 !== parity ? [] : `${chartX(game, stones + 1)},${top + height * (1 - value)}`;
    });
    if (places.length > 0) draw(chart, "path", { class: side, d: `M${places[0]}L${places.join(" ")}` });
  });
}

/** @type {(game: Game, count: number) => void} */
function drawChart(game, count) {
  const { scores = [], depths = [] } = game;
  if (scores.length + depths.length === 0) return;
  const bottom = DEPTHS.top + DEPTHS.height;
  chart.setAttribute("viewBox", `0 0 ${PLOT.left + PLOT.width + 4} ${bottom + 18}`);
  const most = Math.max(1, ...scores.map((score) => (typeof score === "number" ? Math.abs(score) : 0)));
  // A proved result lies on the rim, and a curved scale keeps small scores apart beside large ones.
  const heights = scores.map((score, index) => {
    if (score === null) return null;
    const share = typeof score === "number" ? Math.asinh((5 * score) / most) / Math.asinh(8) : Number(`${score[0]}1`);
    return 0.5 + ((game.opening + index) % 2 ? -share : share) / 2;
  });
  drawPanel(game, SCORES, heights, ["Win", 0, "Loss"]);
  const deepest = Math.max(1, ...depths.map(Number));
  drawPanel(
    game,
    DEPTHS,
    depths.map((depth) => depth && depth / deepest),
    [deepest, 0],
  );
  draw(chart, "text", { x: PLOT.left, y: SCORES.top - 12 }, "Black's score");
  draw(chart, "text", { x: PLOT.left, y: DEPTHS.top - 12 }, "Depth");
  SIDES.forEach((side, index) => {
    draw(chart, "text", { class: side, x: 255 + 105 * index, y: SCORES.top - 12 }, `${side}'s view`);
  });
  const x = chartX(game, count);
  draw(chart, "line", { class: "cursor", x1: x, x2: x, y1: SCORES.top, y2: bottom });
}

/** @type {(game: Game, index: number) => string} */
function describeMove(game, index) {
  if (index < 0) return "opening";
  const [depth, score] = [game.depths?.[index] ?? null, game.scores?.[index] ?? null];
  const parts = [`${game.ms[index]} ms`, depth !== null && `depth ${depth}`, score !== null && `score ${score}`];
  return parts.filter(Boolean).join(", ");
}

/**
 * Shows the chosen game with so many of its stones.
 * @type {(wanted: number) => void}
 */
function show(wanted) {
  const game = chosen();
  chart.replaceChildren();
  explanation.textContent = game?.why ?? "";
  if (!game) {
    setStep(0, 0);
    board.show({ width: 15, height: 15, stones: [] });
    moveLine.textContent = "No games.";
    resultLine.textContent = "";
    return;
  }
  const moves = points(game.moves);
  const count = Math.max(0, Math.min(wanted, moves.length));
  setStep(count, moves.length);
  const five = count === moves.length ? points(game.five) : [];
  board.show({ ...game, stones: inTurn(moves.slice(0, count), "black"), last: moves[count - 1], five });
  drawChart(game, count);

  const last = count > 0 ? `: ${moves[count - 1]} (${describeMove(game, count - 1 - game.opening)})` : "";
  moveLine.textContent = `Move ${count} of ${moves.length}${last}`;
  resultLine.textContent = `Black is ${game.black} and white is ${game.white}. ${game.outcome}`;
}

/** @type {() => void} */
function listGames() {
  const options = document.createDocumentFragment();
  games.forEach((game, index) => {
    if (engine.value && ![game.black, game.white].includes(engine.value)) return;
    if (forfeits.checked && !game.is_forfeit) return;
    const score = { black: "1-0", white: "0-1", draw: "½-½" }[game.result];
    const note = game.is_forfeit ? ` (${game.reason})` : "";
    const label = `${game.game}. ${game.black} ${score} ${game.white}${note}`;
    options.append(new Option(label, String(index)));
  });
  list.replaceChildren(options);
  list.selectedIndex = 0;
  show(Infinity);
}

onStep(show);
onScrub(chart, (x) => {
  const game = chosen();
  if (game) show(Math.round(((x - PLOT.left) / PLOT.width) * (game.opening + game.ms.length)));
});
list.addEventListener("change", () => {
  show(Infinity);
  if (matchMedia("(pointer: coarse)").matches) revealBoard();
});
engine.addEventListener("change", listGames);
forfeits.addEventListener("change", listGames);

const names = new Set(games.flatMap((game) => [game.black, game.white]));
for (const name of [...names].sort()) engine.add(new Option(name, name));
listGames();
