// The options that every search takes.

import { checkedSignal, integer, requireOptions, wrongType } from "./arguments.js";
import { type Board, packWith, RULES, type Rules } from "./board.js";
import { cores } from "./pool.js";
import type { PackedBoard } from "./protocol.js";

/** Rules add to those of a `Board`. */
export interface Options extends Rules {
  /** Stops the call, which then throws the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Called about ten times a second with the fraction done, and with 1 at the end. What it throws stops the call. */
  onProgress?: ((fraction: number) => void) | undefined;
  /** The most workers, by default one for each core. Only the count of a large plain board uses several. */
  threads?: number | undefined;
}

/**
 * A search's checked arguments.
 * @internal
 */
export class Call {
  readonly board: PackedBoard;
  readonly signal: AbortSignal | undefined;
  readonly threads: number;
  readonly #report: Options["onProgress"];
  #fraction = 0;

  /** `own` names the options that this search takes besides those of every search. */
  constructor(board: Board | number, options: Options, own: readonly string[] = []) {
    requireOptions(options, [...RULES, "signal", "onProgress", "threads", ...own]);
    const { signal, onProgress, threads = cores() } = options;
    if (onProgress !== undefined && typeof onProgress !== "function") {
      throw wrongType("onProgress", "a function", onProgress);
    }
    this.board = packWith(board, options);
    this.signal = checkedSignal(signal);
    this.threads = Math.min(integer("threads", threads, 1, 4096), cores());
    this.#report = onProgress;
  }

  /** Reports a job's progress. A call may take several jobs, so only its own end reports 1. */
  readonly onProgress = (fraction: number): void => {
    if (fraction < 1) this.#report?.((this.#fraction = Math.max(this.#fraction, fraction)));
  };

  finish<Result>(result: Result): Result {
    this.#report?.(1);
    return result;
  }
}
