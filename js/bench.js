// Measures the package against its targets: npm run bench -- [the native command] [rounds]

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { count, solutions } from "nqueens-fast";

const [command = "../target/release/nqueens", rounds = "5"] = process.argv.slice(2);

/**
 * The usual solver, on shifted bit masks.
 * @param {number} all @param {number} rows @param {number} rising @param {number} falling @returns {number}
 */
function backtrack(all, rows = 0, rising = 0, falling = 0) {
  if (rows === all) return 1;
  let total = 0;
  for (let free = all & ~(rows | rising | falling); free !== 0; free &= free - 1) {
    const queen = free & -free;
    total += backtrack(all, rows | queen, (rising | queen) << 1, (falling | queen) >> 1);
  }
  return total;
}

/** @param {number} n */
function countNatively(n) {
  const { stdout, stderr, error, status } = spawnSync(command, ["count", `${n}`, "-j1", "--kernel", "avx2"]);
  if (status !== 0) throw error ?? new Error(String(stderr));
  return BigInt(String(stdout));
}

/** @param {number} n */
async function list(n) {
  let total = 0;
  for await (const solution of solutions(n)) total += solution.length / n;
  return total;
}

/** @typedef {() => bigint | number | Promise<bigint | number>} Work */

/** The seconds that `work` takes, and its count. @param {Work} work */
async function timed(work) {
  const start = performance.now();
  const total = BigInt(await work());
  return { seconds: (performance.now() - start) / 1000, total };
}

/** Prints the median times of two ways to one count, which take turns. @param {string} title @param {Work[]} ways */
async function compare(title, ...ways) {
  const runs = ways.map(() => /** @type {number[]} */ ([]));
  const totals = new Set();
  for (let round = 0; round < Number(rounds); round++) {
    for (const [index, way] of ways.entries()) {
      const { seconds, total } = await timed(way);
      runs[index]?.push(seconds);
      totals.add(total);
    }
  }
  if (totals.size !== 1) throw new Error(`${title}: the counts differ`);
  const [first = NaN, second = NaN] = runs.map((times) => times.sort((x, y) => x - y)[times.length >> 1]);
  console.log(`${title}: ${first.toFixed(3)} s / ${second.toFixed(3)} s = ${(first / second).toFixed(2)}`);
}

const kilobytes = gzipSync(readFileSync("dist/engine/engine_bg.wasm"), { level: 9 }).length / 1000;
console.log(`the WebAssembly module under gzip (target: under 400 KB): ${kilobytes.toFixed(0)} KB`);

/** @param {number} n @param {number} threads */
const ours =
  (n, threads = 1) =>
  () =>
    count(n, { threads });

console.log(`n = 16 as a program's first call: ${(await timed(ours(16))).seconds.toFixed(3)} s`);
await compare(
  "n = 16, plain JavaScript / one worker (target: 50 or more)",
  () => backtrack(0xffff),
  ours(16),
);
await compare("n = 18, one worker / native AVX2 (target: 4 or less)", ours(18), () => countNatively(18));
await compare("n = 19, one worker / two (target: 1.7 or more)", ours(19), ours(19, 2));

const { seconds, total } = await timed(() => list(15));
console.log(`n = 15, listing: ${(Number(total) / seconds / 1e6).toFixed(1)} million solutions a second`);
