// The package gives the answers of the native command.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Board, check, count, countPerSquare, find, sample, solutions } from "nqueens-fast";

import { json, native, randomBelow, take } from "./helpers.js";

const numbers = (lines, kind) => lines.map((line) => line.trim().split(/ +/).map(kind));

/** A board with `free` rows to fill. Its queens come from a solution, so that it seldom has none. */
async function randomBoard(random, n, free) {
  const queens = ((await find(n, { seed: random(1e9) })) ?? []).map((row, column) => [row, column]);
  while (queens.length > n - free) queens.splice(random(queens.length), 1);
  const some = (most, make) => Array.from({ length: random(most + 1) }, make);
  return new Board(n, {
    queens,
    blocked: some(n, () => [random(n), random(n)]),
    excludedSums: some(1, () => random(2 * n - 1)),
    excludedDifferences: some(1, () => random(2 * n - 1) - n + 1),
  });
}

async function compare(board, seed) {
  const where = json(board);
  const total = BigInt(native(board, "count")[0]);
  assert.equal(await count(board), total, where);
  const rows = numbers(native(board, "count", "--per-square"), BigInt);
  assert.deepEqual(await countPerSquare(board), { total, rows }, where);

  for (const skip of [0n, total / 2n]) {
    const listed = numbers(native(board, "list", "--skip", `${skip}`, "--limit", "300"), Number);
    assert.deepEqual(await take(solutions(board, { skip }), 300), listed, where);
  }
  const found = await find(board);
  assert.equal(found === null, total === 0n, where);
  if (!found) return assert.deepEqual(await sample(board, 5), [], where);

  assert.ok((await check(found, board)).valid, where);
  const drawn = numbers(native(board, "sample", "--count", "5", "--seed", `${seed}`), Number);
  assert.deepEqual(await sample(board, 5, { seed }), drawn, where);
}

test("plain boards count as they do natively, on one worker and on several", async () => {
  assert.equal(await count(0), 1n);
  for (let n = 1; n <= 18; n++) {
    const total = BigInt(native(new Board(n), "count")[0]);
    assert.deepEqual([await count(n, { threads: 1 }), await count(n)], [total, total], `n = ${n}`);
  }
});

test("every call agrees on plain boards", async () => {
  for (const n of [1, 2, 3, 6, 11, 14, 15]) await compare(new Board(n), n);
});

// The sizes reach each width of the kernels' masks, and the free rows both methods of counting.
for (const [least, most, free, boards] of [
  [4, 12, 12, 15],
  [13, 16, 15, 8],
  [17, 32, 16, 10],
  [33, 90, 14, 5],
]) {
  test(`every call agrees on random boards of n = ${least} to ${most}`, async () => {
    const random = randomBelow(1e6 + least);
    for (let round = 0; round < boards; round++) {
      const n = least + random(most - least + 1);
      await compare(await randomBoard(random, n, Math.min(n, free) - random(3)), round);
    }
  });
}

test("both joins count as the native command does", async () => {
  const packaged = (path) => new URL(path, import.meta.resolve("nqueens-fast"));
  const engine = await import(packaged("engine/engine.js"));
  engine.initSync({ module: readFileSync(packaged("engine/engine_bg.wasm")) });

  const random = randomBelow(2e6);
  const boards = [8, 11, 14, 16, 17].map((n) => new Board(n));
  for (const n of [13, 16, 19, 24, 29, 32]) boards.push(await randomBoard(random, n, Math.min(n, 16)));
  for (const board of boards) {
    const { n, queens, blocked, excludedSums, excludedDifferences } = board;
    const own = new engine.Board(n, queens.flat(), blocked.flat(), excludedSums, excludedDifferences);
    const total = BigInt(native(board, "count")[0]);
    for (const join of ["lists", "tables"]) {
      assert.equal(engine.countByJoin(own, join), total, `${join} ${json(board)}`);
    }
  }
});

test("a listing is whole across its batches", async () => {
  assert.deepEqual(await take(solutions(12)), numbers(native(new Board(12), "list"), Number));
  assert.deepEqual(await take(solutions(0)), [[]]);
});

test("more listings than a worker keeps can take turns", async () => {
  const expected = await take(solutions(12));
  const listings = Array.from({ length: 20 }, (_, skip) => solutions(12, { skip }));
  for (let position = 0; position < 6000; position++) {
    for (const [skip, listing] of listings.entries()) {
      assert.equal(String((await listing.next()).value), String(expected[skip + position]));
    }
  }
});

test("a large board is completed", async () => {
  const queens = [
    [0, 0],
    [7, 99_999],
  ];
  const rows = await find(100_000, { queens });
  assert.deepEqual([rows[0], rows[99_999], (await check(rows)).valid], [0, 7, true]);
});

test("rules in the options add to the board's own", async () => {
  assert.equal(await count(new Board(8, { queens: [[3, 3]] }), { queens: [[4, 1]] }), 2n);
  assert.equal(
    await count(8, { blocked: [[0, 0]], excludedSums: [7], excludedDifferences: new Set([0]) }),
    12n,
  );
});

test("samples without a seed differ", async () => {
  assert.notDeepEqual(await sample(10, 20), await sample(10, 20));
});

test("a verdict names the rule and the squares", async () => {
  const solution = [1, 3, 0, 2];
  for (const [args, violation, squares] of [
    [[solution], null, ""],
    [[Uint8Array.from(solution), 4], null, ""],
    [[[".Q..", "...Q", "Q...", "..Q."]], null, ""],
    [[solution, 5], "wrongLength", ""],
    [[[1, -1, 0, 2]], "offBoard", "-1,1"],
    [[[1, 3, 2 ** 32, 2]], "offBoard", "4294967296,2"],
    [[[1, 3, 1, 2]], "sameRow", "1,0 1,2"],
    [["Q.\n.Q"], "sameDiagonal", "0,0 1,1"],
    [[solution, 4, { queens: [[0, 0]] }], "missingQueen", "0,0"],
    [[solution, new Board(4, { blocked: [[3, 1]] })], "blocked", "3,1"],
    [[solution, undefined, { excludedSums: [1] }], "excluded", "1,0"],
    [[["Q.", "Q."]], "sameColumn", "0,0 1,0"],
    [[["Q.", ".."]], "emptyColumn", ""],
  ]) {
    const verdict = await check(...args);
    assert.deepEqual(
      [verdict.valid, verdict.violation, verdict.squares.join(" ")],
      [!violation, violation, squares],
    );
  }
  assert.equal((await check([1, 3, 1, 2])).message, "the queens at 1,0 and 1,2 share a row");
});

test("boards read and write the command's text", async () => {
  const rules = { queens: [[3, 3]], blocked: [[0, 1]], excludedSums: [2], excludedDifferences: [-6] };
  const board = new Board(8, rules);
  assert.deepEqual(await Board.fromText(json(board)), board);
  assert.deepEqual(native(await board.toText(), "list"), native(board, "list"));

  const small = new Board(3, { queens: [[0, 0]], blocked: [[1, 2]] });
  assert.equal(await small.toText(), "Q . .\n. . *\n. . .");
  assert.deepEqual(await Board.fromText(["Q..", "..*", "..."]), small);
  assert.deepEqual(await Board.fromText("\ufeffQ..\r\n..*\r\n...\r\n"), small);
  const pairs = await Board.fromText("n = 8\n4,4\n5,2\n", { form: "pairs", oneBased: true });
  assert.equal(await count(pairs), 2n);
});

test("an unknown JSON key is refused, unless it is named", async () => {
  const text = '{"n": 4, "walls": [[0, 1]]}';
  await assert.rejects(Board.fromText(text), { name: "SyntaxError", message: /walls.*ignoreKeys/ });
  assert.deepEqual(await Board.fromText(text, { ignoreKeys: ["walls"] }), new Board(4));
});
