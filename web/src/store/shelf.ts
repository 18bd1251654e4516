import { Cell } from "../cell";
import type { Review } from "../rules";
import { type Database, deleteEntry, openDatabase, readEntry, summarise, type Summary, writeEntry } from "./database";
import { type Contents, type Entry, freshStamp, type OwnPuzzle, type PuzzleAttempt } from "./formats";
import { type Trouble, troubleOf } from "./trouble";

/** An entry, and the stored revision that it builds on: 0 if it has never been stored. */
export interface Held<T extends Entry = Entry> {
  entry: T;
  revision: number;
}

/** Games, trees and puzzle progress. What the browser will not take stays in memory, where a backup finds it. */
export class Shelf {
  readonly trouble = new Cell<Trouble | null>(null);
  /** Grows when this tab or another has changed something. */
  readonly changes = new Cell(0);
  readonly #channel = new BroadcastChannel("cinque");
  readonly #unsaved = {
    entries: new Map<string, Held>(),
    attempts: new Map<string, PuzzleAttempt>(),
    puzzles: new Map<string, OwnPuzzle>(),
  };
  #database: Database | undefined;
  /** Reads wait for earlier writes, and a write for the one whose revision it builds on. */
  #queue: Promise<unknown> = Promise.resolve();

  static async open(): Promise<Shelf> {
    const shelf = new Shelf();
    try {
      shelf.#database = await openDatabase();
    } catch (error) {
      shelf.trouble.value = troubleOf(error);
    }
    shelf.#channel.onmessage = () => shelf.changes.value++;
    return shelf;
  }

  /** The newest first. */
  async list(): Promise<Summary[]> {
    const rows = (await this.#use((database) => database.getAll("entries"))) ?? [];
    const all = new Map(rows.map(({ summary }) => [summary.id, summary]));
    for (const [id, { entry }] of this.#unsaved.entries) all.set(id, summarise(entry));
    return [...all.values()].sort((a, b) => b.updated - a.updated);
  }

  async load(id: string): Promise<Held | undefined> {
    const stored = await this.#use((database) => readEntry(database, id));
    const unsaved = this.#unsaved.entries.get(id);
    return unsaved ? { ...unsaved } : stored;
  }

  /**
   * Stores what `held` has by the time of its turn, and brings its revision up to date. If another
   * tab has changed the entry meanwhile, both are kept: `held` gets a new id, and this returns true.
   */
  async save(held: Held): Promise<boolean> {
    const { entries } = this.#unsaved;
    entries.set(held.entry.id, held);
    const hasForked = await this.#change(async (database) => {
      const { id } = held.entry;
      if (!entries.has(id)) return false;
      let { entry } = held;
      while (!(await writeEntry(database, entry, held.revision + 1))) {
        entries.delete(entry.id);
        entry = held.entry = { ...held.entry, ...freshStamp() };
        held.revision = 0;
        entries.set(entry.id, held);
      }
      held.revision++;
      if (held.entry === entry) entries.delete(entry.id);
      return entry.id !== id;
    });
    return hasForked ?? false;
  }

  async remove(id: string): Promise<void> {
    this.#unsaved.entries.delete(id);
    await this.#change((database) => deleteEntry(database, id));
    // That may have made room.
    await Promise.all([...this.#unsaved.entries.values()].map((held) => this.save(held)));
  }

  async review(id: string, game: string): Promise<Review | undefined> {
    const kept = await this.#use((database) => database.get("reviews", id));
    return kept?.game === game ? kept.review : undefined;
  }

  async keepReview(id: string, game: string, review: Review): Promise<void> {
    await this.#use((database) => database.put("reviews", { game, review }, id));
  }

  /** The oldest first. */
  async attempts(): Promise<PuzzleAttempt[]> {
    const stored = (await this.#use((database) => database.getAll("attempts"))) ?? [];
    return [...stored, ...this.#unsaved.attempts.values()].sort((a, b) => a.time - b.time);
  }

  async ownPuzzles(): Promise<OwnPuzzle[]> {
    const stored = (await this.#use((database) => database.getAll("puzzles"))) ?? [];
    return [...stored, ...this.#unsaved.puzzles.values()];
  }

  /** Adds the attempts and the puzzles that are new. */
  async addProgress(added: Partial<Omit<Contents, "entries">>): Promise<void> {
    const { attempts, puzzles } = this.#unsaved;
    for (const attempt of added.attempts ?? []) attempts.set(attempt.puzzle, attempts.get(attempt.puzzle) ?? attempt);
    for (const puzzle of added.puzzles ?? []) puzzles.set(puzzle.id, puzzle);
    await this.#change(async (database) => {
      for (const [store, rows] of [["attempts", attempts] as const, ["puzzles", puzzles] as const]) {
        const [writing, batch] = [database.transaction(store, "readwrite"), [...rows]];
        const add = async ([key, row]: (typeof batch)[number]) =>
          (await writing.store.getKey(key)) ?? writing.store.add(row, key);
        await Promise.all([writing.done, ...batch.map(add)]);
        for (const [key] of batch) rows.delete(key);
      }
    });
  }

  async contents(): Promise<Contents> {
    const all = await Promise.all((await this.list()).map(({ id }) => this.load(id)));
    const entries = all.flatMap((held) => (held ? [held.entry] : []));
    return { entries, attempts: await this.attempts(), puzzles: await this.ownPuzzles() };
  }

  /** Adds a backup, and replaces nothing. Returns the number of games and trees that were new. */
  async merge({ entries, ...progress }: Contents): Promise<number> {
    const known = new Map((await this.list()).map(({ id, updated }) => [id, updated]));
    let count = 0;
    for (const entry of entries) {
      // Another state of a known entry gets an id of its own, which a second import finds taken.
      const id = known.has(entry.id) ? `${entry.id}-${Math.round(entry.updated)}` : entry.id;
      if (known.get(entry.id) === entry.updated || known.has(id)) continue;
      await this.save({ entry: { ...entry, id }, revision: 0 });
      count++;
    }
    await this.addProgress(progress);
    return count;
  }

  /** A failure is reported, and yields nothing. */
  #use<T>(work: (database: Database) => Promise<T>): Promise<T | undefined> {
    const result = this.#queue
      .then(() => this.#database && work(this.#database))
      .catch((error: unknown) => void (this.trouble.value = troubleOf(error)));
    this.#queue = result;
    return result;
  }

  async #change<T>(work: (database: Database) => Promise<T>): Promise<T | undefined> {
    const result = await this.#use(work);
    const isAllSaved = Object.values(this.#unsaved).every((rows) => rows.size === 0);
    if (this.#database && isAllSaved && this.trouble.value) this.trouble.value = null;
    this.changes.value++;
    this.#channel.postMessage(null);
    return result;
  }
}
