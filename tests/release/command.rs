//! Replays `command.txt`, whose head describes its format.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// Later releases may add keys to any object.
fn holds(found: &Value, released: &Value) -> bool {
    match (found, released) {
        (Value::Object(found), Value::Object(released)) => {
            released.iter().all(|(key, value)| found.get(key).is_some_and(|found| holds(found, value)))
        }
        (Value::Array(found), Value::Array(released)) => {
            found.len() == released.len() && found.iter().zip(released).all(|(a, b)| holds(a, b))
        }
        _ => found == released || released == "*",
    }
}

fn matches(printed: &str, released: &str) -> bool {
    match serde_json::from_str(released) {
        Ok(released @ (Value::Object(_) | Value::Array(_))) => {
            serde_json::from_str(printed).is_ok_and(|found| holds(&found, &released))
        }
        _ => released == "*\n" || printed == released,
    }
}

/// What went wrong with one entry, if anything did.
fn replay(entry: &str, folder: &Path) -> Option<String> {
    let (line, released) = entry.split_once('\n').unwrap();
    if let Some(file) = line.strip_prefix("cat > ") {
        return fs::write(folder.join(file), released).err().map(|error| error.to_string());
    }
    let (line, status) = line.split_once(" # status ").unwrap_or((line, "0"));
    let (variables, arguments) = line.split_once("nqueens").unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_nqueens"))
        .args(arguments.split_whitespace())
        .envs(variables.split_whitespace().map(|variable| variable.split_once('=').unwrap()))
        .current_dir(folder)
        .output()
        .unwrap();
    let is_same = output.status.code() == status.parse().ok()
        && matches(str::from_utf8(&output.stdout).unwrap(), released);
    (!is_same).then(|| format!("{line}: {output:?}"))
}

#[test]
fn released_command_lines_do_what_they_did() {
    let folder = tempfile::tempdir().unwrap();
    let entries = include_str!("command.txt").split("$ ").skip(1);
    let faults: Vec<_> = entries.filter_map(|entry| replay(entry, folder.path())).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_difference_is_noticed() {
    for entry in [
        "nqueens gone\n*\n",
        "nqueens count 8 --gone\n*\n",
        "nqueens count 8 --kernel gone --help\n*\n",
        "nqueens count 8 # status 1\n92\n",
        "nqueens count 8\n93\n",
        "nqueens count 8 --json\n{\"gone\":\"*\"}\n",
        "nqueens count 8 --json\n{\"n\":9}\n",
    ] {
        assert!(replay(entry, Path::new(".")).is_some(), "{entry}");
    }
}
