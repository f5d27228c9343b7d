// A worker's side of the protocol.

import { connect, initSync } from "./engine/engine.js";
import { jobs } from "./jobs.js";
import type { Message, Reply } from "./protocol.js";

/** Returns the function that handles each message, and answers through `send`. */
export function serve(send: (reply: Reply) => void): (message: Message) => void {
  return (message) => {
    try {
      if ("engine" in message) {
        initSync({ module: message.engine });
        connect((progress) => {
          send({ progress });
        });
      } else {
        const [name, ...args] = message.request;
        send({ result: Reflect.apply(jobs[name], undefined, args) });
      }
    } catch (error) {
      send({ error: describe(error) });
    }
  };
}

function describe(error: unknown): { name: string; message: string } {
  // A panic throws its own message, so a trap is Rust's abort on a small allocation that failed.
  if (error instanceof WebAssembly.RuntimeError && error.message.toLowerCase().includes("unreachable")) {
    return { name: "OutOfMemoryError", message: "the system refused more memory" };
  }
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  return { name, message };
}
