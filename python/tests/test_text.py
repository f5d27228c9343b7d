"""Boards and placements as grids, and the other forms of a file."""

import itertools
import random

import pytest

import nqueens
from nqueens import Board

LEETCODE = ["..Q.", "Q...", "...Q", ".Q.."]
QUEENS = [(1, 0), (3, 1), (0, 2), (2, 3)]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (LEETCODE, {}),
        ("\n".join(LEETCODE), {}),
        ("\r\n".join(LEETCODE).encode("utf-16"), {}),
        (repr(LEETCODE), {}),
        (",,Q,\nQ,,,\n,,,Q\n,Q,,\n", {}),
        ("\n    . . Q .\n    Q . . .\n    . . . Q\n    . Q . .\n    ", {}),
        ("0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0", {}),
        ("2Q1/Q3/3Q/1Q2", {}),
        ("..*.\n*...\n...*\n.*..", {"form": "marks"}),
        ("2 4 1 3", {"form": "lines", "one_based": True}),
        ("2 0 3 1", {"form": "lines", "per_row": True}),
        (nqueens.draw(4, [1, 3, 0, 2]).svg, {"form": "svg"}),
    ],
)
def test_each_form_gives_the_same_board(text, options):
    assert Board.from_text(text, **options) == Board(4, queens=QUEENS)


@pytest.mark.parametrize("seed", range(20))
def test_a_written_board_reads_back(seed):
    rng = random.Random(seed)
    n = rng.randint(3, 12)
    squares = rng.sample(list(itertools.product(range(n), repeat=2)), rng.randint(0, 9))
    board = Board(n, queens=squares[:3], blocked=squares[3:])
    text = board.to_text()
    assert Board.from_text(text, "grid") == Board.from_text(text.splitlines(), "grid") == board


def test_an_excluded_diagonal_is_written_as_blocked_squares():
    assert Board(3, excluded_sums=[1]).to_text() == ". * .\n* . .\n. . ."


def test_an_unknown_key_is_refused_unless_it_is_named():
    text = '{"n": 4, "id": 7, "level": "easy"}'
    with pytest.raises(ValueError, match=r'unknown key "level".*`ignore_keys`'):
        Board.from_text(text)
    assert Board.from_text(text, ignore_keys=["level"]) == Board(4)
    assert Board.from_text(text, ignore_keys="level") == Board(4)


def test_marks_that_are_a_solution_need_their_form():
    strings = [row.replace("Q", "x") for row in LEETCODE]
    with pytest.raises(ValueError, match="set `form` to marks or grid"):
        Board.from_text(strings)
    assert Board.from_text(strings, "marks") == Board(4, queens=QUEENS)
    assert Board.from_text(strings, "grid") == Board(4, blocked=QUEENS)


@pytest.mark.parametrize("n", [0, 1, 6, 7])
def test_each_solution_is_one_as_a_grid(n):
    for rows in nqueens.solutions(n):
        strings = ["".join("Q" if row == at else "." for row in rows) for at in range(n)]
        assert nqueens.grid(rows) == nqueens.grid(iter(strings)) == "\n".join(map(" ".join, strings))
        assert nqueens.check(strings)
        assert n == 0 or nqueens.check(nqueens.grid(rows))


def test_a_grid_shows_its_board_and_a_partial_placement():
    board = Board(3, queens=[(2, 2)], blocked=[(0, 2)])
    assert nqueens.grid([None, 0], board) == ". Q *\n. . .\n. . Q"


@pytest.mark.parametrize(
    ("strings", "board", "violation", "squares"),
    [
        (["Q...", "Q...", "...Q", ".Q.."], None, "same_column", ((0, 0), (1, 0))),
        (["..Q.", "....", "...Q", ".Q.."], None, "empty_column", ()),
        (["Q.Q.", "....", "...Q", ".Q.."], None, "same_row", ((0, 0), (0, 2))),
        (LEETCODE, 5, "wrong_length", ()),
        (LEETCODE, Board(4, blocked=[(1, 0)]), "blocked", ((1, 0),)),
    ],
)
def test_check_names_the_violation_in_a_grid(strings, board, violation, squares):
    verdict = nqueens.check(strings, board)
    assert (bool(verdict), verdict.violation, verdict.squares) == (False, violation, squares)
    assert all(f"{row},{column}" in str(verdict) for row, column in squares)


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: Board.from_text(""), ValueError, "empty"),
        (lambda: Board.from_text("1 3 0 2"), ValueError, "set `form` to lines"),
        (lambda: Board.from_text('{"n": 4, "queen": [[0, 0]]}'), ValueError, "queen"),
        (lambda: Board.from_text("Q", form="picture"), ValueError, "choose from lines"),
        (lambda: Board.from_text(LEETCODE, form="fen"), ValueError, "join its lines"),
        (lambda: Board.from_text(8), TypeError, "must be iterable"),
        (lambda: Board.from_text(["Q.", 3]), TypeError, "must be a string, not int"),
        (lambda: Board.from_text(itertools.repeat(".")), ValueError, "at most"),
        (lambda: nqueens.check(LEETCODE[:3]), ValueError, "line"),
        (lambda: nqueens.check(["..Q.", "Q.?.", "...Q", ".Q.."]), ValueError, "line 2"),
        (lambda: nqueens.check(["..*.", "*...", "...*", ".*.."]), ValueError, "marks but no Q"),
        (lambda: nqueens.check("1302"), ValueError, "line 1|no board"),
        (lambda: nqueens.check(["1", "3", "0", "2"]), ValueError, "line"),
        (lambda: nqueens.grid(LEETCODE, 5), ValueError, "the grid has 4 rows"),
        (lambda: nqueens.grid(range(5000)), ValueError, "n = 5000 is past the largest grid"),
        (lambda: nqueens.grid(itertools.count()), ValueError, "largest grid"),
    ],
)
def test_refusals(call, error, text):
    with pytest.raises(error, match=text):
        call()
