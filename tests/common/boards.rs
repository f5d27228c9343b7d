//! Seeded random boards.

use fastrand::Rng;
use nqueens::{Board, Diagonal};

/// The sizes around which shifts overflow a machine word.
pub const WORD_EDGES: [u32; 9] = [31, 32, 33, 63, 64, 65, 127, 128, 129];

/// A board of `n` rows with any mix of restrictions, from none to so many that no solution is left.
pub fn random_board(rng: &mut Rng, n: u32) -> Board {
    let mut board = Board::new(n).unwrap();
    if n > 0 {
        for _ in 0..rng.u32(0..6).saturating_sub(3) {
            board.add_queen(rng.u32(0..n), rng.u32(0..n)).unwrap();
        }
        let blocked = [0, 2, n, n * n / 3][rng.usize(0..4)];
        block_squares(rng, &mut board, blocked);
        for _ in 0..rng.u32(0..6).saturating_sub(2) {
            board.exclude(random_diagonal(rng, n)).unwrap();
        }
    }
    board
}

/// Blocks `count` squares, some perhaps twice.
pub fn block_squares(rng: &mut Rng, board: &mut Board, count: u32) {
    for _ in 0..count {
        board.block(rng.u32(0..board.size()), rng.u32(0..board.size())).unwrap();
    }
}

/// A diagonal of the board of `n` rows.
pub fn random_diagonal(rng: &mut Rng, n: u32) -> Diagonal {
    let last = i64::from(n) - 1;
    if rng.bool() {
        Diagonal::Sum(rng.i64(0..=2 * last))
    } else {
        Diagonal::Difference(rng.i64(-last..=last))
    }
}

/// A solution with `free` of its queens taken away and the rest given, so it has at least one.
pub fn nearly_full_board(rng: &mut Rng, n: u32, free: u32) -> Board {
    let mut queens: Vec<_> = (0..).zip(random_solution(rng, n)).collect();
    rng.shuffle(&mut queens);
    let mut board = Board::new(n).unwrap();
    for &(column, row) in &queens[free as usize..] {
        board.add_queen(row, column).unwrap();
    }
    board
}

/// A solution for n >= 4, by swapping rows while that adds no clash. It does not use the library.
pub fn random_solution(rng: &mut Rng, n: u32) -> Vec<u32> {
    let n = n as usize;
    loop {
        let mut rows: Vec<usize> = (0..n).collect();
        rng.shuffle(&mut rows);
        let mut load = vec![0i64; 4 * n];
        // Adds or removes a queen, and returns the change in the number of clashing pairs.
        let mut change = |column: usize, row: usize, by: i64| -> i64 {
            let change_line = |line: usize| {
                load[line] += by;
                if by > 0 { load[line] - 1 } else { -load[line] }
            };
            [row + column, 3 * n + row - column].map(change_line).iter().sum()
        };
        let mut clashes: i64 = (0..n).map(|column| change(column, rows[column], 1)).sum();
        let mut swap = |rows: &mut [usize], a: usize, b: usize| {
            let removed = change(a, rows[a], -1) + change(b, rows[b], -1);
            rows.swap(a, b);
            removed + change(a, rows[a], 1) + change(b, rows[b], 1)
        };
        for _ in 0..2000 * n {
            if clashes == 0 {
                return rows.into_iter().map(|row| row as u32).collect();
            }
            let a = rng.usize(0..n);
            let b = (a + rng.usize(1..n)) % n;
            clashes += match swap(&mut rows, a, b) {
                worse @ 1.. => worse + swap(&mut rows, a, b),
                other => other,
            };
        }
    }
}
