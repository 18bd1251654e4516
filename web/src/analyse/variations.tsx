import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { keepInView } from "../../../src/notation/page/gestures.js";
import { isPoint, type Tree } from "../rules";
import { useWords } from "../services";
import { type Branches, colorAt, commentAt, ROOT } from "../tree";

/** A tree up to this size is shown whole. In a larger one, only the variations on the way to the current move are open. */
const SMALL_TREE = 300;
/** What is drawn is bounded, so that a step takes the same time in any tree. */
const MOST = { siblings: 30, line: 600, comment: 80 };

interface Props {
  tree: Tree;
  branches: Branches;
  current: number;
  onGo: (node: number) => void;
}

export function Variations({ tree, branches, current, onGo }: Props) {
  const words = useWords();
  const list = useRef<HTMLDivElement>(null);
  const path = new Set(branches.path(current));
  const isOpen = (node: number) => branches.count <= SMALL_TREE || path.has(node);
  useLayoutEffect(() => {
    if (list.current) keepInView(list.current, list.current.querySelector("[aria-current=true]"));
  }, [current, tree]);

  /** `before` counts the stones before the node. */
  const move = (node: number, before: number, isFolded = false) => {
    const step = tree.steps[node] ?? "";
    return (
      <button
        key={node}
        type="button"
        class={colorAt(tree, node)}
        tabIndex={-1}
        aria-current={node === current}
        onClick={() => onGo(node)}
      >
        {isPoint(step) && <small>{before + 1}</small>}
        {words.step(step)}
        {isFolded && branches.children(node).length > 0 && "…"}
      </button>
    );
  };
  const remark = (node: number) => {
    const text = commentAt(tree, node);
    const short = text.length > MOST.comment ? `${text.slice(0, MOST.comment)}…` : text;
    return text && <bdi key={`remark ${node}`}>{short}</bdi>;
  };
  const alternatives = (node: number, before: number) => {
    const others = branches.children(branches.parent(node)).slice(1);
    const shown = others.filter((other, rank) => rank < MOST.siblings || path.has(other));
    return (
      others.length > 0 && (
        <div key={`others ${node}`} class="variation">
          {shown.map((other) =>
            isOpen(other) ? <div key={other}>{line(other, before, false)}</div> : move(other, before, true),
          )}
          {shown.length < others.length && <span>+{others.length - shown.length}</span>}
        </div>
      )
    );
  };
  const line = (first: number, stones: number, isEldest: boolean): ComponentChildren[] =>
    branches
      .mainLine(first)
      .slice(0, MOST.line)
      .flatMap((node) => {
        const before = stones;
        stones += Number(isPoint(tree.steps[node]));
        return [move(node, before), remark(node), (isEldest || node !== first) && alternatives(node, before)];
      });

  const [first] = branches.children(ROOT);
  return (
    <div ref={list} class="variations" tabIndex={0} role="group" aria-label={words.analyse.tree}>
      {first ? [remark(ROOT), ...line(first, 0, true)] : <p class="help">{words.analyse.emptyTree}</p>}
    </div>
  );
}
