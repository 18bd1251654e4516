import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { linkTo } from "../links";
import { after, describe, other, type Puzzle } from "../rules";
import { useServices, useWords } from "../services";
import { Stage } from "../ui/board";
import { Button } from "../ui/button";
import { Disc } from "../ui/icons";
import { useAttempt } from "../ui/opening";
import { TermsLabel } from "../ui/terms";
import { viewOf, withLine, withNewestNumbered } from "../ui/views";
import { useTrial } from "./use-trial";

/** Of a refutation that ends in no five, so many moves make the point. */
const REFUTATION_MOVES = 5;

interface Props {
  puzzle: Puzzle;
  /** Is told once, of the first mistake or of a clean solution. */
  onResult: (isSolved: boolean) => void;
  onNext: () => void;
  children: ComponentChildren;
}

export function Trial({ puzzle, onResult, onNext, children }: Props) {
  const [{ router }, words, attempt] = [useServices(), useWords(), useAttempt()];
  const { moves, doubt, phase, error, play, takeBack, reveal } = useTrial(puzzle);
  const [result, setResult] = useState<"solved" | "failed" | "shown">();
  const conclude = (outcome: NonNullable<typeof result>) => {
    if (!result) onResult(outcome === "solved");
    setResult(outcome);
  };
  const judgement = doubt?.judgement;
  useEffect(() => {
    if (!result && (phase === "over" || judgement?.verdict === "fails"))
      conclude(phase === "over" ? "solved" : "failed");
  });

  const winner = useMemo(() => describe(puzzle.game).toMove, [puzzle]);
  const shown = doubt ? [...moves, doubt.point] : moves;
  const game = after(puzzle.game, shown);
  let view = withNewestNumbered(viewOf(describe(game), false), shown.length);
  if (judgement?.verdict === "fails") {
    const { line, five, move } = judgement.line;
    view = withLine(view, line.slice(1, five.length > 0 ? undefined : 1 + REFUTATION_MOVES), other(winner), five);
    view.marks = [{ point: move, kind: "wrong" }];
  }

  const status = () => {
    if (error) return words.engine.failed(error);
    if (judgement?.verdict === "unclear") return words.puzzles.unclear(judgement.line.move);
    if (judgement) return words.puzzles.refuted(judgement.line, winner, words.outlook(judgement.line, winner));
    if (doubt) return words.puzzles.weighing(doubt.point);
    if (phase === "over") return words.puzzles.results[result ?? "solved"];
    if (result === "shown") return words.puzzles.showing;
    if (moves.length === 0) return words.puzzles.task(winner, puzzle.moves);
    return phase === "waiting" ? words.puzzles.right : words.puzzles.goOn(other(winner), moves.at(-1) ?? "");
  };
  const giveUp = () => {
    conclude("shown");
    reveal();
  };
  return (
    <div class="screen">
      <Stage
        view={{ ...view, turn: phase === "solving" ? winner : undefined }}
        status={status()}
        onPick={(point) => attempt(game, point).length > 0 && play(point)}
      >
        <div class="row choices">
          {judgement && <Button primary icon="undo" label={words.retry} onClick={takeBack} />}
          {phase !== "over" && (
            <Button
              label={words.puzzles.solution}
              disabled={phase === "loading" || result === "shown"}
              onClick={giveUp}
            />
          )}
          <Button
            primary={phase === "over"}
            label={result ? words.puzzles.next : words.puzzles.skip}
            onClick={onNext}
          />
          {phase === "over" && (
            <Button
              icon="analyse"
              label={words.screens.analyse}
              onClick={() => router.go(linkTo(game, puzzle.game.steps.length))}
            />
          )}
        </div>
      </Stage>
      <div class="panel">
        <section class="card">
          <h2>
            <Disc color={winner} /> {words.puzzles.task(winner, puzzle.moves)}
          </h2>
          <p>
            <TermsLabel terms={puzzle.game} /> · {words.puzzles.kinds[puzzle.kind]}
          </p>
          <p>{words.puzzles.difficulty(puzzle.difficulty)}</p>
          {puzzle.source && (
            <p class="help" dir="auto">
              {puzzle.source}
            </p>
          )}
          <p class="help">{words.puzzles.help}</p>
        </section>
        {children}
      </div>
    </div>
  );
}
