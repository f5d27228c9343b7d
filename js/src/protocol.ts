// What passes between the caller's thread and a worker.

import type { jobs } from "./jobs.js";

export type Jobs = typeof jobs;

/** A job's name and arguments. */
export type Request<Name extends keyof Jobs> = [name: Name, ...args: Parameters<Jobs[Name]>];

/** A worker gets the compiled engine first, and then one request at a time. */
export type Message = { engine: WebAssembly.Module } | { request: [name: keyof Jobs, ...args: unknown[]] };

/** It answers a request with any number of reports of progress, and then a result or an error. */
export type Reply = { progress: number } | { result: unknown } | { error: { name: string; message: string } };

/** A board, with each list of squares flat: a row, its column, the next row. */
export interface PackedBoard {
  n: number;
  queens: Uint32Array;
  blocked: Uint32Array;
  sums: Int32Array;
  differences: Int32Array;
}

/** Solutions, with their rows end to end. */
export interface Batch {
  count: number;
  rows: Uint32Array;
}
