import { useEffect, useState } from "preact/hooks";
import { ShareDialog } from "../library/share";
import { after, describe, type Game, isPoint, messageOf, type Point, type Step } from "../rules";
import { useServices, useSettings, useWords } from "../services";
import type { SavedStudy } from "../store/formats";
import type { Held } from "../store/shelf";
import { remember } from "../store/tab";
import { useEntry } from "../store/use-entry";
import { Branches, counterpart, type Edit, gameAt, ROOT, withStep } from "../tree";
import { Stage } from "../ui/board";
import { Button } from "../ui/button";
import { Choices, useAttempt } from "../ui/opening";
import { Stepper, useKeys } from "../ui/stepper";
import { viewOf, withLine } from "../ui/views";
import { BestMoves } from "./best-moves";
import { DetailsDialog, NewBoardDialog } from "./dialogs";
import { Editor } from "./editor";
import { Notebook } from "./notebook";
import { Prover } from "./prover";
import { useAnalysis } from "./use-analysis";
import { useCursor } from "./use-cursor";

type Mode = "study" | "edit" | "prove" | "share" | "details" | "new";

/** The analysis board. */
export function Desk({ held, node: first }: { held: Held<SavedStudy>; node?: number }) {
  const [{ files, toast, router }, words, { showsNumbers }] = [useServices(), useWords(), useSettings()];
  const [study, change] = useEntry("analyse", held);
  const [cursor, attempt] = [useCursor(study, first), useAttempt()];
  const [mode, setMode] = useState<Mode>("study");
  const [{ record }, { branches, node, go, game, facts, fault }] = [study, cursor];
  const isOpen = !fault && !facts.outcome;
  const analysis = useAnalysis(facts, isOpen && mode !== "edit" && mode !== "prove");
  useEffect(() => remember("study", study.id), [study.id]);

  const apply = (edit: Edit) => {
    if (edit.tree !== record.tree) change({ record: { ...record, tree: edit.tree } });
    go(edit.node);
  };
  const add = (steps: Step[]) => {
    const colorOf = (count: number) => describe(after(game, steps.slice(0, count))).toMove;
    apply(steps.reduce((edit, step, index) => withStep(edit, step, colorOf(index)), { tree: record.tree, node }));
  };
  const transform = async (motion: "turn" | "mirror") => {
    try {
      const moved = await files.run("transform", { record, motion });
      if (held.entry.record !== record) return;
      change({ record: moved });
      go(counterpart(node, branches, new Branches(moved.tree.parents)));
    } catch (error) {
      toast.value = { text: words.analyse.cannotTransform(messageOf(error)) };
    }
  };
  const children = branches.children(node);
  const siblings = node === ROOT ? [] : branches.children(branches.parent(node));
  const beside = (offset: number) => () => go(siblings[siblings.indexOf(node) + offset] ?? node);
  useKeys(mode === "study" && siblings.length > 1 ? { ArrowUp: beside(-1), ArrowDown: beside(1) } : {});
  const enter = (other: Mode) => {
    setMode(other);
    scrollTo(0, 0);
  };
  const leave = () => setMode("study");

  if (mode === "edit") return <Editor facts={facts} onClose={leave} />;
  if (mode === "prove") return <Prover facts={facts} onKeep={add} onClose={leave} />;

  const plain = viewOf(facts, showsNumbers);
  const nextPoints: Point[] = children.map((child) => record.tree.steps[child]).filter(isPoint);
  const free = nextPoints.filter((point) => !plain.marks.some((mark) => mark.point === point));
  plain.marks.push(...free.map((point) => ({ point, kind: "branch" })), ...analysis.marks);
  const { preview } = analysis;
  const view = preview ? withLine(plain, preview.moves, facts.toMove, preview.five) : plain;
  const ends = { first: ROOT, back: branches.parent(node), forward: children[0] ?? node, last: branches.end(node) };
  const line = (): Game => gameAt(record, branches, ends.last);
  const lastStone = facts.stones.at(-1);
  const news = lastStone?.number ? `${lastStone.number}. ${lastStone.point} · ` : "";

  return (
    <div class="screen">
      <Stage
        view={{ ...view, turn: isOpen ? facts.toMove : undefined }}
        status={
          fault
            ? words.analyse.illegal(fault)
            : news + (facts.outcome ? words.ending(facts.outcome) : words.turn(facts))
        }
        onPick={(point) => add(attempt(game, point))}
        onAim={analysis.aim}
      >
        {isOpen && <Choices facts={facts} onChoose={(choice) => add(attempt(game, choice))} />}
        {preview?.isHeld ? (
          <div class="row choices">
            <Button primary label={words.analyse.playLine} onClick={() => add(preview.moves)} />
            <Button label={words.close} onClick={() => analysis.show(null)} />
          </div>
        ) : (
          <Stepper isAtStart={node === ROOT} isAtEnd={children.length === 0} onStep={(where) => go(ends[where])} />
        )}
      </Stage>
      <div class="panel">
        <BestMoves analysis={analysis} facts={facts} onPlay={add}>
          <Button
            icon="prove"
            label={words.prove.ask}
            disabled={!isOpen || Boolean(facts.task)}
            onClick={() => enter("prove")}
          />
        </BestMoves>
        <Notebook study={study} cursor={cursor} onEdit={apply} onPass={() => add(["pass"])} />
        <section class="card tools" aria-label={words.analyse.tools}>
          <Button icon="add" label={words.analyse.newBoard} onClick={() => setMode("new")} />
          <Button icon="edit" label={words.editor.title} onClick={() => enter("edit")} />
          <Button icon="turn" label={words.analyse.turn} onClick={() => void transform("turn")} />
          <Button icon="mirror" label={words.analyse.mirror} onClick={() => void transform("mirror")} />
          <Button
            icon="review"
            label={words.screens.review}
            disabled={branches.count === 1}
            onClick={() => {
              if (held.revision === 0) change({});
              router.go(`#/review/${held.entry.id}`);
            }}
          />
          <Button icon="details" label={words.analyse.details} onClick={() => setMode("details")} />
          <Button icon="share" label={words.share.title} onClick={() => setMode("share")} />
        </section>
      </div>
      {mode === "share" && (
        <ShareDialog record={record} name={study.name} position={game} line={line()} onClose={leave} />
      )}
      {mode === "details" && <DetailsDialog study={study} onChange={change} onClose={leave} />}
      {mode === "new" && <NewBoardDialog terms={record} onClose={leave} />}
    </div>
  );
}
