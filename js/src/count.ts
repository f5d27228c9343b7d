import { type Board, MAX_ARRAYS } from "./board.js";
import { Call, type Options } from "./call.js";
import { run } from "./pool.js";

/** A smaller count ends before more workers have started. */
const SMALLEST_SHARED = 17;
/** From this size on, each worker takes several shards in turn, so that a slow core holds nobody up. */
const SMALLEST_BALANCED = 21;
const SHARDS_PER_WORKER = 4;

export interface SquareCounts {
  /** The number of all solutions. */
  total: bigint;
  /** In `rows[row][column]`, the number of solutions with a queen on that square. */
  rows: bigint[][];
}

/** Counts the solutions of a board, or of the plain board with so many rows. */
export async function count(board: Board | number, options: Options = {}): Promise<bigint> {
  const call = new Call(board, options);
  const { n, ...rules } = call.board;
  const isPlain = Object.values(rules).every((rule) => rule.length === 0);
  const isShared = isPlain && n >= SMALLEST_SHARED && call.threads > 1;
  return call.finish(await (isShared ? countByShards(call) : run(["count", call.board], call)));
}

async function countByShards({ board: { n }, threads, signal: callers, onProgress }: Call): Promise<bigint> {
  const shards = threads * (n >= SMALLEST_BALANCED ? SHARDS_PER_WORKER : 1);
  const fractions = new Array<number>(shards).fill(0);
  const ended = new AbortController();
  const signal = AbortSignal.any(callers ? [callers, ended.signal] : [ended.signal]);
  let [next, total] = [0, 0n];

  async function work(): Promise<void> {
    while (next < shards) {
      const shard = next++;
      const report = (fraction: number): void => {
        fractions[shard] = fraction;
        onProgress(fractions.reduce((sum, part) => sum + part) / shards);
      };
      const subtotal = await run(["countShard", n, shard, shards, threads], { signal, onProgress: report });
      total += subtotal;
    }
  }

  try {
    await Promise.all(Array.from({ length: threads }, work));
    return total;
  } finally {
    // One worker's failure stops the others.
    ended.abort();
  }
}

/** Counts, for each square, the solutions that have a queen on it. */
export async function countPerSquare(board: Board | number, options: Options = {}): Promise<SquareCounts> {
  const call = new Call(board, options);
  const [n, largest] = [call.board.n, Math.sqrt(MAX_ARRAYS)];
  if (n > largest) {
    throw new RangeError(`n = ${n} is past the largest count by square, n = ${largest}`);
  }
  return call.finish(await run(["countPerSquare", call.board], call));
}
