//! Listing, counting by backtracking, the classic methods and the checker.

mod agreement;
mod answers;
mod checker;
#[path = "../common/mod.rs"]
mod common;
mod control;
mod hopeless;
mod limits;
mod positions;
mod symmetric;

use std::ops::ControlFlow::{Break, Continue};

use nqueens::{Board, Cursor, Listing, Options};

fn plain(n: u32) -> Board {
    Board::new(n).unwrap()
}

/// The first solutions, at most `limit`, by callback.
fn first_listed(board: &Board, listing: Listing, options: &Options, limit: usize) -> Vec<Vec<u32>> {
    let (mut all, caller) = (Vec::new(), std::thread::current().id());
    nqueens::list(board, listing, options, |rows| {
        assert_eq!(std::thread::current().id(), caller);
        all.push(rows.to_vec());
        if all.len() < limit { Continue(()) } else { Break(()) }
    })
    .unwrap();
    all
}

fn listed(board: &Board, listing: Listing, options: &Options) -> Vec<Vec<u32>> {
    first_listed(board, listing, options, usize::MAX)
}

/// Every solution, by a cursor whose buffer holds `batch` and a little more. Also counts the stops.
fn pulled(board: &Board, listing: Listing, options: &Options, batch: usize) -> (Vec<Vec<u32>>, usize) {
    let mut cursor = Cursor::new(board, listing, options).unwrap();
    let n = cursor.size();
    let (mut buffer, mut all, mut stops) = (vec![0; batch * n + n / 2], Vec::new(), 0);
    loop {
        match cursor.fill(&mut buffer) {
            Ok(0) => break,
            Ok(count) => all.extend((0..count).map(|at| buffer[at * n..][..n].to_vec())),
            Err(nqueens::Error::Stopped(_)) => stops += 1,
            Err(error) => panic!("{error}"),
        }
    }
    assert_eq!(cursor.fill(&mut buffer), Ok(0), "the end is final");
    (all, stops)
}
