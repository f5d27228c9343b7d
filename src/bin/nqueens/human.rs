//! Figures and paths as a person reads them.

use std::path::Path;
use std::time::Duration;

use nqueens::Plan;

/// Which count a plan cuts up, such as "n = 26 by plan 2". Plan 1 goes without saying, as in the flags.
pub fn count_text(plan: &Plan) -> String {
    match plan.version() {
        Plan::VERSION => format!("n = {}", plan.size()),
        version => format!("n = {} by plan {version}", plan.size()),
    }
}

/// Two or three digits, in the largest unit that there are two of.
pub fn time_text(time: Duration) -> String {
    let units = [
        (365.25 * 86400.0, "years"),
        (86400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
        (1.0, "seconds"),
    ];
    let seconds = time.as_secs_f64();
    let (length, name) =
        units.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((0.001, "ms"));
    let number = seconds / length;
    format!("{number:.*} {name}", usize::from(number < 20.0))
}

/// Time that is added up over cores or devices, such as "12.5 core-hours". `worker` is "core" or "device".
pub fn hours_text(time: Duration, worker: &str) -> String {
    format!("{} {worker}-hours", number_text(time.as_secs_f64() / 3600.0))
}

/// A share as a percentage, which is 100% only for the whole.
pub fn percent_text(share: f64) -> String {
    let percent = if share < 1.0 { (100.0 * share).min(99.9) } else { 100.0 * share };
    format!("{}%", number_text(percent))
}

/// Three digits, or all those before the point.
pub fn number_text(number: f64) -> String {
    let decimals = if number > 0.0 { (2.0 - number.log10().floor()).clamp(0.0, 9.0) } else { 0.0 };
    format!("{number:.*}", decimals as usize)
}

/// A line for each name and value, with the values aligned.
pub fn table_text(rows: &[(&str, String)]) -> String {
    rows.iter().map(|(name, value)| format!("{:<15}{value}\n", format!("{name}:"))).collect()
}

/// A path as one word of a POSIX shell's command, and not as a flag.
pub fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    if text.chars().all(|c| c.is_ascii_alphanumeric() || "_-+./:,@".contains(c)) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
