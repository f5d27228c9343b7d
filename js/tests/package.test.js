// What the package holds.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { here, runModule } from "./helpers.js";

const packaged = (path) => readFileSync(new URL(path, import.meta.resolve("nqueens-fast")));

test("the engine never asks the standard library for the time, which would panic", () => {
  assert.ok(!packaged("engine/engine_bg.wasm").includes("time not implemented on this platform"));
});

test("a strict program compiles against the types, with neither Node's nor a bundler's", () => {
  const tsc = fileURLToPath(import.meta.resolve("typescript/lib/tsc.js"));
  execFileSync(process.execPath, [tsc, "--project", here("typed")], { stdio: "inherit" });
});

test("the manual's examples print what their comments say", () => {
  const manual = readFileSync(here("../../docs/javascript.md"), "utf8");
  const source = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code).join("");
  const expected = [...source.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, line]) => line);
  assert.ok(expected.length > 5);
  assert.deepEqual(runModule(source).split("\n"), expected);
});
