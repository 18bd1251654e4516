// The board of the browser app and of the HTML reports. It draws what it is given, and knows no rule.

/**
 * @typedef {{ width: number, height: number }} Size
 * @typedef {object} Stone
 * @property {string} point
 * @property {string} color
 * @property {number | undefined} [number]
 * @property {boolean} [isGhost] It belongs to a line that has not been played.
 * @typedef {object} Mark
 * @property {string} point
 * @property {string} kind Its class in board.css.
 * @property {string | undefined} [text]
 * @typedef {object} Content
 * @property {Stone[]} stones
 * @property {string | undefined} [last]
 * @property {string[] | undefined} [five]
 * @property {Mark[] | undefined} [marks]
 * @property {string | undefined} [turn] The colour that a pick would place. Without it, the board takes no input.
 * @typedef {Size & Content} View
 * @typedef {{ point: string, by: "mouse" | "touch" | "key" }} Aim
 * @typedef {{ onPick: (point: string) => void, onAim: (aim: Aim | null) => void }} Listener
 */

/** The room outside the lines, in points' widths: more at the left and the bottom, for the coordinates. */
const RIM = { wide: 1.05, narrow: 0.62 };
const RADIUS = 0.47;
/** @type {Record<string, string | undefined>} Paths round a point. Any other mark is a circle. */
const OUTLINES = {
  forbidden: "m-.19-.19l.38.38m0-.38l-.38.38",
  cross: "m-.22-.22l.44.44m0-.44l-.44.44",
  barred: "m-.28 0a.28.28 0 1 0 .56 0a.28.28 0 1 0-.56 0m.08.2l.4-.4",
  square: "m-.22-.22h.44v.44h-.44z",
  triangle: "m0-.29l.26.45h-.52z",
};
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Adds an SVG element. Its text stays text.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string | number} [text]
 * @returns {Element}
 */
export function draw(parent, tag, attributes, text = "") {
  const shape = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = String(text);
  return parent.appendChild(shape);
}

/**
 * Where an event is in a drawing's own units.
 * @type {(svg: SVGSVGElement, event: MouseEvent) => DOMPoint}
 */
export const locate = (svg, event) =>
  new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());

/**
 * The stones of a line in which the sides take turns, numbered from 1.
 * @type {(points: string[], first: string) => Stone[]}
 */
export function inTurn(points, first) {
  const colors = [first, first === "black" ? "white" : "black"];
  return points.map((point, index) => ({ point, color: colors[index % 2] ?? first, number: index + 1 }));
}

/** @type {(size: Size, point: string) => { x: number, y: number }} */
const place = ({ height }, point) => ({ x: point.charCodeAt(0) - 96, y: height + 1 - Number(point.slice(1)) });

/** @type {(size: Size, x: number, y: number) => string | null} */
const pointAt = ({ width, height }, x, y) =>
  x >= 1 && x <= width && y >= 1 && y <= height ? `${String.fromCharCode(96 + x)}${height + 1 - y}` : null;

/**
 * Text centred on a place. At these small sizes, browsers round `dominant-baseline` visibly.
 * @type {(parent: Element, x: number, y: number, text: string | number) => Element}
 */
const write = (parent, x, y, text) =>
  draw(parent, "text", { x, y, dy: ".36em", class: String(text).length > 2 ? "long" : "" }, text);

/** @type {(view: View) => string} */
const identity = ({ stones, turn }) =>
  `${stones.flatMap((stone) => (stone.isGhost ? [] : stone.color + stone.point)).join()} ${turn ?? ""}`;

export class Board {
  #svg;
  #listener;
  #layers;
  /** @type {View} */
  #view = { width: 0, height: 0, stones: [] };
  /** @type {Aim | null} */
  #aim = null;

  /**
   * @param {SVGSVGElement} svg
   * @param {Listener} [listener] Without one, the board is a picture.
   */
  constructor(svg, listener) {
    this.#svg = svg;
    this.#listener = listener;
    svg.classList.add("board");
    const shades = draw(svg, "defs", {});
    for (const color of ["black", "white"]) {
      const shade = draw(shades, "radialGradient", { id: `shade-${color}`, cx: 0.36, cy: 0.3, r: 0.75 });
      for (const offset of [0, 1]) draw(shade, "stop", { offset });
    }
    /** @type {(name: string) => Element} */
    const layer = (name) => draw(svg, "g", { class: name, "aria-hidden": "true" });
    this.#layers = { grid: layer("grid"), stones: layer("stones"), marks: layer("marks"), aim: layer("aim") };
    if (listener) this.#listen();
  }

  /** @param {View} view */
  show(view) {
    const old = this.#view;
    this.#view = view;
    if (view.width !== old.width || view.height !== old.height) this.#drawGrid();
    this.#svg.classList.toggle("live", view.turn !== undefined);
    this.#drawStones(view.stones.length === old.stones.length + 1 && view.last !== old.last);
    this.#drawMarks();
    // A finger's aim must not outlive the position that it was meant for.
    if (this.#aim?.by === "touch" && identity(view) !== identity(old)) this.#setAim(null);
    else this.#drawAim();
  }

  /**
   * The point under the pointer, if it is over one.
   * @param {MouseEvent} event
   */
  pointOf(event) {
    const { x, y } = locate(this.#svg, event);
    return pointAt(this.#view, Math.round(x), Math.round(y));
  }

  /** Picks the point that is aimed at. */
  confirm() {
    const aim = this.#aim;
    if (!aim || this.#view.turn === undefined) return;
    if (aim.by !== "key") this.#setAim(null);
    this.#listener?.onPick(aim.point);
  }

  #listen() {
    const svg = this.#svg;
    /** @type {{ point: string | null, isMouse: boolean } | null} */
    let press = null;
    svg.addEventListener("pointerdown", (event) => {
      press = { point: this.pointOf(event), isMouse: event.pointerType === "mouse" };
    });
    // The arrow keys belong to the board only for those who come to it by keyboard.
    svg.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      svg.blur();
    });
    // A scroll or a pinch ends without a click. A finger aims with one tap, and places with a second.
    svg.addEventListener("click", (event) => {
      const { point, isMouse } = press ?? {};
      press = null;
      if (!point || this.#view.turn === undefined || (isMouse && point !== this.pointOf(event))) return;
      const isSecondTap = this.#aim?.by === "touch" && this.#aim.point === point;
      this.#setAim({ point, by: isMouse ? "mouse" : "touch" });
      if (isMouse || isSecondTap || svg.classList.contains("one-tap")) this.confirm();
    });
    svg.addEventListener("pointermove", (event) => {
      const point = this.pointOf(event);
      if (event.pointerType === "mouse") this.#setAim(point ? { point, by: "mouse" } : null);
    });
    svg.addEventListener("pointerleave", () => {
      if (this.#aim?.by === "mouse") this.#setAim(null);
    });
    svg.addEventListener("focus", () => {
      this.#moveAim([0, 0]);
    });
    svg.addEventListener("blur", () => {
      if (this.#aim?.by === "key") this.#setAim(null);
    });
    svg.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (arrow) this.#moveAim(arrow);
      else if (event.key === "Enter" || event.key === " ") this.confirm();
      else return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  /** @param {[number, number]} step */
  #moveAim([right, down]) {
    const view = this.#view;
    const from = this.#aim?.point ?? view.last;
    const { x, y } = from ? place(view, from) : { x: (view.width >> 1) + 1, y: (view.height + 1) >> 1 };
    const point = pointAt(view, x + right, y + down);
    if (point) this.#setAim({ point, by: "key" });
  }

  /** @param {Aim | null} aim */
  #setAim(aim) {
    if (aim?.point === this.#aim?.point && aim?.by === this.#aim?.by) return;
    this.#aim = aim;
    this.#drawAim();
    this.#listener?.onAim(aim);
  }

  #drawGrid() {
    const [{ width, height }, { grid }] = [this.#view, this.#layers];
    const [across, down] = [width - 1 + RIM.wide + RIM.narrow, height - 1 + RIM.wide + RIM.narrow];
    const [left, top] = [1 - RIM.wide, 1 - RIM.narrow];
    this.#svg.setAttribute("viewBox", `${left} ${top} ${across} ${down}`);
    grid.replaceChildren();
    draw(grid, "rect", { class: "wood", x: left, y: top, width: across, height: down, rx: across / 70 });
    for (let x = 1; x <= width; x++) {
      draw(grid, "line", { x1: x, y1: 1, x2: x, y2: height });
      write(grid, x, height + 0.76, String.fromCharCode(64 + x));
    }
    for (let y = 1; y <= height; y++) {
      draw(grid, "line", { x1: 1, y1: y, x2: width, y2: y });
      write(grid, 0.27, y, height + 1 - y);
    }
    draw(grid, "rect", { class: "edge", x: 1, y: 1, width: width - 1, height: height - 1 });
    const corners = [4, width - 3].flatMap((cx) => [4, height - 3].map((cy) => ({ cx, cy })));
    const centre = width % 2 && height % 2 ? [{ cx: (width + 1) / 2, cy: (height + 1) / 2 }] : [];
    for (const star of [...centre, ...(Math.min(width, height) > 10 ? corners : [])]) {
      draw(grid, "circle", { ...star, r: 0.09 });
    }
  }

  /** @param {boolean} hasGrown */
  #drawStones(hasGrown) {
    const [view, { stones }] = [this.#view, this.#layers];
    stones.replaceChildren();
    for (const { point, color, number, isGhost } of view.stones) {
      const { x, y } = place(view, point);
      const stone = draw(stones, "g", { class: `stone ${color}`, "data-point": point });
      const isLast = point === view.last;
      const states = { ghost: isGhost, last: isLast, fresh: isLast && hasGrown, five: view.five?.includes(point) };
      for (const [name, isOn] of Object.entries(states)) stone.classList.toggle(name, Boolean(isOn));
      if (!isGhost) draw(stone, "circle", { class: "shadow", cx: x + 0.03, cy: y + 0.05, r: RADIUS });
      draw(stone, "circle", { class: "body", cx: x, cy: y, r: RADIUS });
      if (number !== undefined) write(stone, x, y, number);
      else if (isLast) draw(stone, "circle", { class: "dot", cx: x, cy: y, r: 0.13 });
    }
  }

  #drawMarks() {
    const [view, { marks }] = [this.#view, this.#layers];
    marks.replaceChildren();
    for (const { point, kind, text } of view.marks ?? []) {
      const [{ x, y }, outline] = [place(view, point), OUTLINES[kind]];
      const under = view.stones.find((stone) => stone.point === point)?.color ?? "wood";
      const mark = draw(marks, "g", { class: `mark ${kind} on-${under}`, "data-point": point });
      if (outline) draw(mark, "path", { d: `M${x} ${y}${outline}` });
      else draw(mark, "circle", { cx: x, cy: y, r: text === undefined ? 0.27 : RADIUS - 0.03 });
      if (text) write(mark, x, y, text);
    }
  }

  #drawAim() {
    const [view, aim, layer] = [this.#view, this.#aim, this.#layers.aim];
    layer.replaceChildren();
    if (!aim || (view.turn === undefined && aim.by !== "key")) return;
    const { x, y } = place(view, aim.point);
    if (view.turn && !view.stones.some((stone) => stone.point === aim.point)) {
      draw(draw(layer, "g", { class: view.turn }), "circle", { class: "body", cx: x, cy: y, r: RADIUS });
    }
    if (aim.by === "mouse") return;
    // The cross shows beyond a fingertip.
    const arms = `M.6 ${y}H${x - 0.6}M${x + 0.6} ${y}H${view.width + 0.4}M${x} .6V${y - 0.6}M${x} ${y + 0.6}V${view.height + 0.4}`;
    draw(layer, "path", { class: "arms", d: arms });
    draw(layer, "rect", { x: x - 0.56, y: y - 0.56, width: 1.12, height: 1.12, rx: 0.2 });
  }
}
