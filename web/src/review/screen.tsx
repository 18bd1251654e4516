import { useCallback, useEffect, useMemo } from "preact/hooks";
import { useIsEngineReady, useJob } from "../engine/use-job";
import { recordOf } from "../play/game";
import type { Route } from "../router";
import { describe, type Game, type GameRecord, type Review } from "../rules";
import { useServices, useSettings, useWords } from "../services";
import { Branches, gameAt, ROOT } from "../tree";
import { Stage } from "../ui/board";
import { Failure, Missing, useLoaded } from "../ui/loading";
import { viewOf } from "../ui/views";
import { wordsFor } from "../words";
import { Report } from "./report";

export interface Subject {
  id: string;
  record: GameRecord;
  /** The main line. */
  game: Game;
  /** The level at which it was played, if that was against the engine. */
  level?: number;
  kept?: Review;
}

export function ReviewScreen({ route: { id } }: { route: Route }) {
  const { shelf, preferences } = useServices();
  const subject = useLoaded(
    useCallback(async (): Promise<Subject | null> => {
      const entry = (await shelf.load(id))?.entry;
      if (!entry) return null;
      const record =
        entry.kind === "game" ? recordOf(entry, wordsFor(preferences.settings.value.language)) : entry.record;
      const branches = new Branches(record.tree.parents);
      const game = gameAt(record, branches, branches.end(ROOT));
      const level = entry.kind === "game" ? entry.engine?.level : undefined;
      return { id, record, game, level, kept: await shelf.review(id, keyOf(game)) };
    }, [id, shelf, preferences]),
  );
  return subject ? <Reviewing subject={subject} /> : subject === null && <Missing />;
}

const keyOf = (game: Game): string => JSON.stringify(describe(game).game);

function Reviewing({ subject }: { subject: Subject }) {
  const [{ shelf }, words, { showsNumbers }, isReady] = [useServices(), useWords(), useSettings(), useIsEngineReady()];
  const { id, game, kept } = subject;
  const facts = useMemo(() => describe(game), [game]);
  const hasMoves = facts.stones.some((stone) => stone.number);
  const { progress = 0, output, error } = useJob("review", kept || !hasMoves ? null : game);
  useEffect(() => {
    if (output) void shelf.keepReview(id, keyOf(game), output);
  }, [shelf, id, game, output]);

  const review = kept ?? output;
  if (error || !hasMoves) return <Failure cause={error ?? words.review.noMoves} />;
  if (review) return <Report subject={subject} end={facts} review={review} />;
  return (
    <div class="screen">
      <Stage view={viewOf(facts, showsNumbers)} status={isReady ? words.review.working : words.engine.loading} />
      <div class="panel">
        <section class="card">
          <h2>{words.screens.review}</h2>
          <progress value={progress} aria-label={words.review.working} />
          <p class="help">{words.review.help}</p>
        </section>
      </div>
    </div>
  );
}
