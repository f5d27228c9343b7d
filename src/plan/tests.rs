//! What holds of a plan without counting anything.

use super::Plan;
use crate::Options;
use crate::runtime::Watch;

fn binomial(lines: u32, chosen: u32) -> u128 {
    (0..u128::from(chosen)).fold(1, |ways, taken| ways * (u128::from(lines) - taken) / (taken + 1))
}

/// With every product taken as 1, a term's units must add up to its number of states.
#[test]
fn the_weights_of_a_term_add_up_to_its_states() {
    for (n, version) in (0..=22).flat_map(|n| [(n, 1), (n, 2)]) {
        let plan = Plan::with_version(n, version).unwrap();
        for term in plan.term_units() {
            let ([black, white], units) = (plan.queens(term.start), term.collect::<Vec<_>>());
            let mut weights = 0;
            for window in plan.strips(&units).flat_map(|units| plan.whole_strip(units).unwrap().windows) {
                let sum = |list: usize, part: usize| {
                    window.factors[list].iter().map(|factor| u128::from(factor[part])).sum::<u128>()
                };
                let rows: u128 = window.even_rows.iter().map(|set| u128::from(set.1)).sum();
                weights += rows * (sum(0, 0) * sum(1, 0) + sum(0, 1) * sum(1, 1));
            }
            let mirror_terms = if n % 2 == 0 && black != white { 2 } else { 1 };
            let states: u128 = (0..2)
                .map(|parity| {
                    binomial(plan.grid().height(parity), black[parity])
                        * binomial(plan.grid().length(parity), black[parity])
                })
                .product();
            assert_eq!(weights, mirror_terms * states, "n = {n}, plan {version}, {black:?}");
        }
    }
}

#[test]
fn a_shard_of_plan_2_has_whole_strips_and_a_fair_share() {
    let plan = Plan::with_version(28, 2).unwrap();
    let owners = Watch::run(&Options::new(), |poll| super::shards_of_units(&plan, 100, poll)).unwrap();
    let mut costs = [0.0; 100];
    for (unit, &owner) in (0..).zip(&owners) {
        assert_eq!(owner, owners[(unit + plan.inseparable_from(unit) - 1) as usize]);
        costs[owner as usize] += crate::campaign::cost(&plan, unit);
    }
    let mean = costs.iter().sum::<f64>() / 100.0;
    assert!(costs.iter().all(|cost| (0.9..1.1).contains(&(cost / mean))), "{costs:?}");
}

#[test]
fn a_hundred_shards_of_plan_1_are_balanced_however_the_terms_differ() {
    let (plan, mut random) = (Plan::new(24).unwrap(), fastrand::Rng::with_seed(24));
    let owners = Watch::run(&Options::new(), |poll| super::shards_of_units(&plan, 100, poll)).unwrap();
    let mut costs = [0.0; 100];
    for term in plan.term_units() {
        let pace = 1.0 + 4.0 * random.f64();
        term.for_each(|unit| {
            costs[owners[unit as usize] as usize] += pace * crate::campaign::cost(&plan, unit)
        });
    }
    let mean = costs.iter().sum::<f64>() / 100.0;
    assert!(costs.iter().all(|cost| (0.9..1.1).contains(&(cost / mean))), "{costs:?}");
}

#[test]
fn a_line_with_squares_of_one_colour_is_in_every_set_or_in_none() {
    let mut board = crate::Board::new(20).unwrap();
    for (row, column) in (0..20).flat_map(|row| (0..20).map(move |column| (row, column))) {
        if (row + column) % 2 == row / 2 % 2 {
            board.block(row, column).unwrap();
        }
    }
    let plan = Plan::restricted(&board).unwrap().unwrap();
    assert_eq!((plan.units(), plan.extent(0)[0]), (1, 1));
}
