//! Second proofs.
//! Each works its values out without seeing the first solver's, and every one is then compared.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigInt;

use super::Fact;
use crate::diagnostic::{Code, Refusal};
use crate::maths::number::exact::{self, Rational, whole};

/// Computes a topic's results by another method. `C` is what it may use besides the topic's argument.
pub struct Proof<C> {
    pub title: &'static str,
    /// How the proof works, in Spanish.
    pub description: &'static str,
    /// Whether the proof covers the fact at a path. A build must know that without running it.
    pub covers: fn(&str) -> bool,
    pub run: fn(&C, &str) -> Result<Opinion, Refusal>,
}

/// The values that a second proof finds, by their paths in the topic.
#[derive(Default)]
pub struct Opinion(BTreeMap<String, Rational>);

impl Opinion {
    pub fn count(&mut self, path: impl Into<String>, value: impl Into<BigInt>) {
        self.0.insert(path.into(), whole(value));
    }

    pub fn flag(&mut self, path: impl Into<String>, holds: bool) {
        self.count(path, u8::from(holds));
    }

    pub fn ratio(&mut self, path: &str, above: impl Into<BigInt>, below: impl Into<BigInt>) {
        self.0.insert(path.into(), Rational::new(above.into(), below.into()));
    }

    pub fn list<T: Into<BigInt>>(&mut self, path: &str, values: impl IntoIterator<Item = T>) {
        for (index, value) in values.into_iter().enumerate() {
            self.count(format!("{path}.{index}"), value);
        }
    }
}

pub fn disagreement(message: String) -> Refusal {
    Refusal::new(Code::SecondProof, message)
}

impl<C> Proof<C> {
    /// Compares a topic's facts with an opinion, and returns the names of those that it confirms.
    /// A fact that either side lacks is a disagreement too.
    pub fn compare(
        &self,
        opinion: &Opinion,
        topic: &str,
        facts: &[Arc<Fact>],
    ) -> Result<Vec<String>, Refusal> {
        let mut unmatched: BTreeMap<&str, &Rational> =
            opinion.0.iter().map(|(path, value)| (path.as_str(), value)).collect();
        let mut confirmed = Vec::new();
        for fact in facts {
            let path = &fact.name[topic.len() + 1..];
            if !fact.is_computed() || !(self.covers)(path) {
                continue;
            }
            let second = unmatched.remove(path);
            if second != Some(&fact.value) {
                let second = second.map_or("none".into(), exact::plain);
                return Err(disagreement(format!(
                    "`{path}` is {}, but the second proof gives {second}",
                    fact.plain()
                )));
            }
            confirmed.push(fact.name.clone());
        }
        match unmatched.first_key_value() {
            Some((path, second)) => Err(disagreement(format!(
                "`{path}` is none, but the second proof gives {}",
                exact::plain(second)
            ))),
            None => Ok(confirmed),
        }
    }
}
