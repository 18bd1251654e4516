// The board and its controls, as board.html lays them out.

/** @typedef {{ width: number, height: number }} Size */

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

export const board = element("board", SVGSVGElement);
const slider = element("step", HTMLInputElement);

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string | number} [text]
 * @returns {Element}
 */
export function draw(parent, tag, attributes, text = "") {
  const shape = document.createElementNS(board.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = String(text);
  return parent.appendChild(shape);
}

/** @type {(size: Size) => void} */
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

/** @type {(size: Size, point: string) => { x: number, y: number }} */
export const place = ({ height }, point) => ({
  x: point.charCodeAt(0) - 96,
  y: height + 1 - Number(point.slice(1)),
});

/**
 * @param {Size} size
 * @param {string[]} moves
 * @param {string[]} five The stones to ring as the winning line.
 * @param {number} [plain] So many stones go without a number, and the next is number 1.
 * @param {string[]} [colors] The colour of each stone, if they do not alternate from black.
 */
export function drawBoard(size, moves, five, plain = 0, colors = []) {
  board.replaceChildren();
  drawGrid(size);
  moves.forEach((point, index) => {
    const { x, y } = place(size, point);
    const stone = draw(board, "g", { class: colors[index] ?? (index % 2 ? "white" : "black"), "data-point": point });
    stone.classList.toggle("five", five.includes(point));
    stone.classList.toggle("last", index === moves.length - 1);
    draw(stone, "circle", { cx: x, cy: y, r: 0.44 });
    if (index >= plain) draw(stone, "text", { x, y }, index + 1 - plain);
  });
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
  button.addEventListener("click", action);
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
