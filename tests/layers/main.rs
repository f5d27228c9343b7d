//! The source keeps the shape that `docs/architecture.md` describes. It is read as text, so code for other
//! platforms is covered too. Code that only tests compile is exempt.

mod examples;
mod names;
mod parse;
mod rules;

use std::fs;

use names::Crate;

/// The library's top-level modules. Each may use only those after it.
const LAYERS: &[&str] = &[
    "ffi",
    "long",
    "text",
    "api",
    "campaign",
    "audit",
    "journal",
    "formats",
    "split",
    "plan",
    "complete",
    "backtrack",
    "classic",
    "board",
    "runtime",
];

/// The released methods of `Plan` that count have to be defined above the engines.
const MAY_EXTEND_LOWER_TYPES: &[&str] = &["src/api/plan.rs"];

const LIBRARY: &str = "src/lib.rs";
const CRATES: [&str; 3] = [LIBRARY, "src/bin/nqueens/main.rs", "python/src/lib.rs"];

fn read(root: &str) -> Crate {
    parse::read(root, &|file| fs::read_to_string(file).ok())
}

#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn each_layer_uses_only_those_below_it() {
    assert_none(rules::upward_imports(&read(LIBRARY), LAYERS));
}

#[test]
fn no_layer_adds_methods_to_a_lower_type() {
    assert_none(rules::foreign_impls(&read(LIBRARY), MAY_EXTEND_LOWER_TYPES));
}

#[test]
fn imports_form_no_cycle() {
    assert_none(CRATES.iter().flat_map(|root| rules::cycles(&read(root))).collect());
}

#[test]
fn no_two_types_share_a_name() {
    assert_none(CRATES.iter().flat_map(|root| rules::shared_type_names(&read(root))).collect());
}
