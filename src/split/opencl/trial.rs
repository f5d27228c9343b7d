//! A short comparison with the CPU, which a device must pass before its sums go into a journal.

use std::sync::OnceLock;

use super::device::Found;
use super::feeder::Feeder;
use crate::runtime::Poll;
use crate::split::cpu;
use crate::split::order::{Orders, Outline};
use crate::{Error, Options, Plan, Result};

/// The smallest even board whose joins have keys of three queens, several blocks and several layers.
const SIZE: u32 = 20;
/// The windows and the sets A that are taken of a strip in each of the first two terms.
const TAKEN: usize = 3;

pub(super) fn compare_with_cpu(feeder: &mut Feeder<'_>, found: &Found, poll: Poll<'_>) -> Result<()> {
    let plan = Plan::with_version(SIZE, 2)?;
    for term in plan.term_units().take(2) {
        let units: Vec<u64> = term.take(TAKEN).collect();
        let whole = plan.strip(&units)?;
        let [a, b, d] = whole.extent().map(|sets| (0..sets).collect::<Vec<_>>());
        let strip = whole.part([&a[a.len() / 2..][..TAKEN], &b, &d]);

        let expected = OnceLock::new();
        let orders = Orders {
            grid: plan.grid(),
            outlines: &[Outline { queens: strip.queens, extent: strip.extent(), windows: TAKEN, nanos: 1.0 }],
            strip: &|_| Ok(strip.clone()),
            done: &|_, sums, _, _| {
                expected.get_or_init(|| sums.to_vec());
                Ok(())
            },
        };
        cpu::count(orders, &Options::new().threads(1), poll.part(0.0, 0.0))?;
        if expected.get() != Some(&feeder.sums(strip.clone())?) {
            return Err(Error::Device(format!(
                "{} disagrees with the CPU on a part of n = {SIZE}, so none of its work is recorded",
                found.label()
            )));
        }
    }
    Ok(())
}
