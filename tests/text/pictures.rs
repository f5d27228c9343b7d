use nqueens::Square;
use nqueens::text::{Notation, grid, heat_map, svg, svg_of_squares};

use crate::{assert_refused, board, made, placements};

#[test]
fn a_picture_of_a_bare_board_shows_its_pieces_and_holds_no_solution() {
    let picture = svg(&made(4, &[(1, 0)], &[(2, 3)]), &[[0; 4]; 0]).unwrap();
    assert!(
        picture.contains(r##"href="#queen" x="0" y="1""##)
            && picture.contains(r##"href="#blocked" x="3" y="2""##)
    );
    assert_eq!(placements(picture.as_bytes(), Notation::default()), Ok(Vec::new()));
}

#[test]
fn a_partial_placement_is_drawn_with_the_given_queens() {
    let puzzle = made(4, &[(1, 0)], &[(0, 0)]);
    let queens = [(3, 1), (1, 0), (0, 2), (2, 3)].map(|(row, column)| Square { row, column });
    let text = grid(&puzzle, &queens[..1]).unwrap();
    assert_eq!(text, "* . . .\nQ . . .\n. . . .\n. Q . .\n");
    assert_eq!(board(text), Ok(made(4, &[(1, 0), (3, 1)], &[(0, 0)])));

    let picture = svg_of_squares(&puzzle, &[&queens[..2], &queens[..]]).unwrap();
    assert_eq!(picture.matches("#queen").count(), 6);
    assert_refused(placements(picture.as_bytes(), Notation::default()), "this board has 2 queens, but n = 4");
    let picture = svg_of_squares(&puzzle, &[queens]).unwrap();
    let read = placements(picture.as_bytes(), Notation::default()).unwrap();
    assert_eq!(read.into_iter().map(|(_, rows)| rows.unwrap()).collect::<Vec<_>>(), [[1, 3, 0, 2]]);

    let stray = [Square { row: 0, column: 4 }];
    assert_refused(grid(&puzzle, &stray), "0,4 is off the 4 x 4 board");
    assert_refused(svg_of_squares(&puzzle, &[stray]), "0,4 is off the 4 x 4 board");
}

#[test]
fn a_heat_map_colours_each_square_by_its_count() {
    let picture = heat_map(2, &[0, 5, u128::MAX, 5], Notation::default().one_based(true)).unwrap();
    for square in [
        r##"fill="#d5dae0"><title>1,1: 0<"##.into(),
        r##"fill="#fff3c4"><title>1,2: 5<"##.into(),
        format!(r##"fill="#541454"><title>2,1: {}<"##, u128::MAX),
        ">3.403e38</text>".into(),
    ] {
        assert!(picture.contains::<&String>(&square), "{square}: {picture}");
    }
}

#[test]
fn a_heat_map_has_every_square_of_any_table_up_to_its_limit() {
    for (n, count) in [(0, 0), (1, 1), (3, 0), (8, 7), (64, 0), (64, u128::MAX)] {
        let picture = heat_map(n, &vec![count; (n * n) as usize], Notation::default()).unwrap();
        assert_eq!(picture.matches(&format!(": {count}</title>")).count(), (n * n) as usize);
        assert!(!picture.contains("NaN") && picture.ends_with("</svg>\n"), "n = {n}");
    }
    assert_refused(heat_map(65, &[0; 65 * 65], Notation::default()), "the largest heat map");
    assert_refused(heat_map(2, &[0; 3], Notation::default()), "3 counts");
}
