//! What the templates of a site define and refer to, which each must know of the others before it is
//! compiled.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use super::scan::Piece;

#[derive(Default)]
pub struct Outline {
    pub components: BTreeSet<String>,
    blocks: BTreeSet<String>,
    parent: Option<String>,
    includes: BTreeSet<String>,
}

impl Outline {
    pub fn of(text: &str, pieces: &[Piece]) -> Outline {
        static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"^\s*(?:(component|block)\s+([^\s(]+)|(extends|include)\s*["'`](.*)["'`]\s*$)"#)
                .unwrap()
        });
        let mut outline = Outline::default();
        for piece in pieces {
            let Piece::Statement(_, inside) = piece else { continue };
            let Some(found) = STATEMENT.captures(&text[inside.clone()]) else { continue };
            let (_, [keyword, name]) = found.extract();
            match keyword {
                "component" => _ = outline.components.insert(name.into()),
                "block" => _ = outline.blocks.insert(name.into()),
                "include" => _ = outline.includes.insert(name.into()),
                _ => outline.parent = Some(name.into()),
            }
        }
        outline
    }
}

/// Every template's outline, by name.
#[derive(Default)]
pub struct Outlines {
    pub templates: BTreeMap<String, Outline>,
    /// This gives, for each component, the template whose definition is used.
    pub owners: BTreeMap<String, String>,
}

impl Outlines {
    /// Adds a template's outline. If two templates define a component, the one added first wins.
    pub fn add(&mut self, name: &str, outline: Outline) {
        for component in &outline.components {
            self.owners.entry(component.clone()).or_insert_with(|| name.into());
        }
        self.templates.insert(name.into(), outline);
    }

    /// Whether one template is, extends or includes another, however indirectly.
    pub fn leads_to(&self, from: &str, to: &str) -> bool {
        let (mut pending, mut seen) = (vec![from], BTreeSet::new());
        while let Some(name) = pending.pop() {
            if seen.insert(name)
                && let Some(outline) = self.templates.get(name)
            {
                pending.extend(outline.parent.iter().chain(&outline.includes).map(String::as_str));
            }
        }
        seen.contains(to)
    }

    /// The blocks of a template and of its ancestors.
    pub fn blocks_of(&self, name: &str) -> BTreeSet<&str> {
        let (mut blocks, mut next) = (BTreeSet::new(), self.templates.get(name));
        for _ in 0..self.templates.len() {
            let Some(outline) = next else { break };
            blocks.extend(outline.blocks.iter().map(String::as_str));
            next = outline.parent.as_ref().and_then(|parent| self.templates.get(parent));
        }
        blocks
    }
}
