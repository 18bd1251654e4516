import { board, drawBoard, element, onStep, setStep } from "../../../../notation/page/board.js";

/**
 * @typedef {object} Game
 * @property {number} game
 * @property {string} black
 * @property {string} white
 * @property {"black" | "white" | "draw"} result
 * @property {string} reason
 * @property {string} detail
 * @property {number} opening
 * @property {string} moves
 * @property {number[]} ms
 * @property {number} width
 * @property {number} height
 * @property {string} five
 */

const list = element("games", HTMLSelectElement);
const engine = element("engine", HTMLSelectElement);
const forfeits = element("forfeits", HTMLInputElement);
const moveLine = element("move", HTMLElement);
const resultLine = element("result", HTMLElement);

/** @type {Game[]} */
const games = JSON.parse(element("data", HTMLScriptElement).text);
games.sort((a, b) => a.game - b.game);

/** @type {(moves: string) => string[]} */
const points = (moves) => moves.match(/[a-z]\d+/g) ?? [];

/**
 * Shows the chosen game with so many of its stones.
 * @type {(wanted: number) => void}
 */
function show(wanted) {
  const game = games[Number.parseInt(list.value, 10)];
  if (!game) {
    board.replaceChildren();
    moveLine.textContent = "No games.";
    resultLine.textContent = "";
    return;
  }
  const moves = points(game.moves);
  const count = Math.max(0, Math.min(wanted, moves.length));
  setStep(count, moves.length);
  drawBoard(game, moves.slice(0, count), count === moves.length ? points(game.five) : []);

  const source = count > game.opening ? `${game.ms[count - 1 - game.opening]} ms` : "opening";
  const last = count > 0 ? `: ${moves[count - 1]} (${source})` : "";
  moveLine.textContent = `Move ${count} of ${moves.length}${last}`;
  const end = game.result === "draw" ? "Draw" : `${game[game.result]} wins`;
  const cause = game.detail ? `: ${game.detail}` : ".";
  resultLine.textContent = `Black is ${game.black} and white is ${game.white}. ${end}${cause}`;
}

/** @type {() => void} */
function listGames() {
  const options = document.createDocumentFragment();
  games.forEach((game, index) => {
    if (engine.value && ![game.black, game.white].includes(engine.value)) return;
    if (forfeits.checked && !game.detail) return;
    const score = { black: "1-0", white: "0-1", draw: "½-½" }[game.result];
    const note = game.detail ? ` (${game.reason})` : "";
    const label = `${game.game}. ${game.black} ${score} ${game.white}${note}`;
    options.append(new Option(label, String(index)));
  });
  list.replaceChildren(options);
  list.selectedIndex = 0;
  show(Infinity);
}

onStep(show);
list.addEventListener("change", () => show(Infinity));
engine.addEventListener("change", listGames);
forfeits.addEventListener("change", listGames);

const names = new Set(games.flatMap((game) => [game.black, game.white]));
for (const name of [...names].sort()) engine.add(new Option(name, name));
listGames();
