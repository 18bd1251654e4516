// From what the rules say to what the board draws.

import { inTurn, type Mark, type View } from "../../../src/notation/page/board.js";
import type { Color, Facts, Point } from "../rules";

/** A label from a file is cut to what fits on a point. */
const LABEL_LENGTH = 3;

export function viewOf(facts: Facts, showsNumbers: boolean): View & { marks: Mark[] } {
  const { width, height, stones, five, task } = facts;
  const last = stones.at(-1);
  const isConfined = task?.kind === "within" || task?.kind === "outside";
  return {
    width,
    height,
    five,
    stones: showsNumbers ? stones : stones.map(({ point, color }) => ({ point, color })),
    last: last?.number === undefined ? undefined : last.point,
    marks: [
      ...(isConfined ? facts.allowed.map((point) => ({ point, kind: "allowed" })) : []),
      ...facts.forbidden.map(({ point }) => ({ point, kind: "forbidden" })),
      ...facts.offers.map((point, index) => ({ point, kind: "offer", text: String(index + 1) })),
      ...facts.marks.map(({ point, shape }) => ({ point, kind: shape })),
      ...facts.labels.map(({ point, text }) => ({
        point,
        kind: "label",
        text: [...text].slice(0, LABEL_LENGTH).join(""),
      })),
    ],
  };
}

/** The same position with a line that might follow, whose stones alone are numbered. */
export function withLine(view: View, line: Point[], first: Color, five: Point[] = []): View {
  const played = view.stones.map(({ point, color }) => ({ point, color }));
  const ghosts = inTurn(line, first).map((stone) => ({ ...stone, isGhost: true }));
  return { ...view, stones: [...played, ...ghosts], marks: [], five };
}

/** A position that has been played on from an earlier one, with only the `count` newest stones numbered. */
export function withNewestNumbered(view: View, count: number): View {
  const old = view.stones.length - count;
  return {
    ...view,
    stones: view.stones.map((it, index) => ({ ...it, number: index < old ? undefined : index - old + 1 })),
  };
}
