import { useEffect, useMemo, useRef } from "preact/hooks";
import { useJob } from "../engine/use-job";
import type { Game, Step } from "../rules";

/** The most that the engine thinks, with no clock and with one. Only full strength needs it. */
const THINKING_MS = { casual: 2000, timed: 10_000 };
/** A reply that comes at once is easily missed. */
const PAUSE_MS = 250;

interface Turn {
  game: Game;
  level: number;
  clock?: { left: number; increment: number };
}

/** Has the engine take `turn`, for as long as that is the same object. Returns its error, if it fails. */
export function useOpponent(turn: Turn | null, onSteps: (steps: Step[]) => void): string | undefined {
  const input = useMemo(() => {
    if (!turn) return null;
    const { game, level, clock } = turn;
    return { game, options: { level, clock, milliseconds: clock ? THINKING_MS.timed : THINKING_MS.casual } };
  }, [turn]);
  const { output, error } = useJob("play", input);
  const deliver = useRef(onSteps);
  deliver.current = onSteps;
  const pause = Math.min(PAUSE_MS, (turn?.clock?.left ?? Infinity) / 100);
  useEffect(() => {
    const timer = output && setTimeout(() => deliver.current(output), pause);
    return () => clearTimeout(timer);
  }, [output, pause]);
  return error;
}
