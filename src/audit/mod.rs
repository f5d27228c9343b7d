//! A second computation of a unit, written from `docs/algorithm.md` alone. It must use nothing from
//! `crate::plan` or `crate::split`, so that a fault there cannot repeat itself here.

mod columns;
mod join;
mod lines;
mod plan1;
mod plan2;
mod recount;
mod sliced;
mod sum;
mod term;
#[cfg(test)]
mod tests;

pub(crate) use recount::Recount;
