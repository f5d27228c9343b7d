use nqueens::text::{Format, Notation, Writer};

use crate::{assert_refused, made, placements};

#[test]
fn every_spelling_of_two_solutions_reads_the_same() {
    for text in [
        "1 3 0 2\n2 0 3 1\n",
        "Solutions for n = 4, page 1 of 1\n4\n1,3,0,2\n\n# the mirror image\n2;0;3;1",
        "[1, 3, 0, 2]\n(2\t0\t3\t1)",
        "{1, 3, 0, 2},\n{2, 0, 3, 1}",
        "[[1,3,0,2],[2,0,3,1]]",
        "[\n [\n  1,\n  3,\n  0,\n  2\n ],\n [\n  2,\n  0,\n  3,\n  1\n ]\n]",
        "1.0 3.0 0.0 2.0\n2.000000000000000000e+00 0.000e+00 3E+00 01",
        "Solution 1:\n..Q.\nQ...\n...Q\n.Q..\nSolution 2:\n.Q..\n...Q\nQ...\n..Q.\n",
        r#"[["..Q.","Q...","...Q",".Q.."],[".Q..","...Q","Q...","..Q."]]"#,
        r#"{"solutions":[[3,1,4,2],[2,4,1,3]],"per_row":true,"one_based":true,"n":4}"#,
        "1 3 0 2\n2 0 3 1\n2",
        "1 3 0 2\n2 0 3 1\nFound 2 solutions in 0.1 s.\nThat is all",
        "1 3 0 2\n2 0 3 1\nQ(4) = 2",
        ",0.0,1.0,2.0,3.0\n0.0,1.0,3.0,0.0,2.0\n1.0,2.0,0.0,3.0,1.0",
        ",Two small solutions\n,1,3,0,2\n,2,0,3,1",
        "[1 3 0 2; 2 0 3 1]",
        "#\n# -----\n#######\n1 3 0 2\n#=====\n2 0 3 1\n#",
        "# -----\n#\n..Q.\nQ...\n...Q\n.Q..\n# =====\n.Q..\n...Q\nQ...\n..Q.\nStatistics\n  - time: 0.1 s",
        "[[1,3,0,2],\n[2,0,3,1]\n].",
        "['..Q.','Q...','...Q','.Q..'],\n['.Q..','...Q','Q...','..Q.'].",
        "% MiniZinc\nq = array1d(0..3, [1, 3, 0, 2]);\n----------\nq = [2, 0, 3, 1];\n----------\n==========",
        "q1,q2,q3,q4\n1,3,0,2\n2,0,3,1",
        "run number,queen1,queen2,queen3,queen4\n1,1,3,0,2\n2,2,0,3,1",
        "id,c0,c1,c2,c3\n7,1,3,0,2\n9,2,0,3,1",
        "solution,first,second,third,fourth\n1,1,3,0,2\n2,2,0,3,1",
        "   0  1  2  3\n0  1  3  0  2\n1  2  0  3  1",
        "(1,0) (3,1) (0,2) (2,3)\n(2,0) (0,1) (3,2) (1,3)",
        "1,0 3,1 0,2 2,3\n2,0 0,1 3,2 1,3",
        "column,row\n0,1\n1,3\n2,0\n3,2\n\n0,2\n1,0\n2,3\n3,1",
        "[[0. 0. 1. 0.]\n [1. 0. 0. 0.]\n [0. 0. 0. 1.]\n [0. 1. 0. 0.]]\n[[0 1 0 0] [0 0 0 1] [1 0 0 0] [0 0 1 0]]",
        ",,Q,\nQ,,,\n,,,Q\n,Q,,\n,,,\n,Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,",
        "Qa3 Qb1 Qc4 Qd2\n[a2, b4, c1, d3]",
        "{\"n\":4,\"solution\":[1,3,0,2]}\n\u{feff}{\"n\":4,\"solution\":[2,0,3,1]}",
    ] {
        let read = placements(text.as_bytes(), Notation::default())
            .unwrap_or_else(|error| panic!("{text}: {error}"));
        let rows: Vec<_> = read.into_iter().map(|(_, rows)| rows.unwrap()).collect();
        assert_eq!(rows, [[1, 3, 0, 2], [2, 0, 3, 1]], "{text}");
    }
}

#[test]
fn queens_that_are_not_one_for_each_column_are_a_fault() {
    let plain = Notation::default();
    for (text, notation, line, fault) in [
        ("\n\nQ.\nQ.", plain, 3, "the queens at 0,0 and 1,0 share a column"),
        ("Q.\n..", plain.one_based(true), 1, "column 2 has no queen"),
        ("1 3 1 2", plain.per_row(true), 1, "the queens at 0,1 and 2,1 share a column"),
        ("1 -3 0 2", plain, 1, "the queen at -3,1 is off the 4 x 4 board"),
        ("1 2000000000 0 2", plain.per_row(true), 1, "the queen at 1,2000000000 is off the 4 x 4 board"),
        ("2 4 1 3", plain, 1, "the queen at 4,1 is off the 4 x 4 board; are the numbers one-based?"),
        ("2 4 1 3\n0 2 4 1 3", plain.one_based(true), 2, "the queen at 0,1 is off the 5 x 5 board"),
        (
            "1 3 0 2",
            plain.one_based(true),
            1,
            "the queen at 0,3 is off the 4 x 4 board; are the numbers zero-based?",
        ),
    ] {
        assert_eq!(placements(text.as_bytes(), notation).unwrap().pop(), Some((line, Err(fault.into()))));
    }
}

#[test]
fn a_damaged_solution_is_never_skipped() {
    for (text, message) in [
        ("#REF!,3,0,2\n2,0,3,1", "line 1: \"#REF!\" is not a whole number"),
        ("NaN,3,0,2\n2,0,3,1", "line 1: \"NaN\" is not"),
        ("1 NaN 0 2\n2 0 3 1", "line 1: \"NaN\" is not"),
        ("First: 1 3 0 2\n2 0 3 1", "line 1: \"First:\" is not"),
        ("1 3 0 2\nKilled\n2 0 3 1", "line 2: \"Killed\" is no placement"),
        ("1 3 0 2\nKilled", "line 2: \"Killed\" is no placement"),
        (",3,0,2\n2,0,3,1", "line 2: a number is missing"),
        ("1,3,0,2\n2,0,3,", "line 2: a number is missing"),
        ("row,col\n0,inf\n1,0", "line 2: \"inf\" is not"),
        ("1,3,,2", "line 1: a number is missing"),
        ("1 3 0 2\n[2, 0,", "line 2: a bracket is not closed"),
        ("1 3 0 2\nn = 2", "line 2: n = 2 is given, but no placement follows"),
        ("1 3 0 2\nOut of memory\n2 0 3 1", "line 2: \"Out of memory\" is no placement"),
        ("NaN NaN 0 2\n2 0 3 1", "line 1: \"NaN\" is not"),
        ("[[1,3,0,2],[2,0,3,1],", "line 1: a bracket is not closed"),
        ("[1,3,0,2)", "line 1: ) does not match"),
        ("[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"", "line 1: a bracket is not closed"),
        ("1 3 0 2; 2 0 3", "the separators differ"),
        ("q = [1,3,0,2]\nd = [1,4,2,5]", "line 2: \"d\" follows \"q\""),
        ("1\n3\n0\n2", "write a placement's numbers on one line"),
        ("[(1, 2), (2, 4), (3, 1), (4, 3)]", "are the numbers one-based?"),
        ("15863724", "put spaces between them"),
        ("1 2 0\n3 0 2\n0 3 4\n2 1 1\n4 4 3", "a placement in each column"),
        ("0 1 0 0\n0 0 0 2\n1 0 0 0\n0 0 1 0", "line 2: 2 is neither 0"),
        ("1 0\n3 1\n0 2\n2 3\n2 0\n0 1\n3 2\n1 3", "these 8 queens span 4 rows"),
        ("  Q \nQ   \n   Q\n Q  ", "spaces for its free squares"),
        ("5\n1 3 0 2", "line 2: this placement has 4 queens, but line 1 gives n = 5"),
        ("..Q.\nQ...\n1 3 0 2", "line 2: the grid ends with row 2 of 4"),
        ("{\"n\":4,\"solutions\":[\n[1,3,0,2],\n", "line 1: a bracket is not closed"),
        ("no luck\nreally", "line 1: \"no luck\" is no placement"),
        ("BWQW\nQ...\n...Q\n.Q..", "line 1, \"BWQW\", was taken for a title"),
        ("{\"n\":1,\"solution\":[0]}\nOut of memory\n{\"n\":1}", "line 2: \"Out of memory\" is no placement"),
        ("c3,c2,c1,c0,id\n2,0,3,1,0", "line 1: \"c3,c2,c1,c0,id\" does not fit the numbers below it"),
        ("queen1,queen2,queen3,queen4,score\n1,3,0,2,0", "does not fit the numbers below it"),
        ("id,c0,c1,c2,c3\n1,3,0", "does not fit the numbers below it"),
        (",NaN,1,2,3\n0,1,3,0,2\n1,2,0,3,1", "line 1: \",NaN,1,2,3\" does not fit the numbers below it"),
        ("row,column\n,0\n3,1\n0,2\n2,3", "n = 0, which line 2 gives"),
        ("1 4294967299 0 2", "line 1: 4294967299 is past every board"),
        ("<svg>\n</svg>", "not a whole SVG picture"),
    ] {
        assert_refused(placements(text.as_bytes(), Notation::default()), message);
    }
}

#[test]
fn writers_refuse_rows_that_do_not_fit_the_board() {
    for size in [4, 5000] {
        let board = made(size, &[], &[]);
        for format in [Format::Lines, Format::Json, Format::JsonSingle, Format::Svg, Format::Grid] {
            for rows in [vec![0], vec![u32::MAX; size as usize]] {
                let Ok(mut writer) =
                    Writer::new(Vec::new(), &board, format, Notation::default().one_based(true))
                else {
                    assert_eq!((size, format), (5000, Format::Grid));
                    continue;
                };
                let error = writer.write(&rows).and_then(|()| writer.finish(true)).unwrap_err();
                assert!(
                    error.to_string().contains("a row on the board for each column"),
                    "{format:?}: {error}"
                );
            }
        }
    }
}
