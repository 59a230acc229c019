use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Outcome, table};
use crate::diagnostic::{Faults, Refusal, unknown};
use crate::facts::node::Node;
use crate::facts::own_solver::Solution;
use crate::facts::site::SiteFacts;
use crate::pipeline::Solvers;
use crate::{source, subjects};

#[derive(clap::Args)]
pub struct Arguments {
    /// Only names that start so. It may hold a solver's argument, as in chess.piece.WD
    prefix: Option<String>,
    /// A site whose own solvers and given numbers are listed too
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Print one JSON object a fact
    #[arg(long)]
    json: bool,
}

fn site_facts(root: &Path, solvers: &Solvers) -> Result<Vec<(String, Node)>, Faults> {
    let mut faults = Faults::new();
    let sources = source::read(root, true, &mut faults);
    let facts = sources.map(|sources| {
        SiteFacts::gather(&sources, &solvers.library, &solvers.own, &solvers.runner, &mut faults)
    });
    match facts {
        Some(SiteFacts { solved, given, .. }) if faults.iter().all(|fault| fault.is_warning()) => {
            let solved = solved
                .into_iter()
                .filter_map(|(name, solution)| Some((name, solution?.node(Solution::ROOT))));
            Ok(solved.chain([("given".into(), Node::Group(given.into()))]).collect())
        }
        _ => Err(faults),
    }
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Outcome {
    let (solvers, prefix) = (Solvers::new(subjects::ALL), arguments.prefix.as_deref().unwrap_or_default());
    let (library, mut known) = (&solvers.library, solvers.library.catalogue());
    let mut nodes = known
        .iter()
        .filter(|name| name.starts_with(prefix) || prefix.starts_with(&format!("{name}.")))
        .map(|name| library.get(name))
        .collect::<Result<Vec<Node>, _>>()?;
    let is_builtin = library.subjects().any(|subject| prefix.split('.').next() == Some(subject));
    if is_builtin && nodes.is_empty() {
        // The prefix may name an argument that is not among the topic's examples.
        nodes.push(library.lookup(&prefix.split('.').take(3).collect::<Vec<_>>())?);
    }
    let here = PathBuf::from(".");
    if let Some(root) =
        arguments.root.as_ref().or(here.join("content").is_dir().then_some(&here)).filter(|_| !is_builtin)
    {
        for (name, node) in site_facts(root, &solvers)? {
            known.push(name);
            nodes.push(node);
        }
    }
    let all: Vec<_> = nodes.iter().flat_map(Node::facts).collect();
    let facts: Vec<_> = all.iter().filter(|fact| fact.name.starts_with(prefix)).collect();
    if facts.is_empty() {
        return Err(Refusal::argument(unknown(
            "fact",
            prefix,
            known.iter().chain(all.iter().map(|fact| &fact.name)),
        ))
        .into());
    }
    if arguments.json {
        return Ok(facts.iter().try_for_each(|fact| {
            writeln!(out, "{}", json!({ "name": fact.name, "value": fact.plain(), "meaning": fact.meaning }))
        })?);
    }
    Ok(table(
        out,
        &facts
            .iter()
            .map(|fact| vec![fact.name.clone(), fact.plain(), fact.meaning.clone()])
            .collect::<Vec<_>>(),
        1..2,
    )?)
}
