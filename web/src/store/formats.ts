// What the browser keeps, and what a backup holds. `docs/web.md` describes version 1.

import * as v from "valibot";
import type { Game, GameRecord, Note, OpeningRule, Rule } from "../rules";

export const VERSION = 1;

// The rules check these names when they meet them.
const rule = v.string() as v.GenericSchema<Rule>;
const openingRule = v.optional(v.string() as v.GenericSchema<OpeningRule>);
const [text, count] = [v.string(), v.pipe(v.number(), v.finite(), v.minValue(0))];
const color = v.picklist(["black", "white"]);
const terms = { rule, size: text, openingRule };

const notes: v.GenericSchema<Note[]> = v.array(
  v.union([
    v.object({ comment: text }),
    v.object({ place: v.tuple([v.picklist(["black", "white", "empty"]), text, text]) }),
    v.object({ toMove: color }),
    v.object({ label: v.tuple([text, text]) }),
    v.object({ mark: v.tuple([v.picklist(["circle", "cross", "square", "triangle"]), text, text]) }),
    v.object({ time: count }),
    v.object({ rejected: text }),
    v.object({ property: v.tuple([text, text]) }),
    v.object({ flag: v.picklist(["badMove", "openingEnd", "shown"]) }),
  ]),
);

const game: v.GenericSchema<Game> = v.object({
  ...terms,
  steps: v.array(
    v.union([text, v.object({ step: v.optional(text), color: v.optional(color), notes: v.optional(notes) })]),
  ),
});

const record: v.GenericSchema<GameRecord> = v.object({
  ...terms,
  isRuleGuessed: v.optional(v.boolean()),
  header: v.record(text, text),
  tree: v.pipe(
    v.object({ parents: v.array(count), steps: v.array(text), colors: text, notes: v.record(text, notes) }),
    v.check(
      ({ parents, steps, colors }) =>
        parents.length > 0 &&
        steps.every((step) => !step.includes(",")) &&
        [steps, colors].every((column) => column.length === parents.length) &&
        parents.every((parent, node) => Number.isInteger(parent) && parent < Math.max(node, 1)),
      "the tree is damaged",
    ),
  ),
});

/** In milliseconds. */
const control = v.nullable(v.object({ base: count, increment: count }));
/** 0 is the player who begins with black. */
const player = v.picklist([0, 1]);
const stamp = { id: v.pipe(text, v.regex(/^[\w-]+$/)), updated: count };

const savedGame = v.object({
  ...stamp,
  kind: v.literal("game"),
  /** What the players were given, which they cannot take back. */
  start: game,
  /** Null in a game between two people. */
  engine: v.nullable(v.object({ player, level: count })),
  control,
  /** `left` is what then remained on that player's clock. */
  turns: v.array(v.object({ step: text, player, left: v.optional(count) })),
  /** An end that the board does not show. */
  verdict: v.optional(v.object({ winner: color, cause: v.picklist(["resignation", "time"]) })),
});

const savedStudy = v.object({ ...stamp, kind: v.literal("study"), name: text, record });

/** The first try at a puzzle, which alone counts. */
const attempt = v.object({ puzzle: text, time: count, difficulty: count, isSolved: v.boolean() });

/** A puzzle of the user's own, as its line of `cinque puzzles`. */
const ownPuzzle = v.object({ id: text, json: text });

const gameOptions = v.object({
  ...terms,
  opponent: v.picklist(["engine", "friend"]),
  level: count,
  side: v.picklist(["first", "second", "random"]),
  control,
});

const settings = v.object({
  version: v.literal(VERSION),
  language: v.fallback(text, "auto"),
  theme: v.fallback(v.picklist(["auto", "light", "dark"]), "auto"),
  showsNumbers: v.fallback(v.boolean(), false),
  confirmsTouch: v.fallback(v.boolean(), true),
  analyses: v.fallback(v.boolean(), true),
  lines: v.fallback(v.picklist([1, 2, 3, 4, 5]), 3),
  puzzleSet: v.fallback(v.picklist(["all", "freestyle", "renju", "own"]), "all"),
  game: v.fallback(v.optional(gameOptions), undefined),
});

const BACKUP = "cinque-backup";

const backup = v.object({
  format: v.literal(BACKUP),
  version: v.literal(VERSION),
  entries: v.array(v.variant("kind", [savedGame, savedStudy])),
  attempts: v.array(attempt),
  puzzles: v.array(ownPuzzle),
});

export type Player = v.InferOutput<typeof player>;
export type SavedGame = v.InferOutput<typeof savedGame>;
export type SavedStudy = v.InferOutput<typeof savedStudy>;
export type Entry = SavedGame | SavedStudy;
export type PuzzleAttempt = v.InferOutput<typeof attempt>;
export type OwnPuzzle = v.InferOutput<typeof ownPuzzle>;
export type GameOptions = v.InferOutput<typeof gameOptions>;
export type Settings = v.InferOutput<typeof settings>;
export type Contents = Omit<v.InferOutput<typeof backup>, "format" | "version">;

export function freshStamp(): { id: string; updated: number } {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return { id: Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""), updated: Date.now() };
}

/** Whatever is missing or unreadable takes its default. */
export function readSettings(stored: unknown): Settings {
  const result = v.safeParse(settings, stored);
  return result.success ? result.output : v.parse(settings, { version: VERSION });
}

export const writeBackup = (contents: Contents): string =>
  JSON.stringify({ format: BACKUP, version: VERSION, ...contents });

export const isBackup = (start: string): boolean => start.includes(`"${BACKUP}"`);

/** Throws with the place of the first fault. */
export function readBackup(json: string): Contents {
  const result = v.safeParse(backup, JSON.parse(json), { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const place = v.getDotPath(issue) ?? "";
  if (place === "version") throw new Error(`a backup of version ${issue.received}; this app reads version ${VERSION}`);
  throw new Error(`the backup is damaged at ${place}: ${issue.message.slice(0, 200)}`);
}
