use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use nqueens::Error;
use nqueens::long::{Ledger, Source};
use serde_json::json;

use crate::failure::{Failure, Outcome, Status};
use crate::journals;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  nqueens verify run.journal --sample 20
  nqueens verify *.journal --source host=node12 --seed 7
  nqueens verify 17.journal --unit 4711";

/// Recompute units of a journal by a second, independent join
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    /// Journals of one n
    #[arg(value_name = "JOURNAL", required = true)]
    journals: Vec<PathBuf>,
    /// How many units to pick at random
    #[arg(long, value_name = "COUNT", default_value = "20")]
    sample: NonZeroUsize,
    /// Repeat the sample that this seed picked [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    /// Pick only among the records with this field of `merge --sources`; repeat to narrow
    #[arg(long = "source", value_name = "NAME=VALUE")]
    fields: Vec<String>,
    /// Recompute this unit in place of a sample; repeat for more
    #[arg(long = "unit", value_name = "NUMBER", value_delimiter = ',', conflicts_with_all = ["sample", "seed", "fields"])]
    units: Vec<u64>,
}

impl Verify {
    pub fn run(&self, session: &Session) -> Outcome {
        if session.flags.uses_gpu() {
            return Err(Failure::error("verify runs on the processor's cores, not on a GPU"));
        }
        let ledger = journals::read(session, &self.journals)?;
        // Short enough to retype.
        let new_seed = || RandomState::new().hash_one(0) % 1_000_000_000;
        let seed = self.units.is_empty().then(|| self.seed.unwrap_or_else(new_seed));
        let units = match seed {
            Some(seed) => self.pick(session, &ledger, seed)?,
            None => self.units.clone(),
        };

        let mut confirmed = Vec::new();
        let outcome = session.compute("verifying", |options| {
            ledger.verify(&units, &options, |unit, subtotal| confirmed.push((unit, subtotal)))
        });
        let mismatch = match &outcome {
            Err(Error::Mismatch(cause)) => Some(cause),
            _ => None,
        };
        let (size, recorded) = (ledger.plan().size(), ledger.recorded());
        let printed = if session.flags.json {
            let confirmed: Vec<_> = confirmed
                .iter()
                .map(|(unit, subtotal)| json!({"unit": unit, "subtotal": subtotal.to_string()}))
                .collect();
            let (seed, passed) = (seed.map(|seed| seed.to_string()), outcome.is_ok());
            session.print_line(json!({"n": size, "seed": seed, "passed": passed, "confirmed": confirmed, "mismatch": mismatch}))
        } else {
            let mut report: String = confirmed
                .iter()
                .map(|(unit, subtotal)| format!("unit {unit}: {subtotal} confirmed\n"))
                .collect();
            if outcome.is_ok() {
                let seed = seed.map(|seed| format!(", with --seed {seed}")).unwrap_or_default();
                report +=
                    &format!("verified {} of {recorded} recorded units of n = {size}{seed}\n", units.len());
            }
            session.print(report)
        };
        outcome?;
        printed.map(|()| Status::Done)
    }

    fn pick(&self, session: &Session, ledger: &Ledger, seed: u64) -> Outcome<Vec<u64>> {
        let has_fields = |source: &Source| {
            let source = source.to_string();
            self.fields.iter().all(|field| source.split(' ').any(|own| own == field))
        };
        let units = ledger.sample(self.sample.get(), seed, has_fields)?;
        if units.is_empty() {
            return Err(Failure::error(match &self.fields[..] {
                [] => "nothing to verify: no unit is recorded".into(),
                fields => {
                    format!("no record has {}; `nqueens merge --sources` lists theirs", fields.join(" and "))
                }
            }));
        }
        if self.seed.is_none() {
            session.notice(format_args!("sampling with --seed {seed}"));
        }
        Ok(units)
    }
}
