import { checkedSignal, integer, list, requireOptions } from "./arguments.js";
import { Board, MAX_NUMBERS, packWith, RULES, type Rules, type Square, unflatten } from "./board.js";
import { run } from "./pool.js";

/** The rule that a placement breaks. Only a grid can break the last two. Later versions may add more. */
export type Violation =
  | "wrongLength"
  | "offBoard"
  | "sameRow"
  | "sameDiagonal"
  | "missingQueen"
  | "blocked"
  | "excluded"
  | "sameColumn"
  | "emptyColumn";

export interface Verdict {
  /** Whether the placement is a solution. */
  valid: boolean;
  violation: Violation | null;
  /** The squares that break the rule. */
  squares: Square[];
  /** The same, as text to show. */
  message: string;
}

export interface CheckOptions extends Rules {
  signal?: AbortSignal | undefined;
}

/**
 * Checks a placement against a board, or against the plain board of its length. The placement is the row of each
 * column, or a grid as one string or as a string for each row.
 */
export async function check(
  placement: Iterable<number> | string | readonly string[],
  board?: Board | number,
  options: CheckOptions = {},
): Promise<Verdict> {
  requireOptions(options, [...RULES, "signal"]);
  const control = { signal: checkedSignal(options.signal) };
  const items = typeof placement === "string" ? placement : list("a placement", placement, MAX_NUMBERS);

  if (typeof items === "string" || typeof items[0] === "string") {
    const grid = await Board.fromText(items as string | string[], { form: "grid", ...control });
    return verdict(await run(["checkGrid", packWith(board ?? grid.n, options), packWith(grid, {})], control));
  }

  const packed = packWith(board ?? items.length, options);
  const rows = items.map((row) => integer("each row", row, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER));
  // The engine's rows cannot hold the -1 that many programs leave in an empty column.
  const column = rows.findIndex((row) => row < 0 || row >= packed.n);
  const stray = rows[column];
  if (stray !== undefined && rows.length === packed.n) {
    const message = `the queen at ${stray},${column} is off the board`;
    return { valid: false, violation: "offBoard", squares: [[stray, column]], message };
  }
  return verdict(await run(["check", packed, new Uint32Array(rows)], control));
}

function verdict(fault?: { violation: string; squares: Uint32Array; message: string }): Verdict {
  if (!fault) return { valid: true, violation: null, squares: [], message: "a solution" };
  const { violation, squares, message } = fault;
  return { valid: false, violation: violation as Violation, squares: [...unflatten(squares)], message };
}
