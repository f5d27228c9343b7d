"""Counts, and lists through the cursor, with ctypes. Run: python3 example.py"""

import ctypes as c
import sys
from collections.abc import Iterator
from contextlib import contextmanager

LISTING_ALL = 0


class U128(c.Structure):
    _fields_ = (("lo", c.c_uint64), ("hi", c.c_uint64))


NAMES = {"darwin": "libnqueens.0.dylib", "win32": "nqueens.dll"}
lib = c.CDLL(NAMES.get(sys.platform, "libnqueens.so.0"))
lib.nqueens_last_error.restype = c.c_char_p
lib.nqueens_board_new.argtypes = (c.c_uint32, c.POINTER(c.c_void_p))
lib.nqueens_board_free.argtypes = (c.c_void_p,)
lib.nqueens_board_block.argtypes = (c.c_void_p, c.c_uint32, c.c_uint32)
lib.nqueens_count.argtypes = (c.c_void_p, c.c_void_p, c.POINTER(U128))
lib.nqueens_cursor_new.argtypes = (c.c_void_p, c.c_void_p, c.c_int32, c.POINTER(c.c_void_p))
lib.nqueens_cursor_free.argtypes = (c.c_void_p,)
lib.nqueens_cursor_next.argtypes = (c.c_void_p, c.POINTER(c.c_uint32), c.c_size_t, c.POINTER(c.c_size_t))


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(lib.nqueens_last_error().decode())


@contextmanager
def new_board(n: int) -> Iterator[c.c_void_p]:
    board = c.c_void_p()
    check(lib.nqueens_board_new(n, c.byref(board)))
    try:
        yield board
    finally:
        lib.nqueens_board_free(board)


def count(board: c.c_void_p) -> int:
    total = U128()
    check(lib.nqueens_count(board, None, c.byref(total)))
    return int(total.hi << 64 | total.lo)


# The cursor suits ctypes better than a callback, whose exceptions it would swallow.
def solutions(board: c.c_void_p, n: int) -> Iterator[list[int]]:
    cursor, rows, filled = c.c_void_p(), (c.c_uint32 * (1024 * n))(), c.c_size_t(1)
    check(lib.nqueens_cursor_new(board, None, LISTING_ALL, c.byref(cursor)))
    try:
        while filled.value:
            check(lib.nqueens_cursor_next(cursor, rows, len(rows), c.byref(filled)))
            yield from (rows[index * n : (index + 1) * n] for index in range(filled.value))
    finally:
        lib.nqueens_cursor_free(cursor)


with new_board(12) as twelve, new_board(6) as six:
    print(f"12 queens: {count(twelve)} solutions")
    for solution in solutions(six, 6):
        print(*solution)
    try:
        check(lib.nqueens_board_block(six, 6, 0))
    except RuntimeError as error:
        print("refused:", error)
