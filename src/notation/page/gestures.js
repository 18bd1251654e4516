import { locate } from "./board.js";

/**
 * Tells `pick` where a chart is clicked, tapped or dragged with a mouse. A finger that moves is
 * scrolling the page, and picks nothing.
 * @type {(chart: SVGSVGElement, pick: (x: number) => void) => void}
 */
export function onScrub(chart, pick) {
  chart.addEventListener("click", (event) => {
    pick(locate(chart, event).x);
  });
  chart.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) pick(locate(chart, event).x);
  });
}

/**
 * Scrolls a list, and never the page, so that `item` shows.
 * @type {(list: Element, item: Element | null | undefined) => void}
 */
export function keepInView(list, item) {
  if (!item) return;
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollTop += Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0);
}
