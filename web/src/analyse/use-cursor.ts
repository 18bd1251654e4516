import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { describe, type Facts, type Game, messageOf } from "../rules";
import type { SavedStudy } from "../store/formats";
import { recallNumber, remember } from "../store/tab";
import { Branches, gameAt, ROOT } from "../tree";

export interface Cursor {
  branches: Branches;
  node: number;
  go: (node: number) => void;
  /** The line to the node, or as much of it as is legal. */
  game: Game;
  facts: Facts;
  /** Why the rest is not: a file's variations are checked only when they are played. */
  fault?: string;
}

/** Where the user stands in a tree. A reload, or Back, returns there. */
export function useCursor({ record }: SavedStudy, first?: number): Cursor {
  const branches = useMemo(() => new Branches(record.tree.parents), [record.tree.parents]);
  const [wanted, go] = useState(() => {
    const isShown = (node: number) => record.tree.notes[node]?.some((note) => "flag" in note && note.flag === "shown");
    const usual = () =>
      branches.mainLine(ROOT).find(isShown) ?? (branches.end(ROOT) + 1 === branches.count ? branches.end(ROOT) : ROOT);
    return recallNumber(`node ${location.hash}`) ?? first ?? usual();
  });
  const node = Math.min(wanted, branches.count - 1);
  useLayoutEffect(() => remember(`node ${location.hash}`, node), [node, record]);

  const position = useMemo(() => {
    let fault: string | undefined;
    for (let at = node; ; at = branches.parent(at)) {
      const game = gameAt(record, branches, at);
      try {
        return { game, facts: describe(game), fault };
      } catch (error) {
        if (at === ROOT) throw error;
        fault ??= messageOf(error);
      }
    }
  }, [record, branches, node]);
  return { branches, node, go, ...position };
}
