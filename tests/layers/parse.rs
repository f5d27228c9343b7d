//! Reads what each module of a crate defines, imports and mentions.

use std::mem;

use proc_macro2::{TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Item, Meta, Token, UseTree, Visibility};

use crate::names::{Crate, Impl, Import, Module, Path};

/// A file's text, if there is such a file.
type Files<'a> = &'a dyn Fn(&str) -> Option<String>;

pub fn read(root: &str, files: Files) -> Crate {
    let folder = root.rsplit_once('/').unwrap().0;
    let mut reader = Reader { files, folder, found: Crate::default(), at: Path::new(), is_for_tests: false };
    reader.read_file(root);
    reader.found
}

struct Reader<'a> {
    files: Files<'a>,
    folder: &'a str,
    found: Crate,
    at: Path,
    /// Set by an attribute, until the end of the code that bears it.
    is_for_tests: bool,
}

impl Reader<'_> {
    fn read_file(&mut self, file: &str) {
        let text = (self.files)(file).unwrap_or_else(|| panic!("{file} is missing"));
        self.found.modules.insert(self.at.clone(), Module { file: file.into(), ..Module::default() });
        self.visit_file(&syn::parse_file(&text).unwrap_or_else(|error| panic!("{file}: {error}")));
    }

    fn note(&mut self, change: impl FnOnce(&mut Module)) {
        if !self.is_for_tests {
            change(self.found.modules.get_mut(&self.at).unwrap());
        }
    }

    fn mention(&mut self, path: Path) {
        self.note(|module| _ = module.mentions.insert(path));
    }

    /// A lone word in lower case is taken for a variable, unless it is called.
    fn mention_unless_variable(&mut self, path: Path) {
        if path.len() > 1 || path.first().is_some_and(|word| word.starts_with(char::is_uppercase)) {
            self.mention(path);
        }
    }

    fn import(&mut self, mut path: Path, tree: &UseTree, is_reexport: bool) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree, is_reexport);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(path.clone(), tree, is_reexport));
            }
            UseTree::Glob(_) => {
                return self.note(|module| module.imports.push(Import { name: None, path, is_reexport }));
            }
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        if last != "self" {
            path.push(last.to_string());
        }
        let name = alias.or(path.last().cloned());
        self.note(|module| module.imports.push(Import { name, path, is_reexport }));
    }

    fn define(&mut self, name: &syn::Ident, is_type: bool) {
        self.note(|module| {
            module.items.insert(name.to_string());
            module.types.extend(is_type.then(|| name.to_string()));
        });
    }
}

/// The nodes that an attribute can take out of the build.
macro_rules! bound_attributes {
    ($($visit:ident: $node:ident),*) => {$(
        fn $visit(&mut self, node: &syn::$node) {
            let outside = self.is_for_tests;
            visit::$visit(self, node);
            self.is_for_tests = outside;
        }
    )*};
}

impl Visit<'_> for Reader<'_> {
    bound_attributes!(
        visit_impl_item: ImplItem, visit_trait_item: TraitItem, visit_foreign_item: ForeignItem, visit_stmt: Stmt,
        visit_expr: Expr, visit_arm: Arm, visit_field: Field, visit_field_value: FieldValue,
        visit_field_pat: FieldPat, visit_variant: Variant, visit_fn_arg: FnArg
    );

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        self.is_for_tests |= needs_test(&attribute.meta);
        visit::visit_attribute(self, attribute);
    }

    fn visit_item(&mut self, item: &Item) {
        let outside = self.is_for_tests;
        visit::visit_item(self, item);
        match item {
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => self.define(ident, true),
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Macro(syn::ItemMacro { ident: Some(ident), .. })
            | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. }) => self.define(ident, false),
            Item::Use(item) => {
                self.import(Path::new(), &item.tree, !matches!(item.vis, Visibility::Inherited))
            }
            Item::Impl(item) => {
                if let Some(target) = paths_in(|paths| paths.visit_type(&item.self_ty)).into_iter().next() {
                    let trait_paths =
                        paths_in(|paths| item.trait_.iter().for_each(|it| paths.visit_path(&it.1)));
                    self.note(|module| module.impls.push(Impl { target, trait_paths }));
                }
            }
            _ => {}
        }
        self.is_for_tests = outside;
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if self.is_for_tests || item.attrs.iter().any(|attribute| needs_test(&attribute.meta)) {
            return;
        }
        let file = self.found.modules[&self.at].file.clone();
        self.at.push(item.ident.to_string());
        if let Some((_, items)) = &item.content {
            self.found.modules.entry(self.at.clone()).or_default().file = file;
            items.iter().for_each(|item| self.visit_item(item));
        } else {
            let stem = format!("{}/{}", self.folder, self.at.join("/"));
            let ending = if (self.files)(&format!("{stem}.rs")).is_some() { ".rs" } else { "/mod.rs" };
            self.read_file(&(stem + ending));
        }
        self.at.pop();
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention_unless_variable(segments(path));
        visit::visit_path(self, path);
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        visit::visit_expr_call(self, call);
        if let syn::Expr::Path(function) = &*call.func {
            self.mention(segments(&function.path));
        }
    }

    /// The arguments of a macro or an attribute, which have no grammar.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let (mut path, mut marks, mut is_member) = (Path::new(), String::new(), false);
        for token in tokens.clone() {
            match token {
                TokenTree::Punct(mark) => marks.push(mark.as_char()),
                TokenTree::Ident(word) => {
                    if marks != "::" {
                        self.mention_unless_variable(mem::take(&mut path));
                        is_member = marks.ends_with('.') && !marks.ends_with("..");
                    }
                    path.extend((!is_member).then(|| word.to_string()));
                    marks.clear();
                }
                TokenTree::Group(group) => {
                    if marks.is_empty() {
                        self.mention(mem::take(&mut path));
                    }
                    self.visit_token_stream(&group.stream());
                    marks = " ".into();
                }
                TokenTree::Literal(_) => marks = " ".into(),
            }
        }
        self.mention_unless_variable(path);
    }
}

/// Whether an attribute or a condition holds only when tests are compiled.
fn needs_test(meta: &Meta) -> bool {
    match meta {
        Meta::List(list) if list.path.is_ident("cfg") || list.path.is_ident("all") => {
            let conditions = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
            conditions.is_ok_and(|conditions| conditions.iter().any(needs_test))
        }
        _ => meta.path().is_ident("test"),
    }
}

fn segments(path: &syn::Path) -> Path {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

struct Paths(Vec<Path>);

impl Visit<'_> for Paths {
    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(segments(path));
        visit::visit_path(self, path);
    }
}

fn paths_in(visit: impl FnOnce(&mut Paths)) -> Vec<Path> {
    let mut paths = Paths(Vec::new());
    visit(&mut paths);
    paths.0
}
