// The calls that give solutions.

import { integer, unsigned } from "./arguments.js";
import { type Board, MAX_ARRAYS, MAX_NUMBERS } from "./board.js";
import { Call, type Options } from "./call.js";
import { run } from "./pool.js";
import type { Batch } from "./protocol.js";

/** The row of each column's queen, from 0. */
export type Solution = number[];

export interface SeedOptions extends Options {
  /** From 0 to 2⁶⁴ - 1. The same seed gives the same result, within one version of the package. */
  seed?: number | bigint | undefined;
}

export interface ListOptions extends Options {
  /** How many solutions to pass over first. They are counted, not listed. */
  skip?: number | bigint | undefined;
}

let listings = 0;

/** Lists the solutions in lexicographic order, as they are asked for. It holds no worker in between. */
export function solutions(board: Board | number, options: ListOptions = {}): AsyncGenerator<Solution, void> {
  const call = new Call(board, options, ["skip"]);
  return list(call, options.skip === undefined ? 0n : unsigned("skip", options.skip, 128n));
}

async function* list(call: Call, position: bigint): AsyncGenerator<Solution, void> {
  const listing = listings++;
  const control = { signal: call.signal, onProgress: call.onProgress, affinity: {} };
  for (;;) {
    const batch = await run(["list", call.board, listing, position], control);
    if (batch.count === 0) break;
    for (const solution of solutionsIn(batch)) {
      call.signal?.throwIfAborted();
      yield solution;
    }
    position += BigInt(batch.count);
  }
  call.finish(undefined);
}

/**
 * Draws solutions exactly uniformly and independently, so that one may come twice. It gives none if the board has
 * none.
 */
export async function sample(
  board: Board | number,
  count = 1,
  options: SeedOptions = {},
): Promise<Solution[]> {
  const call = new Call(board, options, ["seed"]);
  const most = Math.min(MAX_ARRAYS, Math.floor(MAX_NUMBERS / call.board.n));
  const [random = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  const batch = await run(
    ["sample", call.board, integer("count", count, 0, most), seedOf(options) ?? random],
    call,
  );
  return call.finish([...solutionsIn(batch)]);
}

/** Finds one solution, or gives `null` as a proof that there is none. A seed varies it, but not uniformly. */
export async function find(board: Board | number, options: SeedOptions = {}): Promise<Solution | null> {
  const call = new Call(board, options, ["seed"]);
  const rows = await run(["find", call.board, seedOf(options)], call);
  return call.finish(rows ? copy(rows, 0, rows.length) : null);
}

function seedOf({ seed }: SeedOptions): bigint | undefined {
  return seed === undefined ? undefined : unsigned("seed", seed, 64n);
}

function* solutionsIn({ count, rows }: Batch): Generator<Solution> {
  const n = rows.length / count;
  for (let index = 0; index < count; index++) yield copy(rows, index * n, n);
}

/** Several times as fast as `Array.from`, which goes through an iterator. */
function copy(rows: Uint32Array, start: number, n: number): Solution {
  const solution = new Array<number>(n);
  for (let column = 0; column < n; column++) solution[column] = rows[start + column] ?? 0;
  return solution;
}
