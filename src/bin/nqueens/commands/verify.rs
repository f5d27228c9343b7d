use std::collections::BTreeMap;

use clap::Args;
use nqueens::Error;
use nqueens::long::{Ledger, Source};
use serde_json::json;

use crate::args::JournalArgs;
use crate::failure::{Failure, Outcome, Status};
use crate::human::{count_text, percent_text};
use crate::session::Session;
use crate::values;

const EXAMPLES: &str = "\
Examples:
  nqueens verify run.journal --sample 20
  nqueens verify *.journal --by-subtotal --seed-from-records
  nqueens verify *.journal --source host=node12 --seed 7
  nqueens verify 17.journal --unit 4711";

/// Recompute units of a journal by a second, independent join
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    #[command(flatten)]
    journals: JournalArgs,
    /// How many units to pick at random
    #[arg(long, value_name = "COUNT", default_value = "20", value_parser = sample_size, allow_negative_numbers = true)]
    sample: usize,
    /// Pick units in proportion to their subtotals, not evenly
    #[arg(long)]
    by_subtotal: bool,
    /// Repeat the sample that this seed picked [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    /// Take the seed from a hash of the subtotals, so that their author cannot choose it
    #[arg(long, conflicts_with = "seed")]
    seed_from_records: bool,
    /// Pick only among the records with this field of `merge --sources`; repeat to narrow
    #[arg(long = "source", value_name = "NAME=VALUE")]
    fields: Vec<String>,
    /// Recompute this unit in place of a sample; repeat for more
    #[arg(long = "unit", value_name = "NUMBER", value_delimiter = ',', conflicts_with_all = ["sample", "by_subtotal", "seed", "seed_from_records", "fields"])]
    units: Vec<u64>,
}

impl Verify {
    pub fn run(&self, session: &Session) -> Outcome {
        if session.flags.uses_gpu() {
            return Err(Failure::error("verify runs on the processor's cores, not on a GPU"));
        }
        let ledger = self.journals.read_one_plan(session)?;
        let new_seed = || if self.seed_from_records { ledger.seed() } else { values::new_seed() };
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
        let (plan, covered) = (ledger.plan(), covered_share(&ledger, &confirmed));
        let printed = if session.flags.json {
            let confirmed: Vec<_> = confirmed
                .iter()
                .map(|(unit, subtotal)| json!({"unit": unit, "subtotal": subtotal.to_string()}))
                .collect();
            let (seed, passed) = (seed.map(|seed| seed.to_string()), outcome.is_ok());
            session.print_json(json!({
                "n": plan.size(), "plan": plan.version(), "seed": seed, "passed": passed,
                "confirmed": confirmed, "covered": covered, "mismatch": mismatch,
            }))
        } else {
            let mut report: String = confirmed
                .iter()
                .map(|(unit, subtotal)| format!("unit {unit}: {subtotal} confirmed\n"))
                .collect();
            if outcome.is_ok() {
                let kind = if self.by_subtotal { " --by-subtotal" } else { "" };
                let seed = seed.map(|seed| format!(", with{kind} --seed {seed}")).unwrap_or_default();
                let (picked, recorded, count) = (units.len(), ledger.recorded(), count_text(plan));
                report +=
                    &format!("covered {} of the sum of the recorded subtotals\n", percent_text(covered));
                report += &format!("verified {picked} of {recorded} recorded units of {count}{seed}\n");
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
        let units = if self.by_subtotal {
            ledger.sample_by_subtotal(self.sample, seed, has_fields)
        } else {
            ledger.sample(self.sample, seed, has_fields)
        }?;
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

fn sample_size(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&units| units > 0).ok_or("a sample is a whole number of units, 1 or more")
}

/// The share of the recorded sum that these units hold. One that was named twice counts once.
fn covered_share(ledger: &Ledger, confirmed: &[(u64, u128)]) -> f64 {
    let sum: u128 = confirmed.iter().copied().collect::<BTreeMap<_, _>>().values().sum();
    if sum == ledger.recorded_sum() { 1.0 } else { sum as f64 / ledger.recorded_sum() as f64 }
}
