// The page's state, and what its controls do.

import { Board, count, countPerSquare, find, sample, type Solution, solutions } from "nqueens-fast";

import { Activity, type Control } from "./activity.js";
import { fromAddress, toAddress } from "./address.js";
import { BoardView, type Scene } from "./board-view.js";
import { element, enable, messageOf, onClick, plural, say } from "./dom.js";
import { clashes, MAX_SIZE, resized, showable, toggled } from "./layout.js";

/** A board and all that is known of it. A new board gets a new state, so no result outlives its board. */
interface State extends Scene {
  total?: bigint;
  isStopped?: boolean;
  /** Where Previous and Next step from. */
  position?: bigint;
  /** What the last search gave, in words. */
  found?: string;
}

const size = element("#size", HTMLSelectElement);
const heat = element("#heat", HTMLInputElement);
const text = element("#text", HTMLTextAreaElement);

let state: State = { board: new Board(8) };
const earlier: Board[] = [];

const view = new BoardView((square, piece) => {
  edit(
    toggled(
      state.board,
      piece ?? (element("#blocks", HTMLInputElement).checked ? "blocked" : "queens"),
      square,
    ),
  );
});
const counting = new Activity("#counting", () => {
  update({ isStopped: true });
});
const searching = new Activity("#searching", () => {
  update({ found: "The search was stopped.", solution: undefined });
});

// Drawing

function update(changes: Partial<State>): void {
  Object.assign(state, changes);
  const { board, total, isStopped = false } = state;
  view.draw({ ...state, counts: heat.checked ? state.counts : undefined });

  const figure = total?.toLocaleString("en") ?? (isStopped ? "Stopped" : "…");
  element("#total", HTMLElement).style.setProperty("--length", String(figure.length));
  say("#total", figure);
  say("#caption", caption(state));
  say("#shown", state.found ?? "");
  element("#recount", HTMLElement).hidden = !isStopped;

  size.value = String(board.n);
  enable("#smaller", board.n > 1);
  enable("#larger", board.n < MAX_SIZE);
  enable("#undo", earlier.length > 0);
  enable("#clear", board.queens.length + board.blocked.length > 0);
  for (const button of ["#previous", "#next", "#random", "#complete"]) {
    enable(button, total !== 0n && board.queens.length < board.n);
  }
}

function caption({ board, total }: State): string {
  const clashing = clashes(board).length;
  if (total === undefined) return "";
  if (clashing > 0)
    return `solutions: ${plural(clashing, "queen")} ${clashing === 1 ? "is on a block" : "clash"}`;
  if (board.queens.length === board.n) return "solution, and this is it. Solved!";
  if (board.queens.length + board.blocked.length === 0) return total === 1n ? "solution" : "solutions";
  return total === 1n ? "solution remains" : "solutions remain";
}

// Changing the board

function show(board: Board): void {
  searching.cancel();
  state = { board };
  for (const message of ["#problem", "#text-problem", "#copied"]) say(message, "");
  recount();
  board.toText().then(
    (grid) => {
      if (state.board === board) text.value = grid;
    },
    // The count meets the same failure, and reports it.
    () => undefined,
  );
}

function showAndRecord(board: Board): void {
  show(board);
  history.replaceState(null, "", toAddress(board));
}

function edit(board: Board): void {
  earlier.push(state.board);
  showAndRecord(board);
}

function followAddress(): void {
  try {
    show(location.hash ? fromAddress(location.hash) : new Board(8));
  } catch (error) {
    show(state.board);
    say("#problem", `This link holds no board: ${messageOf(error)}.`);
  }
}

async function loadText(): Promise<void> {
  const before = state;
  try {
    const board = showable(await Board.fromText(text.value));
    if (state === before) edit(board);
  } catch (error) {
    if (state === before) say("#text-problem", `This text is no board: ${messageOf(error)}.`);
  }
}

// Counting

/** Computes what is not yet known: first the total, and then the heat map, which takes several times as long. */
function recount(): void {
  const { board, total, counts } = state;
  counting.cancel();
  update({ isStopped: false });
  if (total === undefined) {
    counting.start(
      "Counting",
      (control) => count(board, control),
      (total) => {
        state.total = total;
        recount();
      },
    );
  } else if (heat.checked && !counts && total > 0n) {
    counting.start(
      "Heat map",
      (control) => countPerSquare(board, control),
      ({ rows }) => {
        update({ counts: rows });
      },
    );
  }
}

// Showing solutions

function showSolution(solution: Solution | undefined, title: string): void {
  update({ solution, found: solution ? `${title}: rows ${solution.join(", ")}.` : "There is no solution." });
}

async function solutionAt(board: Board, skip: bigint, control: Control): Promise<Solution | undefined> {
  for await (const solution of solutions(board, { skip, ...control })) return solution;
  return undefined;
}

/** Steps through the listing, and goes round at its ends once the total is known. */
function step(by: 1n | -1n): void {
  const { board, total, position = by > 0n ? -1n : 0n } = state;
  const wanted = total ? (position + by + total) % total : position + by;
  const skip = (state.position = wanted < 0n ? 0n : wanted);
  searching.start(
    "Searching",
    (control) => solutionAt(board, skip, control),
    (solution) => {
      const outOf = state.total ? ` of ${state.total.toLocaleString("en")}` : "";
      if (solution || skip === 0n) {
        showSolution(solution, `Solution ${(skip + 1n).toLocaleString("en")}${outOf}`);
      } else {
        state.position = undefined;
        step(1n);
      }
    },
  );
}

function drawAtRandom(): void {
  searching.start(
    "Drawing",
    (control) => sample(state.board, 1, control),
    ([solution]) => {
      showSolution(solution, "A random solution");
    },
  );
}

/** Places the queens of the solution on show, or else of any. */
function complete(): void {
  const { board, solution: shown } = state;
  searching.start(
    "Searching",
    async (control) => shown ?? (await find(board, control)),
    (solution) => {
      if (solution)
        edit(
          new Board(board.n, {
            queens: solution.map((row, column) => [row, column]),
            blocked: board.blocked,
          }),
        );
      showSolution(solution ?? undefined, "Completed");
    },
  );
}

async function copyLink(): Promise<void> {
  history.replaceState(null, "", toAddress(state.board));
  try {
    await navigator.clipboard.writeText(location.href);
    say("#copied", "The link is copied.");
  } catch {
    say("#copied", "This browser lets no page copy it: take it from the address bar.");
  }
}

// The controls

function resize(n: number): void {
  edit(resized(state.board, n));
}

for (let n = 1; n <= MAX_SIZE; n++) size.add(new Option(`${n} × ${n}`, String(n)));
size.onchange = () => resize(Number(size.value));
heat.onchange = () => (state.total === undefined ? update({}) : recount());
onClick("#smaller", () => resize(state.board.n - 1));
onClick("#larger", () => resize(state.board.n + 1));
onClick("#undo", () => showAndRecord(earlier.pop() ?? state.board));
onClick("#clear", () => edit(new Board(state.board.n)));
onClick("#recount", recount);
onClick("#previous", () => step(-1n));
onClick("#next", () => step(1n));
onClick("#random", drawAtRandom);
onClick("#complete", complete);
onClick("#copy", () => void copyLink());
onClick("#load", () => void loadText());
addEventListener("hashchange", followAddress);
followAddress();
