// The board in the address, as in #n=8&queens=3,3;4,1&blocked=0,0

import { Board } from "nqueens-fast";

import { requireSize, showable } from "./layout.js";

const PIECES = ["queens", "blocked"] as const;

export function toAddress(board: Board): string {
  const pieces = PIECES.filter((piece) => board[piece].length > 0);
  return `#n=${board.n}${pieces.map((piece) => `&${piece}=${board[piece].join(";")}`).join("")}`;
}

/** Throws an error that names what is wrong with the address. */
export function fromAddress(hash: string): Board {
  const fields = new URLSearchParams(hash.slice(1));
  for (const name of fields.keys()) {
    if (!["n", ...PIECES].includes(name))
      throw new SyntaxError(`${quoted(name)} is not n, queens or blocked`);
    if (fields.getAll(name).length > 1) throw new SyntaxError(`it gives ${name} twice`);
  }
  const size = fields.get("n");
  if (size === null) throw new SyntaxError("it has no size, such as n=8");
  if (!/^\d+$/.test(size)) throw new SyntaxError(`${quoted(size)} is no size`);
  requireSize(Number(size));

  const [queens, blocked] = PIECES.map((piece) => fields.get(piece)?.split(";").filter(Boolean).map(square));
  return showable(new Board(Number(size), { queens, blocked }));
}

function square(text: string): number[] {
  if (!/^\d+,\d+$/.test(text)) throw new SyntaxError(`${quoted(text)} is no row and column, such as 3,4`);
  return text.split(",").map(Number);
}

function quoted(text: string): string {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}
