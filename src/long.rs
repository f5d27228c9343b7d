//! Long counts: journals, shards, merging, surveys, audits and estimates. `docs/long-counts.md` is the guide.
//!
//! The calls that count are methods of [`Plan`](crate::Plan).
//!
//! ```
//! use nqueens::long::{Ledger, Shard};
//! use nqueens::{Options, Plan};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let folder = folder.path();
//! let plan = Plan::new(14)?;
//! let journals = [folder.join("0.journal"), folder.join("1.journal")];
//! for (index, journal) in (0..).zip(&journals) {
//!     plan.count_shard(Shard::new(index, 2)?, &Options::new().checkpoint(journal))?;
//! }
//!
//! let ledger = Ledger::read(&journals, &Options::new())?;
//! assert_eq!(ledger.total(), Some(365_596));
//! ledger.verify(&ledger.sample(3, 2024, |_| true)?, &Options::new(), |_, _| ())?;
//! # Ok::<(), nqueens::Error>(())
//! ```

pub use crate::campaign::{Estimate, JournalState, Ledger, Rerun, Survey};
pub use crate::journal::{FORMAT, Source};
pub use crate::plan::Shard;
