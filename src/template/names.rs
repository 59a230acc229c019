//! The values that a template is given, by name. Other stages make them without knowing Tera.

use std::borrow::Cow;
use std::sync::Arc;

use tera::value::Key;
use tera::{Map, Value};

use crate::facts::node::Node;
use crate::facts::own_solver::{Solution, Structure};
use crate::marks::insert::{Deferred, Insert, Inserts};
use crate::source::value::{self as source, Entry, Kind};
use crate::text::reserved::{self, FAILED};

#[derive(Clone)]
pub struct Variable(pub(super) Value);

#[derive(Clone, Default)]
pub struct Names(pub(super) Map);

impl Variable {
    /// Makes a text that is escaped where it is printed.
    pub fn text(text: &str) -> Variable {
        Variable(text.into())
    }

    pub fn html(html: &str) -> Variable {
        Variable(Value::safe_string(html))
    }

    /// Says whether `{% if %}` takes it for true.
    pub fn is_true(&self, inserts: &Inserts) -> bool {
        super::value::is_true(&self.0, inserts)
    }

    pub fn none() -> Variable {
        Variable(Value::none())
    }

    pub fn flag(holds: bool) -> Variable {
        Variable(holds.into())
    }

    pub fn list(items: impl IntoIterator<Item = Variable>) -> Variable {
        Variable(items.into_iter().map(|item| item.0).collect::<Vec<_>>().into())
    }

    pub fn group(members: impl Into<Names>) -> Variable {
        Variable(members.into().0.into())
    }

    pub fn facts(node: &Node, inserts: &Inserts) -> Variable {
        match node {
            Node::Fact(fact) => Variable::text(&inserts.placeholder(Insert::Number(fact.clone().into()))),
            Node::Text(text) => Variable::text(&reserved::quoted(text)),
            Node::Phrase(phrase) => Variable::text(&inserts.of_phrase(phrase.clone())),
            Node::Absent => Variable::none(),
            Node::Failed => Variable::text(FAILED),
            Node::List(items) => Variable::list(items.iter().map(|item| Variable::facts(item, inserts))),
            Node::Column(list) => Variable::text(&inserts.placeholder(Insert::Column(list.clone()))),
            Node::Group(members) => Variable::group(
                members.iter().map(|(key, member)| (reserved::quoted(key), Variable::facts(member, inserts))),
            ),
        }
    }

    /// Gives what `facts` would for the solution's root, in much less memory.
    pub fn solution(solution: &Arc<Solution>, inserts: &Inserts) -> Variable {
        match inserts.defer(Deferred::Solution(solution.clone())) {
            Some(first) => Variable::entry(solution, Solution::ROOT, first, inserts),
            None => Variable::facts(&solution.node(Solution::ROOT), inserts),
        }
    }

    fn entry(solution: &Solution, entry: usize, first_placeholder: usize, inserts: &Inserts) -> Variable {
        let inner = |entry| Variable::entry(solution, entry, first_placeholder, inserts);
        match solution.shape(entry) {
            Structure::Fact => Variable::text(&reserved::placeholder(first_placeholder + entry)),
            Structure::Other => Variable::facts(&solution.node(entry), inserts),
            Structure::List(items) => Variable::list(items.map(inner)),
            Structure::Group(members) => {
                let mut group = Map::with_capacity(members.len());
                for (key, member) in solution.keys(entry).zip(members) {
                    // The key is reused where it can be, since the rows of a table share their keys.
                    let quoted = reserved::quoted(key);
                    let key = if **key == quoted { key.clone() } else { quoted.into() };
                    group.insert(Key::String(key), inner(member).0);
                }
                Variable(group.into())
            }
        }
    }

    /// Converts data that an author typed, whose numbers have no origin.
    pub fn data(value: &source::Value, inserts: &Inserts) -> Variable {
        match &value.kind {
            Kind::Null => Variable::none(),
            Kind::Flag(holds) => Variable::flag(*holds),
            Kind::Switch(_) => Variable(super::value::switch(value.place.text())),
            Kind::Number(literal) => Variable(super::value::typed(literal.clone(), inserts)),
            Kind::Text(text) => Variable::text(text),
            Kind::List(items) => Variable::list(items.iter().map(|item| Variable::data(item, inserts))),
            Kind::Table(entries) => Variable::table(entries, false, inserts),
            Kind::Unreadable => Variable::text(FAILED),
        }
    }

    /// Converts a table. If it could not be read whole, a missing member is not reported as a further fault.
    pub fn table(entries: &[Entry], is_incomplete: bool, inserts: &Inserts) -> Variable {
        let mut members = Names::from(
            entries.iter().map(|entry| (entry.key.clone(), Variable::data(&entry.value, inserts))),
        );
        if is_incomplete {
            members.set(FAILED, Variable::text(FAILED));
        }
        Variable::group(members)
    }
}

impl Names {
    pub fn set(&mut self, name: impl Into<Cow<'static, str>>, variable: Variable) {
        let key = match name.into() {
            Cow::Borrowed(name) => name.into(),
            Cow::Owned(name) => name.into(),
        };
        self.0.insert(key, variable.0);
    }

    pub fn merge(&mut self, others: &Names) {
        self.0.extend(others.0.iter().map(|(name, value)| (name.clone(), value.clone())));
    }

    pub(super) fn get(&self, name: &str) -> Option<Value> {
        self.0.get(&tera::value::Key::Str(name)).cloned()
    }
}

impl<N: Into<Cow<'static, str>>> Extend<(N, Variable)> for Names {
    fn extend<I: IntoIterator<Item = (N, Variable)>>(&mut self, members: I) {
        let members = members.into_iter();
        self.0.reserve(members.size_hint().0);
        for (name, variable) in members {
            self.set(name, variable);
        }
    }
}

impl<N: Into<Cow<'static, str>>, I: IntoIterator<Item = (N, Variable)>> From<I> for Names {
    fn from(members: I) -> Names {
        let mut names = Names::default();
        names.extend(members);
        names
    }
}
