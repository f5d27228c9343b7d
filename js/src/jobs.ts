// What a worker can be asked. A worker is ended after any error, so nothing is freed on that path.

import * as engine from "./engine/engine.js";
import type { Batch, PackedBoard } from "./protocol.js";

/** The most rows in a batch of a listing. */
const BATCH_ROWS = 1 << 16;
/** The most listings that a worker can go on with. Any other starts anew at its position. */
const KEPT_LISTINGS = 16;

/** By the listing's number, the one used last at the end. */
const cursors = new Map<number, { cursor: engine.Cursor; position: bigint }>();

export const jobs = {
  count: (board: PackedBoard) => withBoard(board, engine.count),

  countShard: engine.countShard,

  countPerSquare: (board: PackedBoard) => {
    const counts = withBoard(board, (it) => new engine.SquareCounts(it));
    const lines = [...Array(board.n).keys()];
    return consume(counts, () => ({
      total: counts.total(),
      rows: lines.map((row) => lines.map((column) => counts.at(row, column))),
    }));
  },

  sample: (board: PackedBoard, count: number, seed: bigint) =>
    withBoard(board, (it) => unwrap(engine.sample(it, count, seed))),

  find: (board: PackedBoard, seed?: bigint) => withBoard(board, (it) => engine.find(it, seed)),

  /** The solutions from `position` on, as many as are soon found. There are none only at the end. */
  list: (board: PackedBoard, listing: number, position: bigint): Batch => {
    const kept = cursors.get(listing);
    cursors.delete(listing);
    if (kept?.position !== position) kept?.cursor.free();
    const cursor =
      kept?.position === position ? kept.cursor : withBoard(board, (it) => new engine.Cursor(it, position));
    const batch = unwrap(cursor.take(Math.ceil(BATCH_ROWS / Math.max(board.n, 1))));

    cursors.set(listing, { cursor, position: position + BigInt(batch.count) });
    for (const [oldest, { cursor }] of cursors) {
      if (cursors.size <= KEPT_LISTINGS) break;
      cursors.delete(oldest);
      cursor.free();
    }
    return batch;
  },

  check: (board: PackedBoard, rows: Uint32Array) =>
    withBoard(board, (it) => describe(engine.check(it, rows))),

  checkGrid: (board: PackedBoard, grid: PackedBoard) =>
    withBoard(board, (it) => withBoard(grid, (queens) => describe(engine.checkGrid(it, queens)))),

  read: (...args: Parameters<typeof engine.Board.read>) => consume(engine.Board.read(...args), pack),

  readRows: (rows: string[]) => consume(engine.Board.readRows(rows), pack),

  grid: (board: PackedBoard) => withBoard(board, (it) => it.grid()),
};

/** Uses an object in the engine's memory, and frees it. */
function consume<Owned extends { free(): void }, Result>(
  owned: Owned,
  use: (owned: Owned) => Result,
): Result {
  const result = use(owned);
  owned.free();
  return result;
}

function withBoard<Result>(board: PackedBoard, use: (board: engine.Board) => Result): Result {
  return consume(new engine.Board(board.n, board.queens, board.blocked, board.sums, board.differences), use);
}

function pack(board: engine.Board): PackedBoard {
  return {
    n: board.n(),
    queens: board.queens(),
    blocked: board.blocked(),
    sums: board.sums(),
    differences: board.differences(),
  };
}

function unwrap(batch: engine.Batch): Batch {
  return consume(batch, ({ count, rows }) => ({ count, rows }));
}

function describe(fault?: engine.Fault) {
  return fault && consume(fault, ({ violation, squares, message }) => ({ violation, squares, message }));
}
