import { useEffect, useLayoutEffect, useMemo, useReducer } from "preact/hooks";
import { recall, remember } from "../store/tab";

const TICK_MS = 100;
/** Below this, a clock shows tenths, in red. */
const SHORT_MS = 10_000;

/** The time that one turn has taken. It stands still while the game is not on screen, and outlasts a reload. */
export class Stopwatch {
  readonly #turn: string;
  #before: number;
  #since: number | undefined;

  constructor(turn: string) {
    const [known, spent] = recall("clock")?.split("=") ?? [];
    this.#turn = turn;
    this.#before = known === turn ? Number(spent) || 0 : 0;
  }

  get spent(): number {
    return this.#before + (this.#since === undefined ? 0 : performance.now() - this.#since);
  }

  /** Returns the function that stops it. */
  start(): () => void {
    const keep = () => remember("clock", `${this.#turn}=${this.spent}`);
    this.#since = performance.now();
    addEventListener("pagehide", keep);
    return () => {
      [this.#before, this.#since] = [this.spent, undefined];
      removeEventListener("pagehide", keep);
      keep();
    };
  }
}

/** `turn` names the turn. `left` is what its player had, or undefined while no clock runs. */
export function useStopwatch(turn: string, left: number | undefined, onFlag: () => void): Stopwatch {
  const watch = useMemo(() => new Stopwatch(turn), [turn]);
  useLayoutEffect(() => {
    if (left === undefined) return;
    const [stop, flag] = [watch.start(), setTimeout(onFlag, left - watch.spent)];
    return () => {
      clearTimeout(flag);
      stop();
    };
  }, [watch, left, onFlag]);
  return watch;
}

export function Clock({ left, watch }: { left: number; watch?: Stopwatch }) {
  const [, tick] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    const timer = watch && setInterval(tick, TICK_MS);
    return () => clearInterval(timer);
  }, [watch]);
  const now = Math.max(0, left - (watch?.spent ?? 0));
  const seconds = now < SHORT_MS ? (Math.floor(now / 100) / 10).toFixed(1) : String(Math.floor(now / 1000) % 60);
  return (
    <span class={`clock${now < SHORT_MS ? " short" : ""}`} role="timer">
      {Math.floor(now / 60_000)}:{seconds.padStart(now < SHORT_MS ? 4 : 2, "0")}
    </span>
  );
}
