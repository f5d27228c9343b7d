//! Runs `find` on CSPLib's instances (prob079 and prob080), and prints its times beside the published ones.
//!
//!     cargo bench --bench csplib -- DIR [--required] [--each]
//!
//! `docs/find.md` describes DIR. `--required` leaves out the blocked boards above n = 28, and `--each`
//! prints every instance. A wrong answer is a failure, and so is a required instance that runs out of time.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use nqueens::{Options, check, find, text};

/// Within this, an instance counts as finished.
const TARGET: Duration = Duration::from_secs(10);
/// A required instance gets longer, so that a busy machine does not fail it.
const REQUIRED_LIMIT: Duration = Duration::from_secs(300);
const LARGEST_REQUIRED_BLOCKED: u32 = 28;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Instance {
    family: &'static str,
    file: String,
    size: u32,
    diagonals: Option<usize>,
    is_solvable: bool,
    published_seconds: Option<f64>,
}

impl Instance {
    fn is_required(&self) -> bool {
        self.family != "blocked" || self.size <= LARGEST_REQUIRED_BLOCKED
    }

    fn name(&self) -> String {
        self.diagonals.map_or_else(|| self.file.clone(), |count| format!("{} d={count}", self.file))
    }

    /// The time that the right answer took, or that passed before the limit.
    fn run(&self, folder: &Path) -> Result<Duration> {
        let board = text::read_board(File::open(folder.join(&self.file))?, self.diagonals)?;
        let options = Options::new().time_limit(if self.is_required() { REQUIRED_LIMIT } else { TARGET });
        let start = Instant::now();
        let found = find(&board, &options);
        let time = start.elapsed();
        let found = match found {
            Err(nqueens::Error::Stopped(_)) if !self.is_required() => return Ok(time),
            other => other?,
        };
        if found.is_some() != self.is_solvable {
            return Err("the answer is not the published one".into());
        }
        match found.map(|rows| check(&board, &rows)).transpose()?.flatten() {
            Some(violation) => Err(violation.to_string().into()),
            None => Ok(time),
        }
    }
}

fn read_instances(folder: &Path, family: &'static str) -> Result<Vec<Instance>> {
    let path = folder.join(format!("{family}_answers.tsv"));
    let table = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let heading =
        table.lines().find_map(|line| line.strip_prefix("# ").filter(|rest| rest.starts_with("file\t")));
    let heading = heading.ok_or("a table has no heading")?;
    let mut instances = Vec::new();
    for line in table.lines().filter(|line| !line.starts_with('#')) {
        let fields: BTreeMap<_, _> = heading.split('\t').zip(line.split('\t')).collect();
        let field = |name| fields.get(name).copied().filter(|&value| value != "-");
        let incomplete = || format!("{}: incomplete line {line:?}", path.display());
        instances.push(Instance {
            family,
            file: field("file").ok_or_else(incomplete)?.into(),
            size: field("n").ok_or_else(incomplete)?.parse()?,
            diagonals: field("d").map(str::parse).transpose()?,
            is_solvable: field("sat").or(field("count")).ok_or_else(incomplete)? != "0",
            published_seconds: field("seconds").or(field("lingeling_seconds")).map(str::parse).transpose()?,
        });
    }
    if instances.is_empty() {
        return Err(format!("{} lists no instance", path.display()).into());
    }
    Ok(instances)
}

fn mean_and_max(seconds: impl Iterator<Item = Option<f64>>) -> String {
    let Some(seconds) = seconds.collect::<Option<Vec<_>>>() else { return format!("{:>9} {:>9}", "-", "-") };
    let mean = seconds.iter().sum::<f64>() / seconds.len() as f64;
    format!("{mean:9.4} {:9.4}", seconds.into_iter().fold(0.0, f64::max))
}

fn run(folder: &Path, only_required: bool, print_each: bool) -> Result<()> {
    println!("{:39} {:>19} {:>19}", "", "ours, s", "published, s");
    println!("family         n instances within 10 s  {0:>9} {1:>9} {0:>9} {1:>9}", "mean", "max");
    for family in ["completion", "diag", "blocked"] {
        let mut by_size = BTreeMap::<_, Vec<_>>::new();
        for instance in read_instances(folder, family)? {
            if instance.is_required() || !only_required {
                by_size.entry(instance.size).or_default().push(instance);
            }
        }
        for (size, instances) in by_size {
            let mut times = Vec::new();
            for instance in &instances {
                let time = instance.run(folder).map_err(|error| format!("{}: {error}", instance.name()))?;
                if print_each {
                    let published = instance.published_seconds.map_or("-".into(), |time| time.to_string());
                    println!("  {}: {:.4} s, published {published}", instance.name(), time.as_secs_f64());
                }
                times.push(time);
            }
            println!(
                "{family:10} {size:5} {:9} {:11}  {} {}",
                instances.len(),
                times.iter().filter(|&&time| time < TARGET).count(),
                mean_and_max(times.iter().map(|time| Some(time.as_secs_f64()))),
                mean_and_max(instances.iter().map(|instance| instance.published_seconds)),
            );
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let (flags, folders): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let Some(folder) = folders.first() else {
        println!(
            "SKIPPED: no folder of instances. Use: cargo bench --bench csplib -- DIR [--required] [--each]"
        );
        return ExitCode::SUCCESS;
    };
    let has = |flag: &str| flags.iter().any(|given| given == flag);
    match run(Path::new(folder), has("--required"), has("--each")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("csplib: {error}");
            ExitCode::FAILURE
        }
    }
}
