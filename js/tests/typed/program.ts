import { Board, check, count, countPerSquare, find, sample, solutions } from "nqueens-fast";

const queens = [[3, 3]];
const board = new Board(8, { queens, blocked: new Board(8).blocked });

export const total: bigint = await count(board, { signal: AbortSignal.timeout(1000), threads: 2 });
export const rows: bigint[][] = (await countPerSquare(8, { queens })).rows;
export const drawn: number[][] = await sample(board, 2, { seed: 7n });
for await (const solution of solutions(board, { skip: 1 })) await check(solution, board);

// @ts-expect-error A board may have no solution.
export const found: number[] = await find(board);
// @ts-expect-error Only some calls take a seed.
await count(8, { seed: 1 });
