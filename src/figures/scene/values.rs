//! A scene's values at the start, as facts.

use std::sync::Arc;

use super::meaning::Construction;
use super::meaning::value::Value;
use super::numerals;
use super::problem::{Outcome, Problem};
use super::program::Source;
use super::program::precise::{Precise, is_estimated};
use super::program::term::Term;
use crate::facts::node::{Node, TEXT};
use crate::facts::printed::Printed;
use crate::facts::{Fact, Origin};
use crate::maths::number::Number;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::ArithmeticError;
use crate::spanish::digits::Style;

/// A point whose coordinates are longer fractions than this prints rounded.
const MAX_DENOMINATOR: u32 = 1000;

pub struct Values<'p, 'a> {
    /// What the names of its facts start with.
    pub prefix: &'a str,
    pub style: &'a Style,
    pub budget: &'a Budget,
    pub precise: std::cell::RefCell<Precise<'p, 'a>>,
}

impl Values<'_, '_> {
    /// It is `None` for what does not exist at the start. A number that is only handed on keeps its origin.
    pub fn fact(&self, term: Term, name: &str, meaning: &str, is_flag: bool) -> Outcome<Option<Arc<Fact>>> {
        let number = match (
            term.source(),
            self.precise.borrow_mut().value(term).and_then(|value| value.number(self.budget)),
        ) {
            (Some(Source::Fact(fact)), _) => return Ok(Some(fact)),
            (_, Ok(number)) => number,
            (_, Err(ArithmeticError::TooCostly)) => {
                return Err(Problem::new(
                    &(0..0),
                    "working out this scene's values exactly would take too long",
                ));
            }
            _ => return Ok(None),
        };
        let origin = match (&number, term.source()) {
            (Number::Exact(_), Some(Source::Typed)) => Origin::Chosen,
            (Number::Exact(_), _) => Origin::Scene { error: None, is_estimate: false },
            (Number::Real(real), _) => {
                Origin::Scene { error: Some(real.radius()), is_estimate: is_estimated(term) }
            }
        };
        let (name, meaning) =
            (format!("{}.{name}", self.prefix), format!("{meaning}, con la figura como está al principio"));
        Ok(Some(Arc::new(Fact {
            name,
            meaning,
            value: number.approximate(),
            is_flag,
            origin: Arc::new(origin),
        })))
    }

    fn node(&self, value: &Value, name: &str, meaning: &str) -> Outcome<Node> {
        if let Some(term) = value.number().or(value.truth()) {
            let meaning = if value.is_angle() { format!("{meaning} en radianes") } else { meaning.into() };
            return Ok(self
                .fact(term, name, &meaning, value.truth().is_some())?
                .map_or(Node::Absent, Node::Fact));
        }
        let mut members = Vec::new();
        for (spellings, member) in value.members() {
            let key = spellings.split(' ').next().unwrap_or_default();
            let node = self.node(&member, &format!("{name}.{key}"), &format!("El valor de {name}.{key}"))?;
            members.extend(spellings.split(' ').map(|key| (key.to_owned(), node.clone())));
        }
        if let [(_, Node::Fact(x)), (_, Node::Fact(y)), ..] = &members[..]
            && value.coordinates().is_some()
        {
            let is_short = [x, y]
                .iter()
                .all(|fact| fact.error().is_none() && *fact.value.denom() <= MAX_DENOMINATOR.into());
            let coordinate = |fact: &Arc<Fact>| match is_short {
                true => Printed::exactly(fact.clone()).into(),
                false => numerals::shown(fact, numerals::DECIMALS, self.style).0,
            };
            let pair = numerals::pair([x, y].map(coordinate), self.style);
            members.push((TEXT.into(), Node::Phrase(pair)));
        }
        Ok(Node::Group(members.into()))
    }

    /// Every named number, point and measure of a shape.
    pub fn named(&self, scene: &Construction) -> Outcome<Node> {
        let mut members = Vec::new();
        for (name, value) in &scene.names {
            members.push((name.clone(), self.node(value, name, &format!("El valor de {name}"))?));
        }
        Ok(Node::Group(members.into()))
    }
}
