// The package in a browser.

import { useHost } from "./pool.js";

export * from "./index.js";

useHost({
  cores: () => navigator.hardwareConcurrency || 1,

  async readEngine() {
    // Bundlers find the module and the worker by these very expressions.
    const response = await fetch(new URL("./engine/engine_bg.wasm", import.meta.url));
    if (!response.ok) throw new Error(`could not fetch ${response.url}: status ${response.status}`);
    return response.arrayBuffer();
  },

  startWorker(receive, fail) {
    const worker = new Worker(new URL("./web-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = receive;
    worker.onerror = (event) => {
      event.preventDefault();
      fail(new Error(`a worker of nqueens failed: ${event.message || "its script did not load"}`));
    };
    return worker;
  },
});
