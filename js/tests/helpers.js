import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The lines that the native command prints for a board, or for a board file's text. */
export function native(board, ...args) {
  const command = process.env.NQUEENS ?? here("../../target/debug/nqueens");
  const input = typeof board === "string" ? board : json(board);
  const text = execFileSync(command, [...args, "--quiet", "--board", "-"], { input, encoding: "utf8" });
  return text.split("\n").filter(Boolean);
}

export function json({ n, queens, blocked, excludedSums, excludedDifferences }) {
  const excluded = [
    ...excludedSums.map((sum) => ({ sum })),
    ...excludedDifferences.map((difference) => ({ difference })),
  ];
  return JSON.stringify({ n, queens, blocked, excluded });
}

/** A seeded generator of whole numbers below a bound. */
export function randomBelow(seed) {
  return (bound) => Math.floor(((seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff) * bound);
}

export async function take(iterator, most = Infinity) {
  const items = [];
  for await (const item of iterator) if (items.push(item) === most) break;
  return items;
}

/** What a module prints in a Node of its own, which must exit by itself, and write no warning. */
export function runModule(source, ...flags) {
  const args = [...flags, "--input-type=module", "--eval", source];
  const { stdout, stderr, status } = spawnSync(process.execPath, args, {
    cwd: here("."),
    encoding: "utf8",
    timeout: 25_000,
  });
  assert.deepEqual({ stderr, status }, { stderr: "", status: 0 });
  return stdout.trim();
}
