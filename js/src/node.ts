// The package in Node.

import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

import { useHost } from "./pool.js";
import type { Reply } from "./protocol.js";

export * from "./index.js";

useHost({
  cores: availableParallelism,

  readEngine: () => readFile(new URL("./engine/engine_bg.wasm", import.meta.url)),

  startWorker(receive, fail) {
    // The program's own flags, such as --input-type or --import, are not meant for our workers.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", (data: Reply) => {
      receive({ data });
    });
    return worker.on("error", fail);
  },
});
