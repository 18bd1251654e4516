// What a worker can be asked. A job that may last works in slices, and pauses between them.

import * as binding from "../../pkg/engine";
import type * as cinque from "../rules";
import type { Context } from "./context";

const SLICE_MS = 40;
/** The first lines come sooner than the rest. */
const FIRST_SLICE_MS = 10;
const REPORT_EVERY_MS = 200;
const SOLVER_MEGABYTES = 48;
const SHORTENING_MS = 300;
const REVIEW_NODES_A_MOVE = 150_000;
const MOST_MOVES_IN_A_TREE = 1_000_000;
/** How a puzzle weighs a move that is not its own. */
const JUDGING = { glanceMs: 150, searchMs: 400, proofMs: 5000, hopefulChances: 0.85 };

/** Frees an object of the binding after its use, since the garbage collector does not see its size. */
async function using<T extends { free: () => void }, R>(object: T, work: (object: T) => R): Promise<Awaited<R>> {
  try {
    return await work(object);
  } finally {
    object.free();
  }
}

export function play({ game, options }: { game: cinque.Game; options: cinque.MoveOptions }, context: Context) {
  return context.engine("opponent").play(game, options);
}

export function analyse(
  input: { game: cinque.Game; options: cinque.AnalysisOptions; milliseconds?: number },
  context: Context<cinque.Report>,
) {
  return using(new binding.Analysis(input.game, input.options), async (analysis) => {
    const end = performance.now() + (input.milliseconds ?? Infinity);
    for (let [slice, told] = [FIRST_SLICE_MS, -Infinity]; ; slice = SLICE_MS) {
      const report = context.engine("adviser").advance(analysis, slice);
      if (report.isFinished || performance.now() >= end) return report;
      if (report.lines.length > 0 && performance.now() - told >= REPORT_EVERY_MS) {
        told = performance.now();
        context.tell(report);
      }
      await context.pause();
    }
  });
}

export function review(game: cinque.Game, context: Context<number>) {
  return context.engine("adviser").review(game, REVIEW_NODES_A_MOVE, context.tell);
}

/** A win of the side to move, which may have to begin with a given move. */
export interface Claim {
  game: cinque.Game;
  first?: cinque.Point;
}

export interface Finding {
  /** The claim that was proved, or else the first. */
  claim: number;
  solution: cinque.Solution;
  /** It has been checked. */
  proof?: string;
}

/** Works on the claims in turn, until one is proved. It tells how the first stands. */
export async function solve(
  { claims, milliseconds }: { claims: Claim[]; milliseconds: number },
  context: Context<cinque.Solution>,
): Promise<Finding> {
  const solvers = claims.map(({ game, first }) => new binding.Solver(game, { first, megabytes: SOLVER_MEGABYTES }));
  try {
    for (const end = performance.now() + milliseconds; ; await context.pause()) {
      const solutions: cinque.Solution[] = [];
      for (const [claim, solver] of solvers.entries()) {
        const solution = solver.run(SLICE_MS / solvers.length);
        if (solution.result === "win") return { claim, ...(await conclude(solver)) };
        solutions.push(solution);
      }
      const [solution] = solutions;
      if (!solution) throw new Error("there is nothing to solve");
      if (solutions.every((it) => it.isFinished) || performance.now() >= end) return { claim: 0, solution };
      context.tell(solution);
    }
  } finally {
    for (const solver of solvers) solver.free();
  }
}

async function conclude(solver: binding.Solver) {
  const [solution, found] = [solver.run(SHORTENING_MS), solver.proof()];
  const checked = (proof: binding.Proof) => {
    proof.verify();
    return proof.json();
  };
  return { solution, proof: found && (await using(found, checked)) };
}

/** The game that a proof plays against these replies. */
export function playOut(input: { proof: string; replies: cinque.Point[]; isChecked: boolean }) {
  return using(new binding.Proof(input.proof), (proof) => {
    if (!input.isChecked) proof.verify();
    return proof.playOut(input.replies);
  });
}

export type Judgement = { verdict: "wins"; line: cinque.Point[] } | { verdict: "fails" | "unclear"; line: cinque.Line };

/** Whether a move keeps a forced win: with the way on if it does, and with its refutation if not. */
export async function judge(claim: Required<Claim>, context: Context): Promise<Judgement> {
  const prove = async (milliseconds: number) => {
    const { proof } = await solve({ claims: [claim], milliseconds }, { ...context, tell: () => undefined });
    return proof === undefined ? undefined : playOut({ proof, replies: [], isChecked: true });
  };
  const glance = await prove(JUDGING.glanceMs);
  if (glance) return { verdict: "wins", line: glance };
  const line = context.engine("adviser").assess(claim.game, claim.first, JUDGING.searchMs);
  if (line.proved === "win") return { verdict: "wins", line: line.line };
  if (line.chances < JUDGING.hopefulChances) return { verdict: "fails", line };
  const proved = await prove(JUDGING.proofMs);
  return proved ? { verdict: "wins", line: proved } : { verdict: "unclear", line };
}

export const readPuzzles = (text: string) => binding.readPuzzles(text);

export interface File {
  bytes: Uint8Array;
  name: string;
  given: cinque.Given;
}

/** A file's game of this `number` or its only one, or else the list to choose from. */
export function read({ bytes, name, given, number }: File & { number?: number }) {
  return using(new binding.Collection(bytes, name, given), (file) => {
    const [games, { isGarbled }] = [file.list(), file];
    if (number === undefined && games.length > 1) return { games, isGarbled };
    const chosen = games[(number ?? 1) - 1];
    if (chosen && "moves" in chosen && chosen.moves > MOST_MOVES_IN_A_TREE) {
      throw new Error(`the tree has ${chosen.moves} moves, and the app opens at most ${MOST_MOVES_IN_A_TREE}`);
    }
    return { record: file.game(number ?? 1), isGarbled };
  });
}

export const write = (input: { record: cinque.GameRecord; format: cinque.WrittenFormat }) =>
  binding.write(input.record, input.format);

export const transform = (input: { record: cinque.GameRecord; motion: "turn" | "mirror" }) =>
  binding.transform(input.record, input.motion);

export const picture = (input: { game: cinque.Game; caption: string }) => binding.picture(input.game, input.caption);
