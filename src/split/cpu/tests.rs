//! The colour split against backtracking, where a whole count would take too long or not reach a case.

use std::sync::Mutex;

use fastrand::Rng;

use super::budget::Budget;
use super::schedule::count_alone;
use super::shape::Shape;
use super::tile::{Tiles, Workspace};
use crate::plan::grid::{Grid, bits};
use crate::plan::term::{Lines, Symmetry, Term};
use crate::plan::{Plan, Unit};
use crate::runtime::Watch;
use crate::split::kernel::Routines;
use crate::testing::{boards, table, usable_kernels};
use crate::{Kernel, Method, Options};

const EVEN: u32 = 0x5555_5555;

/// The placements on one colour's squares that take exactly these rows and columns.
fn backtrack(colour: u32, rows: u32, columns: u32, sums: u64, differences: u64) -> u128 {
    let Some(row) = bits(rows).next() else { return 1 };
    let open = columns & EVEN << ((row + colour) % 2) & !((sums >> row | differences >> (31 - row)) as u32);
    let place = |column: u32| {
        let (sum, difference) = (1 << (row + column), 1 << (column + 31 - row));
        backtrack(colour, rows ^ 1 << row, columns ^ 1 << column, sums | sum, differences | difference)
    };
    bits(open).map(place).sum()
}

/// The term of the states whose black queens take `rows`, and one set of columns from each list.
fn term_of(grid: &Grid, rows: u32, columns: [Vec<u32>; 2]) -> Term {
    let lines = |mask| Lines { mask, code: 0, class: 0, images: 1 };
    let black = [rows & EVEN, rows & !EVEN].map(u32::count_ones);
    Term {
        symmetry: Symmetry::None,
        queens: [black, [0, 1].map(|parity| grid.rows[parity].count_ones() - black[parity])],
        even_rows: vec![lines(rows & EVEN)],
        odd_rows: vec![lines(rows & !EVEN)],
        columns: columns.map(|sets| sets.into_iter().map(lines).collect()),
    }
}

fn count_unit(grid: &Grid, unit: &Unit<'_>, shape: &Shape, kernel: Kernel) -> u128 {
    let (watch, columns) = (Watch::new(&Options::new()), unit.term.columns_beside(unit.odd_rows));
    let (kernel, poll) = (Routines::of(kernel.instructions().unwrap()), watch.caller());
    let tiles =
        Tiles { grid, term: unit.term, shape, kernel, poll, c: unit.odd_rows, columns, shared: false };
    count_alone(tiles, unit, &mut Workspace::default(), &|_| ()).unwrap()
}

/// With no pass queen the byte counters overflow, and with some the stored sums pass a byte.
fn assert_term(grid: &Grid, term: &Term, expected: u128) {
    let unit = Unit { chunk: 0, term, even_rows: &term.even_rows, odd_rows: term.odd_rows[0] };
    for (kernel, passes) in usable_kernels().into_iter().zip(0..) {
        for pass_queens in [[0, 0], [[1, 2], [2, 0], [0, 1]][passes % 3]] {
            let shape = Shape { band: 1, span: 64, pass_queens, pinned_queens: [0; 2] };
            assert_eq!(
                count_unit(grid, &unit, &shape, kernel),
                expected,
                "n = {}, {kernel:?}, {shape:?}",
                grid.size
            );
        }
    }
}

#[test]
fn the_largest_known_states_in_either_colour() {
    for line in table("large_states.tsv") {
        let [rows, columns] = [1, 2].map(|field| u32::from_str_radix(&line[field][2..], 16).unwrap());
        let (mut grid, expected) = (Grid::plain(line[0].parse().unwrap()), line[3].parse().unwrap());
        assert_eq!(backtrack(0, rows, columns, 0, 0), expected);

        // With no other line free, the other colour's quarters are empty and count 1.
        (grid.rows, grid.columns) = ([rows & EVEN, rows & !EVEN], [columns & EVEN, columns & !EVEN]);
        assert_term(&grid, &term_of(&grid, rows, grid.columns.map(|set| vec![set])), expected);
        let mirrored = grid.reversed(columns);
        grid.columns = [mirrored & EVEN, mirrored & !EVEN];
        assert_term(&grid, &term_of(&grid, 0, [vec![0], vec![0]]), expected);
    }
}

#[test]
fn states_of_large_boards() {
    let (mut rng, mut both_past_a_byte) = (Rng::with_seed(28), false);
    for n in (23..=30).chain([28, 30, 32]) {
        // Around a solution's state, counts are high.
        let queens =
            (0..).zip(boards::random_solution(&mut rng, n)).filter(|(column, row)| (column + row) % 2 == 0);
        let (rows, columns) = queens.fold((0, 0), |(rows, columns), (column, row): (u32, u32)| {
            (rows | 1 << row, columns | 1 << column)
        });
        let grid = Grid::plain(n);
        let sets = grid.columns.map(|free| {
            let set = columns & free;
            let swap =
                [set, set ^ free].map(|lines| 1 << rng.choice(bits(lines).collect::<Vec<_>>()).unwrap());
            vec![set, set ^ swap[0] ^ swap[1]]
        });
        let (all, mut expected) = (grid.rows[0] | grid.rows[1], 0);
        for columns in sets[0].iter().flat_map(|b| sets[1].iter().map(move |d| b | d)) {
            let (black, white) =
                (backtrack(0, rows, columns, 0, 0), backtrack(1, all ^ rows, all ^ columns, 0, 0));
            both_past_a_byte |= black.min(white) > 255;
            expected += black * white;
        }
        assert!(expected > 0);
        assert_term(&grid, &term_of(&grid, rows, sets), expected);
    }
    assert!(both_past_a_byte);
}

fn sum(plan: &Plan, units: std::ops::Range<u64>, options: &Options) -> u128 {
    plan.count(units, options).unwrap()
}

#[test]
fn restricted_boards() {
    let (mut rng, kernels, mut solvable) = (Rng::with_seed(4), usable_kernels(), 0);
    for round in 0..400 {
        let (n, free) = (rng.u32(13..=32), rng.u32(0..=9));
        let board = if round % 4 == 0 {
            boards::nearly_full_board(&mut rng, n, free)
        } else {
            boards::random_board(&mut rng, round % 13)
        };
        let expected = crate::count(&board, &Options::new().method(Method::Recursive)).unwrap();
        let options = Options::new().kernel(kernels[round as usize % kernels.len()]);
        let plan = Plan::restricted(&board).unwrap();
        assert_eq!(plan.map_or(0, |plan| sum(&plan, 0..plan.units(), &options)), expected, "{board:?}");
        solvable += u32::from(expected > 0);
    }
    assert!(solvable > 100);
}

#[test]
fn a_subtotal_does_not_depend_on_tiles_shared_streams_or_the_bound() {
    let (mut rng, kernels) = (Rng::with_seed(17), usable_kernels());
    for n in [5, 12, 15, 16, 17, 18] {
        let (plan, subtotals) = (Plan::new(n).unwrap(), Mutex::new(Vec::new()));
        let (units, options): (Vec<u64>, _) = ((0..plan.units()).collect(), Options::new());
        let keep = |unit, subtotal, _: &str, _| {
            subtotals.lock().unwrap().push((unit, subtotal));
            Ok(())
        };
        Watch::run(&options, |poll| plan.count_units(&units, &options, poll, &keep)).unwrap();
        let subtotals = subtotals.into_inner().unwrap();
        for (unit, subtotal) in rng.choose_multiple(subtotals, 12) {
            let pass_queens = [rng.u32(0..=2), rng.u32(0..=2)];
            let pinned_queens = rng.choice([[0, 0], [0, 0], [1, 0], [0, 1], [2, 0]]).unwrap();
            let shape = Shape { band: rng.usize(1..40), span: 64, pass_queens, pinned_queens };
            let kernel = *rng.choice(&kernels).unwrap();
            assert_eq!(
                count_unit(&plan.grid, &plan.unit(unit), &shape, kernel),
                subtotal,
                "n = {n}, unit {unit}, {shape:?}"
            );
        }
    }
}

#[test]
fn a_term_that_fits_few_threads_slows_no_other() {
    let (plan, options) = (Plan::new(28).unwrap(), Options::new().threads(16));
    let stages = Budget::stages(&plan, &vec![1e12; plan.terms.len()], &options).unwrap();
    let threads: Vec<usize> = stages.iter().map(|budget| budget.threads).collect();
    assert!(threads[..3] == [16; 3] && threads[threads.len() - 1] < 16, "{threads:?}");
}

#[test]
fn sixty_four_threads_share_the_streams_of_n_20() {
    let (plan, options) = (Plan::new(20).unwrap(), Options::new().threads(64));
    let stages = Budget::stages(&plan, &vec![1e9; plan.terms.len()], &options).unwrap();
    assert!(matches!(stages[..], [Budget { threads: 64, pool: 1.0.., .. }]));
}

#[test]
fn every_size_fits_the_default_memory() {
    for n in 0..=Plan::MAX_SIZE {
        let bytes = Plan::new(n).unwrap().peak_memory(&Options::new().threads(2)).unwrap();
        assert!(bytes <= if n <= 20 { 256 << 20 } else { Options::DEFAULT_MEMORY_LIMIT }, "n = {n}: {bytes}");
    }
}

fn assert_terms(wanted: impl Fn(u32, u32) -> bool) {
    let lines = table("terms.tsv")
        .into_iter()
        .map(|line| [0, 1, 2].map(|field| line[field].parse::<u128>().unwrap()));
    let lines: Vec<_> = lines.filter(|&[n, a, _]| wanted(n as u32, a as u32)).collect();
    assert!(!lines.is_empty());
    for [n, a, expected] in lines {
        let plan = Plan::new(n as u32).unwrap();
        let chunks = plan.chunks.iter().filter(|chunk| plan.terms[chunk.term].queens[0][0] == a as u32);
        let total: u128 = chunks.map(|chunk| sum(&plan, chunk.units.clone(), &Options::new())).sum();
        assert_eq!(total, expected, "n = {n}, a = {a}");
    }
}

#[test]
fn terms_up_to_n_19() {
    assert_terms(|n, _| n <= 19);
}

#[test]
#[ignore = "too slow for every run: cargo test --release --lib -- --ignored lopsided"]
fn lopsided_terms_of_n_23() {
    assert_terms(|n, a| n == 23 && (a == 3 || a == 9));
}
