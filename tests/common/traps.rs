//! Kinds of board on which one method or another would search for ever. The benchmark times them too.

use fastrand::Rng;
use nqueens::{Board, Diagonal};

/// The board on which only the squares that `is_open(row, column)` accepts can take a queen.
pub fn with_open(n: u32, is_open: impl Fn(u32, u32) -> bool) -> Board {
    let mut board = Board::new(n).unwrap();
    for (row, column) in (0..n * n).map(|at| (at / n, at % n)).filter(|&(row, column)| !is_open(row, column))
    {
        board.block(row, column).unwrap();
    }
    board
}

/// The last `columns` columns can use only `rows`. With fewer rows than columns there is no solution. With
/// as many, every branch that gives one of those rows to an earlier column is hopeless.
pub fn cramped_columns(n: u32, columns: u32, rows: &[u32]) -> Board {
    with_open(n, |row, column| column < n - columns || rows.contains(&row))
}

/// Only n - 1 diagonals of one direction are open, those nearest the centre.
pub fn few_diagonals(n: u32) -> Board {
    let (mut board, n) = (Board::new(n).unwrap(), i64::from(n));
    let open = n / 2..n / 2 + n - 1;
    (0..2 * n - 1)
        .filter(|sum| !open.contains(sum))
        .for_each(|sum| board.exclude(Diagonal::Sum(sum)).unwrap());
    board
}

/// Only the squares of one colour are open, which is too few diagonals from n = 2 on.
pub fn one_colour(n: u32, colour: u32) -> Board {
    with_open(n, |row, column| (row + column) % 2 == colour)
}

/// Each row, or else each column, allows the one colour that it has in `solution`.
pub fn one_colour_per_line(solution: &[u32], by_row: bool) -> Board {
    let colour = |row: u32, column: u32| (row + column) % 2;
    with_open(solution.len() as u32, |row, column| {
        let queen =
            if by_row { solution.iter().position(|&other| other == row).unwrap() as u32 } else { column };
        colour(row, column) == colour(solution[queen as usize], queen)
    })
}

/// A square of `side` rows and columns in a corner is blocked.
pub fn blocked_corner(n: u32, side: u32) -> Board {
    with_open(n, |row, column| row >= side || column >= side)
}

/// A board that is open in its first `loose` columns. Each later one has the square that it has in `solution`, and
/// about `spare` others. It comes as it is, mirrored, and the same with rows and columns exchanged.
pub fn lopsided(rng: &mut Rng, solution: &[u32], loose: u32, spare: u32) -> [(&'static str, Board); 4] {
    let n = solution.len() as u32;
    let lucky: Vec<bool> = (0..n * n).map(|_| rng.u32(0..n) < spare).collect();
    let is_open = |row: u32, column: u32| {
        column < loose || solution[column as usize] == row || lucky[(row * n + column) as usize]
    };
    [
        ("right", with_open(n, is_open)),
        ("left", with_open(n, |row, column| is_open(row, n - 1 - column))),
        ("bottom", with_open(n, |row, column| is_open(column, row))),
        ("top", with_open(n, |row, column| is_open(column, n - 1 - row))),
    ]
}

/// Boards with no solution, for a reason that no line shows by itself.
pub fn hopeless(n: u32, rng: &mut Rng) -> Vec<(&'static str, Board)> {
    let [few, many] = [3, n as usize / 2].map(|count| rng.choose_multiple(0..n, count));
    vec![
        ("4 columns in 3 rows", cramped_columns(n, 4, &few)),
        ("half the columns in too few rows", cramped_columns(n, n / 2 + 1, &many)),
        ("4 rows in 3 columns", with_open(n, |row, column| row < n - 4 || few.contains(&column))),
        ("too few diagonals", few_diagonals(n)),
        ("black only", one_colour(n, 0)),
        ("white only", one_colour(n, 1)),
    ]
}

/// Solutions by the formulas that textbooks give, where they hold for this n of 20 or more.
pub fn textbook_solutions(n: u32) -> Vec<(&'static str, Vec<u32>)> {
    let (mut odd, mut even): (Vec<u32>, Vec<u32>) = (0..n).partition(|row| row % 2 == 1);
    if n % 6 == 2 {
        even.swap(0, 1);
        even[2..].rotate_left(1);
    } else if n % 6 == 3 {
        odd.rotate_left(1);
        even.rotate_left(2);
    }
    let ours = nqueens::find(&Board::new(n).unwrap(), &nqueens::Options::new()).unwrap().unwrap();
    let mut all = vec![("odd rows, then even", [odd, even].concat()), ("two knight's lines", ours)];
    all.push(("steps of 3", (0..n).map(|column| 3 * column % n).collect()));
    all.retain(|(_, rows)| nqueens::check(&Board::new(n).unwrap(), rows) == Ok(None));
    all.dedup_by(|one, other| one.1 == other.1);
    all
}

/// Boards with a part of `solution` given.
pub fn parts_of(solution: &[u32]) -> Vec<(&'static str, Board)> {
    let n = solution.len() as u32;
    let given = |place: &dyn Fn(u32, u32) -> Option<(u32, u32)>| {
        let mut board = Board::new(n).unwrap();
        let queens = (0..).zip(solution).filter_map(|(column, &row)| place(row, column));
        queens.for_each(|(row, column)| board.add_queen(row, column).unwrap());
        board
    };
    vec![
        ("left half", given(&|row, column| (column < n / 2).then_some((row, column)))),
        ("right half, upside down", given(&|row, column| (column >= n / 2).then_some((n - 1 - row, column)))),
        ("left half, transposed", given(&|row, column| (column < n / 2).then_some((column, row)))),
        ("top half", given(&|row, column| (row < n / 2).then_some((row, column)))),
        ("left 45%", given(&|row, column| (column < n * 9 / 20).then_some((row, column)))),
        ("left 60%", given(&|row, column| (column < n * 3 / 5).then_some((row, column)))),
        ("middle half", given(&|row, column| (n / 4..3 * n / 4).contains(&column).then_some((row, column)))),
    ]
}
