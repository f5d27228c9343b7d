//! Each rule fails on a small crate that breaks it, and passes on one that only seems to.

use crate::names::Crate;
use crate::{parse, rules};

const LAYERS: &[&str] = &["high", "low"];

/// A sound crate, with `additions` at the ends of its files.
fn example(additions: &[(&str, &str)]) -> Crate {
    let sound = [
        ("lib.rs", "mod high; mod low; pub use high::*; pub use low::Base; use high::run as go;"),
        ("high/mod.rs", "mod run; pub use run::{Top, run};"),
        ("high/run.rs", "use crate::Base; pub struct Top; pub fn run(_: Base) {}"),
        ("low/mod.rs", "mod a; mod b; mod c; pub use a::A; pub use c::C; pub struct Base;"),
        ("low/a.rs", "pub struct A(super::b::B);"),
        ("low/b.rs", "pub struct B(super::C);"),
        ("low/c.rs", "pub struct C(super::Base);"),
    ];
    parse::read("src/lib.rs", &|file| {
        let parts = sound.iter().chain(additions).filter(|(name, _)| file == format!("src/{name}"));
        parts.map(|(_, text)| text.to_string()).reduce(|text, more| text + &more)
    })
}

fn all_faults(source: &Crate) -> Vec<String> {
    let (upward, impls) = (rules::upward_imports(source, LAYERS), rules::foreign_impls(source, &[]));
    [upward, impls, rules::cycles(source), rules::shared_type_names(source)].concat()
}

#[test]
fn an_upward_import_is_seen_however_it_is_written() {
    for code in [
        "use crate::high::Top;",
        "use crate::{Base, high::{self, Top as Other}};",
        "use crate::Top;",
        "pub use crate::Top;",
        "use crate::*; fn f(_: Top) {}",
        "use crate::high; fn f() { high::run() }",
        "fn f() { crate::go() }",
        "fn f() { use crate::run; }",
        "fn f() { super::super::high::Top::new() }",
        "fn f(_: Vec<crate::Top>) {}",
        "fn f() { assert!(1 == crate::high::run(2)) }",
        "macro_rules! m { () => { $crate::Top } }",
        "#[arg(parser = crate::run)] struct S;",
        "mod inner { use crate::Top; }",
        "#[cfg(not(test))] use crate::Top;",
        "#[cfg(any(test, windows))] use crate::Top;",
        "fn f() { #[cfg(test)] let _ = 1; crate::run() }",
    ] {
        let source = example(&[("low/c.rs", code)]);
        let faults = rules::upward_imports(&source, LAYERS);
        assert!(matches!(&faults[..], [it] if it.starts_with("src/low/c.rs uses")), "{code}: {faults:?}");
        assert!(faults[0].contains("src/high/run.rs"), "{code}: {faults:?}");
        assert_eq!(rules::cycles(&source).len(), 1, "{code}");
    }
}

#[test]
fn tests_comments_and_other_crates_are_exempt() {
    for code in [
        "",
        "#[cfg(test)] use crate::Top;",
        "#[cfg(test)] mod tests;",
        "#[cfg(all(test, unix))] mod tests { use crate::Top; struct A; }",
        "#[test] fn f() { crate::run() }",
        "impl C { #[cfg(test)] fn f(_: crate::Top) {} }",
        "/// See [`crate::Top`].\nconst NAME: &str = \"crate::Top\";",
        "use other::high::Top;",
    ] {
        assert_eq!(all_faults(&example(&[("low/c.rs", code)])), [""; 0], "{code}");
    }
}

#[test]
fn a_new_layer_needs_a_place() {
    let source = example(&[("lib.rs", "mod new;"), ("new.rs", "")]);
    assert_eq!(all_faults(&source), ["src/new.rs has no place among the layers"]);
}

#[test]
fn cycles_within_a_folder_are_seen() {
    let length = |additions: &[_]| all_faults(&example(additions)).concat().matches(" uses ").count();
    assert_eq!(length(&[("low/b.rs", "use super::a::A;")]), 2);
    assert_eq!(length(&[("low/c.rs", "use super::A;")]), 3);
    assert_eq!(length(&[("low/mod.rs", "fn f(_: C) {}")]), 2);
    assert_eq!(length(&[("low/b.rs", "mod deep;"), ("low/b/deep.rs", "use crate::low::A;")]), 2);
}

#[test]
fn an_impl_for_a_lower_type_is_seen() {
    for code in ["impl Base {}", "impl crate::low::Base {}", "impl std::fmt::Display for Base {}"] {
        let source = example(&[("high/run.rs", code)]);
        assert_eq!(all_faults(&source), ["src/high/run.rs has an impl for Base of src/low/mod.rs"]);
        assert_eq!(rules::foreign_impls(&source, &["src/high/run.rs"]), [""; 0]);
    }
    for code in ["impl Top {}", "impl From<Top> for Base {}", "trait Own {} impl Own for Base {}"] {
        assert_eq!(all_faults(&example(&[("high/run.rs", code)])), [""; 0], "{code}");
    }
}

#[test]
fn a_second_type_of_one_name_is_seen() {
    for code in ["struct B;", "enum B {}", "trait B {}", "type B = u8;", "fn f() { struct B; }"] {
        let faults = all_faults(&example(&[("high/run.rs", code)]));
        assert_eq!(faults, ["B is defined in src/high/run.rs and src/low/b.rs"]);
    }
}
