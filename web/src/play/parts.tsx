import { useLayoutEffect, useRef } from "preact/hooks";
import { keepInView } from "../../../src/notation/page/gestures.js";
import { type Color, type Facts, type Game, isPoint, plainSteps } from "../rules";
import { useWords } from "../services";
import type { SavedGame } from "../store/formats";
import { Disc } from "../ui/icons";
import { Clock, type Stopwatch } from "./clock";
import { holderOf, nameOf, timeLeft } from "./game";

interface SeatProps {
  game: SavedGame;
  facts: Facts;
  color: Color;
  watch: Stopwatch;
  isOver: boolean;
}

export function Seat({ game, facts, color, watch, isOver }: SeatProps) {
  const words = useWords();
  const isActive = !isOver && facts.seat === color;
  const hasFlagged = game.verdict?.cause === "time" && game.verdict.winner !== color;
  const left = hasFlagged ? 0 : timeLeft(game, holderOf(color, facts));
  return (
    <div class={`seat${isActive ? " active" : ""}`} role="group" aria-label={words.colors[color]}>
      <Disc color={color} />
      <span class="name">{nameOf(game, color, facts, words)}</span>
      {left !== undefined && <Clock left={left} watch={isActive ? watch : undefined} />}
    </div>
  );
}

/** The steps so far, with the newest in sight. */
export function Scoresheet({ game }: { game: Game }) {
  const words = useWords();
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    if (list.current) keepInView(list.current, list.current.lastElementChild);
  }, [game]);
  const steps = plainSteps(game);
  if (steps.length === 0) return <p class="help scoresheet-help">{words.ruleHelp[game.rule]}</p>;
  let number = 0;
  return (
    <ol ref={list} class="scoresheet" tabIndex={0} aria-label={words.moves}>
      {steps.map((step, index) => (
        <li key={index} class={isPoint(step) ? undefined : "choice"}>
          {isPoint(step) && <small>{++number}</small>}
          {words.step(step)}
        </li>
      ))}
    </ol>
  );
}
