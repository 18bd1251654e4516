import { useEffect, useMemo, useState } from "preact/hooks";
import type { Judgement } from "../engine/jobs";
import { useJob } from "../engine/use-job";
import { after, type Point, type Puzzle } from "../rules";

const REPLY_MS = 450;

export interface Trial {
  /** The moves of both sides that stand on the board. */
  moves: Point[];
  /** A move that is not the proof's, while it is weighed and for as long as it stands refuted. */
  doubt?: { point: Point; judgement?: Exclude<Judgement, { verdict: "wins" }> };
  phase: "loading" | "solving" | "waiting" | "over";
  error?: string;
  play: (point: Point) => void;
  takeBack: () => void;
  reveal: () => void;
}

interface State {
  /** The win that is being followed, once it is no longer the puzzle's own. */
  line?: Point[];
  count: number;
  doubted?: Point;
  isRevealed?: boolean;
}

/** Follows a checked proof. Any other move that is proved to win brings a line of its own. */
export function useTrial(puzzle: Puzzle): Trial {
  const own = useJob(
    "playOut",
    useMemo(() => ({ proof: puzzle.json, replies: [], isChecked: false }), [puzzle]),
  );
  const [state, setState] = useState<State>({ count: 0 });
  const { count, doubted, isRevealed } = state;
  const line = state.line ?? own.output;
  const moves = useMemo(() => line?.slice(0, count) ?? [], [line, count]);

  const claim = useMemo(
    () => (doubted ? { game: after(puzzle.game, moves), first: doubted } : null),
    [puzzle, moves, doubted],
  );
  const { output: judgement, error } = useJob("judge", claim);
  useEffect(() => {
    if (judgement?.verdict === "wins") setState({ line: [...moves, ...judgement.line], count: moves.length + 1 });
  }, [judgement, moves]);

  const isOver = count === line?.length;
  const isAutomatic = line !== undefined && !isOver && (isRevealed || count % 2 === 1);
  useEffect(() => {
    if (!isAutomatic) return;
    const timer = setTimeout(() => setState((old) => ({ ...old, count: count + 1 })), REPLY_MS);
    return () => clearTimeout(timer);
  }, [isAutomatic, count]);

  return {
    moves,
    doubt: doubted ? { point: doubted, judgement: judgement?.verdict === "wins" ? undefined : judgement } : undefined,
    phase: !line ? "loading" : isOver ? "over" : isAutomatic || doubted ? "waiting" : "solving",
    error: own.error ?? error,
    play: (point) => setState(point === line?.[count] ? { ...state, count: count + 1 } : { ...state, doubted: point }),
    takeBack: () => setState({ ...state, doubted: undefined }),
    reveal: () => setState({ ...state, doubted: undefined, isRevealed: true }),
  };
}
