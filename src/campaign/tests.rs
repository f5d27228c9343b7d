//! Whole units and terms by each join, against known answers, backtracking and each other.

use fastrand::Rng;

use super::cost;
use crate::testing::{boards, table, usable_kernels};
use crate::{Board, JoinKind, Method, Options, Plan};

const JOINS: [JoinKind; 2] = [JoinKind::Lists, JoinKind::Tables];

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
        let options = Options::new().kernel(*rng.choice(&kernels).unwrap()).join(rng.choice(JOINS).unwrap());
        let plan = Plan::restricted(&board).unwrap();
        let total = plan.map_or(0, |plan| plan.count(0..plan.units(), &options).unwrap());
        assert_eq!(total, expected, "{board:?}");
        solvable += u32::from(expected > 0);
    }
    assert!(solvable > 100);
}

/// Counts the terms (n, a) that are `wanted`, by a plan and a join.
fn assert_terms(version: u32, join: JoinKind, wanted: impl Fn(u32, u32) -> bool) {
    let mut lines = table("terms.tsv");
    let term = |line: &[String]| [0, 1].map(|field| line[field].parse().unwrap());
    lines.retain(|line| wanted(term(line)[0], term(line)[1]));
    assert!(!lines.is_empty());
    for line in lines {
        let [n, a] = term(&line);
        let plan = Plan::with_version(n, version).unwrap();
        // Plan 2 exchanges the colours of an odd board, and its even rows with its odd ones.
        let exchanged = usize::from(version == 2 && n % 2 == 1);
        let units =
            plan.term_units().find(|units| plan.queens(units.start)[exchanged][exchanged] == a).unwrap();
        let sum = plan.count(units, &Options::new().join(join)).unwrap();
        assert_eq!(sum.to_string(), line[2], "n = {n}, a = {a}, plan {version}, {join:?}");
    }
}

#[test]
fn terms_up_to_n_18() {
    for (version, turn) in [(1, 0), (1, 1), (2, 0), (2, 1)] {
        assert_terms(version, JOINS[turn as usize], |n, a| n <= 18 && (a + version) % 2 == turn);
    }
}

#[test]
#[ignore = "too slow for every run: `.ci/run large` runs it"]
fn totals_up_to_n_20_by_each_join() {
    for line in &table("counts.tsv")[..20] {
        for join in JOINS {
            let total =
                crate::count(&Board::new(line[0].parse().unwrap()).unwrap(), &Options::new().join(join));
            assert_eq!(total.unwrap().to_string(), line[1], "{join:?}");
        }
    }
}

#[test]
#[ignore = "too slow for every run: `.ci/run large` runs it"]
fn lopsided_terms_of_n_20_and_22() {
    assert_terms(1, JoinKind::Tables, |n, a| (n, a) == (20, 7));
    assert_terms(2, JoinKind::Lists, |n, a| (n, a) == (22, 8));
}

#[test]
#[ignore = "too slow for every run: `.ci/run large` runs it"]
fn the_joins_agree_on_whole_units_of_n_23_to_29() {
    for n in 23..=29 {
        // On an odd board, only plan 1 has cheap units. Those of the most lopsided terms are often empty.
        let plan = Plan::with_version(n, 2 - n % 2).unwrap();
        let is_level =
            |&unit: &u64| plan.queens(unit).as_flattened().iter().all(|&queens| queens <= n.div_ceil(4));
        let mut units: Vec<_> =
            (0..plan.units()).filter(is_level).map(|unit| (cost(&plan, unit) as u64, unit)).collect();
        units.sort_unstable();
        let first = units.partition_point(|unit| unit.0 < 50_000_000);
        let has_solutions = units[first..].iter().take(10).any(|&(_, unit)| {
            let [lists, tables] = JOINS.map(|join| plan.count(unit..unit + 1, &Options::new().join(join)));
            assert_eq!(lists, tables, "n = {n}, unit {unit}");
            lists.unwrap() > 0
        });
        assert!(has_solutions, "n = {n}");
    }
}
