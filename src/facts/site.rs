//! The facts that a site adds to the built-in ones: its own solvers' results and its given numbers.

use std::sync::Arc;

use super::given::Declarations;
use super::library::Library;
use super::measurements::Tables;
use super::node::Node;
use super::own_solver::{Results, Solution};
use crate::compute::Runner;
use crate::diagnostic::{Code, Fault, Faults, Refusal, parallel};
use crate::maths::syntax::numerals::Dialect;
use crate::source::bibliography::Citable;
use crate::source::settings::Solver;
use crate::source::value::Kind;
use crate::source::{Page, Sources};
use crate::text::address;
use crate::text::reserved::FAILED;

/// The names that templates have already.
const TAKEN: [&str; 7] = ["site", "page", "pages", "root", "data", "given", "loop"];

pub struct SiteFacts {
    /// Each solver's name and solution, which is `None` if its fault has been reported.
    pub solved: Vec<(String, Option<Arc<Solution>>)>,
    /// The given numbers that every page can use.
    pub given: Vec<(String, Node)>,
    /// The files that a `given` may name.
    tables: Tables,
}

/// Stands in a group for the members that an unreadable file may have declared.
fn lost_members() -> (String, Node) {
    (FAILED.into(), Node::Failed)
}

impl SiteFacts {
    pub fn gather(
        sources: &Sources,
        library: &Library,
        results: &Results,
        runner: &Runner,
        faults: &mut Faults,
    ) -> SiteFacts {
        let solve = |solver: &Solver, faults: &mut Faults| {
            let name = solver.name.as_str();
            if TAKEN.contains(&name) || library.subjects().any(|subject| subject == name) {
                return Err(Refusal::new(
                    Code::Setting,
                    format!("the name `{name}` is taken; choose another for this solver"),
                ));
            }
            if solver.command.is_empty() {
                Ok(None)
            } else {
                results.of(solver, &sources.root, runner, faults).map(Some)
            }
        };
        let mut solved =
            parallel::each(sources.settings.solvers.iter().collect(), faults, |solver, faults| {
                let facts = solve(solver, faults).unwrap_or_else(|refusal| {
                    faults.push(refusal.at(solver.place.clone()));
                    None
                });
                (solver.name.clone(), facts)
            });
        if sources.settings.is_unreadable {
            solved.push((FAILED.into(), None));
        }
        let tables = Tables::among(&sources.assets);
        SiteFacts { solved, given: shared_given(sources, &tables, faults), tables }
    }

    /// `given` for a page that adds numbers of its own to the site's.
    pub fn given_in(
        &self,
        page: &Page,
        citable: &Citable,
        dialect: Dialect,
        faults: &mut Faults,
    ) -> Option<Node> {
        if page.front.given.is_empty() && !page.front.is_unreadable {
            return None;
        }
        let prefix = format!("{}.given", address::stem(&page.address));
        let folder = page.address.rsplit_once('/').map_or("", |(folder, _)| folder);
        let own =
            Declarations { dialect, code: Code::Setting, tables: &self.tables, folder, citable, faults }
                .read(&prefix, &page.front.given);
        let mut all = self.given.clone();
        all.extend(own.into_iter().map(|(entry, node)| (entry.key.clone(), node)));
        if page.front.is_unreadable {
            all.push(lost_members());
        }
        Some(Node::Group(all.into()))
    }
}

/// Gathers the site's given numbers from `site.toml`, from the `given` table of any data file, and from the
/// data file named `given`.
fn shared_given(sources: &Sources, files: &Tables, faults: &mut Faults) -> Vec<(String, Node)> {
    let mut tables = vec![(sources.settings.given.as_slice(), Code::Setting)];
    let mut is_incomplete = sources.settings.is_unreadable;
    for (stem, data) in &sources.data {
        is_incomplete |= matches!(data.kind, Kind::Unreadable);
        match data.get("given") {
            Some(table) => tables.push((table.entries(), Code::Data)),
            None if stem == "given" => tables.push((data.entries(), Code::Data)),
            None => {}
        }
    }
    let (mut all, mut names) = (Vec::new(), std::collections::HashSet::new());
    for (table, code) in tables {
        let dialect = sources.settings.numbers.dialect();
        for (entry, node) in (Declarations {
            dialect,
            code,
            tables: files,
            folder: "data",
            citable: &sources.bibliographies.site,
            faults,
        })
        .read("given", table)
        {
            if !names.insert(&entry.key) {
                faults.push(Fault::at(
                    code,
                    entry.place.clone(),
                    format!("`given.{}` is declared twice", entry.key),
                ));
            }
            all.push((entry.key.clone(), node));
        }
    }
    if is_incomplete {
        all.push(lost_members());
    }
    all
}
