// The small module of the binding. It answers in well under a frame, so it runs in the page itself.

import type { Color, Game, Step } from "../pkg/rules";

export { attempt, catalogue, describe, default as loadRules, toRecord } from "../pkg/rules";
export type * from "../pkg/engine";

export const COLORS: Color[] = ["black", "white"];

export const other = (color: Color): Color => (color === "black" ? "white" : "black");

export const after = (game: Game, steps: Step[]): Game => ({ ...game, steps: [...game.steps, ...steps] });

export const isPoint = (step: Game["steps"][number] | undefined): step is Step =>
  typeof step === "string" && /^[a-z]\d+$/.test(step);

/** The steps of a game that is at most one set-up and plain steps, without the set-up. */
export const plainSteps = (game: Game): Step[] => game.steps.filter((step) => typeof step === "string");

/** A game of plain steps, up to where its stone of this `number` is due. */
export function beforeMove(game: Game, number: number): Game {
  const stones = game.steps.flatMap((step, index) => (isPoint(step) ? [index] : []));
  return { ...game, steps: game.steps.slice(0, stones[number - 1]) };
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
