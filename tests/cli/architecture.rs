//! The source keeps to the table in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

use crate::fixture::files_in;

const MANUAL: &str = include_str!("../../docs/architecture.md");

type Module = Vec<String>;

/// Each module's source, without its tests and comments.
fn modules() -> BTreeMap<Module, String> {
    let mut modules = BTreeMap::new();
    for (path, bytes) in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        let mut name: Module =
            path.with_extension("").iter().map(|part| part.to_string_lossy().into()).collect();
        name.pop_if(|last| last == "mod");
        if path.extension().is_some_and(|extension| extension != "rs")
            || name.iter().any(|part| ["lib", "main", "tests"].contains(&part.as_str()))
        {
            continue;
        }
        let text = String::from_utf8(bytes).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests").next().unwrap().lines();
        modules.insert(
            name,
            code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
        );
    }
    modules
}

/// The paths that a module names, from the crate's root.
fn imports(module: &Module, code: &str) -> Vec<Module> {
    let paths = Regex::new(r"\b(?<stem>(?:crate|super)(?:::\w+)*)(?:::\{(?<group>[^;]*)\};)?").unwrap();
    let mut imports = Vec::new();
    for found in paths.captures_iter(code) {
        let mut stem = module.clone();
        for part in found["stem"].split("::") {
            match part {
                "crate" => stem.clear(),
                "super" => _ = stem.pop(),
                name => stem.push(name.into()),
            }
        }
        for member in found.name("group").map_or("", |group| group.as_str()).split(',') {
            let member =
                member.trim().split("::").filter(|part| !["", "self"].contains(part)).map(String::from);
            imports.push(stem.iter().cloned().chain(member).collect());
        }
    }
    imports.retain(|import: &Module| !import.is_empty());
    imports
}

/// For each row of the table, in order: a top module, and the others that it may import.
fn table() -> Vec<(String, BTreeSet<String>)> {
    let quoted = Regex::new(r"`(\w+)/?`").unwrap();
    let names =
        |cell: &str| quoted.captures_iter(cell).map(|found| found[1].to_owned()).collect::<BTreeSet<_>>();
    let rows = MANUAL.lines().skip_while(|line| !line.starts_with("| Under")).skip(2);
    let mut table: Vec<(String, BTreeSet<String>)> = Vec::new();
    for row in rows.take_while(|line| line.starts_with('|')) {
        let cells: Vec<&str> = row.split('|').collect();
        let above: BTreeSet<String> = table.iter().map(|(name, _)| name.clone()).collect();
        let listed = names(cells[3]);
        assert!(listed.is_subset(&above), "{row} names a later row");
        let allowed = if cells[3].contains("all above") { &above - &listed } else { listed };
        table.extend(names(cells[1]).into_iter().map(|name| (name, allowed.clone())));
    }
    table
}

#[test]
fn each_module_imports_only_what_its_row_allows() {
    let table: BTreeMap<_, _> = table().into_iter().collect();
    let mut strays = BTreeSet::new();
    for (module, code) in modules() {
        let allowed = table.get(&module[0]).unwrap_or_else(|| panic!("{module:?} has no row"));
        for import in imports(&module, &code) {
            if import[0] != module[0] && !allowed.contains(&import[0]) {
                strays.insert(format!("{} imports {}", module.join("/"), import[0]));
            }
        }
    }
    assert!(strays.is_empty(), "{strays:#?}");
}

#[test]
fn no_files_or_folders_import_each_other_in_a_circle() {
    let modules = modules();
    let mut edges: BTreeSet<(Module, Module)> = BTreeSet::new();
    for (module, code) in &modules {
        for import in imports(module, code) {
            let shared = module.iter().zip(&import).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (module.get(..=shared), import.get(..=shared))
                && modules.contains_key(to)
            {
                edges.insert((from.to_vec(), to.to_vec()));
            }
        }
    }
    assert!(edges.len() > 100);
    // Peel off what imports nothing, or what nothing imports. Only circles are left.
    loop {
        let (importers, imported): (BTreeSet<Module>, BTreeSet<Module>) = edges.iter().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| importers.contains(to) && imported.contains(from));
        if edges.len() == before {
            break;
        }
    }
    assert!(edges.is_empty(), "{edges:?}");
}

#[test]
fn one_stage_alone_knows_each_library_and_the_reserved_characters() {
    let owners = [
        (r"\btera::", "template"),
        (r"\bmath_core\b", "formula"),
        (r"\bpulldown_cmark\b", "document"),
        (r"\\u\{(?:[1-7]|f[0-9a-f]{4}|10[0-9a-f]{4})\}", "text"),
    ];
    for (pattern, owner) in owners {
        let pattern = Regex::new(pattern).unwrap();
        let users = modules().into_iter().filter(|(_, code)| pattern.is_match(code));
        assert_eq!(
            BTreeSet::from_iter(users.map(|(module, _)| module[0].clone())),
            [owner.to_owned()].into()
        );
    }
}
