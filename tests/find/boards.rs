//! Random boards, for these tests and for the unit tests of each engine.
#![allow(dead_code, reason = "each test program uses a part")]

use std::collections::HashSet;

use fastrand::Rng;
use nqueens::{Board, Diagonal};

use super::common_boards::{WORD_EDGES, random_board, random_solution};

/// Adds `count` random queens that do not attack each other. The board must have no queen yet.
pub fn give_queens(board: &mut Board, count: usize, rng: &mut Rng) {
    let mut taken = HashSet::new();
    while board.queens().len() < count {
        let (row, column) = (rng.u32(..board.size()), rng.u32(..board.size()));
        let lines = [(0, row), (1, column), (2, row + column), (3, row.wrapping_sub(column))];
        if lines.iter().all(|line| !taken.contains(line)) {
            taken.extend(lines);
            board.add_queen(row, column).unwrap();
        }
    }
}

/// Blocks each square, and excludes each diagonal, with these chances. The queens of `spared` stay legal.
pub fn restrict(board: &mut Board, blocked: f64, excluded: f64, spared: &[u32], rng: &mut Rng) {
    let n = board.size();
    for column in (0..n).filter(|_| blocked > 0.0) {
        for row in (0..n).filter(|row| spared.get(column as usize) != Some(row) && rng.f64() < blocked) {
            board.block(row, column).unwrap();
        }
    }
    let through =
        |(column, &row)| [Diagonal::Sum(row as i64 + column), Diagonal::Difference(row as i64 - column)];
    let spared: HashSet<_> = (0..).zip(spared).flat_map(through).collect();
    for sum in 0..2 * i64::from(n) - 1 {
        for diagonal in [Diagonal::Sum(sum), Diagonal::Difference(sum + 1 - i64::from(n))] {
            if rng.f64() < excluded && !spared.contains(&diagonal) {
                board.exclude(diagonal).unwrap();
            }
        }
    }
}

/// A solution less a few queens, at a size where a word of bits runs out. About half stay solvable.
pub fn nearly_full(rng: &mut Rng) -> Board {
    let n = rng.choice(WORD_EDGES).unwrap();
    let mut rows = random_solution(rng, n);
    let mut board = Board::new(n).unwrap();
    let free = rng.choose_multiple(0..n, 12);
    let free = &free[..rng.usize(..=12)];
    for column in (0..n).filter(|column| !free.contains(column)) {
        board.add_queen(rows[column as usize], column).unwrap();
    }
    for &column in free.iter().take(rng.usize(..2)) {
        board.block(std::mem::replace(&mut rows[column as usize], n), column).unwrap();
    }
    restrict(&mut board, 0.1, 0.02, &rows, rng);
    board
}

/// Small and nearly full boards, the same in every run.
pub fn mixed(count: u64) -> impl Iterator<Item = Board> {
    (0..count).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        if seed % 4 == 0 { nearly_full(rng) } else { random_board(rng, (seed / 4 % 11) as u32) }
    })
}

/// A solvable board with few other solutions.
pub fn planted(n: u32, blocked: f64, excluded: f64, rng: &mut Rng) -> Board {
    let mut board = Board::new(n).unwrap();
    restrict(&mut board, blocked, excluded, &random_solution(rng, n), rng);
    board
}
