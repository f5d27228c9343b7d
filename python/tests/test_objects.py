import pickle
from xml.etree import ElementTree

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
    "value", [BOARD, nqueens.find(8), nqueens.check([0, 0]), nqueens.count_fundamental(8), nqueens.draw(4)]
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


def test_a_large_board_is_drawn_only_on_request():
    solution = nqueens.find(257)
    assert solution._repr_svg_() is Board(257)._repr_svg_() is None
    assert len(drawn("queen", nqueens.draw(257, [solution]))) == 257
