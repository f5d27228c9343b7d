//! Random solutions and counts by square.

#[path = "../common/mod.rs"]
mod common;
mod control;
mod sample;
mod squares;

use std::ops::ControlFlow::Continue;

use common::boards::{block_squares, nearly_full_board, random_board, random_solution};
use common::traps;
use fastrand::Rng;
use nqueens::{Board, Listing, Options};

fn plain(n: u32) -> Board {
    Board::new(n).unwrap()
}

/// A board that is open enough to take the colour split.
fn lightly_blocked(n: u32) -> Board {
    let mut board = plain(n);
    block_squares(&mut Rng::with_seed(n.into()), &mut board, 4);
    board
}

/// A board whose count takes milliseconds, and whose listing takes minutes.
fn tight_on_the_right() -> Board {
    nqueens::text::read_board(&include_bytes!("../data/tight_on_the_right_28.txt")[..], None).unwrap()
}

/// Boards with no solution, one and many, by either method, and past the colour split's largest size.
fn varied_boards() -> Vec<Board> {
    let mut rng = Rng::with_seed(15);
    let mut boards: Vec<_> = (0..=13).map(plain).collect();
    boards.extend((0..60).map(|turn| random_board(&mut rng, turn % 15)));
    boards.extend(
        [(31, 17), (32, 18), (33, 17), (64, 18), (129, 19)]
            .map(|(n, free)| nearly_full_board(&mut rng, n, free)),
    );
    boards.push(lightly_blocked(14));
    // Counts take these by the tightest line first, and the last by its upper half.
    let solution = random_solution(&mut rng, 18);
    boards.extend(traps::lopsided(&mut rng, &solution, 10, 2).map(|(_, board)| board));
    boards.push(traps::cramped_columns(13, 3, &[1, 6, 11]));
    // A count fills this one from right to left.
    boards.push(traps::with_open(14, |row, column| column < 10 || (row + 2 * column) % 3 == 0));
    boards
}

/// Every kernel, and threads and memory from least to plenty.
fn settings() -> impl Iterator<Item = Options> {
    let kernels = common::usable_kernels().into_iter().map(|kernel| Options::new().threads(1).kernel(kernel));
    kernels.chain([Options::new().threads(5), Options::new().memory_limit(3_500_000)])
}

fn for_each_solution(board: &Board, mut visit: impl FnMut(&[u32])) {
    let visit = |rows: &[u32]| {
        visit(rows);
        Continue(())
    };
    nqueens::list(board, Listing::All, &Options::new(), visit).unwrap();
}

fn sampled(board: &Board, count: u64, seed: u64, options: &Options) -> nqueens::Result<Vec<Vec<u32>>> {
    let mut solutions = Vec::new();
    nqueens::sample(board, count, seed, options, |rows| {
        solutions.push(rows.to_vec());
        Continue(())
    })?;
    Ok(solutions)
}
