// The user's rating, which is worked out from the attempts, so that tabs and backups cannot disagree about it.

import type { Puzzle } from "../rules";
import type { PuzzleAttempt } from "../store/formats";

const FIRST_RATING = 1000;
/** Elo's K: large at first, so that a strong player is not kept long at easy puzzles. */
const WEIGHT = { first: 160, last: 32, halvedAfter: 6 };
/** The next puzzle is one of so many that are nearest to the rating. */
const NEAREST = 12;

export function ratingAfter(attempts: PuzzleAttempt[]): number {
  const rating = attempts.reduce((rating, { difficulty, isSolved }, count) => {
    const expected = 1 / (1 + 10 ** ((difficulty - rating) / 400));
    const weight = Math.max(WEIGHT.last, WEIGHT.first / (1 + count / WEIGHT.halvedAfter));
    return rating + weight * (Number(isSolved) - expected);
  }, FIRST_RATING);
  return Math.round(rating);
}

/** One that is new if any is, and then one that was failed. */
export function nextPuzzle(puzzles: Puzzle[], attempts: PuzzleAttempt[]): Puzzle | undefined {
  const [rating, results] = [ratingAfter(attempts), new Map(attempts.map((it) => [it.puzzle, it.isSolved]))];
  const pools = [undefined, false, true].map((result) => puzzles.filter((puzzle) => results.get(puzzle.id) === result));
  const gap = (puzzle: Puzzle) => Math.abs(puzzle.difficulty - rating);
  const pool = (pools.find((it) => it.length > 0) ?? []).sort((a, b) => gap(a) - gap(b));
  return pool[Math.floor(Math.random() * Math.min(pool.length, NEAREST))];
}
