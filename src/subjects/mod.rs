//! Each subject turns a solver's results into facts, figures and second proofs.

pub mod arguments;
mod chess;
mod diagrams;
mod hanoi;
mod nim;

use arguments::Arguments;

use crate::diagnostic::Refusal;
use crate::facts::library::{Library, Topic};
use crate::facts::node::Node;
use crate::figures::figure::Figure;
use crate::solvers::BadInput;

pub const ALL: &[Subject] = &[chess::SUBJECT, nim::SUBJECT, hanoi::SUBJECT, diagrams::SUBJECT];

pub struct Subject {
    /// The first part of the names of the subject's facts.
    pub name: &'static str,
    pub topics: &'static [Topic],
    pub functions: &'static [Function],
}

/// Something that an author can call from a page.
pub struct Function {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub run: fn(&Library, &Arguments) -> Result<Output, Refusal>,
}

pub enum Output {
    Facts(Node),
    Figure(Figure),
    /// A file to publish. The call prints its address.
    Download {
        address: String,
        text: String,
    },
    /// Source code to publish as a download and as a highlighted page. The call gives `page` and `download`.
    Listing(Listing),
}

#[derive(Clone)]
pub struct Listing {
    pub page: &'static str,
    pub title: &'static str,
    /// The text above the code, in Markdown.
    pub introduction: &'static str,
    pub download: &'static str,
    pub language: &'static str,
    pub code: &'static str,
}

pub fn library(subjects: &[Subject]) -> Library {
    Library::new(
        subjects
            .iter()
            .filter(|subject| !subject.topics.is_empty())
            .map(|subject| (subject.name, subject.topics))
            .collect(),
    )
}

impl From<BadInput> for Refusal {
    fn from(error: BadInput) -> Refusal {
        Refusal::argument(error)
    }
}

#[cfg(test)]
mod tests;
