// A bad argument gives an error that names it, and never an answer.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Board, check, count, countPerSquare, find, sample, solutions } from "nqueens-fast";

function* endless() {
  for (;;) yield [0, 0];
}

for (const [call, kind, message] of [
  [() => count(8.5), RangeError, /^n must be a whole number from 0 to \d+, not 8.5$/],
  [() => count(NaN), RangeError, /not NaN$/],
  [() => count(-1), RangeError, /not -1$/],
  [() => count(2 ** 32 + 8), RangeError, /not 4294967304$/],
  [() => count("8"), TypeError, /^n must be a number, not "8"$/],
  [() => count(), TypeError, /not undefined$/],
  [() => count({ n: 8 }), TypeError, /a size or a Board/],
  [() => count(Board.fromText(".")), TypeError, /needs an await/],
  [() => count(33), RangeError, /past the largest/],
  [() => count(10_000_000), RangeError, /past the largest/],
  [() => count(8, { queens: [[8, 0]] }), RangeError, /^square 8,0 is off the 8 x 8 board$/],
  [() => count(8, { blocked: [[0, 0.5]] }), RangeError, /^a column .* not 0.5$/],
  [() => count(8, { queens: [3, 3] }), TypeError, /\[row, column\] pair, not 3$/],
  [() => count(8, { queens: [new Array(2)] }), TypeError, /^a row .* not undefined$/],
  [() => count(8, { queens: null }), TypeError, /^queens must be an array/],
  [() => count(8, { queens: endless() }), RangeError, /more than 1000000 items/],
  [() => count(8, { excludedSums: [15] }), RangeError, /from 0 to 14, not 15$/],
  [() => count(8, { block: [[0, 0]] }), TypeError, /no option "block"/],
  [() => count(8, [[3, 3]]), TypeError, /^the options must be a plain object/],
  [() => count(8, { threads: 0 }), RangeError, /^threads/],
  [() => count(8, { signal: new AbortController() }), TypeError, /an AbortSignal/],
  [() => count(8, { onProgress: true }), TypeError, /a function/],
  [() => countPerSquare(1001), RangeError, /largest count by square/],
  [() => sample(8, 1e9), RangeError, /^count/],
  [() => sample(8, { seed: 1 }), TypeError, /^count must be a number/],
  [() => sample(8, 1, { seed: 2n ** 64n }), RangeError, /^seed/],
  [() => find(8, { seed: 2 ** 60 }), RangeError, /give it as a bigint/],
  [() => solutions(8, { skip: -1 }), RangeError, /^skip/],
  [() => check([1, 3, 0.5, 2]), RangeError, /not 0.5$/],
  [() => check(4), TypeError, /^a placement/],
  [() => Board.fromText("Q..\n..\n..."), SyntaxError, /line 2/],
  [() => Board.fromText(".", { form: "sudoku" }), RangeError, /sudoku/],
  [() => Board.fromText([1, 2]), TypeError, /a string, not 1$/],
  [() => Board.fromText(Buffer.from(".")), TypeError, /not bytes$/],
  [() => new Board(5000).toText(), RangeError, /largest grid/],
]) {
  test(String(call).slice("() => ".length), async () => {
    await assert.rejects(
      async () => call(),
      (error) => error instanceof kind && message.test(error.message),
    );
  });
}

test("a board is not changed through what made it, or what it shows", () => {
  const queens = [[1, 2]];
  const board = new Board(4, { queens });
  queens[0][0] = 9;
  assert.deepEqual(board.queens, [[1, 2]]);
  assert.throws(() => (board.queens[0][0] = 9), TypeError);
});
