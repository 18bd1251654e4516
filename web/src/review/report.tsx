import { useLayoutEffect, useState } from "preact/hooks";
import { isKeyMove } from "../../../src/review/page/chart.js";
import { linkTo } from "../links";
import { gameFrom } from "../play/game";
import { optionsOf } from "../play/new-game";
import { beforeMove, describe, type Facts, plainSteps, type Review } from "../rules";
import { useServices, useSettings, useWords } from "../services";
import { recallNumber, remember } from "../store/tab";
import { revealBoard, Stage } from "../ui/board";
import { Button } from "../ui/button";
import { LineMoves } from "../ui/line";
import { Stepper, useKeys } from "../ui/stepper";
import { viewOf, withLine } from "../ui/views";
import { Chart, KeyMoves, Story } from "./parts";
import type { Subject } from "./screen";

const BRANCHES = ["played", "better"] as const;

/** A move of the game, and perhaps so many moves of one of its two lines in its place. */
interface Place {
  number: number;
  branch?: { name: (typeof BRANCHES)[number]; count: number };
}

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(value, most));

export function Report({ subject, end, review }: { subject: Subject; end: Facts; review: Review }) {
  const [{ router, shelf }, words, settings] = [useServices(), useWords(), useSettings()];
  const [{ moves }, key] = [review, `review ${subject.id}`];
  const [{ number, branch }, setPlace] = useState<Place>(() => ({
    number: recallNumber(key, moves.length) ?? review.losing_move ?? moves.length,
  }));
  useLayoutEffect(() => remember(key, number), [key, number]);
  const go = (wanted: number) => setPlace({ number: clamp(wanted, 0, moves.length) });
  useKeys({ Escape: () => go(number) });

  const move = moves[number - 1];
  const isKey = move !== undefined && isKeyMove(review, move);
  const [before, line] = [beforeMove(end.game, Math.max(number, 1)), branch && move?.[branch.name]];
  const position = line ? before : beforeMove(end.game, number + 1);
  const plain = viewOf(describe(position), settings.showsNumbers);
  if (isKey && move.better) plain.marks.push({ point: move.better.move, kind: "suggestion" });
  const [at, last] = branch && line ? [branch.count, line.line.length] : [number, moves.length];
  const view = line && move ? withLine(plain, line.line.slice(0, at), move.color, at === last ? line.five : []) : plain;

  const step = (wanted: number) =>
    branch && wanted > 0
      ? setPlace({ number, branch: { ...branch, count: Math.min(wanted, last) } })
      : go(branch ? number : wanted);
  const title = move ? words.review.move(move, move.number === review.losing_move) : words.review.start;
  const why = move?.fault ? words.review.faults[move.fault] : undefined;
  const retry = () => {
    const entry = gameFrom(before, subject.level ?? optionsOf(settings).level);
    void shelf.save({ entry, revision: 0 });
    router.go(`#/play/${entry.id}`);
  };

  return (
    <div class="screen">
      <Stage view={view} status={branch ? words.review.inLine(words.review[branch.name], at, last) : title}>
        <Stepper
          isAtStart={at === 0}
          isAtEnd={at === last}
          onStep={(where) => step({ first: 0, back: at - 1, forward: at + 1, last }[where])}
        />
      </Stage>
      <div class="panel">
        <section class="card verdict" aria-label={title}>
          <h2>{title}</h2>
          {why && <p>{why}</p>}
          {BRANCHES.map((name) => {
            const it = move?.[name];
            const show = (count: number) => {
              setPlace({ number, branch: { name, count } });
              revealBoard();
            };
            return (
              it && (
                <div key={name} class={name}>
                  <p>
                    <strong>{words.review[name === "better" && !isKey ? "choice" : name]}</strong>{" "}
                    {words.outlook(it, move.color)}
                  </p>
                  <LineMoves moves={it.line} shown={branch?.name === name ? branch.count : undefined} onPick={show} />
                </div>
              )
            );
          })}
          <div class="row">
            <Button primary icon="undo" label={words.review.retry} disabled={!move} onClick={retry} />
            <Button
              icon="analyse"
              label={words.screens.analyse}
              onClick={() => router.go(linkTo(end.game, plainSteps(position).length))}
            />
            {branch && <Button label={words.review.toGame} onClick={() => go(number)} />}
          </div>
        </section>
        <section class="card course">
          <h2>{words.review.chart}</h2>
          <Chart review={review} number={number} onPick={go} />
          <Story review={review} header={subject.record.header} end={end} />
        </section>
        <KeyMoves review={review} number={number} onPick={go} />
      </div>
    </div>
  );
}
