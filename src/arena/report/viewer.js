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

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no #${id}`);
}

const board = element("board", SVGSVGElement);
const list = element("games", HTMLSelectElement);
const engine = element("engine", HTMLSelectElement);
const forfeits = element("forfeits", HTMLInputElement);
const step = element("step", HTMLInputElement);
const moveLine = element("move", HTMLElement);
const resultLine = element("result", HTMLElement);

/** @type {Game[]} */
const games = JSON.parse(element("data", HTMLScriptElement).text);
games.sort((a, b) => a.game - b.game);

/** @type {(moves: string) => string[]} */
const points = (moves) => moves.match(/[a-z]\d+/g) ?? [];

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string | number} [text]
 * @returns {Element}
 */
function draw(parent, tag, attributes, text = "") {
  const shape = document.createElementNS(board.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = String(text);
  return parent.appendChild(shape);
}

/** @type {(game: Game) => void} */
function drawGrid({ width, height }) {
  board.setAttribute("viewBox", `-0.4 0.2 ${width + 1.2} ${height + 1.2}`);
  for (let x = 1; x <= width; x++) {
    draw(board, "line", { x1: x, y1: 1, x2: x, y2: height });
    draw(board, "text", { x, y: height + 0.9 }, String.fromCharCode(64 + x));
  }
  for (let y = 1; y <= height; y++) {
    draw(board, "line", { x1: 1, y1: y, x2: width, y2: y });
    draw(board, "text", { x: 0.1, y }, height + 1 - y);
  }
}

/**
 * Shows the chosen game with so many of its stones.
 * @type {(wanted: number) => void}
 */
function show(wanted) {
  const game = games[Number.parseInt(list.value, 10)];
  board.replaceChildren();
  if (!game) {
    moveLine.textContent = "No games.";
    resultLine.textContent = "";
    return;
  }
  const moves = points(game.moves);
  const count = Math.max(0, Math.min(wanted, moves.length));
  step.max = String(moves.length);
  step.value = String(count);

  drawGrid(game);
  const five = count === moves.length ? points(game.five) : [];
  moves.slice(0, count).forEach((point, index) => {
    const [x, y] = [point.charCodeAt(0) - 96, game.height + 1 - Number(point.slice(1))];
    const stone = draw(board, "g", { class: index % 2 ? "white" : "black", "data-point": point });
    stone.classList.toggle("five", five.includes(point));
    stone.classList.toggle("last", index === count - 1);
    draw(stone, "circle", { cx: x, cy: y, r: 0.44 });
    draw(stone, "text", { x, y }, index + 1);
  });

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

/** @type {[string, string, () => number][]} A button, its key, and the move that they go to. */
const controls = [
  ["first", "Home", () => 0],
  ["back", "ArrowLeft", () => step.valueAsNumber - 1],
  ["forward", "ArrowRight", () => step.valueAsNumber + 1],
  ["last", "End", () => Infinity],
];
for (const [id, key, target] of controls) {
  element(id, HTMLButtonElement).addEventListener("click", () => show(target()));
  document.addEventListener("keydown", (event) => {
    if (event.key !== key || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(target());
  });
}
step.addEventListener("input", () => show(step.valueAsNumber));
list.addEventListener("change", () => show(Infinity));
engine.addEventListener("change", listGames);
forfeits.addEventListener("change", listGames);

const names = new Set(games.flatMap((game) => [game.black, game.white]));
for (const name of [...names].sort()) engine.add(new Option(name, name));
listGames();
