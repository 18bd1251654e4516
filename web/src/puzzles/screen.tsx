import { useCallback, useLayoutEffect, useState } from "preact/hooks";
import freestyle from "../../puzzles/freestyle.jsonl?url";
import renju from "../../puzzles/renju.jsonl?url";
import { useCell } from "../cell";
import { useIsEngineReady } from "../engine/use-job";
import type { Route } from "../router";
import type { Puzzle } from "../rules";
import { type Services, useServices, useSettings, useWords } from "../services";
import type { PuzzleAttempt, Settings } from "../store/formats";
import { Select } from "../ui/fields";
import { Missing, useLoaded, Waiting } from "../ui/loading";
import { nextPuzzle, ratingAfter } from "./rating";
import { Trial } from "./trial";

type Sets = Record<Settings["puzzleSet"], Puzzle[]>;

async function loadSets({ engine, shelf }: Services): Promise<Sets> {
  const fetched = async (address: string) => {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address}: HTTP ${response.status}`);
    return response.text();
  };
  const own = (await shelf.ownPuzzles()).map((puzzle) => puzzle.json).join("\n");
  const texts = await Promise.all([fetched(freestyle), fetched(renju), Promise.resolve(own)]);
  const [first = [], second = [], third = []] = await Promise.all(texts.map((text) => engine.run("readPuzzles", text)));
  return { all: [...first, ...second], freestyle: first, renju: second, own: third };
}

export function PuzzlesScreen({ route }: { route: Route }) {
  const [services, words, isReady] = [useServices(), useWords(), useIsEngineReady()];
  const { shelf } = services;
  const sets = useLoaded(useCallback(async () => (isReady ? loadSets(services) : undefined), [services, isReady]));
  const changes = useCell(shelf.changes);
  const attempts = useLoaded(
    useCallback(() => shelf.attempts(), [shelf]),
    changes,
  );
  if (!sets || !attempts) return <Waiting text={isReady ? words.puzzles.loading : words.engine.loading} />;
  return <Trainer id={route.id} sets={sets} attempts={attempts} />;
}

function Trainer({ id, sets, attempts }: { id: string; sets: Sets; attempts: PuzzleAttempt[] }) {
  const [{ router, shelf, preferences }, words, { puzzleSet }] = [useServices(), useWords().puzzles, useSettings()];
  const names = (Object.keys(sets) as (keyof Sets)[]).filter((name) => sets[name].length > 0);
  const chosen = names.includes(puzzleSet) ? puzzleSet : "all";
  const [puzzle, setPuzzle] = useState(() =>
    id ? [...sets.own, ...sets.all].find((it) => it.id === id) : nextPuzzle(sets[chosen], attempts),
  );
  const [round, setRound] = useState(0);
  useLayoutEffect(() => puzzle && router.rename(`#/puzzles/${puzzle.id}`), [router, puzzle]);
  if (!puzzle) return <Missing />;

  const next = (name: keyof Sets) => {
    const others = sets[name].filter((it) => it !== puzzle);
    const following = nextPuzzle(others, attempts) ?? puzzle;
    router.advance(`#/puzzles/${following.id}`);
    setPuzzle(following);
    setRound(round + 1);
  };
  const record = (isSolved: boolean) =>
    void shelf.addProgress({
      attempts: [{ puzzle: puzzle.id, time: Date.now(), difficulty: puzzle.difficulty, isSolved }],
    });
  const rating = ratingAfter(attempts);
  const change = attempts.at(-1)?.puzzle === puzzle.id ? rating - ratingAfter(attempts.slice(0, -1)) : 0;
  const solved = attempts.filter((attempt) => attempt.isSolved).length;

  return (
    <Trial key={round} puzzle={puzzle} onResult={record} onNext={() => next(chosen)}>
      <section class="card">
        <h2>{words.rating}</h2>
        <p class="rating">
          <strong>{rating}</strong>
          {change !== 0 && <span class={change > 0 ? "good" : "bad"}>{change > 0 ? `+${change}` : `−${-change}`}</span>}
        </p>
        <p class="help">{words.tally(solved, attempts.length)}</p>
        <Select
          label={words.set}
          value={chosen}
          options={names.map((name) => [name, `${words.sets[name]} (${sets[name].length})`])}
          onChange={(name) => {
            preferences.change({ puzzleSet: name });
            next(name);
          }}
        />
      </section>
    </Trial>
  );
}
