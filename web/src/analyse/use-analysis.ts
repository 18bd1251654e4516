import { useEffect, useMemo, useState } from "preact/hooks";
import type { Mark } from "../../../src/notation/page/board.js";
import { useJob } from "../engine/use-job";
import type { Facts, Game, Line, Point, Report } from "../rules";
import { useSettings } from "../services";

/** Some moves of a line, shown on the board. One that is held stays until it is dismissed. */
export interface Preview {
  moves: Point[];
  five: Point[];
  isHeld: boolean;
}

export interface Analysis {
  isRunning: boolean;
  report?: Report;
  error?: string;
  marks: Mark[];
  barred: Point[];
  toggleBarred: (point: Point) => void;
  preview?: Preview;
  show: (preview: Preview | null) => void;
  /** Pointing at one of the best moves on the board previews its line. */
  aim: (point: Point | null) => void;
}

export const previewOf = ({ line, five }: Line, count: number, isHeld: boolean): Preview => ({
  moves: line.slice(0, count),
  five: count === line.length ? five : [],
  isHeld,
});

/** A line's worth in three characters at most. */
export function badge({ proved, plies, chances }: Line): string {
  if (plies === null) return proved ? "=" : String(Math.round(100 * chances));
  return `${proved === "win" ? "+" : "−"}${Math.ceil(plies / 2)}`;
}

/** State that belongs to one position, and starts afresh at the next. */
function useStateAt<T>(game: Game, initial: T): [T, (value: T) => void] {
  const [state, setState] = useState({ game, value: initial });
  return [state.game === game ? state.value : initial, (value) => setState({ game, value })];
}

function useIsVisible(): boolean {
  const [isVisible, setIsVisible] = useState(!document.hidden);
  useEffect(() => {
    const update = () => setIsVisible(!document.hidden);
    document.addEventListener("visibilitychange", update);
    return () => document.removeEventListener("visibilitychange", update);
  }, []);
  return isVisible;
}

const NONE: Point[] = [];

/** The best moves of a position, live. It rests while the tab is hidden. */
export function useAnalysis(facts: Facts, isWanted: boolean): Analysis {
  const [{ analyses, lines }, isVisible] = [useSettings(), useIsVisible()];
  // A new comment makes new facts of the same position, and must not restart the search.
  const text = JSON.stringify(facts.game);
  const game = useMemo(() => JSON.parse(text) as Game, [text]);
  const [barred, setBarred] = useStateAt(game, NONE);
  const [shown, show] = useStateAt<Preview | null>(game, null);
  const [aimed, aim] = useStateAt<Point | null>(game, null);

  const isRunning = isWanted && analyses && !facts.task;
  const input = useMemo(() => ({ game, options: { lines, barred } }), [game, lines, barred]);
  const { progress, output, error } = useJob("analyse", isRunning && isVisible ? input : null);
  const report = output ?? progress;

  const kindOf = (line: Line, rank: number) => (line.proved === "loss" ? "losing" : rank ? "candidate" : "best");
  const marks = [
    ...(report?.lines ?? []).map((line, rank) => ({ point: line.move, kind: kindOf(line, rank), text: badge(line) })),
    ...(isRunning ? barred : NONE).map((point) => ({ point, kind: "barred" })),
  ];
  const pointed = report?.lines.find((line) => line.move === aimed);
  return {
    isRunning,
    report,
    error,
    marks,
    barred,
    toggleBarred: (point) =>
      setBarred(barred.includes(point) ? barred.filter((it) => it !== point) : [...barred, point]),
    preview: shown ?? (pointed && previewOf(pointed, pointed.line.length, false)),
    show,
    aim: (point) => {
      if (point && shown) show(null);
      aim(point);
    },
  };
}
