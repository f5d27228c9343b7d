use nqueens::Diagonal::{Difference, Sum};
use nqueens::text::read_board;

use crate::{assert_refused, board, made};

#[test]
fn every_spelling_of_a_board_reads_the_same() {
    let expected = made(3, &[(0, 1)], &[(1, 0), (2, 2)]);
    for text in [
        ".Q.\n*..\n..*\n",
        "3\n.q.\n#..\n..X",
        "N = 3\n\n. Q .\n\n# . .\n\n. . x\n\n",
        "8 queens, but smaller\n=====\n3x3\n.\tQ\t.\n*\t.\t.\n.\t.\t*\n",
        "# Puzzle 1 2 3\n.;Q;.;;\n*;.;.;;\n.;.;*;;\n;;;;\n",
        "```text\n.Q.\n*..\n..*\n```\n",
        "+---+---+---+\n| . | Q | . |\n+---+---+---+\n| * | . | . |\n| . | . | * |\n",
        r#"[".Q.", "*..", "..*"]"#,
        "[['.', 'Q', '.'], ['*', '.', '.'], ['.', '.', '*']]",
        "[\n  “.Q.”,\n  “*..”,\n  “..*”\n]",
        "Échiquier\n·\u{a0}♛ ·\n× · ·\n· · ×\n",
        ",Q,\n*,,\n,,*\n",
        "Puzzle;;\n;Q;\n*;;\n;;*\n",
        "\tQ\t\n*\t\t\n\t\t*\n",
        "┌───┬───┬───┐\n│   │ ♛ │   │\n├───┼───┼───┤\n│ × │   │   │\n│   │   │ × │\n└───┴───┴───┘",
        " _ _ _\n|_|Q|_|\n|*|_|_|\n|_|_|*|",
        "[[' ', 'Q', ' '],\n ['*', '', ''], ['', '', '*']]",
        "_Q_\n*__\n__*",
        "- Q -\n* - -\n- - *",
        ",0,1,2\n0,,Q,\n1,*,,\n2,,,*",
        "3 . Q . 3\n2 * . . 2\n1 . . * 1\n  a b c",
        "    0  1  2 \n 0  ·  ♛  · \n 1  ×  ·  · \n 2  ·  ·  × \n",
        "{n: 3, one_based: false, queens: [[0, 1]], blocked: [[1, 0], [2, 2]]}",
        "1Q1/*2/2* w - - 0 1",
        "{'N': 3, 'queens': [(0, 1),], # given\n'blocked': [(1, 0), (2, '2')], 'excluded': None, 'one_based': False,}",
        "letting n = 3\nletting init = [[0, 1]]\nletting blocks = [[2,1],\n[3,3],\n].",
        "language ESSENCE' 1.0\n$ a note\nLETTING blocks be [(2, 1); (3, 3)] $ too\nletting init be [[0 1]]\nletting N be 3",
        r#"{"n":3,"queens":[[0,1]],"blocked":[[1,0],[2,2]],"count":"0"}"#,
        "```json\n{\n\"blocked\": [[2,1],[3,3]], \"queens\": [[1,2]],\n\"one_based\": true, \"n\": 3.0\n}\n```",
    ] {
        assert_eq!(board(text).as_ref(), Ok(&expected), "{text}");
    }
    assert_eq!(board(b"\xc9chiquier\n.Q.\n*..\n..*\x1a"), Ok(expected));
}

#[test]
fn a_found_solution_is_a_board_of_given_queens() {
    let expected = made(4, &[(1, 0), (3, 1), (0, 2), (2, 3)], &[]);
    assert_eq!(board(r#"{"n":4,"solution":[1,3,0,2]}"#).as_ref(), Ok(&expected));
    assert_eq!(board(r#"{"n":4,"one_based":true,"per_row":true,"solution":[3,1,4,2]}"#), Ok(expected));
    assert_eq!(board(r#"{"n":4,"solutions":[[1,3,0,2],[2,0,3,1]],"complete":true}"#), Ok(made(4, &[], &[])));
}

#[test]
fn only_the_first_diagonals_count() {
    let text = b"n =  5\nnumdiags =  3\ndiags =  [[4, 1], [0, 0], [7, 0]]\n";
    let all = [Sum(4), Difference(-4), Difference(3)];
    assert_eq!(board(text).unwrap().excluded(), all);
    for wanted in 0..=3 {
        assert_eq!(read_board(&text[..], Some(wanted)).unwrap().excluded(), &all[..wanted]);
    }
    assert_refused(read_board(&text[..], Some(4)), "the file lists 3");
    assert_refused(read_board(&b"."[..], Some(1)), "the file lists 0");
}

#[test]
fn a_wrong_file_is_refused_with_its_line_and_cause() {
    for (text, message) in [
        ("", "empty"),
        ("...\n..\n...", "line 2: this row has 2 cells, but the one on line 1 has 3"),
        ("...\n...", "line 2: the grid ends with row 2 of 3"),
        ("..\n..\n..", "line 3: the grid has more rows than its 2 columns"),
        ("..\n..\n\n..\n..", "line 4: a second board"),
        ("4\n...\n...\n...", "line 2: this row has 3 cells, but line 1 gives n = 4"),
        ("...\n.o.\n...", "line 2: 'o' is no cell"),
        (".,.,note\n.,.,note", "line 1: 'n' is no cell"),
        ("Q,,.\n.,.,.\n.,.,.", "line 1: an empty cell"),
        ("..\nhello\n..", "line 1: the grid ends with row 1 of 2"),
        ("..\n..\n0 1", "line 3: expected nothing after the board"),
        ("8\n", "line 1: n = 8 is given, but no board follows"),
        ("1 3 0 2", "line 1: expected a board"),
        ("letting n = 4", "no init, blocks or diags"),
        ("letting n = 4\nletting init = [[0,0],\n[4,0]]", "line 3: square 4,0 is off the 4 x 4 board"),
        (
            "letting n = 4\nletting blocks = [[0,1]]",
            "line 2: square 0,1 is off the 4 x 4 board (rows and columns count from 1",
        ),
        ("letting n = 4\nletting init = [[0,0],\n[1,2]", "line 2: a bracket is not closed"),
        ("letting n = 4\nletting init = [[0,0,1]]", "line 2: expected a pair, but found 3 numbers"),
        ("letting n = 4\nletting init = [[0.5,0]]", "line 2: \"0.5\" is not a whole number"),
        ("letting n = 4\nletting blocs = []", "line 2: unknown name \"blocs\""),
        ("n = 4\nblocs = [[1,1]]\ninit = []", "line 2: \"blocs = [[1,1]]\" is no statement"),
        ("n = 4\ninit = []\nn = 5", "line 3: n is given twice"),
        ("letting init = []", "does not give n"),
        ("n = -4\ninit = []", "line 1: n = -4 is negative"),
        ("n = 4\nnumdiags = 2\ndiags = [[1,1]]", "line 2: numdiags is 2, but diags lists 1"),
        ("n = 4\ndiags = [[1,2]]", "line 2: a diagonal's direction is 0 or 1"),
        ("n = 4\ndiags = [[7,1]]", "line 2: the diagonal row + column = 7 is off"),
        ("{\"n\":4,\n\"blocks\":[[1,1]]}", "line 2: unknown key \"blocks\""),
        ("{\"n\":4.5}", "\"4.5\" is not a whole number"),
        ("{\"n\":4,\"obstacles\":[[1,1]]}", "unknown key \"obstacles\""),
        ("{\"n\":4 \"queens\":[]}", "expected a comma or a closing bracket"),
        ("{\"n\":4,\"queens\":[[0 0]]}", "expected a comma or a closing bracket"),
        ("{\"n\":4,\"queens\":[(0,0]]}", "] does not match the ( on line 1"),
        ("{\"n\":4 4}", "expected a comma or a closing bracket"),
        ("{\"n\":4} 5", "expected nothing after the JSON value"),
        ("{\"n\":4,\"n\":4}", "given twice"),
        ("n = 4\ninit = [[0,0)]", ") does not match the [ on line 2"),
        ("  Q \n    \n    \n    ", "spaces for its free squares"),
        ("[ ][Q]\n[ ][ ]", "spaces for its free squares"),
        (",Q,\n,,\n,,\n,,", "line 4: the grid has more rows than its 3 columns"),
        ("1 1 0\n1 1 1\n0 1 1", "a row has two 1s"),
        ("n = 4\n0,1\n1,3", "looks like pairs of row and column: set the form to pairs"),
        ("4/4/1K2/4", "\"K\" is no queen"),
        (".Q\n..\nAlso block a1", "line 3: expected nothing after the board"),
        ("{\"n\":100000001}", "past the largest board"),
        ("{\"n\":99999999999999999999}", "too large"),
        ("{\"n\":4,\"solution\":[0]}", "the solution has 1 queens, but n = 4"),
        ("[{\"n\":4}\n,{\"n\":5}]", "line 2: a second board"),
        ("..\n.\0", "line 2: a NUL byte"),
        (".\0.\0\n\0.\0.\0", "line 1: a NUL byte: this is not UTF-8, or UTF-16 with a byte-order mark"),
        (",*,;,\n,,,\n,,,\n,,,", "line 1: ';' is no cell"),
        ("{\"n\":4,\"id\":1x}", "\"1x\" is no number"),
        ("{\"n\":4,\"id\":[1 2]}", "expected a comma"),
        ("{\"n\":4,\"queens\":[,]}", "expected a list"),
        ("{\"n\":4,\"one_based\":1}", "expected true or false"),
        ("{\"n\":4,\"queens\":true}", "expected a list"),
        ("{\"n\":4,\"excluded\":[{\"sum\":1,\"row\":2}]}", "\"row\": a diagonal has one key"),
        // The advice to state the form would lead to this refusal.
        ("1 3 0 2\n2 0 3 1", "line 2: a second board"),
    ] {
        assert_refused(board(text), message);
    }
}
