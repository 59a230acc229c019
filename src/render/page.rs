//! A page before its layout, and what other pages know of it.

use std::cmp::Reverse;
use std::sync::Arc;

use super::body::Body;
use super::prose::Rich;
use crate::document::references::References;
use crate::facts::phrase::{Notation, Phrase, phrase};
use crate::figures::figure::{Figure, Row};
use crate::marks::insert::{Insert, Inserts};
use crate::marks::position::{Span, mark};
use crate::spanish::dates::Date;
use crate::template::{Names, Variable};
use crate::text::address;

#[derive(Clone, Default)]
pub struct Summary {
    pub address: String,
    /// The file to blame for faults that have no place.
    pub source_name: String,
    pub title: Rich,
    pub description: Rich,
    pub author: Rich,
    pub order: i64,
    pub date: Option<Date>,
    /// `date` and `tags`, as templates read them.
    pub filing: Names,
    pub tags: Vec<String>,
    /// The language's code, or `None` for Spanish.
    pub language: Option<String>,
    /// Whether this is a generated page that belongs in the EPUB too.
    pub is_appendix: bool,
    /// Whether lists link to the picture as a file instead of embedding it.
    pub has_thumbnail_file: bool,
    /// The drawing that represents the page in lists and on its card.
    pub picture: Option<Arc<Insert>>,
    /// Where the source asks for the picture, so that in a list its numbers are judged by their own page's
    /// rules.
    pub picture_span: Option<Span>,
    /// Its numbered drawings, by id. A figure with none is an `<svg>` written into the page.
    pub figures: Vec<(String, Vec<Arc<Insert>>)>,
    /// Whether the author wrote the page, and it is neither the front page nor the one for missing addresses.
    pub is_article: bool,
    /// This is known only once the page is laid out, and only if it is to be printed.
    pub has_solutions: bool,
}

#[derive(Default)]
pub struct Page {
    pub summary: Summary,
    pub layout: String,
    pub body: Body,
    pub references: References,
    /// More members for the layout's `page`.
    pub members: Names,
    /// Whether the template stopped halfway, so that only the typed numbers can be judged.
    pub is_partial: bool,
}

impl Page {
    /// Makes a page with no content but its layout. `title` must be escaped already.
    pub fn generated(address: &str, title: &str, layout: &str) -> Page {
        let summary = Summary {
            address: address.into(),
            source_name: format!("templates/{layout}"),
            title: Rich::without_markup(title.into()),
            ..Summary::default()
        };
        Page { summary, layout: layout.into(), ..Page::default() }
    }
}

impl Summary {
    /// The key that sorts pages. When they are sorted by date, those with none go last.
    pub fn reading_order(&self, is_newest_first: bool) -> (Reverse<Option<&Date>>, i64, &str) {
        (Reverse(self.date.as_ref().filter(|_| is_newest_first)), self.order, &self.address)
    }

    /// Merges the drawings of one numbered figure into a single figure.
    pub fn merged(drawings: &[Arc<Insert>]) -> Figure {
        let figures: Vec<&Figure> = drawings.iter().filter_map(|drawing| drawing.figure()).collect();
        let mut rows = Vec::from_iter(figures.iter().flat_map(|figure| figure.rows.clone()));
        if figures.iter().all(|figure| figure.is_step) {
            let numbered = rows.into_iter().flat_map(|row| row.panels).zip(1..);
            let panels = Vec::from_iter(numbered.map(|(panel, number)| {
                panel.titled(phrase!["Paso ", Phrase::label(Notation::Counter, number)])
            }));
            let columns = panels.len().isqrt().max(2);
            rows = vec![Row::new(panels, columns, 1.0)];
        }
        Figure {
            rows,
            legend: figures.first().map(|figure| figure.legend.clone()).unwrap_or_default(),
            ..Figure::default()
        }
    }

    pub fn thumbnail(&self, inserts: &Inserts) -> String {
        let mut thumbnail = String::new();
        if let Some(drawing) = self.picture.clone() {
            mark(self.picture_span, &mut thumbnail);
            thumbnail += &inserts.placeholder(Insert::Thumbnail {
                drawing,
                file: self.has_thumbnail_file.then(|| address::of_thumbnail(&self.address)),
            });
        }
        thumbnail
    }

    /// The page's members as an item of `pages` in a template.
    pub fn members(&self, inserts: &Inserts) -> Names {
        let mut members = Names::from([
            ("address", Variable::text(&self.address)),
            ("url", Variable::text(&address::url(&self.address))),
            ("title", Variable::html(&self.title.plain)),
            ("title_html", Variable::html(&self.title.html)),
            ("description", Variable::html(&self.description.plain)),
            ("description_html", Variable::html(&self.description.html)),
            ("picture", Variable::html(&self.thumbnail(inserts))),
            ("date_iso", Variable::text(self.date.as_ref().map_or("", |date| &date.day))),
            ("date", Variable::none()),
            ("has_date", Variable::flag(false)),
            ("tags", Variable::none()),
        ]);
        members.merge(&self.filing);
        members
    }
}
