//! Reads a page's scenes before its template runs, so that their values reach it as facts.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::diagnostic::{Code, Fault, Faults, Place, Refusal};
use crate::document::DrawnScene;
use crate::facts::node::Node;
use crate::facts::site::SiteFacts;
use crate::figures::scene::{self, Surroundings};
use crate::marks::insert::Insert;
use crate::source::Page;
use crate::spanish::digits::Style;
use crate::template::{self, Templates};
use crate::text::address;
use crate::text::reserved::FAILED;

/// The name under which a template finds the scenes' values.
pub const ROOT: &str = "scene";

#[derive(Default)]
pub struct Scenes {
    pub drawings: Vec<DrawnScene>,
    /// The values of those that have a name.
    pub facts: Vec<(String, Node)>,
}

/// Each scene of a page, as it is written.
pub fn texts(page: &Page) -> Vec<&str> {
    let body = &page.source.text[page.body..];
    template::scenes_in(body).into_iter().map(|fence| &body[fence.range]).collect()
}

/// The names that several pages give to a scene. The facts of those scenes have their page's name too.
pub fn shared_names(pages: &[Page]) -> FxHashSet<String> {
    let (mut seen, mut shared) = (FxHashSet::default(), FxHashSet::default());
    for body in pages.iter().map(|page| &page.source.text[page.body..]) {
        let names = template::scenes_in(body).into_iter().map(|fence| &body[fence.name]);
        shared.extend(names.filter(|name| !seen.insert(*name)).map(String::from));
    }
    shared
}

pub struct Reader<'a> {
    pub templates: &'a Templates,
    pub site: &'a SiteFacts,
    /// The given numbers, if the page adds to the site's.
    pub given: Option<&'a Node>,
    pub shared_names: &'a FxHashSet<String>,
    pub style: &'a Style,
}

/// Follows a path that may end in a row of a table's column.
fn descend(node: &Node, name: &str, path: &[&str]) -> Result<Node, Refusal> {
    if let [column @ .., row] = path
        && let (Ok(Node::Column(list)), Ok(row)) = (node.descend(name, column), row.parse::<usize>())
        && row < list.column.rows()
    {
        return Ok(list.number(row).map_or(Node::Absent, |printed| Node::Fact(printed.fact)));
    }
    node.descend(name, path).cloned()
}

impl Reader<'_> {
    /// `earlier` are the page's scenes above this one.
    fn fact(&self, path: &[&str], earlier: &[(String, Node)]) -> Option<Result<Node, Refusal>> {
        let ((&name, rest), library) = (path.split_first()?, self.templates.library());
        let shared = || Node::Group(self.site.given.as_slice().into());
        Some(match self.site.solved.iter().find(|solved| solved.0 == name) {
            Some((_, solution)) => {
                solution.as_ref().map_or(Ok(Node::Failed), |solution| solution.lookup(rest))
            }
            None if name == "given" => descend(&self.given.cloned().unwrap_or_else(shared), name, rest),
            None if name == ROOT && earlier.iter().any(|scene| matches!(scene.1, Node::Failed)) => {
                Ok(Node::Failed)
            }
            None if name == ROOT => descend(&Node::Group(earlier.into()), name, rest),
            None if library.subjects().any(|subject| subject == name) => library.lookup(path),
            None => return None,
        })
    }

    pub fn read(&self, page: &Page, faults: &mut Faults) -> Scenes {
        let (body, mut scenes) = (&page.source.text[page.body..], Scenes::default());
        let place =
            |range: &Range<usize>| Place::new(&page.source, page.body + range.start..page.body + range.end);
        for (fence, number) in template::scenes_in(body).into_iter().zip(1..) {
            let mut name = &body[fence.name.clone()];
            let is_word = name.chars().all(|c| c.is_alphanumeric() || c == '_')
                && !name.starts_with(|c: char| c.is_numeric());
            if !is_word || scenes.facts.iter().any(|earlier| earlier.0 == name) {
                let why = if is_word {
                    "is taken by another scene of this page"
                } else {
                    "must be one word, of letters, digits and `_`"
                };
                faults.push(Fault::at(Code::Markup, place(&fence.name), format!("the name `{name}` {why}")));
                name = "";
            }
            let stem = address::stem(&page.address);
            let prefix = match name {
                "" => format!("{stem}.{ROOT}.{number}"),
                _ if self.shared_names.contains(name) => format!("{stem}.{ROOT}.{name}"),
                _ => format!("{ROOT}.{name}"),
            };
            let (facts, typesetter) =
                (|path: &[&str]| self.fact(path, &scenes.facts), self.templates.typesetter());
            let around = Surroundings {
                facts: &facts,
                prefix: &prefix,
                is_named: !name.is_empty(),
                typesetter,
                style: self.style,
            };
            let (scene, problems) = scene::read(&body[fence.body.clone()], &around);
            for (range, refusal) in problems {
                let inside = fence.body.start + range.start..fence.body.start + range.end;
                let opening = fence.range.start..fence.body.start.saturating_sub(1);
                faults.push(refusal.at(place(if range.is_empty() { &opening } else { &inside })));
            }
            let (drawing, facts) = match scene {
                Some(scene) => (
                    self.templates.registry().inserts.placeholder(Insert::Drawing(scene.figure)),
                    scene.facts,
                ),
                None => (FAILED.into(), Node::Failed),
            };
            scenes.drawings.push((place(&fence.range).range, drawing));
            scenes.facts.extend((!name.is_empty()).then(|| (name.into(), facts)));
        }
        scenes
    }
}
