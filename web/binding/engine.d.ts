export interface MoveOptions {
  /** From 1 to 10, which is full strength and the default. */
  level?: number;
  /** The time for the move. The default is a second, or a share of the `clock`. */
  milliseconds?: number;
  /** A game's clock, in milliseconds. */
  clock?: { left: number; increment: number };
}

export interface AnalysisOptions {
  lines?: number;
  /** Moves to leave out. */
  barred?: Point[];
}

export interface Report {
  lines: Line[];
  depth: number;
  nodes: number;
  /** Another slice would learn nothing more. */
  isFinished: boolean;
}

export interface SolverOptions {
  /** `quiet` by default. */
  reach?: Reach;
  /** Only a win that begins here counts. */
  first?: Point;
  megabytes?: number;
}

export interface Solution {
  result: "win" | "none" | "unknown";
  /** The kind of the win. */
  kind?: Reach;
  /** The widest kind of win that the side to move is known not to have. */
  ruledOut?: Reach;
  /** The winner's moves against the longest defence, at most. */
  moves?: number;
  nodes: number;
  isFinished: boolean;
}

export type Mark = "foul" | "missed-win" | "slow-win" | "allows-win" | "blunder" | "mistake" | "inaccuracy";

/** As `cinque review --json` prints it. */
export interface Review {
  version: number;
  result: Color | "draw" | null;
  summary: string[];
  losing_move: number | null;
  proved_from: number | null;
  missed_wins: number[];
  moves: { number: number; color: Color; mark: Mark | null; fault: string | null; played: Line; better: Line | null }[];
  decisions?: {
    after: number;
    by_opener: boolean;
    mark: Mark | null;
    played: { steps: string; chances: number };
    better: { steps: string; chances: number } | null;
  }[];
}

export type ReadFormat =
  "moves" | "points" | "psq" | "sgf" | "lib" | "pos" | "bdt" | "rif" | "sav" | "rec" | "playok" | "links";
export type WrittenFormat = "sgf" | "lib" | "psq" | "moves";

/** What the user says about a file, as `cinque convert` takes it. */
export interface Given {
  rule?: Rule;
  size?: string;
  encoding?: string;
  format?: ReadFormat;
}

export type Listing = { header: Header; rule: Rule; size: string; moves: number } | { error: string };

export interface Puzzle {
  id: string;
  game: Game;
  kind: Reach;
  moves: number;
  /** The engine's estimate. */
  difficulty: number;
  source?: string;
  /** Its line of the file, which `Proof` reads. */
  json: string;
}

export interface Bench {
  nodes: number;
  milliseconds: number;
  kernels: string;
}
