//! Imports between the folders of `src/` run one way, as `docs/architecture.md` describes. The source is read
//! as text, so code for other platforms is covered too. Unit tests are exempt.

use std::fs;
use std::path::{Path, PathBuf};

/// The library's top-level modules. Each may use only those after it.
const LAYERS: &str =
    "ffi long text api campaign audit journal formats split plan complete backtrack classic board runtime";

/// A name's place in `LAYERS`.
fn depth(layer: &str) -> Option<usize> {
    LAYERS.split(' ').position(|other| other == layer)
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The layer that defines `crate::name`. What `lib.rs` does not name comes from its `api::*`.
fn home(name: &str) -> &str {
    let imports = include_str!("../../src/lib.rs").split("use ").filter_map(|rest| rest.split_once(';'));
    let paths = imports.filter_map(|(path, _)| path.split_once("::"));
    let mut homes =
        paths.filter(|(layer, names)| depth(layer).is_some() && words(names).any(|it| it == name));
    if depth(name).is_some() { name } else { homes.next().map_or("api", |(layer, _)| layer) }
}

/// The first name of each path at the start of `code`: `a::b` gives `a`, and `{a::{b, c}, d}` gives `a` and `d`.
fn first_names(code: &str) -> Vec<&str> {
    let mut starts = vec![0];
    let mut open = 0;
    for (index, letter) in code.char_indices() {
        open += i32::from(letter == '{') - i32::from(letter == '}');
        match (letter, open) {
            (_, 0) => break,
            (',', 1) => starts.push(index + 1),
            _ => {}
        }
    }
    let paths = starts.into_iter().map(|start| code[start..].trim_start()).filter(|it| !it.starts_with('}'));
    paths.filter_map(|path| if path.starts_with('*') { Some("*") } else { words(path).next() }).collect()
}

/// The names from higher layers in a module, such as `["split", "cpu"]`.
fn upward_names(module: &[&str], source: &str) -> Vec<String> {
    let own = depth(module[0]).unwrap_or_else(|| panic!("{} has no place in LAYERS", module[0]));
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines: Vec<_> = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = lines.join("\n").replace(&"super::".repeat(module.len()), "crate::");
    let names = code.split("crate::").skip(1).flat_map(first_names).filter(|&name| name != "VERSION");
    names.filter(|name| depth(home(name)).unwrap() < own).map(String::from).collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

#[test]
fn each_layer_uses_only_those_below_it() {
    let mut faults = Vec::new();
    for file in files(Path::new("src")).iter().filter(|file| file.extension().is_some_and(|it| it == "rs")) {
        let path = file.with_extension("");
        let parts = path.iter().skip(1).map(|part| part.to_str().unwrap());
        let module: Vec<_> = parts.filter(|&part| part != "mod").collect();
        if !["lib", "bin"].contains(&module[0]) && !module.contains(&"tests") {
            let names = upward_names(&module, &fs::read_to_string(file).unwrap());
            faults.extend(names.iter().map(|name| format!("{file:?} uses `{name}` of {}", home(name))));
        }
    }
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn an_upward_import_is_seen_however_it_is_written() {
    for (code, upward) in [
        ("use crate::split::Device;", &["split"][..]),
        ("use crate::{\n    Board,\n    runtime::{a, b},\n    Plan,\n};\nfn f() {}", &["Plan"]),
        ("use crate::*;", &["*"]),
        ("use super::super::{journal, memory};", &["journal"]),
        ("fn f() { crate::count(a, b) }", &["count"]),
        ("/// See [`crate::Plan`].\nuse super::Plan;\n#[cfg(test)]\nmod tests { use crate::Plan; }", &[]),
    ] {
        assert_eq!(upward_names(&["board", "bits"], code), upward, "{code}");
    }
}
