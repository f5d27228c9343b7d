import { checkedSignal, flag, integer, list, requireOptions, wrongType } from "./arguments.js";
import { run } from "./pool.js";
import type { PackedBoard } from "./protocol.js";

/** A square. Row 0 is on top and column 0 on the left. */
export type Square = readonly [row: number, column: number];

/** What a board asks of its solutions. A square is a pair of its row and its column. */
export interface Rules {
  /** The queens that every solution has. */
  queens?: Iterable<readonly number[]> | undefined;
  /** The squares where no queen may stand. They do not stop attacks. */
  blocked?: Iterable<readonly number[]> | undefined;
  /** No queen may stand where row + column is one of these. */
  excludedSums?: Iterable<number> | undefined;
  /** No queen may stand where row - column is one of these. */
  excludedDifferences?: Iterable<number> | undefined;
}

export interface TextOptions {
  /** The text's form, such as "grid" or "pairs", for text that fits more than one. */
  form?: string | undefined;
  /** Whether the text numbers rows and columns from 1. */
  oneBased?: boolean | undefined;
  /** Whether a line of numbers gives each row's column, not each column's row. */
  perRow?: boolean | undefined;
  /** The JSON keys to pass over. An unknown key is otherwise an error, since it may hold a rule. */
  ignoreKeys?: Iterable<string> | undefined;
  signal?: AbortSignal | undefined;
}

/** @internal */
export const RULES = ["queens", "blocked", "excludedSums", "excludedDifferences"] as const;

/**
 * The most numbers in a result. A full JavaScript heap ends the program, and cannot be caught.
 * @internal
 */
export const MAX_NUMBERS = 10_000_000;
/**
 * The most arrays, such as squares or solutions, in a list.
 * @internal
 */
export const MAX_ARRAYS = 1_000_000;

/** A size and its rules. It never changes. Given queens that break a rule make a board with no solutions. */
export class Board {
  /** The number of rows, and of columns. */
  readonly n: number;
  readonly queens: readonly Square[];
  readonly blocked: readonly Square[];
  readonly excludedSums: readonly number[];
  readonly excludedDifferences: readonly number[];

  constructor(n: number, rules: Rules = {}) {
    requireOptions(rules, RULES);
    this.n = integer("n", n, 0, MAX_NUMBERS);
    const last = this.n - 1;
    this.queens = squares("queens", rules.queens, this.n);
    this.blocked = squares("blocked", rules.blocked, this.n);
    this.excludedSums = diagonals("excludedSums", rules.excludedSums, 0, 2 * last);
    this.excludedDifferences = diagonals("excludedDifferences", rules.excludedDifferences, -last, last);
    Object.freeze(this);
  }

  /**
   * Reads a board in any form that the `nqueens` command reads, or from a string for each row of a grid.
   * In a grid, `Q` is a given queen, `*` a blocked square and `.` a free one.
   */
  static async fromText(text: string | readonly string[], options: TextOptions = {}): Promise<Board> {
    requireOptions(options, ["form", "oneBased", "perRow", "ignoreKeys", "signal"]);
    const { form, ignoreKeys = [] } = options;
    const signal = checkedSignal(options.signal);
    if (form !== undefined && typeof form !== "string") throw wrongType("form", "a string", form);
    const ignored = strings("ignoreKeys", ignoreKeys);
    const notation = [flag("oneBased", options.oneBased), flag("perRow", options.perRow)] as const;

    if (typeof text === "string")
      return unpack(await run(["read", text, form, ...notation, ignored], { signal }));
    if (!Array.isArray(text)) throw wrongType("the text", "a string or an array of strings", text);
    if (form !== undefined && form !== "grid") {
      throw new RangeError(`an array of strings is a grid: join its lines to read it as ${form}`);
    }
    return unpack(await run(["readRows", strings("a grid's rows", text)], { signal }));
  }

  /** Writes the board as a grid, in which the squares of excluded diagonals are blocked. */
  async toText(): Promise<string> {
    return (await run(["grid", pack(this)])).trimEnd();
  }
}

function strings(name: string, given: unknown): string[] {
  return list(name, given, MAX_ARRAYS).map((item) => {
    if (typeof item !== "string") throw wrongType(`each of ${name}`, "a string", item);
    return item;
  });
}

function squares(name: string, given: unknown = [], n: number): readonly Square[] {
  const square = (pair: unknown): Square => {
    if (!Array.isArray(pair) || pair.length !== 2)
      throw wrongType(`each of ${name}`, "a [row, column] pair", pair);
    if (pair.every(Number.isInteger) && pair.some((line) => line < 0 || line >= n)) {
      throw new RangeError(`square ${pair.join()} is off the ${n} x ${n} board`);
    }
    return Object.freeze([
      integer("a row", pair[0], 0, n - 1),
      integer("a column", pair[1], 0, n - 1),
    ] as const);
  };
  return Object.freeze(list(name, given, MAX_ARRAYS).map(square));
}

function diagonals(name: string, given: unknown = [], least: number, most: number): readonly number[] {
  return Object.freeze(
    list(name, given, MAX_NUMBERS).map((it) => integer(`each of ${name}`, it, least, most)),
  );
}

/**
 * The board that a call's first argument and options describe together.
 * @internal
 */
export function packWith(board: Board | number, rules: Rules): PackedBoard {
  if (typeof board === "object" && !((board as unknown) instanceof Board)) {
    throw wrongType("the board", "a size or a Board", board);
  }
  const own = board instanceof Board ? board : new Board(board);
  return pack(own, new Board(own.n, Object.fromEntries(RULES.map((rule) => [rule, rules[rule]]))));
}

/** The board with the rules of all these, which have one size. */
function pack(...boards: [Board, ...Board[]]): PackedBoard {
  return {
    n: boards[0].n,
    queens: Uint32Array.from(boards.flatMap((board) => board.queens.flat())),
    blocked: Uint32Array.from(boards.flatMap((board) => board.blocked.flat())),
    sums: Int32Array.from(boards.flatMap((board) => board.excludedSums)),
    differences: Int32Array.from(boards.flatMap((board) => board.excludedDifferences)),
  };
}

function unpack({ n, queens, blocked, sums, differences }: PackedBoard): Board {
  return new Board(n, {
    queens: unflatten(queens),
    blocked: unflatten(blocked),
    excludedSums: sums,
    excludedDifferences: differences,
  });
}

/**
 * The squares of a flat list: a row, its column, the next row.
 * @internal
 */
export function* unflatten(flat: Uint32Array): Generator<Square> {
  for (let at = 0; at < flat.length; at += 2) yield [flat[at], flat[at + 1]] as Square;
}
