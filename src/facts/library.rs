//! Solves a topic when a page first asks for it, and keeps the result in memory.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::Origin;
use super::node::{Draft, Node};
use crate::diagnostic::{Refusal, unknown};

/// One solver's results, named `subject.topic` or `subject.topic.ARGUMENT`.
pub struct Topic {
    pub name: &'static str,
    /// The arguments that `trebejo facts` lists; empty if the topic takes none.
    pub examples: &'static [&'static str],
    /// How the results are computed, in Spanish.
    pub method: &'static str,
    pub solve: fn(&Library, &str) -> Result<Draft, Refusal>,
    pub second_proofs: fn(&str) -> Vec<&'static Proof>,
}

pub type Proof = super::proof::Proof<Library>;

/// A topic with its argument.
#[derive(Clone)]
pub struct Question {
    pub name: String,
    pub topic: &'static Topic,
    pub argument: String,
}

type Slot = Arc<OnceLock<Arc<dyn Any + Send + Sync>>>;

#[derive(Default)]
pub struct Library {
    shelves: Vec<(&'static str, &'static [Topic])>,
    memory: Mutex<HashMap<(TypeId, String), Slot>>,
    answered: Mutex<Vec<Question>>,
}

impl Library {
    pub fn new(shelves: Vec<(&'static str, &'static [Topic])>) -> Library {
        Library { shelves, ..Library::default() }
    }

    pub fn subjects(&self) -> impl Iterator<Item = &'static str> {
        self.shelves.iter().map(|shelf| shelf.0)
    }

    /// Computes a value at most once, however many threads ask.
    pub fn memo<T: Any + Send + Sync>(&self, key: &str, compute: impl FnOnce() -> T) -> Arc<T> {
        let slot =
            self.memory.lock().unwrap().entry((TypeId::of::<T>(), key.to_owned())).or_default().clone();
        let value = slot.get_or_init(|| Arc::new(compute())).clone();
        value.downcast().expect("the type is part of the key")
    }

    /// Splits a full path into the question that it asks and the rest.
    fn question<'p, S: AsRef<str>>(&self, path: &'p [S]) -> Result<(Question, &'p [S]), Refusal> {
        let part = |index: usize| path.get(index).map_or("", AsRef::as_ref);
        let subject = part(0);
        let shelf = self.shelves.iter().find(|shelf| shelf.0 == subject);
        let topics = shelf.ok_or_else(|| Refusal::template(unknown("name", subject, self.subjects())))?.1;
        let name = format!("{subject}.{}", part(1));
        let topic = topics.iter().find(|topic| topic.name == part(1));
        let topic = topic.ok_or_else(|| {
            Refusal::template(unknown(
                "fact",
                name.trim_end_matches('.'),
                topics.iter().map(|t| format!("{subject}.{}", t.name)),
            ))
        })?;
        match (topic.examples.first(), part(2)) {
            (None, _) => Ok((Question { name, topic, argument: String::new() }, &path[2..])),
            (Some(example), "") => {
                Err(Refusal::template(format!("`{name}` needs an argument, as in `{name}.{example}`")))
            }
            (Some(_), argument) => Ok((
                Question { name: format!("{name}.{argument}"), topic, argument: argument.into() },
                &path[3..],
            )),
        }
    }

    pub fn answer(&self, question: &Question) -> Result<Node, Refusal> {
        let Question { name, topic, argument } = question;
        let answer = self.memo(name, || {
            let draft = (topic.solve)(self, argument)?;
            self.answered.lock().unwrap().push(question.clone());
            let proofs = (topic.second_proofs)(argument);
            let origin = |fact: &str| {
                let covering = proofs.iter().filter(|proof| (proof.covers)(&fact[name.len() + 1..]));
                let described = Vec::from_iter(covering.map(|proof| proof.description)).join(" ");
                let second_proof = Some(described).filter(|text| !text.is_empty());
                Arc::new(Origin::Solver { topic: name.clone(), method: topic.method.into(), second_proof })
            };
            Ok(draft.named(name, &origin))
        });
        Result::clone(&answer)
    }

    /// Runs a second proof, and returns the names of the facts that it confirms.
    pub fn confirm(&self, question: &Question, proof: &Proof) -> Result<Vec<String>, Refusal> {
        let opinion = (proof.run)(self, &question.argument)?;
        proof.compare(&opinion, &question.name, &self.answer(question)?.facts())
    }

    pub fn lookup<S: AsRef<str>>(&self, path: &[S]) -> Result<Node, Refusal> {
        let (question, rest) = self.question(path)?;
        self.answer(&question)?.descend(&question.name, rest).cloned()
    }

    pub fn get(&self, name: &str) -> Result<Node, Refusal> {
        self.lookup(&name.split('.').collect::<Vec<_>>())
    }

    /// Every question solved so far, sorted by name.
    pub fn answered(&self) -> Vec<Question> {
        let mut answered = self.answered.lock().unwrap().clone();
        answered.sort_by(|a, b| a.name.cmp(&b.name));
        answered
    }

    /// The names of the topics, each with its example arguments.
    pub fn catalogue(&self) -> Vec<String> {
        let mut names = Vec::new();
        for (subject, topic) in
            self.shelves.iter().flat_map(|(subject, topics)| topics.iter().map(move |t| (subject, t)))
        {
            let name = format!("{subject}.{}", topic.name);
            names.extend(topic.examples.iter().map(|example| format!("{name}.{example}")));
            names.extend(topic.examples.is_empty().then_some(name));
        }
        names
    }
}
