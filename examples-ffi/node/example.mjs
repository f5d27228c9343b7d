// Counts, and lists through a callback, with koffi. Run: npm install && node example.mjs
import koffi from "koffi";

const LISTING_ALL = 0;

const names = { darwin: "libnqueens.0.dylib", win32: "nqueens.dll" };
const lib = koffi.load(names[process.platform] ?? "libnqueens.so.0");
koffi.opaque("nqueens_board");
koffi.struct("nqueens_u128", { lo: "uint64_t", hi: "uint64_t" });
koffi.proto("int visitor(const uint32_t *rows, size_t n, void *user)");
const lastError = lib.func("const char *nqueens_last_error(void)");
const boardNew = lib.func("int32_t nqueens_board_new(uint32_t n, _Out_ nqueens_board **board)");
const boardFree = lib.func("void nqueens_board_free(nqueens_board *board)");
const boardBlock = lib.func("int32_t nqueens_board_block(nqueens_board *board, uint32_t row, uint32_t column)");
const count = lib.func("int32_t nqueens_count(nqueens_board *board, void *options, _Out_ nqueens_u128 *total)");
const list = lib.func("int32_t nqueens_list(nqueens_board *board, void *options, int32_t, visitor *, void *user)");

function check(status) {
  if (status !== 0) throw new Error(lastError());
}

function withBoard(n, use) {
  const made = [null];
  check(boardNew(n, made));
  try {
    use(made[0]);
  } finally {
    boardFree(made[0]);
  }
}

withBoard(12, (board) => {
  const total = {};
  check(count(board, null, total));
  console.log(`12 queens: ${(BigInt(total.hi) << 64n) | BigInt(total.lo)} solutions`);
});

withBoard(6, (board) => {
  const print = (rows, n) => {
    console.log(koffi.decode(rows, "uint32_t", Number(n)).join(" "));
    return 0; // Nonzero would end the listing.
  };
  check(list(board, null, LISTING_ALL, print, null));
  try {
    check(boardBlock(board, 6, 0));
  } catch (error) {
    console.log(`refused: ${error.message}`);
  }
});
