// Draws the board and its legend, and takes clicks and keys on it.

import type { Board, Solution, Square } from "nqueens-fast";

import { element, plural, say } from "./dom.js";
import { includes, isAttacked, type Piece, squares } from "./layout.js";

export interface Scene {
  board: Board;
  /** For the heat map, the solutions with a queen on each square. */
  counts?: bigint[][];
  solution?: Solution;
}

/** Called for a square that the user chose, with a piece if a key named one. */
type Choose = (square: Square, piece?: Piece) => void;

const compact = new Intl.NumberFormat("en", { notation: "compact" });

export class BoardView {
  readonly #table = element("#board", HTMLTableElement);
  readonly #choose: Choose;
  #cells: { square: Square; button: HTMLButtonElement }[] = [];

  constructor(choose: Choose) {
    this.#choose = choose;
  }

  draw({ board, counts, solution }: Scene): void {
    if (this.#cells.length !== board.n ** 2) this.#build(board.n);
    // A given queen is in every solution, and would flatten the scale.
    const countAt = (square: Square) =>
      includes(board.queens, square) ? undefined : counts?.[square[0]]?.[square[1]];
    const positive = this.#cells.map(({ square }) => countAt(square) ?? 0n).filter((count) => count > 0n);
    positive.sort((first, second) => Number(first - second));
    const [least = 0n, most = 0n] = [positive[0], positive.at(-1)];
    element("#scale", HTMLElement).classList.toggle("empty", most === 0n);
    say("#least", least.toLocaleString("en"));
    say("#most", most.toLocaleString("en"));

    for (const { square, button } of this.#cells) {
      const [row, column] = square;
      const [queen, blocked] = [includes(board.queens, square), includes(board.blocked, square)];
      const attacked = isAttacked(board, square);
      const count = blocked || attacked ? undefined : countAt(square);
      const states = {
        queen,
        shown: !queen && solution?.[column] === row,
        clash: queen && (attacked || blocked),
        blocked,
        attacked: attacked && !queen && !blocked,
      };
      const colours = { dark: (row + column) % 2 === 1, hot: Boolean(count), dead: count === 0n };
      for (const [name, isOn] of Object.entries({ ...states, ...colours }))
        button.classList.toggle(name, isOn);
      const heat = count && most > least ? (100n * (count - least)) / (most - least) : 100n;
      button.style.setProperty("--heat", `${heat}%`);
      button.lastElementChild?.replaceChildren(
        count === undefined || states.shown ? "" : compact.format(count),
      );

      const words = Object.entries(states)
        .filter(([, isOn]) => isOn)
        .map(([name]) => (name === "shown" ? "queen of the solution" : name));
      if (count !== undefined) words.push(plural(count, "solution"));
      button.title = `Row ${row}, column ${column}: ${words.join(", ") || "free"}`;
      button.setAttribute("aria-label", button.title);
    }
  }

  #build(n: number): void {
    this.#table.style.setProperty("--n", String(n));
    this.#table.replaceChildren();
    const top = this.#table.insertRow();
    top.insertCell();
    const rows = Array.from({ length: n }, (_, line) => {
      const row = this.#table.insertRow();
      top.append(heading(line, "col"));
      row.append(heading(line, "row"));
      return row;
    });
    this.#cells = squares(n).map((square) => {
      const button = this.#button(square, n);
      rows[square[0]]?.insertCell().append(button);
      return { square, button };
    });
    this.#takeTab(this.#cells[0]?.button);
  }

  #button(square: Square, n: number): HTMLButtonElement {
    const template = element("#square", HTMLTemplateElement).content;
    const button = document.importNode(template, true).firstElementChild as HTMLButtonElement;
    button.className = "square";
    button.onclick = () => {
      this.#choose(square);
    };
    button.onfocus = () => {
      this.#takeTab(button);
    };
    button.onkeydown = (event) => {
      if (!(event.ctrlKey || event.altKey || event.metaKey) && this.#press(event.key, square, n))
        event.preventDefault();
    };
    return button;
  }

  /** Returns whether the key means something here. */
  #press(key: string, [row, column]: Square, n: number): boolean {
    const pieces: Record<string, Piece> = { q: "queens", b: "blocked" };
    const moves: Record<string, Square> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      Home: [row, 0],
      End: [row, n - 1],
    };
    const [piece, target] = [pieces[key.toLowerCase()], moves[key]];
    if (piece) this.#choose([row, column], piece);
    if (target) this.#cells.find(({ square }) => includes([target], square))?.button.focus();
    return Boolean(piece ?? target);
  }

  /** The whole board is one stop of the Tab key. */
  #takeTab(taker?: HTMLButtonElement): void {
    for (const { button } of this.#cells) button.tabIndex = button === taker ? 0 : -1;
  }
}

function heading(line: number, scope: "row" | "col"): HTMLElement {
  return Object.assign(document.createElement("th"), { scope, textContent: String(line) });
}
