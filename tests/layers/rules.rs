//! The rules. Each returns a message for every fault that it finds.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::names::{Crate, Item, Path};

/// `layers` names every top-level module, from the top down.
pub fn upward_imports(source: &Crate, layers: &[&str]) -> Vec<String> {
    let depth =
        |module: &Path| layers.iter().position(|layer| module.first().is_some_and(|top| top == layer));
    let mut faults = Vec::new();
    for (path, module) in &source.modules {
        match depth(path) {
            Some(own) => {
                let items = source.dependencies(path).into_iter();
                let above = items.filter(|item| depth(&item.module).is_some_and(|other| other < own));
                faults.extend(above.map(|item| format!("{}, a higher layer", describe(source, path, &item))));
            }
            None if path.len() == 1 => faults.push(format!("{} has no place among the layers", module.file)),
            None => {}
        }
    }
    faults
}

/// A lower layer could call such a method with no import to show it. It cannot if the method's trait, or
/// an argument of the trait, belongs to the higher layer.
pub fn foreign_impls(source: &Crate, allowed_files: &[&str]) -> Vec<String> {
    let mut faults = Vec::new();
    for (path, module) in &source.modules {
        let is_own = |item: &Item| item.module.first() == path.first();
        for block in module.impls.iter().filter(|_| !allowed_files.contains(&module.file.as_str())) {
            if block.trait_paths.iter().any(|part| source.items(path, part).iter().any(is_own)) {
                continue;
            }
            for item in source.items(path, &block.target).iter().filter(|item| !is_own(item)) {
                let home = &source.modules[&item.module].file;
                faults.push(format!("{} has an impl for {} of {home}", module.file, item.name));
            }
        }
    }
    faults
}

/// For each node, the nodes that it uses, with one example of each use.
type Graph = BTreeMap<Path, BTreeMap<Path, String>>;

/// Cycles among the members of any one folder: its files, its `mod.rs`, and each subfolder as a whole.
pub fn cycles(source: &Crate) -> Vec<String> {
    let mut folders = BTreeMap::<Path, Graph>::new();
    for (user, module) in &source.modules {
        for item in source.dependencies(user) {
            if source.modules[&item.module].file == module.file {
                continue;
            }
            let shared = user.iter().zip(&item.module).take_while(|(ours, theirs)| ours == theirs).count();
            let member = |path: &Path| path[..path.len().min(shared + 1)].to_vec();
            let uses = folders.entry(user[..shared].to_vec()).or_default().entry(member(user)).or_default();
            uses.entry(member(&item.module)).or_insert_with(|| describe(source, user, &item));
        }
    }
    let cycles =
        folders.values().flat_map(|graph| graph.keys().filter_map(|start| shortest_cycle(graph, start)));
    let distinct: BTreeSet<_> = cycles.collect();
    distinct.into_iter().map(|uses| format!("a cycle:\n  {}", Vec::from_iter(uses).join("\n  "))).collect()
}

fn shortest_cycle<'a>(graph: &'a Graph, start: &Path) -> Option<BTreeSet<&'a str>> {
    let (mut waiting, mut seen) = (VecDeque::from([(start, BTreeSet::new())]), BTreeSet::new());
    while let Some((node, route)) = waiting.pop_front() {
        for (next, example) in graph.get(node).into_iter().flatten() {
            let mut route = route.clone();
            route.insert(example.as_str());
            if next == start {
                return Some(route);
            }
            if seen.insert(next) {
                waiting.push_back((next, route));
            }
        }
    }
    None
}

pub fn shared_type_names(source: &Crate) -> Vec<String> {
    let mut homes = BTreeMap::<&str, Vec<&str>>::new();
    for module in source.modules.values() {
        module.types.iter().for_each(|name| homes.entry(name).or_default().push(&module.file));
    }
    homes.retain(|_, files| files.len() > 1);
    homes.iter().map(|(name, files)| format!("{name} is defined in {}", files.join(" and "))).collect()
}

fn describe(source: &Crate, user: &Path, item: &Item) -> String {
    format!("{} uses {} of {}", source.modules[user].file, item.name, source.modules[&item.module].file)
}
