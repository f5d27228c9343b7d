// The workers. Each runs one job at a time in an engine of its own, and a job is stopped by ending its worker.

import { revive } from "./errors.js";
import type { Jobs, Message, Reply, Request } from "./protocol.js";

/** What differs between Node and a browser. */
export interface Host {
  cores(): number;
  readEngine(): Promise<BufferSource>;
  startWorker(receive: (event: { data: Reply }) => void, fail: (error: Error) => void): HostWorker;
}

interface HostWorker {
  postMessage(message: Message): void;
  terminate(): unknown;
  /** In Node, whether the worker keeps the program from exiting. */
  ref?(): void;
  unref?(): void;
}

export interface JobControl {
  signal?: AbortSignal | undefined;
  onProgress?: ((fraction: number) => void) | undefined;
  /** Jobs that share this object run on the same worker, if it is free. */
  affinity?: { thread?: Thread };
}

/** An engine's memory never shrinks, so a worker that has been idle this long is ended. */
const IDLE_MS = 30_000;

let host: Host;
/** Compiled once, so that all workers share its optimised code. */
let engine: Promise<WebAssembly.Module> | undefined;
const idle: Thread[] = [];
/** The jobs that wait for their turn, the oldest first. */
const waiting = new Set<() => void>();
let running = 0;

export function useHost(chosen: Host): void {
  host = chosen;
}

export function cores(): number {
  return host.cores();
}

/** Runs a job on a worker. */
export async function run<Name extends keyof Jobs>(
  request: Request<Name>,
  { signal, onProgress, affinity = {} }: JobControl = {},
): Promise<ReturnType<Jobs[Name]>> {
  const module = await unlessAborted(signal, compile);
  await takeTurn(signal);
  try {
    const thread = (affinity.thread =
      idle.find((it) => it === affinity.thread) ?? idle.at(-1) ?? new Thread(module));
    try {
      const result = await unlessAborted(signal, () => thread.run(request, onProgress));
      thread.rest();
      return result as ReturnType<Jobs[Name]>;
    } catch (error) {
      thread.end();
      throw error;
    }
  } finally {
    passTurn();
  }
}

function compile(): Promise<WebAssembly.Module> {
  return (engine ??= host
    .readEngine()
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((error: unknown) => {
      // The network may be back for the next call.
      engine = undefined;
      throw error;
    }));
}

/** Twice as many jobs as cores run at once, so that one count on all cores leaves room for other calls. */
async function takeTurn(signal?: AbortSignal): Promise<void> {
  if (running < 2 * cores()) {
    running++;
    return;
  }
  let start = (): void => undefined;
  const turn = new Promise<void>((resolve) => waiting.add((start = resolve)));
  try {
    await unlessAborted(signal, () => turn);
  } catch (error) {
    const hasTurn = !waiting.delete(start);
    if (hasTurn) passTurn();
    throw error;
  }
}

function passTurn(): void {
  const [next] = waiting;
  if (next) {
    waiting.delete(next);
    next();
  } else {
    running--;
  }
}

/** Starts `work` and awaits it, but throws the signal's reason as soon as there is one. */
async function unlessAborted<Result>(
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!signal) return work();
  signal.throwIfAborted();
  // Node prints a warning if one signal has more than ten listeners, so each job listens to its own.
  const own = AbortSignal.any([signal]);
  let stop = (): void => undefined;
  const aborted = new Promise<undefined>((resolve) => {
    stop = () => {
      resolve(undefined);
    };
  });
  own.addEventListener("abort", stop);
  try {
    const result = await Promise.race([work(), aborted]);
    signal.throwIfAborted();
    return result as Result;
  } finally {
    own.removeEventListener("abort", stop);
  }
}

interface Job {
  resolve(result: unknown): void;
  reject(error: unknown): void;
  onProgress: JobControl["onProgress"];
}

class Thread {
  readonly #worker: HostWorker;
  #job: Job | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(module: WebAssembly.Module) {
    this.#worker = host.startWorker(
      ({ data }) => {
        this.#receive(data);
      },
      (error) => {
        this.#fail(error);
      },
    );
    this.#worker.postMessage({ engine: module });
  }

  run<Name extends keyof Jobs>(
    request: Request<Name>,
    onProgress: JobControl["onProgress"],
  ): Promise<unknown> {
    this.#wake();
    this.#worker.ref?.();
    return new Promise((resolve, reject) => {
      this.#job = { resolve, reject, onProgress };
      this.#worker.postMessage({ request });
    });
  }

  rest(): void {
    this.#job = undefined;
    idle.push(this);
    this.#worker.unref?.();
    this.#idleTimer = setTimeout(() => {
      this.end();
    }, IDLE_MS);
    // A browser's timer is a number.
    (this.#idleTimer as { unref?(): void }).unref?.();
  }

  end(): void {
    this.#wake();
    this.#job = undefined;
    this.#worker.terminate();
  }

  #receive(reply: Reply): void {
    const job = this.#job;
    if (!job) return;
    if ("error" in reply) {
      this.#fail(revive(reply.error));
    } else if ("result" in reply) {
      job.resolve(reply.result);
    } else {
      try {
        job.onProgress?.(reply.progress);
      } catch (error) {
        this.#fail(error);
      }
    }
  }

  #fail(error: unknown): void {
    this.#job?.reject(error);
    this.end();
  }

  #wake(): void {
    clearTimeout(this.#idleTimer);
    if (idle.includes(this)) idle.splice(idle.indexOf(this), 1);
  }
}
