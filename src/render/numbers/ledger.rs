//! Makes the values of the page of numbers, which is held to the rule like any other.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::origin::url;
use crate::check::findings::{Counts, Shown, Stated};
use crate::check::provenance::Provenance;
use crate::facts::phrase::{Notation, Phrase};
use crate::facts::printed::Printed;
use crate::facts::{Fact, Origin};
use crate::marks::insert::{Insert, Inserts};
use crate::maths::number::exact::whole;
use crate::template::{Names, Variable};

pub struct Ledger<'a> {
    pub provenance: &'a Provenance<'a>,
    pub titles: &'a BTreeMap<&'a str, String>,
    pub inserts: &'a Inserts,
}

impl Ledger<'_> {
    /// Marks a text as notation. An empty text stays empty, so that a template can test for it.
    pub fn label(&self, notation: Notation, text: &str) -> Variable {
        if text.is_empty() {
            return Variable::text("");
        }
        Variable::text(&self.inserts.of_phrase(Phrase::label(notation, text)))
    }

    pub fn markup(&self, notation: Notation, html: &str) -> Variable {
        let html = format!(r#"<span data-notation="{}">{html}</span>"#, notation.key());
        Variable::html(&self.inserts.placeholder(Insert::Tag(html)))
    }

    pub fn number(&self, printed: Printed) -> Variable {
        Variable::text(&self.inserts.placeholder(Insert::Number(printed)))
    }

    pub fn count(&self, name: &str, count: usize) -> Variable {
        let method = "Lectura de las páginas terminadas.".into();
        let origin = Arc::new(Origin::Solver { topic: "site".into(), method, second_proof: None });
        let name = format!("site.numbers.{name}");
        self.number(Fact::number(name, "Números del sitio".into(), whole(count), origin).into())
    }

    /// Makes the variables `counts` and `statements`. The names of their facts start with `prefix`.
    pub fn tally(&self, prefix: &str, counts: Counts) -> Names {
        let numbers =
            counts.by_name().map(|(name, count)| (name, self.count(&format!("{prefix}{name}"), count)));
        let statements = counts
            .statements
            .by_name()
            .map(|(name, count)| (name, self.count(&format!("{prefix}statements.{name}"), count)));
        Names::from([("counts", Variable::group(numbers)), ("statements", Variable::group(statements))])
    }

    /// Makes a link to a place in a page, named by the page's title.
    pub fn link(&self, page: &str, id: &str) -> Variable {
        let name = self.titles.get(page).map_or(page, String::as_str);
        Variable::group([("url", Variable::text(&url(page, id))), ("name", self.label(Notation::Name, name))])
    }

    /// Shows a statement as notation, so that it is not judged again.
    pub fn statement(&self, stated: &Stated) -> Variable {
        match &stated.shown {
            Shown::Text => self.label(Notation::Name, &stated.text),
            Shown::Formula(mathml) => self.markup(Notation::Formula, mathml),
        }
    }
}
