// Stopping, progress, and the workers' lives. A count of n = 26 stands for work that never ends.

import assert from "node:assert/strict";
import { availableParallelism } from "node:os";
import { describe, test } from "node:test";

import { count, countPerSquare, find, sample, solutions } from "nqueens-fast";

import { runModule, take } from "./helpers.js";

describe("control", { timeout: 120_000 }, () => {
  test("a signal stops each kind of call with its reason, while the caller's thread runs on", async () => {
    for (const call of [
      (options) => count(26, options),
      (options) => count(26, { ...options, queens: [[0, 0]] }),
      (options) => countPerSquare(26, options),
      (options) => sample(26, 1, options),
      (options) => solutions(26, { ...options, skip: 10n ** 15n }).next(),
    ]) {
      const [controller, reason] = [new AbortController(), new Error("enough")];
      const options = { signal: controller.signal, onProgress: () => controller.abort(reason) };
      await assert.rejects(call(options), (error) => error === reason);
      assert.equal(await count(8), 92n);
    }
    await assert.rejects(count(26, { signal: AbortSignal.timeout(50) }), { name: "TimeoutError" });
    await assert.rejects(find(8, { signal: AbortSignal.abort() }), { name: "AbortError" });
  });

  test("a listing gives nothing after its signal", async () => {
    const controller = new AbortController();
    const listing = solutions(8, { signal: controller.signal });
    await listing.next();
    controller.abort();
    await assert.rejects(listing.next(), { name: "AbortError" });
  });

  test("progress never falls, and is 1 only at the end", async () => {
    for (const call of [
      (options) => count(18, options),
      (options) => countPerSquare(15, options),
      (options) => take(solutions(13, options)),
    ]) {
      const seen = [];
      await call({ onProgress: (fraction) => seen.push(fraction) });
      assert.deepEqual(
        seen,
        seen.toSorted((first, second) => first - second),
      );
      assert.equal(seen.indexOf(1), seen.length - 1);
    }
  });

  test("what onProgress throws stops the call", async () => {
    const onProgress = () => assert.fail("from the callback");
    await assert.rejects(count(26, { onProgress }), /from the callback/);
  });

  test("a count on all cores leaves room for other calls", async () => {
    const controller = new AbortController();
    const long = count(26, { signal: controller.signal });
    const totals = await Promise.all(Array.from({ length: 500 }, (_, index) => count(4 + (index % 2))));
    assert.deepEqual(totals, Array(250).fill([2n, 10n]).flat());
    controller.abort();
    await assert.rejects(long, { name: "AbortError" });
  });

  test("calls that are stopped while they wait give up their turns", async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, threads: 1, onProgress: () => controller.abort() };
    const calls = Array.from({ length: 5 * availableParallelism() }, () => count(26, options));
    const last = count(8);
    for (const { reason } of await Promise.allSettled(calls)) assert.equal(reason.name, "AbortError");
    assert.equal(await last, 92n);
  });

  // The time that runModule allows is shorter than an idle worker's life.
  test("Node exits, and prints nothing, after finished, stopped and abandoned calls", () => {
    const source = `
      import { count, solutions } from "nqueens-fast";
      const signal = AbortSignal.timeout(200);
      await Promise.allSettled(Array.from({ length: 20 }, () => count(26, { signal })));
      await solutions(20).next();
      count(17).then(console.log);`;
    assert.equal(runModule(source), "95815104n");
  });

  test("a full heap is an error, and the next call works", () => {
    const source = `
      import { count, find, sample, OutOfMemoryError } from "nqueens-fast";
      for (const call of [() => find(1e7, { seed: 1 }), () => sample(10, 1e6), () => count(26)]) {
        console.log(await call().catch((error) => error instanceof OutOfMemoryError), await count(8));
      }`;
    assert.equal(runModule(source, "--wasm-max-mem-pages=128"), Array(3).fill("true 92n").join("\n"));
  });
});
