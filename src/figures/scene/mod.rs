//! A scene: a few lines that give a figure to drag, the same on paper, facts, and a test of what they claim.
//!
//! `syntax` reads the lines, and `meaning` builds their `geometry` as a `program` of plain arithmetic. `drawing` makes
//! the figure from that, `values` the facts, and `claims` the tests.

mod claims;
mod drawing;
mod geometry;
mod meaning;
mod numerals;
mod positions;
mod problem;
mod program;
mod reading;
mod syntax;
mod values;
mod wording;

use std::ops::Range;

use meaning::Construction;
use problem::{Outcome, Problem};
use program::precise::Precise;
use program::{MAX_OPERATIONS, Program};
use syntax::{Span, Statement};
use values::Values;
use wording::Wording;

use super::figure::Figure;
use crate::diagnostic::Refusal;
use crate::facts::node::Node;
use crate::formula::Typesetter;
use crate::maths::number::budget::Budget;
use crate::spanish::digits::Style;

const MAX_BYTES: usize = 64 << 10;
const MAX_LINE_BYTES: usize = 2000;
const MAX_LINES: usize = 1000;

/// Finds a fact by its path. It gives `None` if the first name is of no fact.
pub type FactAt<'a> = &'a dyn Fn(&[&str]) -> Option<Result<Node, Refusal>>;

/// What a scene draws on.
pub struct Surroundings<'a> {
    pub facts: FactAt<'a>,
    /// What the names of its own facts start with.
    pub prefix: &'a str,
    /// Whether the page can ask for its values.
    pub is_named: bool,
    pub typesetter: &'a Typesetter,
    pub style: &'a Style,
}

pub struct Scene {
    pub figure: Figure,
    pub facts: Node,
}

/// A fault, with its bytes in the scene's text. The range is empty for a fault of the whole scene.
pub type Fault = (Range<usize>, Refusal);

/// The lines, without the signs of a quote around the scene.
fn lines(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    text.split_inclusive('\n').map(move |line| {
        let end = start + line.len();
        start = end;
        end - line.trim_start_matches([' ', '\t', '>']).len()..end
    })
}

fn construct<'p>(
    program: &'p Program,
    text: &'p str,
    facts: FactAt<'p>,
    problems: &mut Vec<Problem>,
) -> Construction<'p> {
    let parse = |line: Span| match line.len() {
        0..=MAX_LINE_BYTES => (line.clone(), syntax::parse_line(text, line)),
        _ => (
            line.clone(),
            Err((
                Problem::new(&line, format!("this line is too long; the limit is {MAX_LINE_BYTES} bytes")),
                None,
            )),
        ),
    };
    let lines = Vec::from_iter(lines(text).map(parse));
    let names = lines.iter().filter_map(|(_, line)| match line {
        Ok(Some(Statement::Value { name, .. } | Statement::Function { name, .. })) => Some(name.text.clone()),
        _ => None,
    });
    let mut scene = Construction::new(program, text, facts, names.collect());
    for (span, line) in lines {
        match line {
            Ok(statement) => problems.extend(statement.and_then(|statement| scene.read(statement).err())),
            Err((problem, name)) => {
                problems.push(problem);
                name.into_iter().for_each(|name| scene.give_up(&name));
            }
        }
        if let Err(problem) = within_limits(program, &span) {
            problems.push(problem);
            break;
        }
    }
    scene
}

fn within_limits(program: &Program, span: &Span) -> Outcome<()> {
    if program.is_full() {
        return Err(Problem::new(
            span,
            format!("this scene is too large; the limit is {MAX_OPERATIONS} operations"),
        ));
    }
    Ok(())
}

fn finish(scene: &Construction, around: &Surroundings, problems: &mut Vec<Problem>) -> Outcome<Scene> {
    let (view, whole) = (drawing::view::fit(scene), 0..0);
    let mut claims = Vec::new();
    for claim in &scene.claims {
        within_limits(scene.program, &whole)?;
        match claims::test(scene, claim, &view) {
            Ok(tested) => claims.push(tested),
            Err(problem) => problems.push(problem),
        }
    }
    if scene.drawn.is_empty() && scene.movers.iter().all(|mover| mover.point().is_none()) && !view.has_axes {
        return Err(
            Problem::new(&whole, "this scene draws nothing").hint("add a line such as `draw segment(A, B)`")
        );
    }
    let (budget, wording) =
        (Budget::default(), Wording { typesetter: around.typesetter, style: around.style });
    let precise = Precise::new(scene.program, &budget).into();
    let values = Values { prefix: around.prefix, style: around.style, budget: &budget, precise };
    let figure = drawing::figure(scene, &view, &wording, &values, problems);
    let facts = if around.is_named { values.named(scene)? } else { Node::Absent };
    within_limits(scene.program, &whole)?;
    Ok(Scene { figure: Figure { claims, ..figure? }, facts })
}

/// Gives a scene along with its faults if they leave it whole, as a false claim does.
pub fn read(text: &str, around: &Surroundings) -> (Option<Scene>, Vec<Fault>) {
    if text.len() > MAX_BYTES || text.lines().count() > MAX_LINES {
        let message =
            format!("this scene is too long; the limits are {MAX_LINES} lines and {} KiB", MAX_BYTES >> 10);
        return (None, vec![(0..0, Refusal::argument(message))]);
    }
    let (program, mut problems) = (Program::default(), Vec::new());
    let construction = construct(&program, text, around.facts, &mut problems);
    let mut scene = None;
    if problems.is_empty() {
        match finish(&construction, around, &mut problems) {
            Ok(finished) => scene = Some(finished),
            Err(problem) => problems.push(problem),
        }
    }
    (scene, problems.into_iter().filter_map(|problem| Some((problem.span, problem.refusal?))).collect())
}
