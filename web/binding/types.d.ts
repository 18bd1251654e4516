/** A point such as `h8`. The letter `i` is used, and row 1 is at the bottom. */
export type Point = string;
export type Color = "black" | "white";
export type Rule = "freestyle" | "standard" | "renju" | "caro" | "standard-caro";
export type OpeningRule = "taraguchi-10" | "soosyrv-8" | "yamaguchi" | "rif" | "swap" | "swap2" | "pro" | "long-pro";
/** A point, `pass`, or a choice under an opening rule: `black`, `white`, `add`, `declare 2` or `offer h9`. */
export type Step = string;
/** The kinds of forced win: by continuous fours, by threats, or with any moves. */
export type Reach = "fours" | "threats" | "quiet";
export type Foul = "overline" | "double four" | "double three";
export type Shape = "circle" | "cross" | "square" | "triangle";

/** What a record says at a node besides its step. Two points are the corners of a rectangle. */
export type Note =
  | { place: [Color | "empty", Point, Point] }
  | { toMove: Color }
  | { comment: string }
  | { label: [Point, string] }
  | { mark: [Shape, Point, Point] }
  | { time: number }
  | { rejected: Point }
  | { property: [string, string] }
  | { flag: "badMove" | "openingEnd" | "shown" };

export interface Node {
  step?: Step;
  /** By default, the side whose turn it is. */
  color?: Color;
  notes?: Note[];
}

export interface Terms {
  rule: Rule;
  /** `15`, or width and height as in `20x15`. */
  size: string;
  openingRule?: OpeningRule;
}

/** One line of play from the empty board. A set-up is a node with `place` notes. */
export interface Game extends Terms {
  steps: (Step | Node)[];
}

/** A tree in columns. Node 0 is the root, each node follows its parent, and a first child carries the main line. */
export interface Tree {
  parents: number[];
  /** Empty for a node without a step. */
  steps: Step[];
  /** For each node, the first letter of the side that was to move, or `-` if it has no step. */
  colors: string;
  notes: Record<number, Note[]>;
}

export interface Header {
  black?: string;
  white?: string;
  event?: string;
  round?: string;
  date?: string;
  /** As SGF writes it, such as `B+R`, `W+` or `0`. */
  result?: string;
  comment?: string;
  ruleName?: string;
}

/** A game or a study, with all its branches. */
export interface GameRecord extends Terms {
  /** Nobody named the rule, so no file that is written will state it. */
  isRuleGuessed?: boolean;
  header: Header;
  tree: Tree;
}

export interface Stone {
  point: Point;
  color: Color;
  /** Counted from 1. A stone of the set-up has none. */
  number?: number;
}

/** What an opening rule asks for. `side` is that of a square round the centre. */
export type Task =
  | { kind: "anywhere" | "choose" | "declare" | "keep" }
  | { kind: "within" | "outside"; side: number }
  | { kind: "offer"; left: number };

/** All that the rules say of the end of a game's line. */
export interface Facts {
  width: number;
  height: number;
  /** The set-up, and then the moves in order. */
  stones: Stone[];
  /** The colour of the next stone. */
  toMove: Color;
  /** The colour held by the player whose turn it is, who in an opening may be placing a stone of the other. */
  seat: Color;
  /** Whether the player who opened now holds white. */
  hasSwapped: boolean;
  /** A draw has no winner. */
  outcome?: { winner?: Color; cause: "five" | "foul" | "draw" };
  five: Point[];
  forbidden: { point: Point; foul: Foul }[];
  task?: Task;
  /** While there is a task, the points that may be played or offered. */
  allowed: Point[];
  /** The choices that are open, other than offers. */
  choices: Step[];
  offers: Point[];
  mayPass: boolean;
  opening?: { number: string; name: string; chinese: string };
  /** The marks and labels of the last node. */
  marks: { point: Point; shape: Shape }[];
  labels: { point: Point; text: string }[];
  /** The same game as at most one set-up, and plain steps. */
  game: Game;
}

/** The steps that a player's word means, or why it is refused. */
export type Attempt =
  | { steps: Step[] }
  | { refusal: "occupied" | "over" | "zone" | "mirror" | "not-offered" | "other" | Foul; message: string };

export interface Catalogue {
  rules: Rule[];
  /** `rule` is the one that it is usually played with, and `leastSide` the smallest board that it fits. */
  openingRules: { name: OpeningRule; title: string; rule?: Rule; leastSide: number }[];
  leastSide: number;
  mostSide: number;
  levels: number;
  usualLevel: number;
}

/** A line as the side that plays its first move sees it. `docs/review.md` describes the fields. */
export interface Line {
  move: Point;
  proved: "win" | "loss" | "draw" | null;
  plies: number | null;
  exact: boolean;
  score: number | null;
  chances: number;
  line: Point[];
  five: Point[];
}
