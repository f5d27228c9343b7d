//! A crate's modules, and where the names in them are defined.

use std::collections::{BTreeMap, BTreeSet};

/// A path's segments. A module is known by its path from the crate's root.
pub type Path = Vec<String>;

#[derive(Default)]
pub struct Crate {
    pub modules: BTreeMap<Path, Module>,
}

#[derive(Default)]
pub struct Module {
    pub file: String,
    /// The names of the items that it defines, modules aside.
    pub items: BTreeSet<String>,
    pub types: BTreeSet<String>,
    pub imports: Vec<Import>,
    /// The paths in its code, as written.
    pub mentions: BTreeSet<Path>,
    pub impls: Vec<Impl>,
}

pub struct Import {
    /// `None` for a glob.
    pub name: Option<String>,
    pub path: Path,
    pub is_reexport: bool,
}

pub struct Impl {
    pub target: Path,
    /// The trait, and the types among its arguments.
    pub trait_paths: Vec<Path>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    pub module: Path,
    pub name: String,
}

enum Meaning {
    Module(Path),
    Item(Item),
}

/// The look-ups in progress. Imports may lead back to one of them.
type Pending = Vec<(Path, String)>;

impl Crate {
    /// The items of this crate that `path` can mean in `module`, behind any re-exports.
    pub fn items(&self, module: &Path, path: &[String]) -> Vec<Item> {
        let item = |meaning| if let Meaning::Item(item) = meaning { Some(item) } else { None };
        self.resolve(module, path, &mut Vec::new()).into_iter().filter_map(item).collect()
    }

    /// The items that `module` depends on. Passing on a child's item is no use of it.
    pub fn dependencies(&self, module: &Path) -> BTreeSet<Item> {
        let Module { imports, mentions, .. } = &self.modules[module];
        let mut used: BTreeSet<_> = mentions.iter().flat_map(|path| self.items(module, path)).collect();
        for import in imports {
            let items = self.items(module, &import.path).into_iter();
            used.extend(items.filter(|item| !(import.is_reexport && item.module.starts_with(module))));
        }
        used
    }

    fn resolve(&self, module: &Path, path: &[String], pending: &mut Pending) -> Vec<Meaning> {
        let mut meanings = vec![Meaning::Module(module.clone())];
        for (index, name) in path.iter().enumerate() {
            // A function may have its module's name. What follows a type, such as a method, is part of it.
            let Some(Meaning::Module(scope)) = meanings.iter().find(|it| matches!(it, Meaning::Module(_)))
            else {
                break;
            };
            let scope = scope.clone();
            meanings = self.look_up(&scope, name, pending);
            // Only a macro can have defined it.
            if meanings.is_empty() && index > 0 && !self.modules[&scope].imports_by_name(name) {
                meanings.push(Meaning::Item(Item { module: scope, name: name.clone() }));
            }
        }
        meanings
    }

    fn look_up(&self, scope: &Path, name: &str, pending: &mut Pending) -> Vec<Meaning> {
        match name {
            "crate" => return vec![Meaning::Module(Path::new())],
            "self" => return vec![Meaning::Module(scope.clone())],
            "super" => return vec![Meaning::Module(scope[..scope.len() - 1].to_vec())],
            _ => {}
        }
        let (module, mut found) = (&self.modules[scope], Vec::new());
        let child = [&scope[..], &[name.into()]].concat();
        if self.modules.contains_key(&child) {
            found.push(Meaning::Module(child));
        }
        if module.items.contains(name) {
            found.push(Meaning::Item(Item { module: scope.clone(), name: name.into() }));
        }
        let question = (scope.clone(), name.to_string());
        if pending.contains(&question) {
            return found;
        }
        pending.push(question);
        for import in module.imports.iter().filter(|import| import.name.as_deref() == Some(name)) {
            found.extend(self.resolve(scope, &import.path, pending));
        }
        if found.is_empty() && !module.imports_by_name(name) {
            for glob in module.imports.iter().filter(|import| import.name.is_none()) {
                // A glob's own path is not found through globs.
                if glob.path[0] == name {
                    continue;
                }
                for source in self.resolve(scope, &glob.path, pending) {
                    if let Meaning::Module(source) = source {
                        found.extend(self.look_up(&source, name, pending));
                    }
                }
            }
        }
        pending.pop();
        found
    }
}

impl Module {
    fn imports_by_name(&self, name: &str) -> bool {
        self.imports.iter().any(|import| import.name.as_deref() == Some(name))
    }
}
