import { useCallback, useMemo, useState } from "preact/hooks";
import { useIsEngineReady, useJob } from "../engine/use-job";
import { ShareDialog } from "../library/share";
import { COLORS, describe, type Game, other, plainSteps, type Step } from "../rules";
import { useServices, useSettings, useWords } from "../services";
import type { SavedGame } from "../store/formats";
import type { Held } from "../store/shelf";
import { useEntry } from "../store/use-entry";
import { Stage } from "../ui/board";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Choices, useAttempt } from "../ui/opening";
import { TermsLabel } from "../ui/terms";
import { viewOf } from "../ui/views";
import { useStopwatch } from "./clock";
import { endingOf, holderOf, lineOf, playerToAct, recordOf, timeLeft, undone, withSteps } from "./game";
import { NewGameDialog } from "./new-game";
import { Scoresheet, Seat } from "./parts";
import { useOpponent } from "./use-opponent";

const HINT_MS = 600;

export function Table({ held }: { held: Held<SavedGame> }) {
  const [{ router }, words, { showsNumbers }, attempt] = [useServices(), useWords(), useSettings(), useAttempt()];
  const [game, change] = useEntry("play", held);
  const [dialog, setDialog] = useState<"new" | "resign" | "share" | null>(null);
  const [hintFor, setHintFor] = useState<Game | null>(null);
  const { start, turns, engine, control } = game;
  const line = useMemo(() => lineOf({ start, turns }), [start, turns]);
  const facts = useMemo(() => describe(line), [line]);
  const [ending, player, isReady] = [endingOf(game, facts), playerToAct(facts), useIsEngineReady()];
  const isEngines = !ending && engine?.player === player;
  const isPersons = !ending && !isEngines;

  const left = timeLeft(game, player);
  const isTicking = !ending && turns.length > 0 && (isPersons || isReady);
  const flag = useCallback(() => change({ verdict: { winner: other(facts.seat), cause: "time" } }), [change, facts]);
  const watch = useStopwatch(`${game.id} ${game.updated}`, isTicking ? left : undefined, flag);
  const take = (steps: Step[]) => steps.length > 0 && change({ turns: withSteps(game, player, steps, watch.spent) });

  const enginesTurn = useMemo(() => {
    const clock =
      control && left !== undefined ? { left: left - watch.spent, increment: control.increment } : undefined;
    return isEngines && engine ? { game: line, level: engine.level, clock } : null;
  }, [isEngines, engine, line, control, left, watch]);
  const failure = useOpponent(enginesTurn, take);

  const wantsHint = hintFor === line && isPersons;
  const hintInput = useMemo(() => ({ game: line, options: {}, milliseconds: HINT_MS }), [line]);
  const hint = useJob("analyse", wantsHint ? hintInput : null).output?.lines[0];

  const view = viewOf(facts, showsNumbers);
  if (hint) view.marks.push({ point: hint.move, kind: "suggestion" });
  if (isPersons && facts.choices.length === 0) view.turn = facts.toMove;

  const status = () => {
    if (ending) return words.ending(ending);
    if (failure) return words.engine.failed(failure);
    if (hint) return words.play.hinted(hint.move, words.outlook(hint, facts.toMove));
    if (isEngines || wantsHint) return isReady ? words.engine.thinking : words.engine.loading;
    const last = turns.at(-1);
    const news = last ? `${words.play.last(words.step(last.step))} ` : "";
    if (facts.task || !engine) return news + words.turn(facts);
    return news + (facts.stones.length === 0 ? words.play.begin : words.play.yourMove);
  };
  const earlier = undone(game);
  const resigner = engine && holderOf(facts.seat, facts) === engine.player ? other(facts.seat) : facts.seat;
  const resign = () => {
    change({ verdict: { winner: other(resigner), cause: "resignation" } });
    setDialog(null);
  };
  const close = () => setDialog(null);
  const hasMoves = facts.stones.some((stone) => stone.number);

  return (
    <div class="screen">
      <Stage view={view} status={status()} onPick={(point) => take(attempt(line, point))}>
        {isPersons && <Choices facts={facts} onChoose={(choice) => take(attempt(line, choice))} />}
        {ending && (
          <div class="row choices">
            <Button
              primary
              icon="review"
              label={words.play.review}
              disabled={!hasMoves}
              onClick={() => router.go(`#/review/${game.id}`)}
            />
            <Button icon="add" label={words.play.newGame} onClick={() => setDialog("new")} />
          </div>
        )}
      </Stage>
      <div class="panel">
        <section class="card">
          <div class="seats">
            {COLORS.map((color) => (
              <Seat key={color} {...{ game, facts, color, watch }} isOver={Boolean(ending)} />
            ))}
          </div>
          <div class="tools">
            <Button
              icon="undo"
              label={words.play.undo}
              disabled={!earlier}
              onClick={() => change({ turns: earlier, verdict: undefined })}
            />
            <Button
              icon="hint"
              label={words.play.hint}
              disabled={!isPersons || Boolean(facts.task)}
              onClick={() => setHintFor(line)}
            />
            <Button
              icon="resign"
              label={words.play.resign}
              disabled={Boolean(ending) || turns.length === 0}
              onClick={() => setDialog("resign")}
            />
            <Button icon="add" label={words.play.newGame} onClick={() => setDialog("new")} />
          </div>
        </section>
        <section class="card grows">
          <div class="heading">
            <h2>
              <TermsLabel terms={start} />
            </h2>
            {facts.opening && <span class="tag">{words.opening(facts.opening)}</span>}
          </div>
          <Scoresheet game={facts.game} />
          <div class="tools">
            {start.rule === "renju" && (
              <Button
                icon="pass"
                label={words.pass}
                disabled={!isPersons || !facts.mayPass}
                onClick={() => take(["pass"])}
              />
            )}
            <Button
              icon="analyse"
              label={words.screens.analyse}
              disabled={turns.length === 0}
              onClick={() => router.go(`#/analyse/${game.id}?at=${plainSteps(line).length}`)}
            />
            <Button icon="share" label={words.share.title} onClick={() => setDialog("share")} />
          </div>
        </section>
      </div>
      {dialog === "new" && <NewGameDialog onClose={close} />}
      {dialog === "share" && <ShareDialog record={recordOf(game, words)} position={line} line={line} onClose={close} />}
      {dialog === "resign" && !ending && (
        <Dialog title={words.play.resign} onClose={close} action={{ label: words.play.resign, run: resign }}>
          <p>{words.play.resigning(resigner)}</p>
        </Dialog>
      )}
    </div>
  );
}
