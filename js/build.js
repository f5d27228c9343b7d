// Builds the package in dist/, and the page with a copy of the package in site/.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

/** @param {string} program @param {string[]} args */
async function run(program, ...args) {
  const child = spawn(program, args, { stdio: "inherit" });
  await once(child, "exit");
  if (child.exitCode !== 0) throw new Error(`${program} ${args.join(" ")} failed`);
}
/** @param {string} command @param {string[]} args */
const cargo = (command, ...args) => run("cargo", command, "--locked", "--target-dir", "target", ...args);
/** @param {string} project */
const tsc = (project) => run(process.execPath, "node_modules/typescript/bin/tsc", "--project", project);

for (const folder of ["dist", "site", "src/engine"]) rmSync(folder, { recursive: true, force: true });

const target = "wasm32-unknown-unknown";
// The engine's last step keeps only one core busy.
await Promise.all([
  cargo("build", "--package", "engine", "--release", "--target", target),
  cargo("build", "--package", "bindgen"),
]);
await cargo("run", "--package", "bindgen", `target/${target}/release/engine.wasm`, "src/engine");

await tsc("src");
for (const file of ["engine.js", "engine_bg.wasm"]) cpSync(`src/engine/${file}`, `dist/engine/${file}`);

await tsc("page");
cpSync("page/static", "site", { recursive: true });
cpSync("dist", "site/nqueens-fast", { recursive: true, filter: (path) => !path.endsWith(".d.ts") });
