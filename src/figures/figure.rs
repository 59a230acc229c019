//! A whole figure: rows of panels, a legend and what a script needs to bring it to life.

use std::fmt::Write;

use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use serde_json::json;

use super::panel::{LEAST_SCALE, MAX_WIDTH, Panel};
use super::shape::Point;
use crate::facts::phrase::{Markup, Notation, Phrase, phrase};
use crate::spanish::digits::Style;

/// The gap between panels, in CSS pixels and in an exported picture.
pub const GAP: f64 = 12.0;

/// A value that is written under a picture.
#[derive(Clone, Debug)]
pub struct Readout {
    pub label: Phrase,
    /// The label with its formulas in MathML.
    pub label_html: String,
    /// `=`, `≈` or nothing.
    pub sign: &'static str,
    pub value: Phrase,
}

/// A claim about a figure that was found to hold. Its texts are in Spanish.
#[derive(Clone, Debug)]
pub struct TestedClaim {
    /// The claim as its author wrote it.
    pub condition: String,
    pub words: String,
    pub is_proved: bool,
    /// How far it was tested.
    pub explanation: String,
}

impl Readout {
    /// The sign is notation, since the label and the value make no statement of the page's.
    pub fn signed_value(&self) -> Phrase {
        match self.sign {
            "" => self.value.clone(),
            sign => phrase![Phrase::label(Notation::Name, sign), " ", self.value.clone()],
        }
    }

    fn html(&self, style: &Style) -> String {
        let class = if self.sign.is_empty() { "" } else { r#" class="signed""# };
        let value = self.signed_value().write(Markup::Html, style);
        format!("<div><dt>{}</dt><dd{class}>{value}</dd></div>", self.label_html)
    }
}

impl TestedClaim {
    fn html(&self) -> String {
        let verdict = if self.is_proved { "proved" } else { "tested" };
        let (condition, why, words) =
            (attribute(&self.condition), attribute(&self.explanation), encode_text(&self.words));
        let claim = format!(
            r#"<span data-claim="{condition}" data-verdict="{verdict}" data-why="{why}">{words}</span>"#
        );
        format!(r#"<li><span data-notation="{}">{claim}</span></li>"#, Notation::Name.key())
    }
}

#[derive(Clone, Debug)]
pub struct Row {
    pub heading: Option<Phrase>,
    pub panels: Vec<Panel>,
    /// How many panels stand side by side where there is room.
    pub columns: usize,
    /// The scale to which the panels grow where there is room.
    pub zoom: f64,
    pub readouts: Vec<Readout>,
}

impl Row {
    pub fn new(panels: Vec<Panel>, columns: usize, zoom: f64) -> Row {
        Row { heading: None, columns: columns.min(panels.len()).max(1), panels, zoom, readouts: Vec::new() }
    }

    pub fn panel_width(&self) -> f64 {
        self.panels.iter().map(|panel| panel.width).fold(0.0, f64::max)
    }

    pub fn width(&self) -> f64 {
        (self.panel_width() * self.zoom + GAP) * self.columns as f64 - GAP
    }
}

#[derive(Clone, Debug)]
pub struct Widget {
    /// `js/NAME.js` enhances the figure.
    pub name: &'static str,
    /// The scripts that this widget shares with others.
    pub helpers: &'static [&'static str],
    pub data: serde_json::Value,
    /// The data scripts that the widget loads on demand, each as its address and its text.
    pub tables: Vec<(String, String)>,
}

#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub rows: Vec<Row>,
    pub legend: Vec<(Panel, Phrase)>,
    /// A numbered list that goes with the pictures.
    pub steps: Vec<Phrase>,
    pub widget: Option<Widget>,
    /// The figure's data, for a reader to download.
    pub csv: Option<String>,
    /// These are shown when the reader asks where numbers come from.
    pub claims: Vec<TestedClaim>,
    /// Whether it is one of a run of drawings that are shown in turn.
    pub is_step: bool,
}

impl Figure {
    pub fn of(panels: Vec<Panel>, columns: usize, zoom: f64) -> Figure {
        Figure { rows: vec![Row::new(panels, columns, zoom)], ..Figure::default() }
    }

    pub fn with_legend(self, legend: impl IntoIterator<Item = (Panel, Phrase)>) -> Figure {
        Figure { legend: legend.into_iter().collect(), ..self }
    }

    pub fn with_widget(
        self,
        name: &'static str,
        helpers: &'static [&'static str],
        data: serde_json::Value,
    ) -> Figure {
        Figure { widget: Some(Widget { name, helpers, data, tables: Vec::new() }), ..self }
    }

    /// Lets a reader point at the figure's readings, or go through them by keyboard.
    pub fn with_readout(self) -> Figure {
        self.with_widget("readout", &[], serde_json::Value::Null)
    }

    /// Gives the data for the widget's script: the widget's own, or else the panels' readings.
    fn data(&self, widget: &Widget, style: &Style) -> serde_json::Value {
        if !widget.data.is_null() {
            return widget.data.clone();
        }
        let written = |((x, y), words): &(Point, Phrase)| {
            json!([x.round() as i32, y.round() as i32, words.write(Markup::Plain, style)])
        };
        json!({
            "marked": Vec::from_iter(self.panels().flat_map(|panel| &panel.marked_readings).map(written)),
            "others": Vec::from_iter(self.panels().flat_map(|panel| &panel.readings).map(written)),
        })
    }

    pub fn panels(&self) -> impl Iterator<Item = &Panel> {
        self.rows.iter().flat_map(|row| &row.panels)
    }

    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        let headings = self.rows.iter().filter_map(|row| row.heading.as_ref());
        self.panels()
            .flat_map(Panel::phrases)
            .chain(headings)
            .chain(
                self.rows
                    .iter()
                    .flat_map(|row| &row.readouts)
                    .flat_map(|readout| [&readout.label, &readout.value]),
            )
            .chain(self.legend.iter().map(|entry| &entry.1))
            .chain(&self.steps)
    }

    /// Writes the figure as HTML. `root` is the relative path from the page to the top of the site.
    pub fn html(&self, style: &Style, root: &str) -> String {
        let html = |phrase: &Phrase| phrase.write(Markup::Html, style);
        let paragraph = |class: &str, phrase: &Option<Phrase>| {
            phrase
                .as_ref()
                .map(|phrase| format!(r#"<p class="{class}">{}</p>"#, html(phrase)))
                .unwrap_or_default()
        };
        let widget = self
            .widget
            .as_ref()
            .map(|widget| format!(r#" data-widget="{}""#, widget.name))
            .unwrap_or_default();
        let mut out = format!("<div class=\"drawing\"{widget}>\n");
        for row in &self.rows {
            let (least, most) =
                ((row.panel_width() * LEAST_SCALE).ceil(), (row.panel_width() * row.zoom).floor());
            let sizes = format!("--least:{least}px;--most:{most}px;--columns:{}", row.columns);
            let _ = writeln!(
                out,
                r#"<div class="row">{}<div class="panels" style="{sizes}">"#,
                paragraph("row-heading", &row.heading)
            );
            for panel in &row.panels {
                let (title, note) =
                    (paragraph("panel-title", &panel.title), paragraph("panel-note", &panel.note));
                let _ = writeln!(
                    out,
                    r#"<div class="panel{}">{}{title}{note}</div>"#,
                    if panel.width > MAX_WIDTH { r#" broad" tabindex="0"# } else { "" },
                    panel.inline(style)
                );
            }
            out.push_str("</div>");
            if !row.readouts.is_empty() {
                let readouts = String::from_iter(row.readouts.iter().map(|readout| readout.html(style)));
                let _ = write!(out, r#"<dl class="readouts">{readouts}</dl>"#);
            }
            out.push_str("</div>\n");
        }
        let legend = self
            .legend
            .iter()
            .map(|(swatch, words)| format!("<li>{}<span>{}</span></li>", swatch.inline(style), html(words)));
        let steps = self.steps.iter().map(|step| format!("<li>{}</li>\n", html(step)));
        for (tag, class, items) in [
            ("ul", "legend", legend.collect::<String>()),
            ("ol", "steps", steps.collect()),
            ("ul", "claims", self.claims.iter().map(TestedClaim::html).collect()),
        ] {
            if !items.is_empty() {
                let _ = writeln!(out, r#"<{tag} class="{class}">{items}</{tag}>"#);
            }
        }
        if let Some(widget) = &self.widget {
            let _ = writeln!(out, "{}", json_script(&self.data(widget, style)));
            for (address, _) in &widget.tables {
                let _ = writeln!(out, r#"<template data-src="{root}{address}"></template>"#);
            }
        }
        out + "</div>\n"
    }
}

/// Data for a page's scripts, in a form that no text inside it can break out of.
pub fn json_script(data: &serde_json::Value) -> String {
    format!(r#"<script type="application/json">{}</script>"#, data.to_string().replace('<', "\\u003c"))
}
