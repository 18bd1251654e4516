import { useMemo, useState } from "preact/hooks";
import type { Claim } from "../engine/jobs";
import { useIsEngineReady, useJob } from "../engine/use-job";
import { type Facts, isPoint, type Point } from "../rules";
import { useSettings, useWords } from "../services";
import { Stage } from "../ui/board";
import { Button } from "../ui/button";
import { Waiting } from "../ui/loading";
import { viewOf } from "../ui/views";
import { Sparring } from "./sparring";

/** Each search that the user asks for again is this many times as long. */
const SEARCH = { firstMs: 15_000, growth: 4 };

interface Props {
  facts: Facts;
  onKeep: (moves: Point[]) => void;
  onClose: () => void;
}

/** Either side may be the one that wins: the side to move, or the other by the move that it has just made. */
function claimsAbout({ game }: Facts): Claim[] {
  const last = game.steps.at(-1);
  return [{ game }, ...(isPoint(last) ? [{ game: { ...game, steps: game.steps.slice(0, -1) }, first: last }] : [])];
}

export function Prover({ facts, onKeep, onClose }: Props) {
  const [words, { showsNumbers }, isReady] = [useWords(), useSettings(), useIsEngineReady()];
  const [milliseconds, setMilliseconds] = useState(SEARCH.firstMs);
  const input = useMemo(() => ({ claims: claimsAbout(facts), milliseconds }), [facts, milliseconds]);
  const { progress, output, error } = useJob("solve", input);

  const claim = output && input.claims[output.claim];
  if (output?.proof && claim) {
    return <Sparring claim={claim} solution={output.solution} proof={output.proof} onKeep={onKeep} onClose={onClose} />;
  }
  const solution = output?.solution ?? progress;
  const searching = isReady ? words.prove.searching : words.engine.loading;
  const verdict = error ? words.engine.failed(error) : output && words.prove.notFound;
  return (
    <div class="screen">
      <Stage view={viewOf(facts, showsNumbers)} status={verdict ?? searching} />
      <div class="panel">
        <section class="card">
          <h2>{words.prove.ask}</h2>
          {verdict ? <p>{verdict}</p> : <Waiting text={searching} />}
          {solution?.ruledOut && <p>{words.prove.ruledOut(facts.toMove, solution.ruledOut)}</p>}
          {solution && <p class="help">{words.prove.nodes(solution.nodes)}</p>}
          <div class="row">
            {output && !output.solution.isFinished && (
              <Button label={words.prove.longer} onClick={() => setMilliseconds(milliseconds * SEARCH.growth)} />
            )}
            <Button label={verdict ? words.prove.leave : words.prove.stop} onClick={onClose} />
          </div>
        </section>
      </div>
    </div>
  );
}
