//! Each engine alone against the reference, so that none can hide another's fault.

#[path = "../../tests/find/boards.rs"]
mod boards;
use crate::testing::boards as common_boards;

use std::sync::LazyLock;

use fastrand::Rng;

use super::exact::Exact;
use super::repair::Repair;
use super::*;
use crate::backtrack::Verdict;
use crate::runtime::Watch;
use crate::{Method, Options};

/// Random boards, and whether each has a solution.
static JUDGED: LazyLock<Vec<(Board, bool)>> = LazyLock::new(|| {
    let judge = |board| {
        let is_solvable = crate::find(&board, &Options::new().method(Method::Scan)).unwrap().is_some();
        (board, is_solvable)
    };
    boards::mixed(2000).map(judge).collect()
});

/// Runs an engine after the given queens, unless they break a rule.
fn engine<T>(board: &Board, run: impl FnOnce(Open, &mut [u32], &Meter<'_>) -> Result<T>) -> Option<T> {
    let watch = Watch::new(&Options::new());
    let meter = Meter::new(watch.caller(), u64::MAX, None);
    let mut rows = vec![NO_QUEEN; board.size() as usize];
    let open = Open::new(board, &mut rows, &meter).unwrap()?;
    Some(run(open, &mut rows, &meter).unwrap())
}

/// Whether an engine says that it solved the board, which must then be so.
fn solves(board: &Board, run: impl FnOnce(&Open, &mut [u32], &Meter<'_>) -> Result<bool>) -> bool {
    let checked = engine(board, |open, rows, meter| {
        let is_solved = run(&open, rows, meter)?;
        assert!(!is_solved || check(board, rows)?.is_none(), "{board:?}");
        Ok(is_solved)
    });
    checked == Some(true)
}

fn exact(open: &Open, rows: &mut [u32], meter: &Meter<'_>) -> Result<bool> {
    finish(Exact::whole(open, meter)?, rows, meter)
}

fn dives(open: &Open, rows: &mut [u32], meter: &Meter<'_>) -> Result<bool> {
    finish(Exact::whole(open, meter)?.diving(meter), rows, meter)
}

/// Pauses after every node.
fn finish(mut exact: Exact, rows: &mut [u32], meter: &Meter<'_>) -> Result<bool> {
    loop {
        let verdict = exact.run(1, meter)?;
        if verdict != Verdict::Undecided {
            exact.queens().for_each(|queen| rows[queen.column as usize] = queen.row);
            return Ok(verdict == Verdict::Solved);
        }
    }
}

#[test]
fn the_exact_search_agrees_with_the_reference() {
    let mut seen = [[0; 2]; 2];
    for (board, is_solvable) in JUDGED.iter() {
        assert_eq!([solves(board, exact), solves(board, dives)], [*is_solvable; 2], "{board:?}");
        seen[usize::from(board.size() > 10)][usize::from(*is_solvable)] += 1;
    }
    assert!(seen.as_flattened().iter().all(|&count| count > 100), "the boards are one-sided: {seen:?}");
}

#[test]
fn prices_never_cut_off_a_planted_solution() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let (blocked, excluded) = [(0.8, 0.0), (0.5, 0.4), (0.0, 1.0)][seed as usize % 3];
        let board =
            boards::planted(rng.u32(16..=if blocked > 0.6 { 34 } else { 20 }), blocked, excluded, rng);
        assert!(solves(&board, exact), "seed {seed}");
        // Dives may never reach the solution, but starting afresh must not lose it.
        let dived =
            engine(&board, |open, _, meter| Exact::whole(&open, meter)?.diving(meter).run(1 << 23, meter));
        assert_ne!(dived, Some(Verdict::Impossible), "seed {seed}");
    }
}

#[test]
fn a_part_is_impossible_only_if_the_board_is() {
    let rng = &mut Rng::with_seed(1);
    let mut refuted = 0;
    for (board, is_solvable) in JUDGED.iter() {
        engine(board, |open, _, meter| {
            let rows: Vec<_> = open.lines.free_rows().filter(|_| rng.bool()).collect();
            let columns: Vec<_> = open.lines.free_columns().filter(|_| rng.bool()).collect();
            let mut exact = Exact::new(&open, &rows, &columns, meter)?;
            if exact.run(u64::MAX, meter)? == Verdict::Impossible {
                assert!(!is_solvable, "{board:?} {rows:?} {columns:?}");
                refuted += 1;
            } else {
                let mut open = open;
                assert!(exact.queens().all(|queen| open.give(queen)));
                assert!(open.lines.free_rows().all(|row| !rows.contains(&row)));
                assert!(open.lines.free_columns().all(|column| !columns.contains(&column)));
            }
            Ok(())
        });
    }
    assert!(refuted > 100, "{refuted}");
}

#[test]
fn the_bounds_refute_only_unsolvable_boards() {
    let refutes = |board: &Board| engine(board, |open, _, meter| bound::refutes(&open, meter)) == Some(true);
    let refuted: Vec<_> = JUDGED.iter().filter(|(board, _)| refutes(board)).collect();
    assert!(refuted.len() > 50 && refuted.iter().all(|(_, is_solvable)| !is_solvable));
    // With only a solution's own diagonals open, every bound is met exactly.
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        assert!(!refutes(&boards::planted(rng.u32(16..300), 0.0, 1.0, rng)), "seed {seed}");
    }
}

#[test]
fn local_search_solves_the_solvable_boards_and_no_others() {
    for (board, is_solvable) in JUDGED.iter() {
        let steps = if *is_solvable { 1 << 28 } else { 1 << 14 };
        let is_solved = solves(board, |open, rows, meter| Repair::new(open, rows, meter)?.run(steps, meter));
        assert_eq!(is_solved, *is_solvable, "{board:?}");
    }
}

#[test]
fn the_greedy_pass_breaks_no_rule_and_fills_roomy_boards() {
    assert!(JUDGED.iter().filter(|(board, _)| solves(board, greedy::fill)).count() > 100);
    let rng = &mut Rng::with_seed(2);
    for n in [1000, 4097, 50_000] {
        let mut board = Board::new(n).unwrap();
        boards::give_queens(&mut board, 100, rng);
        assert!(solves(&board, greedy::fill), "n = {n}");
    }
}

#[test]
fn the_check_in_steps_agrees_with_the_plain_one() {
    let rng = &mut Rng::with_seed(3);
    for (board, _) in JUDGED.iter().filter(|(board, is_solvable)| *is_solvable && board.size() > 0) {
        let mut rows = crate::find(board, &Options::new()).unwrap().unwrap();
        match (rng.u8(..3), rng.usize(..rows.len()), rng.usize(..rows.len())) {
            (0, first, second) => rows.swap(first, second),
            (1, column, row) => rows[column] = row as u32 + 1,
            _ => {}
        }
        let in_steps = engine(board, |open, _, meter| check_in_steps(board, open, &rows, meter));
        assert_eq!(in_steps, Some(check(board, &rows).unwrap().is_none()), "{board:?} {rows:?}");
    }
}
