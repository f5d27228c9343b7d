//! Groups of flags that some of the subcommands take.

mod board;
mod campaign;
mod format;

pub use board::BoardArgs;
pub use campaign::{CampaignArgs, JournalArgs};
pub use format::FormatArgs;

pub use crate::values::size;
