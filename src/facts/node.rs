//! Facts arranged in named groups and lists, as an author reaches them.

use std::sync::Arc;

use num_bigint::BigInt;

use super::measurements::Measurements;
use super::phrase::{Notation, Phrase, phrase};
use super::{Fact, Origin};
use crate::diagnostic::{Refusal, unknown};
use crate::maths::number::exact::{Rational, whole};

/// The member of a group that prints when the whole group is printed.
pub const TEXT: &str = "text";

/// A result that has no name yet.
pub enum Draft {
    Number(Rational, String),
    /// A number that the author passed in. It counts as chosen, and not as a result.
    Argument(Rational, String),
    /// A tick or a place in a sequence, which counts as notation.
    Index(Rational, String),
    Flag(bool, String),
    Text(String),
    /// A text whose digits are notation, such as the piece `R2`.
    Code(String),
    Absent,
    List(Vec<Draft>),
    Group(Vec<(String, Draft)>),
    /// A text in a span of some class, with `{path}` standing for earlier members of the same group.
    Pattern {
        class: String,
        pattern: String,
    },
}

impl Draft {
    pub fn count(value: impl Into<BigInt>, meaning: impl Into<String>) -> Draft {
        Draft::Number(whole(value), meaning.into())
    }

    pub fn argument(value: impl Into<BigInt>, meaning: impl Into<String>) -> Draft {
        Draft::Argument(whole(value), meaning.into())
    }

    pub fn index(value: impl Into<BigInt>, meaning: impl Into<String>) -> Draft {
        Draft::Index(whole(value), meaning.into())
    }

    pub fn ratio(above: impl Into<BigInt>, below: impl Into<BigInt>, meaning: impl Into<String>) -> Draft {
        Draft::Number(Rational::new(above.into(), below.into()), meaning.into())
    }

    pub fn flag(holds: bool, meaning: impl Into<String>) -> Draft {
        Draft::Flag(holds, meaning.into())
    }

    pub fn text(text: impl ToString) -> Draft {
        Draft::Text(text.to_string())
    }

    pub fn pattern(pattern: impl Into<String>) -> Draft {
        Draft::Pattern { class: "nowrap".into(), pattern: pattern.into() }
    }

    pub fn list(items: impl IntoIterator<Item = Draft>) -> Draft {
        Draft::List(items.into_iter().collect())
    }

    pub fn group<K: Into<String>>(members: impl IntoIterator<Item = (K, Draft)>) -> Draft {
        Draft::Group(members.into_iter().map(|(key, member)| (key.into(), member)).collect())
    }

    /// Turns the draft into a node called `name`. `origin` gives each result's origin from its full name.
    pub fn named(self, name: &str, origin: &dyn Fn(&str) -> Arc<Origin>) -> Node {
        let fact = |value, meaning, is_flag| {
            Node::Fact(Arc::new(Fact { name: name.into(), meaning, value, is_flag, origin: origin(name) }))
        };
        match self {
            Draft::Number(value, meaning) => fact(value, meaning, false),
            Draft::Argument(value, meaning) => {
                Node::Fact(Fact::number(name.into(), meaning, value, Arc::new(Origin::Chosen)))
            }
            Draft::Index(value, meaning) => {
                Node::Fact(Fact::number(name.into(), meaning, value, Arc::new(Origin::Index)))
            }
            Draft::Flag(holds, meaning) => fact(whole(u8::from(holds)), meaning, true),
            Draft::Code(text) if text.contains(char::is_numeric) => {
                Node::Phrase(Phrase::label(Notation::Code, text))
            }
            Draft::Text(text) | Draft::Code(text) | Draft::Pattern { pattern: text, .. } => Node::Text(text),
            Draft::Absent => Node::Absent,
            Draft::List(items) => Node::List(
                items
                    .into_iter()
                    .enumerate()
                    .map(|(index, item)| item.named(&format!("{name}.{index}"), origin))
                    .collect(),
            ),
            Draft::Group(members) => {
                let mut named: Vec<(String, Node)> = Vec::new();
                for (key, member) in members {
                    let node = match member {
                        Draft::Pattern { class, pattern } => {
                            Node::Phrase(fill(&pattern, &Node::Group(named.as_slice().into())).styled(class))
                        }
                        other => other.named(&format!("{name}.{key}"), origin),
                    };
                    named.push((key, node));
                }
                Node::Group(named.into())
            }
        }
    }
}

fn fill(pattern: &str, group: &Node) -> Phrase {
    let pieces = pattern.split(['{', '}']).enumerate().filter(|(_, piece)| !piece.is_empty());
    Phrase(
        pieces
            .flat_map(|(index, piece)| if index % 2 == 0 { phrase![piece].0 } else { group.phrase(piece).0 })
            .collect(),
    )
}

#[derive(Clone, Debug)]
pub enum Node {
    Fact(Arc<Fact>),
    Text(String),
    Phrase(Phrase),
    Absent,
    /// Stands for a value whose fault has already been reported.
    Failed,
    List(Arc<[Node]>),
    /// A list whose items are made when they are asked for.
    Column(Arc<Measurements>),
    Group(Arc<[(String, Node)]>),
}

impl Node {
    /// Follows a path. `name` is this node's own, for the message.
    pub fn descend<S: AsRef<str>>(&self, name: &str, path: &[S]) -> Result<&Node, Refusal> {
        let Some((key, rest)) = path.split_first() else { return Ok(self) };
        let key = key.as_ref();
        let full = format!("{name}.{key}");
        match self {
            Node::Group(members) => match members.iter().find(|(known, _)| known == key) {
                Some((_, member)) => member.descend(&full, rest),
                None => Err(Refusal::template(unknown(
                    "fact",
                    &full,
                    members.iter().map(|(known, _)| format!("{name}.{known}")),
                ))),
            },
            Node::List(items) => {
                let index = key
                    .parse::<isize>()
                    .ok()
                    .map(|index| if index < 0 { index + items.len() as isize } else { index });
                match index.and_then(|index| items.get(usize::try_from(index).ok()?)) {
                    Some(item) => item.descend(&full, rest),
                    None => Err(Refusal::template(format!(
                        "unknown fact `{full}`; `{name}` is a list of {}, counted from 0",
                        items.len()
                    ))),
                }
            }
            _ => Err(Refusal::template(format!("unknown fact `{full}`; `{name}` has no members"))),
        }
    }

    /// Follows a dotted path, and panics if it is missing. It is for a subject that reads its own results.
    pub fn at(&self, path: &str) -> &Node {
        self.descend("", &path.split('.').collect::<Vec<_>>()).expect("a subject knows its own facts")
    }

    pub fn fact(&self, path: &str) -> Arc<Fact> {
        match self.at(path) {
            Node::Fact(fact) => fact.clone(),
            other => unreachable!("`{path}` is not a fact but {other:?}"),
        }
    }

    pub fn phrase(&self, path: &str) -> Phrase {
        match self.at(path) {
            Node::Fact(fact) => fact.clone().into(),
            Node::Text(text) => text.as_str().into(),
            Node::Phrase(phrase) => phrase.clone(),
            group => group.phrase(TEXT),
        }
    }

    pub fn items(&self, path: &str) -> &[Node] {
        match self.at(path) {
            Node::List(items) => items,
            _ => &[],
        }
    }

    pub fn facts(&self) -> Vec<Arc<Fact>> {
        match self {
            Node::Fact(fact) => vec![fact.clone()],
            Node::List(items) => items.iter().flat_map(Node::facts).collect(),
            Node::Column(list) => {
                (0..list.column.rows()).filter_map(|row| Some(list.number(row)?.fact)).collect()
            }
            Node::Group(members) => members.iter().flat_map(|(_, member)| member.facts()).collect(),
            Node::Text(_) | Node::Phrase(_) | Node::Absent | Node::Failed => Vec::new(),
        }
    }
}
