use crate::run;

const SUBCOMMANDS: [&str; 13] = [
    "count",
    "list",
    "find",
    "sample",
    "check",
    "estimate",
    "status",
    "merge",
    "verify",
    "info",
    "selftest",
    "completions",
    "man",
];

#[test]
fn info_shows_what_a_run_would_use() {
    let text = run("info --threads 3 --kernel portable").result();
    for line in [&format!("version: {}", nqueens::VERSION), "kernel: portable", "threads: 3"] {
        assert!(text.lines().any(|found| found == line), "{text}");
    }
    let json = run("info --json").json();
    assert_eq!(json["kernel"], nqueens::Kernel::chosen().name());
    assert_eq!(json["threads"], nqueens::default_threads());
}

#[test]
fn selftest_covers_every_usable_kernel() {
    let usable = nqueens::Kernel::ALL.iter().filter(|kernel| kernel.is_usable());
    let expected: String =
        usable.map(|kernel| format!("{}: passed 190 comparisons\n", kernel.name())).collect();
    assert_eq!(run("selftest --up-to 9").result(), expected);
    let json = run("selftest --up-to 5 --kernel portable --json").json();
    assert_eq!((&json["passed"], &json["kernels"][0]["name"]), (&true.into(), &"portable".into()));
}

#[test]
fn help_has_examples_and_the_version_is_the_librarys() {
    for command in ["", "count", "list", "find", "sample", "check"] {
        assert!(run(&format!("{command} --help")).result().contains("Examples:\n  nqueens "), "{command}");
    }
    assert_eq!(run("--version").result(), format!("nqueens {}\n", nqueens::VERSION));
}

#[test]
fn completions_and_the_manual_cover_every_subcommand() {
    for arguments in
        ["man", "completions bash", "completions zsh", "completions fish", "completions powershell"]
    {
        let text = run(arguments).result().replace("\\-", "-");
        for word in SUBCOMMANDS.into_iter().chain(["time-limit", "diagonals"]) {
            assert!(text.contains(word), "{arguments} lacks {word}");
        }
    }
}

#[test]
fn the_reference_names_every_flag() {
    let reference = include_str!("../../docs/command.md");
    for command in SUBCOMMANDS {
        let help = run(&format!("{command} -h")).result();
        let options = help.lines().filter(|line| line.trim_start().starts_with('-'));
        for flag in options.filter_map(|line| line.split(' ').find(|word| word.starts_with("--"))) {
            assert!(reference.contains(flag), "docs/command.md lacks {flag}");
        }
    }
}
