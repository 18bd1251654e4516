// Walking and editing a record's tree. An edit returns a new tree, and shares the columns that it leaves alone.

import type { Color, Game, GameRecord, Note, Step, Tree } from "./rules";

export const ROOT = 0;

/** The links that the columns lack. The root is nobody's child, so its number means "none". */
export class Branches {
  readonly #parents: number[];
  readonly #first: Int32Array;
  readonly #next: Int32Array;

  constructor(parents: number[]) {
    this.#parents = parents;
    this.#first = new Int32Array(parents.length);
    this.#next = new Int32Array(parents.length);
    for (let node = parents.length - 1; node > ROOT; node--) {
      const parent = this.parent(node);
      this.#next[node] = this.#first[parent] ?? ROOT;
      this.#first[parent] = node;
    }
  }

  get count(): number {
    return this.#parents.length;
  }

  parent(node: number): number {
    return this.#parents[node] ?? ROOT;
  }

  children(node: number): number[] {
    const children = [];
    for (let child = this.#first[node]; child; child = this.#next[child]) children.push(child);
    return children;
  }

  /** The nodes after the root, up to `node`. */
  path(node: number): number[] {
    const path = [];
    for (let at = node; at !== ROOT; at = this.parent(at)) path.push(at);
    return path.reverse();
  }

  /** `node`, and its main line to the end. */
  mainLine(node: number): number[] {
    const line = [node];
    for (let next = this.#first[node]; next; next = this.#first[next]) line.push(next);
    return line;
  }

  end(node: number): number {
    return this.mainLine(node).at(-1) ?? node;
  }

  isMain(node: number): boolean {
    return this.path(node).every((at) => this.#first[this.parent(at)] === at);
  }
}

/** A tree after an edit, and where the user now stands in it. */
export interface Edit {
  tree: Tree;
  node: number;
}

export const colorAt = (tree: Tree, node: number): Color | undefined =>
  (({ b: "black", w: "white" }) as const)[tree.colors[node] ?? ""];

export function gameAt(record: GameRecord, branches: Branches, node: number): Game {
  const { rule, size, openingRule, tree } = record;
  const nodeAt = (at: number) => ({ step: tree.steps[at], color: colorAt(tree, at), notes: tree.notes[at] });
  return { rule, size, openingRule, steps: [ROOT, ...branches.path(node)].map(nodeAt) };
}

export function commentAt(tree: Tree, node: number): string {
  return (tree.notes[node] ?? []).flatMap((note) => ("comment" in note ? [note.comment] : [])).join("\n");
}

export function withComment(tree: Tree, node: number, comment: string): Tree {
  const others = (tree.notes[node] ?? []).filter((note) => !("comment" in note));
  return { ...tree, notes: { ...tree.notes, [node]: comment ? [...others, { comment }] : others } };
}

/** Follows a step from a node, and adds it unless it is there. */
export function withStep({ tree, node }: Edit, step: Step, color: Color): Edit {
  const known = tree.parents.findIndex((parent, child) => parent === node && tree.steps[child] === step);
  if (known > ROOT) return { tree, node: known };
  const [parents, steps] = [tree.parents.concat(node), tree.steps.concat(step)];
  return { tree: { ...tree, parents, steps, colors: tree.colors + color.charAt(0) }, node: steps.length - 1 };
}

/** Removes a node with all that follows it. */
export function without({ tree, node }: Edit, branches: Branches): Edit {
  return rebuilt(tree, branches.parent(node), (at) => branches.children(at).filter((child) => child !== node));
}

/** Makes the line to a node the main one. */
export function promoted({ tree, node }: Edit, branches: Branches): Edit {
  const path = new Set(branches.path(node));
  const rank = (child: number) => (path.has(child) ? 0 : 1);
  return rebuilt(tree, node, (at) => branches.children(at).sort((a, b) => rank(a) - rank(b)));
}

/** Where a node of one tree lies in another of the same shape. */
export function counterpart(node: number, from: Branches, to: Branches): number {
  const rank = (at: number) => from.children(from.parent(at)).indexOf(at);
  return from.path(node).reduce((parent, at) => to.children(parent)[rank(at)] ?? parent, ROOT);
}

function rebuilt(old: Tree, current: number, childrenOf: (node: number) => number[]): Edit {
  const tree: Tree = { parents: [], steps: [], colors: "", notes: {} };
  const pending: [number, number][] = [[ROOT, ROOT]];
  let node = ROOT;
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [source, parent] = next;
    const number = tree.parents.push(parent) - 1;
    const notes: Note[] | undefined = old.notes[source];
    tree.steps.push(old.steps[source] ?? "");
    tree.colors += old.colors.charAt(source);
    if (notes) tree.notes[number] = notes;
    if (source === current) node = number;
    for (const child of childrenOf(source).reverse()) pending.push([child, number]);
  }
  return { tree, node };
}
