// What passes between the page and a worker.

import type { Context } from "./context";
import type * as jobs from "./jobs";

export type JobName = keyof typeof jobs;
export type Input<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type Output<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;
export type Progress<Name extends JobName> = Parameters<(typeof jobs)[Name]>[1] extends Context<infer P> ? P : never;

/** A worker runs one job at a time, and ends each with `done` or `failed`, even if it was cancelled. */
export type Request =
  { kind: "start"; module: WebAssembly.Module } | { kind: "run"; name: JobName; input: unknown } | { kind: "cancel" };

export type Reply =
  { kind: "progress" | "done"; value: unknown } | { kind: "failed"; message: string; isBroken: boolean };
