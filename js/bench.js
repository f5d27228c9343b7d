// Measures the package against its targets: npm run bench -- [the native command] [rounds]

import { execFileSync } from "node:child_process";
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

/** The processor seconds of the native command so far, which Node does not count. */
let nativeSeconds = 0;

/** @param {number} n */
function countNatively(n) {
  const args = ["-c", '"$@" && times', "sh", command, "count", `${n}`, "-j1", "--kernel", "avx2", "--quiet"];
  const [total = "", ...times] = execFileSync("sh", args, { encoding: "utf8" }).split("\n");
  for (const [, minutes, seconds] of times.join(" ").matchAll(/(\d+)m([\d.]+)s/g)) {
    nativeSeconds += 60 * Number(minutes) + Number(seconds);
  }
  return BigInt(total);
}

function processorSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6 + nativeSeconds;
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
  const [start, used] = [performance.now(), processorSeconds()];
  const total = BigInt(await work());
  return { elapsed: (performance.now() - start) / 1000, processor: processorSeconds() - used, total };
}

/** Prints the median times of two ways to one count, which take turns. @param {string} title @param {Work[]} ways */
async function compare(title, ...ways) {
  const runs = ways.map(() => /** @type {Awaited<ReturnType<typeof timed>>[]} */ ([]));
  for (let round = 0; round < Number(rounds); round++) {
    for (const [index, way] of ways.entries()) runs[index]?.push(await timed(way));
  }
  if (new Set(runs.flat().map((run) => run.total)).size !== 1) throw new Error(`${title}: the counts differ`);
  console.log(title);
  for (const clock of /** @type {const} */ (["elapsed", "processor"])) {
    const [first = NaN, second = NaN] = runs.map(
      (own) => own.map((run) => run[clock]).sort((x, y) => x - y)[own.length >> 1],
    );
    console.log(
      `  ${clock}: ${first.toFixed(3)} s / ${second.toFixed(3)} s = ${(first / second).toFixed(2)}`,
    );
  }
}

const kilobytes = gzipSync(readFileSync("dist/engine/engine_bg.wasm"), { level: 9 }).length / 1000;
console.log(`the WebAssembly module under gzip (target: under 400 KB): ${kilobytes.toFixed(0)} KB`);

/** @param {number} n @param {number} threads */
const ours =
  (n, threads = 1) =>
  () =>
    count(n, { threads });

console.log(`n = 16 as a program's first call: ${(await timed(ours(16))).elapsed.toFixed(3)} s`);
await compare(
  "n = 16, plain JavaScript / one worker (target: 50 or more)",
  () => backtrack(0xffff),
  ours(16),
);
await compare("n = 18, one worker / native AVX2 (target: 4 or less)", ours(18), () => countNatively(18));
await compare("n = 19, one worker / two (target: 1.7 or more)", ours(19), ours(19, 2));

const { elapsed, total } = await timed(() => list(15));
console.log(`n = 15, listing: ${(Number(total) / elapsed / 1e6).toFixed(1)} million solutions a second`);
