// The public names. Programs come in through node.ts or web.ts, which also say how workers start.

export { Board, type Rules, type Square, type TextOptions } from "./board.js";
export type { Options } from "./call.js";
export { check, type CheckOptions, type Verdict, type Violation } from "./check.js";
export { count, countPerSquare, type SquareCounts } from "./count.js";
export { OutOfMemoryError } from "./errors.js";
export { find, type ListOptions, sample, type SeedOptions, type Solution, solutions } from "./search.js";
