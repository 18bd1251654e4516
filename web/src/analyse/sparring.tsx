import { useMemo, useState } from "preact/hooks";
import type { Claim } from "../engine/jobs";
import { useJob } from "../engine/use-job";
import { saveFile } from "../library/saving";
import { after, describe, other, type Point, type Solution } from "../rules";
import { useWords } from "../services";
import { Stage } from "../ui/board";
import { Button } from "../ui/button";
import { useAttempt } from "../ui/opening";
import { viewOf, withNewestNumbered } from "../ui/views";

interface Props {
  claim: Claim;
  solution: Solution;
  proof: string;
  onKeep: (moves: Point[]) => void;
  onClose: () => void;
}

/** The user defends as they like, and each answer comes from the proof, with no search. */
export function Sparring({ claim, solution, proof, onKeep, onClose }: Props) {
  const [words, attempt] = [useWords(), useAttempt()];
  /** The moves of both sides, up to the user's last. */
  const [defended, setDefended] = useState<Point[]>([]);
  const input = useMemo(
    () => ({ proof, replies: defended.filter((_, index) => index % 2), isChecked: true }),
    [proof, defended],
  );
  const { output: line, error } = useJob("playOut", input);

  const moves = line?.slice(0, defended.length + 1) ?? defended;
  const game = after(claim.game, moves);
  const [facts, winner] = [describe(game), useMemo(() => describe(claim.game).toMove, [claim])];
  const toughest = line?.[moves.length];
  const defend = (point: Point) => attempt(game, point).length > 0 && setDefended([...moves, point]);
  const view = withNewestNumbered(viewOf(facts, false), moves.length);
  const status = () => {
    if (error) return words.engine.failed(error);
    return facts.outcome ? words.ending(facts.outcome) : line && words.prove.answered(winner, moves.at(-1) ?? "");
  };
  const keep = () => {
    onKeep(line?.slice(claim.first ? 1 : 0) ?? []);
    onClose();
  };
  return (
    <div class="screen">
      <Stage view={{ ...view, turn: toughest && other(winner) }} status={status()} onPick={defend}>
        <div class="row choices">
          <Button
            icon="undo"
            label={words.play.undo}
            disabled={defended.length === 0}
            onClick={() => setDefended(defended.slice(0, -2))}
          />
          <Button
            icon="forward"
            label={words.prove.toughest}
            disabled={!toughest}
            onClick={() => toughest && defend(toughest)}
          />
        </div>
      </Stage>
      <div class="panel">
        <section class="card">
          <h2 class="good">{words.prove.found(winner, solution.kind ?? "quiet", solution.moves ?? 1)}</h2>
          <p>{words.prove.invitation(other(winner))}</p>
          <div class="row">
            <Button primary label={words.prove.leave} onClick={onClose} />
            <Button icon="add" label={words.prove.keep} disabled={!line} onClick={keep} />
            <Button icon="save" label={words.prove.save} onClick={() => saveFile("proof.json", proof)} />
          </div>
        </section>
      </div>
    </div>
  );
}
