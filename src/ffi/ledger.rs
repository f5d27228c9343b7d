//! `nqueens_ledger`: what several journals hold between them.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::call::{self, array, construct, guard, invalid, required};
use super::number::nqueens_u128;
use super::options::{nqueens_options, or_default};
use super::status::{Failure, NQUEENS_INCOMPLETE, nqueens_status};
use crate::campaign::Ledger;
use crate::memory;

/// The merged records of journals that follow one plan.
pub struct nqueens_ledger(Ledger);

/// Merges the `count` journals at `paths`, in any order and from any mix of shardings and devices. It changes
/// none, and a count may be writing to them. They must be of one n and one plan; if the options set a plan,
/// those of other plans are passed over. Two subtotals for a unit that differ are `NQUEENS_MISMATCH`, and so
/// is a subtotal or total that fails a test of divisibility. A whole total is always tested, which
/// takes minutes at n = 30.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_ledger_new(
    paths: *const *const c_char,
    count: usize,
    options: Option<&nqueens_options>,
    ledger: Option<&mut MaybeUninit<Box<nqueens_ledger>>>,
) -> nqueens_status {
    construct(ledger, "ledger", || {
        // SAFETY: the caller lends `count` initialised pointers for the call.
        let texts = unsafe { array(paths, count, "paths")?.as_ref() };
        let mut paths = memory::reserved(count)?;
        for &text in texts {
            // SAFETY: each is null or a C string, which is copied before the call returns.
            paths.push(required(unsafe { call::path(text) }?, "paths[i]")?);
        }
        Ok(nqueens_ledger(Ledger::read(&paths, &or_default(options))?))
    })
}

/// Frees a ledger. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_ledger_free(ledger: Option<Box<nqueens_ledger>>) {
    drop(ledger);
}

/// The journals' n, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_ledger_size(ledger: Option<&nqueens_ledger>) -> u32 {
    ledger.map_or(0, |ledger| ledger.0.plan().size())
}

/// The version of the journals' plan, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_ledger_plan_version(ledger: Option<&nqueens_ledger>) -> u32 {
    ledger.map_or(0, |ledger| ledger.0.plan().version())
}

/// How many units the journals' plan has, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_ledger_units(ledger: Option<&nqueens_ledger>) -> u64 {
    ledger.map_or(0, |ledger| ledger.0.plan().units())
}

/// How many different units the journals hold, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_ledger_recorded(ledger: Option<&nqueens_ledger>) -> u64 {
    ledger.map_or(0, |ledger| ledger.0.recorded())
}

/// Gives the count, or `NQUEENS_INCOMPLETE` if a unit is missing.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_ledger_total(
    ledger: Option<&nqueens_ledger>,
    total: Option<&mut MaybeUninit<nqueens_u128>>,
) -> nqueens_status {
    guard(|| {
        let (ledger, total) = (&required(ledger, "ledger")?.0, required(total, "total")?);
        let incomplete = || {
            let (recorded, units) = (ledger.recorded(), ledger.plan().units());
            Failure::new(NQUEENS_INCOMPLETE, format_args!("the journals hold {recorded} of {units} units"))
        };
        total.write(ledger.total().ok_or_else(incomplete)?.into());
        Ok(())
    })
}

/// Gives a unit's subtotal, or `NQUEENS_INCOMPLETE` if it is missing.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_ledger_subtotal(
    ledger: Option<&nqueens_ledger>,
    unit: u64,
    subtotal: Option<&mut MaybeUninit<nqueens_u128>>,
) -> nqueens_status {
    guard(|| {
        let (ledger, subtotal) = (&required(ledger, "ledger")?.0, required(subtotal, "subtotal")?);
        if unit >= ledger.plan().units() {
            return Err(invalid(format_args!("there is no unit {unit} among {}", ledger.plan().units())));
        }
        let missing = || Failure::new(NQUEENS_INCOMPLETE, format_args!("no journal has unit {unit}"));
        subtotal.write(ledger.subtotal(unit).ok_or_else(missing)?.into());
        Ok(())
    })
}
