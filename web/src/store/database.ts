// The layout of the browser's database.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { GameRecord, Review, Tree } from "../rules";
import { type Entry, type OwnPuzzle, type PuzzleAttempt, type SavedGame, type SavedStudy, VERSION } from "./formats";

/** An entry without its tree, so that a list of them loads quickly. */
export type Summary = SavedGame | (Omit<SavedStudy, "record"> & { record: Omit<GameRecord, "tree">; moves: number });

/** A browser copies these columns many times faster than it does long arrays. */
type PackedTree = Omit<Tree, "parents" | "steps"> & { parents: Int32Array; steps: string };

const pack = (tree: Tree): PackedTree => ({ ...tree, parents: new Int32Array(tree.parents), steps: tree.steps.join() });

const unpack = (tree: PackedTree): Tree => ({
  ...tree,
  parents: Array.from(tree.parents),
  steps: tree.steps.split(","),
});

interface Layout extends DBSchema {
  entries: { key: string; value: { summary: Summary; revision: number } };
  trees: { key: string; value: PackedTree };
  /** Each revision of an entry can be claimed once, so the second of two tabs to build on one fails. */
  claims: { key: [string, number]; value: true };
  /** An entry's review, with the game that it is of. It can be made again, so no backup holds it. */
  reviews: { key: string; value: { game: string; review: Review } };
  attempts: { key: string; value: PuzzleAttempt };
  puzzles: { key: string; value: OwnPuzzle };
}

export type Database = IDBPDatabase<Layout>;

const STORES = ["entries", "trees", "claims", "reviews", "attempts", "puzzles"] as const;

export async function openDatabase(): Promise<Database> {
  const database = await openDB<Layout>("cinque", VERSION, {
    upgrade: (fresh) => STORES.forEach((store) => fresh.createObjectStore(store)),
    // A newer version of the app is waiting to change the layout.
    blocking: () => database.close(),
  });
  return database;
}

export function summarise(entry: Entry): Summary {
  if (entry.kind === "game") return entry;
  const { tree, ...record } = entry.record;
  return { ...entry, record, moves: tree.steps.reduce((count, step) => count + (step ? 1 : 0), 0) };
}

export async function readEntry(
  database: Database,
  id: string,
): Promise<{ entry: Entry; revision: number } | undefined> {
  const reading = database.transaction(["entries", "trees"]);
  const [row, tree] = await Promise.all([reading.objectStore("entries").get(id), reading.objectStore("trees").get(id)]);
  if (!row) return undefined;
  const { summary, revision } = row;
  if (summary.kind === "game") return { entry: summary, revision };
  const { kind, updated, name, record } = summary;
  return tree && { entry: { id, updated, kind, name, record: { ...record, tree: unpack(tree) } }, revision };
}

/**
 * Returns false if another tab has written this revision. It reads nothing, so the whole of it is
 * with the browser before this task ends, and a reload cannot cut it short.
 */
export async function writeEntry(database: Database, entry: Entry, revision: number): Promise<boolean> {
  const writing = database.transaction(["claims", "entries", "trees"], "readwrite");
  const requests: Promise<unknown>[] = [writing.done, writing.objectStore("claims").add(true, [entry.id, revision])];
  requests.push(writing.objectStore("entries").put({ summary: summarise(entry), revision }, entry.id));
  if (entry.kind === "study") requests.push(writing.objectStore("trees").put(pack(entry.record.tree), entry.id));
  writing.commit();
  try {
    // The first failure ends the wait: Chromium may never answer the requests of a commit that it aborts.
    await Promise.all(requests);
    return true;
  } catch (failure) {
    const cause: unknown = writing.error ?? failure;
    if (cause instanceof DOMException && cause.name === "ConstraintError") return false;
    throw cause;
  }
}

export async function deleteEntry(database: Database, id: string): Promise<void> {
  const writing = database.transaction(STORES, "readwrite");
  const rows = (["entries", "trees", "reviews"] as const).map((store) => writing.objectStore(store).delete(id));
  const claims = writing.objectStore("claims").delete(IDBKeyRange.bound([id, 0], [id, Infinity]));
  await Promise.all([...rows, claims, writing.done]);
}
