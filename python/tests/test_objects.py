import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import nqueens
from nqueens import Board

BOARD = Board(8, queens=[(3, 3), (4, 1)], blocked=[(0, 0)], excluded_sums=[14], excluded_differences=[-7])


def drawn(shape, thing):
    uses = ElementTree.fromstring(thing._repr_svg_()).iterfind(f".//*[@href='#{shape}']")
    return [(int(use.get("y")), int(use.get("x"))) for use in uses]


def test_a_board_is_a_value():
    assert (BOARD.n, BOARD.queens, BOARD.blocked) == (8, ((3, 3), (4, 1)), ((0, 0),))
    assert (BOARD.excluded_sums, BOARD.excluded_differences) == ((14,), (-7,))
    assert eval(repr(BOARD)) == BOARD
    assert len({Board(8, queens=[(0, 0), (1, 2)]), Board(8, queens=[[1, 2], (0, 0), (0, 0)])}) == 1
    assert Board(8, queens=[(0, 0)]) != Board(8, blocked=[(0, 0)])
    with pytest.raises(AttributeError):
        BOARD.n = 9


@pytest.mark.parametrize(
    "value",
    [
        BOARD,
        nqueens.find(8),
        nqueens.check([0, 0]),
        nqueens.count_fundamental(8),
        nqueens.draw(4),
        nqueens.Plan(8, 2),
        nqueens.count_per_square(4),
        nqueens.count_symmetric(4),
    ],
)
def test_pickles_name_nothing_private(value):
    stored = pickle.dumps(value)
    assert pickle.loads(stored) == value
    assert b"nqueens._" not in stored


def test_a_notebook_shows_a_board():
    assert (drawn("queen", BOARD), drawn("blocked", BOARD)) == ([(3, 3), (4, 1)], [(0, 0)])


def test_a_notebook_shows_a_found_solution_on_its_board():
    solution = nqueens.find(6, blocked=[(1, 0)])
    assert drawn("queen", solution) == list(zip(solution, range(6), strict=True))
    assert drawn("blocked", solution) == [(1, 0)]


def test_draw_sets_placements_side_by_side():
    assert [row for row, _ in drawn("queen", nqueens.draw(4, nqueens.solutions(4)))] == [
        1,
        3,
        0,
        2,
        2,
        0,
        3,
        1,
    ]


@pytest.mark.parametrize(
    ("placements", "queens"),
    [
        (nqueens.find(4, queens=[(1, 0)]), [(1, 0), (3, 1), (0, 2), (2, 3)]),
        (np.array([1, 3]), [(1, 0), (3, 1)]),
        (iter([None, 3, None, 2]), [(3, 1), (2, 3)]),
        ([[1], [], [2, 0]], [(1, 0), (2, 0), (0, 1)]),
        (np.array([[1, 3, 0], [2, 0, 3]]), [(1, 0), (3, 1), (0, 2), (2, 0), (0, 1), (3, 2)]),
        (["Q...", "Q...", "....", "...."], [(0, 0), (1, 0)]),
        ([["Q...", "....", "....", "...."], nqueens.grid([2], 4)], [(0, 0), (2, 0)]),
        (nqueens.grid([2], 4), [(2, 0)]),
        ([nqueens.grid([2], 4)], [(2, 0)]),
    ],
)
def test_draw_takes_one_placement_and_partial_ones(placements, queens):
    assert drawn("queen", nqueens.draw(4, placements)) == queens


def test_a_notebook_shows_counts_by_square_as_a_heat_map():
    counts = nqueens.count_per_square(8, blocked=[(0, 3)])
    picture = ElementTree.fromstring(counts._repr_svg_())
    tips = [tip.text for tip in picture.iterfind(".//{*}rect/{*}title")]
    assert [int(tip.split()[-1]) for tip in tips] == [count for row in counts.rows for count in row]


def test_a_large_board_has_no_heat_map():
    counts = nqueens.count_per_square(65, queens=zip(nqueens.find(65), range(65), strict=True))
    assert (counts.total, counts._repr_svg_()) == (1, None)
    with pytest.raises(ValueError, match="largest heat map"):
        _ = counts.svg


def test_a_large_board_is_drawn_only_on_request():
    solution = nqueens.find(257)
    assert solution._repr_svg_() is Board(257)._repr_svg_() is None
    assert len(drawn("queen", nqueens.draw(257, [solution]))) == 257
