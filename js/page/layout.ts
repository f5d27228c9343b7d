// What stands on the page's board.

import { Board, type Square } from "nqueens-fast";

export const MAX_SIZE = 32;

export type Piece = "queens" | "blocked";

/** A board of a size that the page shows, with its excluded diagonals as blocks and no square twice. */
export function showable(board: Board): Board {
  requireSize(board.n);
  const [sums, differences] = [new Set(board.excludedSums), new Set(board.excludedDifferences)];
  const [queens, blocked] = [new Set(board.queens.map(String)), new Set(board.blocked.map(String))];
  const all = squares(board.n);
  return new Board(board.n, {
    queens: all.filter((square) => queens.has(String(square))),
    blocked: all.filter(
      ([row, column]) =>
        blocked.has(String([row, column])) || sums.has(row + column) || differences.has(row - column),
    ),
  });
}

export function requireSize(n: number): void {
  if (n < 1 || n > MAX_SIZE) {
    throw new RangeError(`this page shows sizes from 1 to ${MAX_SIZE}, not ${n}`);
  }
}

/** Every square, row after row. */
export function squares(n: number): Square[] {
  return Array.from({ length: n * n }, (_, index) => [Math.floor(index / n), index % n]);
}

export function includes(squares: readonly Square[], [row, column]: Square): boolean {
  return squares.some((square) => square[0] === row && square[1] === column);
}

/** Whether a queen on another square attacks this one. */
export function isAttacked({ queens }: Board, [row, column]: Square): boolean {
  return queens.some((queen) => {
    const [down, across] = [Math.abs(queen[0] - row), Math.abs(queen[1] - column)];
    return down + across > 0 && (down === 0 || across === 0 || down === across);
  });
}

export function clashes(board: Board): Square[] {
  return board.queens.filter((queen) => isAttacked(board, queen) || includes(board.blocked, queen));
}

/** Takes the piece off a square that has it, and otherwise puts it there in place of any other. */
export function toggled(board: Board, piece: Piece, square: Square): Board {
  const rules = filtered(board, (other) => !includes([square], other));
  if (!includes(board[piece], square)) rules[piece].push(square);
  return new Board(board.n, rules);
}

/** The board of another size, with the pieces that fit. */
export function resized(board: Board, n: number): Board {
  return new Board(
    n,
    filtered(board, (square) => Math.max(...square) < n),
  );
}

function filtered(board: Board, keep: (square: Square) => boolean): Record<Piece, Square[]> {
  return { queens: board.queens.filter(keep), blocked: board.blocked.filter(keep) };
}
