use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use nqueens::long::{Ledger, Shard, Source};
use nqueens::{Error, Options};
use serde_json::{Value, json};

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
  nqueens verify 17.journal --unit 4711
  nqueens verify *.journal --seed-from-records --list
  nqueens verify *.journal --seed-from-records --shard 3/20 --checkpoint 3.audit";

/// Recompute units of a journal by a second, independent join
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(group(ArgGroup::new("same_sample").args(["seed", "seed_from_records", "units"])))]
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
    /// Take one of several equal parts of the sample, such as 3/20; they count from 0, and need one seed
    #[arg(long, value_name = "INDEX/COUNT", requires = "same_sample")]
    shard: Option<Shard>,
    /// Record each result in this journal, and resume from it; that too needs one seed
    #[arg(long, value_name = "FILE", requires = "same_sample")]
    checkpoint: Option<PathBuf>,
    /// Print the sample's units and their recorded subtotals, and recompute none
    #[arg(long, conflicts_with_all = ["checkpoint", "units"])]
    list: bool,
}

impl Verify {
    pub fn run(&self, session: &Session) -> Outcome {
        if session.flags.uses_gpu() {
            return Err(Failure::error("verify runs on the processor's cores, not on a GPU"));
        }
        let ledger = self.journals.read_one_plan(session)?;
        let new_seed = || if self.seed_from_records { ledger.seed() } else { values::new_seed() };
        let seed = self.units.is_empty().then(|| self.seed.unwrap_or_else(new_seed));
        let sample = match seed {
            Some(seed) => self.pick(session, &ledger, seed)?,
            None => self.units.clone(),
        };
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let units: Vec<_> =
            sample.into_iter().skip(shard.index() as usize).step_by(shard.count() as usize).collect();
        if self.list {
            self.print_list(session, &ledger, &units, seed)
        } else {
            self.recount(session, &ledger, &units, seed)
        }
        .map(|()| Status::Done)
    }

    fn print_list(
        &self,
        session: &Session,
        ledger: &Ledger,
        units: &[u64],
        seed: Option<u64>,
    ) -> Outcome<()> {
        let listed: Vec<_> = units.iter().filter_map(|&unit| Some((unit, ledger.subtotal(unit)?))).collect();
        if session.flags.json {
            let mut value = self.json_of_sample(ledger, seed);
            value["sample"] = json_of_units(&listed);
            return session.print_json(value);
        }
        session
            .print(listed.iter().map(|(unit, subtotal)| format!("{unit}\t{subtotal}\n")).collect::<String>())
    }

    fn recount(&self, session: &Session, ledger: &Ledger, units: &[u64], seed: Option<u64>) -> Outcome<()> {
        let mut confirmed = Vec::new();
        let outcome = session.compute("verifying", |options| {
            let options = self.checkpoint.iter().fold(options, Options::checkpoint);
            ledger.verify(units, &options, |unit, subtotal| confirmed.push((unit, subtotal)))
        });
        let covered = covered_share(ledger, &confirmed);
        let printed = if session.flags.json {
            let mut value = self.json_of_sample(ledger, seed);
            value["passed"] = outcome.is_ok().into();
            value["confirmed"] = json_of_units(&confirmed);
            value["covered"] = covered.into();
            value["mismatch"] = match &outcome {
                Err(Error::Mismatch(cause)) => json!(cause),
                _ => Value::Null,
            };
            session.print_json(value)
        } else {
            let mut report: String = confirmed
                .iter()
                .map(|(unit, subtotal)| format!("unit {unit}: {subtotal} confirmed\n"))
                .collect();
            if outcome.is_ok() {
                let kind = if self.by_subtotal { " --by-subtotal" } else { "" };
                let seed = seed.map(|seed| format!(", with{kind} --seed {seed}")).unwrap_or_default();
                let shard =
                    self.shard.map(|shard| format!(", in shard {shard} of the sample")).unwrap_or_default();
                let (picked, recorded, count) = (units.len(), ledger.recorded(), count_text(ledger.plan()));
                report +=
                    &format!("covered {} of the sum of the recorded subtotals\n", percent_text(covered));
                report +=
                    &format!("verified {picked} of {recorded} recorded units of {count}{shard}{seed}\n");
            }
            session.print(report)
        };
        outcome?;
        printed
    }

    fn json_of_sample(&self, ledger: &Ledger, seed: Option<u64>) -> Value {
        let (plan, seed) = (ledger.plan(), seed.map(|seed| seed.to_string()));
        let mut value = json!({"n": plan.size(), "plan": plan.version(), "seed": seed});
        if let Some(shard) = self.shard {
            value["shard"] = shard.to_string().into();
        }
        value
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

fn json_of_units(units: &[(u64, u128)]) -> Value {
    units.iter().map(|(unit, subtotal)| json!({"unit": unit, "subtotal": subtotal.to_string()})).collect()
}

fn sample_size(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&units| units > 0).ok_or("a sample is a whole number of units, 1 or more")
}

/// The share of the recorded sum that these units hold. One that was named twice counts once.
fn covered_share(ledger: &Ledger, confirmed: &[(u64, u128)]) -> f64 {
    let sum: u128 = confirmed.iter().copied().collect::<BTreeMap<_, _>>().values().sum();
    if sum == ledger.recorded_sum() { 1.0 } else { sum as f64 / ledger.recorded_sum() as f64 }
}
