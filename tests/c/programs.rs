//! The harnesses beside this file, and the examples.

use std::fs;
use std::path::Path;

use crate::build::{Objects, run, shared_library};
use crate::root;

/// Runs each case of a harness in a process of its own.
fn run_cases(program: &Path, argument: &str) {
    let small = std::env::var_os("NQUEENS_TEST_SMALL").is_some();
    let cases = run(program, &[]);
    assert!(!cases.is_empty(), "{program:?} lists no case");
    for case in cases.lines().filter(|case| !(small && case.starts_with("large_"))) {
        assert_eq!(run(program, &[case, argument]), "", "{case} wrote to stdout");
    }
}

/// A test for each harness: `name: [sources in this folder] flags;`.
macro_rules! harnesses {
    ($($(#[$attribute:meta])* $name:ident: [$($source:literal),+] $($flag:literal)*;)+) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            let objects = Objects::compile(stringify!($name), &[$(concat!("tests/c/", $source)),+], &[$($flag),*]);
            for program in objects.link_both_ways() {
                run_cases(&program, "");
            }
        }
    )+};
}

harnesses! {
    api: ["api.c"];
    control: ["control.c"];
    misuse: ["misuse.c"];
    old_from_c: ["old.c"];
    threads: ["threads.c"];
    #[cfg(target_os = "linux")]
    process: ["process.c"];
    old_from_cpp: ["old.cpp", "old_caller.cpp", "own_names.cpp"];
    old_without_exceptions: ["old.cpp", "old_caller.cpp", "own_names.cpp"] "-fno-exceptions";
    wrappers: ["wrappers.cpp"];
    wrappers_without_exceptions: ["wrappers.cpp"] "-fno-exceptions";
}

#[test]
fn unload() {
    let program = Objects::compile("unload", &["tests/c/unload.c"], &[]).link_alone();
    run_cases(&program, shared_library().to_str().unwrap());
}

/// Every file in `examples-c` ends with a comment that holds what it prints.
#[test]
fn examples() {
    let files: Vec<_> =
        fs::read_dir(root().join("examples-c")).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let source = fs::read_to_string(&file).unwrap();
        let expected = source.split_once("/* Prints:\n").and_then(|(_, rest)| rest.strip_suffix("*/\n"));
        let expected =
            expected.unwrap_or_else(|| panic!("{file:?} does not end with a `/* Prints:` comment"));
        let name = format!("example-{}", file.file_name().unwrap().display());
        for program in Objects::compile(&name, &[file.to_str().unwrap()], &[]).link_both_ways() {
            assert_eq!(run(&program, &[]), expected, "{file:?}");
        }
    }
}
