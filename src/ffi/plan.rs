//! `nqueens_plan`: a count in numbered units, for a host to share out.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::call::{self, construct, guard, required};
use super::number::nqueens_u128;
use super::options::{nqueens_options, or_default};
use super::status::nqueens_status;
use crate::plan::Shard;
use crate::{Options, Plan};

/// The units of a plain board's count. They depend on n and the plan's version alone, and their
/// subtotals add up to the count.
pub struct nqueens_plan(Plan);

/// The version of the plans that `nqueens_plan_new` makes. It fixes what each unit and shard holds.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_plan_version() -> u32 {
    Plan::VERSION
}

/// Makes the plan for the plain n x n board, for n up to 32.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_plan_new(
    n: u32,
    plan: Option<&mut MaybeUninit<Box<nqueens_plan>>>,
) -> nqueens_status {
    construct(plan, "plan", || Ok(nqueens_plan(Plan::new(n)?)))
}

/// Makes the plan of this version, from 1, for the plain n x n board.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_plan_with_version(
    n: u32,
    version: u32,
    plan: Option<&mut MaybeUninit<Box<nqueens_plan>>>,
) -> nqueens_status {
    construct(plan, "plan", || Ok(nqueens_plan(Plan::with_version(n, version)?)))
}

/// Makes the plan that the options set, or else that of their checkpoint's journal, or else plan 1.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_plan_for_options(
    n: u32,
    options: Option<&nqueens_options>,
    plan: Option<&mut MaybeUninit<Box<nqueens_plan>>>,
) -> nqueens_status {
    construct(plan, "plan", || Ok(nqueens_plan(Plan::for_options(n, &or_default(options))?)))
}

/// The version whose count of the plain n x n board is quickest.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_plan_fastest_version(n: u32) -> u32 {
    Plan::fastest_version(n)
}

/// A plan's version, or 0 for NULL. Store it with unit numbers.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_plan_version_of(plan: Option<&nqueens_plan>) -> u32 {
    plan.map_or(0, |plan| plan.0.version())
}

/// Frees a plan. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_plan_free(plan: Option<Box<nqueens_plan>>) {
    drop(plan);
}

/// Gives the number of units. They are numbered from 0.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_plan_units(
    plan: Option<&nqueens_plan>,
    units: Option<&mut MaybeUninit<u64>>,
) -> nqueens_status {
    guard(|| {
        required(units, "units")?.write(required(plan, "plan")?.0.units());
        Ok(())
    })
}

/// Sums the subtotals of the units from `first` up to, but without, `end`. It honours a checkpoint.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_plan_count(
    plan: Option<&nqueens_plan>,
    options: Option<&nqueens_options>,
    first: u64,
    end: u64,
    subtotal: Option<&mut MaybeUninit<nqueens_u128>>,
) -> nqueens_status {
    guard(|| {
        let (plan, subtotal) = (required(plan, "plan")?, required(subtotal, "subtotal")?);
        subtotal.write(plan.0.count(first..end, &or_default(options))?.into());
        Ok(())
    })
}

/// Sums the subtotals of shard `index`, from 0, of `shards` that take about the same time. It honours a
/// checkpoint, whose journal `nqueens merge` reads.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_plan_count_shard(
    plan: Option<&nqueens_plan>,
    options: Option<&nqueens_options>,
    index: u32,
    shards: u32,
    subtotal: Option<&mut MaybeUninit<nqueens_u128>>,
) -> nqueens_status {
    guard(|| {
        let (plan, subtotal) = (required(plan, "plan")?, required(subtotal, "subtotal")?);
        subtotal.write(plan.0.count_shard(Shard::new(index, shards)?, &or_default(options))?.into());
        Ok(())
    })
}

/// Checks the journal at `path` as a count would, and changes nothing. `recorded` gets how many different
/// units it holds: 0 if there is no such file. `is_torn`, which may be NULL, gets 1 if its last record is
/// torn, and otherwise 0. A count drops such a record without a word, and redoes its unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_plan_inspect_journal(
    plan: Option<&nqueens_plan>,
    path: *const c_char,
    recorded: Option<&mut MaybeUninit<u64>>,
    is_torn: Option<&mut MaybeUninit<i32>>,
) -> nqueens_status {
    guard(|| {
        let (plan, recorded) = (required(plan, "plan")?, required(recorded, "recorded")?);
        // SAFETY: the caller passes null or a C string, which is not kept.
        let path = required(unsafe { call::path(path) }?, "path")?;
        let state = plan.0.inspect_journal(path, &Options::new())?;
        recorded.write(state.recorded);
        if let Some(is_torn) = is_torn {
            is_torn.write(state.torn.is_some().into());
        }
        Ok(())
    })
}
