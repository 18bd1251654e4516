// A saved game: how it begins, grows, is taken back and ends.

import { after, type Color, describe, type Facts, type Game, type GameRecord, type Step, toRecord } from "../rules";
import { freshStamp, type GameOptions, type Player, type SavedGame } from "../store/formats";
import type { Words } from "../words";

export type Ending = NonNullable<Facts["outcome"] | SavedGame["verdict"]>;

export function newGame({ rule, size, openingRule, opponent, level, side, control }: GameOptions): SavedGame {
  const isFirst = side === "random" ? Math.random() < 0.5 : side === "first";
  const engine = opponent === "engine" ? { player: isFirst ? (1 as const) : (0 as const), level } : null;
  return { ...freshStamp(), kind: "game", start: { rule, size, openingRule, steps: [] }, engine, control, turns: [] };
}

/** A game against the engine from a given position, in which the person is to move. */
export function gameFrom(start: Game, level: number): SavedGame {
  const player = playerToAct(describe(start)) === 0 ? 1 : 0;
  return { ...freshStamp(), kind: "game", start, engine: { player, level }, control: null, turns: [] };
}

export const lineOf = ({ start, turns }: Pick<SavedGame, "start" | "turns">): Game =>
  after(
    start,
    turns.map((turn) => turn.step),
  );

export const holderOf = (color: Color, facts: Facts): Player => ((color === "black") !== facts.hasSwapped ? 0 : 1);

export const playerToAct = (facts: Facts): Player => holderOf(facts.seat, facts);

export const endingOf = (game: SavedGame, facts: Facts): Ending | undefined => facts.outcome ?? game.verdict;

/** What was on a player's clock when the current turn began. */
export function timeLeft({ control, turns }: SavedGame, player: Player): number | undefined {
  return turns.findLast((turn) => turn.player === player)?.left ?? control?.base;
}

/** The turns after a player has spent so long on these steps. */
export function withSteps(game: SavedGame, player: Player, steps: Step[], spent: number): SavedGame["turns"] {
  const before = timeLeft(game, player);
  const left =
    before === undefined ? undefined : Math.max(0, Math.round(before - spent)) + (game.control?.increment ?? 0);
  return [...game.turns, ...steps.map((step) => ({ step, player, left }))];
}

/** The turns before a person's last step, if there is one. */
export function undone({ turns, engine }: SavedGame): SavedGame["turns"] | undefined {
  const last = turns.findLastIndex((turn) => turn.player !== engine?.player);
  return last < 0 ? undefined : turns.slice(0, last);
}

export function nameOf(game: SavedGame, color: Color, facts: Facts, words: Words): string {
  const player = holderOf(color, facts);
  if (!game.engine) return game.start.openingRule ? words.play.player(player + 1) : words.colors[color];
  return game.engine.player === player ? words.play.engine(game.engine.level) : words.play.you;
}

export function recordOf(game: SavedGame, words: Words): GameRecord {
  const [line, { verdict }] = [lineOf(game), game];
  const [record, facts] = [toRecord(line), describe(line)];
  const [black, white] = [nameOf(game, "black", facts, words), nameOf(game, "white", facts, words)];
  const given = verdict && `${verdict.winner === "black" ? "B" : "W"}+${verdict.cause === "time" ? "T" : "R"}`;
  const day = new Date(game.updated - new Date(game.updated).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return { ...record, header: { ...record.header, black, white, date: day, result: given ?? record.header.result } };
}
