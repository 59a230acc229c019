//! A document as HTML that still holds placeholders and marks of position.

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::LazyLock;

use html_escape::{encode_double_quoted_attribute as attribute, encode_text_to_string};
use regex::{Captures, Regex};

use super::code;
use crate::document::plain;
use crate::document::tree::{
    Alignment, Block, Div, Float, Formula, Heading, Inline, Link, List, Note, Table, Text,
};
use crate::facts::phrase::{Notation, Phrase};
use crate::formula::breaks::{self, Widths};
use crate::marks::counted::Counted;
use crate::marks::insert::{Inserts, tables};
use crate::marks::position::{mark, unmarked};
use crate::text::address;
use crate::text::reserved::has_placeholder;

/// What a figure's width can be, in CSS pixels, before it needs more than the column of text.
const TEXT_COLUMN_WIDTH: f64 = 580.0;

/// A table with more columns than this is set in smaller type in the EPUB, which cannot scroll.
const MANY_COLUMNS: usize = 5;

/// A display that cannot be broken to fewer ems than this does not fit in a theorem's frame.
const FRAME_EMS: f32 = 27.0;
const USUAL_LINE_BYTES: usize = 64;
const OPENING: [char; 5] = ['(', '[', '¿', '¡', '«'];
const CLOSING: [char; 10] = ['.', ',', ';', ':', ')', ']', '?', '!', '»', '…'];

/// What the HTML of a document depends on, beside the document.
#[derive(Clone, Copy)]
pub struct Prose<'a> {
    pub inserts: &'a Inserts,
    /// The way from the page to the top of the site.
    pub root: &'a str,
    /// The address of the folder for the page's figures as files, if they are published.
    pub figure_folder: Option<&'a str>,
}

/// A short text with its markup, and the same with none. Both are escaped.
#[derive(Clone, Debug, Default)]
pub struct Rich {
    pub html: String,
    pub plain: String,
}

impl Rich {
    pub fn without_markup(escaped: String) -> Rich {
        Rich { html: escaped.clone(), plain: escaped }
    }
}

impl Prose<'_> {
    pub fn html(&self, blocks: &[Block]) -> String {
        let mut out = String::new();
        self.blocks(blocks, &mut out);
        out
    }

    pub fn line_html(&self, line: &[Inline]) -> String {
        let mut out = String::with_capacity(USUAL_LINE_BYTES);
        self.line(line, &mut out);
        out
    }

    pub fn rich(&self, line: &[Inline]) -> Rich {
        Rich { html: self.line_html(line), plain: plain::escaped(line, self.inserts) }
    }

    pub fn blocks(&self, blocks: &[Block], out: &mut String) {
        for block in blocks {
            self.block(block, out);
        }
    }

    fn enclose_blocks(&self, open: &str, blocks: &[Block], close: &str, out: &mut String) {
        out.push_str(open);
        self.blocks(blocks, out);
        out.push_str(close);
    }

    fn enclose(&self, open: &str, line: &[Inline], close: &str, out: &mut String) {
        out.push_str(open);
        self.line(line, out);
        out.push_str(close);
    }

    fn block(&self, block: &Block, out: &mut String) {
        match block {
            Block::Paragraph(line) => self.enclose("<p>", line, "</p>\n", out),
            Block::Bare(line) => self.line(line, out),
            Block::Heading(heading) => self.heading(heading, out),
            Block::Quote(blocks) => self.enclose_blocks("<blockquote>\n", blocks, "</blockquote>\n", out),
            Block::List(list) => self.list(list, out),
            Block::Definitions(blocks) => self.enclose_blocks("<dl>\n", blocks, "</dl>\n", out),
            Block::Term(line) => self.enclose("<dt>", line, "</dt>\n", out),
            Block::Definition(blocks) => self.enclose_blocks("<dd>", blocks, "</dd>\n", out),
            Block::Div(div) => self.div(div, out),
            Block::Several(blocks) => self.blocks(blocks, out),
            Block::Table(table) => self.table(table, out),
            Block::Code(block) => {
                mark(block.code.span, out);
                out.push_str(&code::block(&block.code.text, &block.language));
            }
            Block::Rule => out.push_str("<hr>\n"),
            Block::Drawing(drawing) => {
                mark(drawing.placeholder.span, out);
                out.push_str(&drawing.placeholder.text);
            }
            Block::Steps(steps) => {
                out.push_str("<div class=\"sequence\" data-widget=\"steps\">\n");
                for step in steps {
                    self.enclose_blocks("<div class=\"step\">\n", step, "</div>\n", out);
                }
                out.push_str("</div>\n");
            }
            Block::Float(float) => self.float(float, out),
            Block::Noted(block, notes) => self.noted(block, notes, out),
        }
    }

    fn heading(&self, Heading { level, id, class, content, span }: &Heading, out: &mut String) {
        mark(*span, out);
        let name = ["h1", "h2", "h3", "h4", "h5", "h6"][level.clamp(&1, &6) - 1];
        out.extend(["<", name, " id=\"", &attribute(id), "\"", &optional("class", class), ">"]);
        self.line(content, out);
        out.extend(["</", name, ">\n"]);
    }

    fn div(&self, div: &Div, out: &mut String) {
        let (element, heading) = if div.is_folded { ("details", "summary") } else { ("div", "p") };
        let role = if div.class.starts_with("aside") && !div.is_folded { r#" role="note""# } else { "" };
        mark(div.span, out);
        let _ = writeln!(
            out,
            "<{element}{}{}{role}>",
            optional("class", &div.class),
            optional("id", div.id.as_deref().unwrap_or_default())
        );
        if !div.heading.is_empty() {
            self.enclose(
                &format!(r#"<{heading} class="heading">"#),
                &div.heading,
                &format!("</{heading}>\n"),
                out,
            );
        }
        self.enclose_blocks("", &div.blocks, &format!("</{element}>\n"), out);
    }

    fn list(&self, list: &List, out: &mut String) {
        mark(list.span.filter(|_| list.start > Some(1)), out);
        let _ = match list.start {
            None => writeln!(out, "<ul>"),
            Some(1) => writeln!(out, "<ol>"),
            Some(start) => writeln!(out, "<ol start=\"{start}\">"),
        };
        for item in &list.items {
            self.enclose_blocks("<li>", item, "</li>\n", out);
        }
        out.push_str(if list.start.is_some() { "</ol>\n" } else { "</ul>\n" });
    }

    fn table(&self, table: &Table, out: &mut String) {
        let class = if table.columns.len() > MANY_COLUMNS { r#" class="crowded""# } else { "" };
        out.extend([r#"<div class="scroller" tabindex="0"><table"#, class, ">\n"]);
        for (index, row) in table.rows.iter().enumerate() {
            let (name, scope) = if index == 0 { ("th", r#" scope="col""#) } else { ("td", "") };
            out.push_str(["<thead><tr>", "<tbody><tr>", "<tr>"][index.min(2)]);
            for (cell, alignment) in row.iter().zip(&table.columns) {
                let class = match alignment {
                    Alignment::Right => r#" class="right""#,
                    Alignment::Centre => r#" class="centre""#,
                    Alignment::Left => "",
                };
                out.extend(["<", name, scope, class, ">"]);
                self.line(cell, out);
                out.extend(["</", name, ">"]);
            }
            out.push_str(if index == 0 { "</tr></thead>\n" } else { "</tr>\n" });
        }
        out.push_str(if table.rows.len() > 1 { "</tbody></table></div>\n" } else { "</table></div>\n" });
    }

    fn caption(&self, float: &Float) -> String {
        let label = self.inserts.of_phrase(float.label.phrase());
        let paragraphs: Vec<String> = float.caption.iter().map(|line| self.line_html(line)).collect();
        let label = float.label.letter.map_or(format!("{label}."), |letter| format!("({letter})"));
        let mut caption =
            format!("<figcaption><span class=\"label\">{label}</span> {}", paragraphs.join("<br>"));
        if let Some(folder) = self.figure_folder
            && (float.drawings().next().is_some() || float.has_inline_svg())
        {
            let file = format!("{}{}", self.root, address::url(&format!("{folder}/{}", float.id)));
            let drawings: Vec<_> = float.drawings().map(|drawing| drawing.figure.clone()).collect();
            let mut links =
                vec![(".svg".to_owned(), "SVG".to_owned()), (".png".to_owned(), "PNG".to_owned())];
            for ((ending, _), number) in tables(&drawings).zip(1..) {
                links.push((
                    ending,
                    if number == 1 { "CSV".into() } else { format!("CSV {}", self.counter(number)) },
                ));
            }
            // The saved file's name includes the page's, since two pages may give a figure the same id.
            let saved =
                attribute(folder.strip_prefix(address::DOWNLOADS).unwrap_or(folder)).replace('/', "-");
            let link = |(ending, name): &(String, String)| {
                format!(r#"<a href="{file}{ending}" download="{saved}-{}{ending}">{name}</a>"#, float.id)
            };
            let links = links.iter().map(link);
            let _ = write!(
                caption,
                r#" <span class="files" data-online="">{}</span>"#,
                Vec::from_iter(links).join(" ")
            );
        }
        caption + "</figcaption>\n"
    }

    fn float(&self, float: &Float, out: &mut String) {
        let mut rows =
            float.drawings().filter_map(|drawing| drawing.figure.figure()).flat_map(|figure| &figure.rows);
        let (caption, content) = (self.caption(float), self.html(&float.content));
        let (class, first, second) = match float.label.kind {
            Counted::Table => ("table", caption, content),
            _ if rows.any(|row| row.width() > TEXT_COLUMN_WIDTH) => ("figure wide", content, caption),
            _ => ("figure", content, caption),
        };
        let columns = float
            .columns
            .map(|columns| format!(r#" style="--columns:{}""#, columns.max(1)))
            .unwrap_or_default();
        let widget = if float.is_sortable { r#" data-widget="sort""# } else { "" };
        mark(float.span, out);
        let _ = writeln!(
            out,
            "<figure class=\"{class}\" id=\"{}\"{columns}{widget}>\n{first}{second}</figure>",
            attribute(&float.id)
        );
    }

    fn counter(&self, number: usize) -> String {
        self.inserts.of_phrase(Phrase::label(Notation::Counter, number))
    }

    /// Notes follow the block that calls them. A wide screen shows them beside it.
    fn noted(&self, block: &Block, notes: &[Note], out: &mut String) {
        out.push_str("<div class=\"noted\">\n");
        self.block(block, out);
        out.push_str("<div class=\"notes\">\n");
        for Note { number, blocks } in notes {
            let Some(number) = number else {
                self.enclose_blocks(r#"<div class="note cited">"#, blocks, "</div>\n", out);
                continue;
            };
            let open = format!(
                "<div class=\"note\" role=\"doc-footnote\" id=\"nota-{number}\">\
                 <a class=\"note-number\" role=\"doc-backlink\" href=\"#llamada-{number}\">{}</a>",
                self.counter(*number)
            );
            self.enclose_blocks(&open, blocks, "</div>\n", out);
        }
        out.push_str("</div></div>\n");
    }

    /// A browser may break a line at the edge of any formula, so each is tied to the punctuation that touches
    /// it.
    fn line(&self, line: &[Inline], out: &mut String) {
        let is_formula =
            |index: usize| matches!(line.get(index), Some(Inline::Formula(formula)) if !formula.is_display);
        let text_at = |index: usize| {
            if let Some(Inline::Text(text)) = line.get(index) { text.text.as_str() } else { "" }
        };
        let mut taken = 0;
        for (index, inline) in line.iter().enumerate() {
            match inline {
                Inline::Text(Text { text, span }) => {
                    let rest = &text[std::mem::take(&mut taken)..];
                    mark(span.map(|span| span.advanced(text.len() - rest.len())), out);
                    push_text(if is_formula(index + 1) { rest.trim_end_matches(OPENING) } else { rest }, out);
                }
                Inline::Formula(formula) if !formula.is_display => {
                    let (before, after) = (index.checked_sub(1).map_or("", text_at), text_at(index + 1));
                    let opening = &before[before.trim_end_matches(OPENING).len()..];
                    taken = after.len() - after.trim_start_matches(CLOSING).len();
                    inline_formula(formula, opening, &after[..taken], out);
                }
                other => self.inline(other, out),
            }
        }
    }

    fn inline(&self, inline: &Inline, out: &mut String) {
        match inline {
            Inline::Text(text) => {
                mark(text.span, out);
                push_text(&text.text, out);
            }
            Inline::Html(html) => {
                mark(html.span, out);
                out.push_str(&self.rooted(&html.text));
            }
            Inline::Task(is_done) => {
                let state =
                    if *is_done { r#"checked="" aria-label="Hecho""# } else { r#"aria-label="Pendiente""# };
                let _ = write!(out, r#"<input type="checkbox" disabled="" {state}> "#);
            }
            Inline::Code(code) => {
                mark(code.span, out);
                out.extend(["<code>", &attribute(&code.text), "</code>"]);
            }
            Inline::Formula(formula) => display(formula, out),
            Inline::Emphasis(inner) => self.enclose("<em>", inner, "</em>", out),
            Inline::Strong(inner) => self.enclose("<strong>", inner, "</strong>", out),
            Inline::Struck(inner) => self.enclose("<del>", inner, "</del>", out),
            Inline::Link(link) => {
                mark(link.span, out);
                let open = format!(r#"<a href="{}"{}>"#, self.target(link), link_attributes(link));
                self.enclose(&open, &link.content, "</a>", out);
            }
            Inline::Image(image) => {
                mark(image.span, out);
                let alt = unmarked(&plain::escaped(&image.content, self.inserts));
                let _ = write!(
                    out,
                    r#"<img src="{}" alt="{alt}"{}>"#,
                    self.target(image),
                    link_attributes(image)
                );
            }
            Inline::Anchor(label, id) => {
                let name = self.inserts.of_phrase(label.phrase());
                let _ = write!(out, r#"<span class="label" id="{}">{name}</span>"#, attribute(id));
            }
            Inline::NoteCall { number, is_first } => {
                let id = if *is_first { format!(r#" id="llamada-{number}""#) } else { String::new() };
                let counter = self.counter(*number);
                let _ = write!(
                    out,
                    r##"<a class="note-ref" role="doc-noteref" href="#nota-{number}"{id}>{counter}</a>"##
                );
            }
            Inline::SoftBreak => out.push('\n'),
            Inline::HardBreak => out.push_str("<br>\n"),
        }
    }

    fn target(&self, link: &Link) -> String {
        if has_placeholder(&link.target) {
            return link.target.clone();
        }
        attribute(&address::link(&link.target, self.root)).into_owned()
    }

    /// As in Markdown's links, a target of raw HTML that starts with `/` is made relative.
    fn rooted<'h>(&self, html: &'h str) -> Cow<'h, str> {
        static FROM_ROOT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(<[a-z][^<>]*?\s(?:src|href|poster)=["']?)(/(?:[^/"'\s<>][^"'\s<>]*)?)(["'\s>])"#)
                .unwrap()
        });
        FROM_ROOT.replace_all(html, |found: &Captures| {
            let target = if has_placeholder(&found[2]) {
                format!("{}{}", self.root, &found[2][1..])
            } else {
                address::link(&found[2], self.root)
            };
            format!("{}{target}{}", &found[1], &found[3])
        })
    }
}

/// Most text needs no escape, and a search is much faster than the escaper.
fn push_text(text: &str, out: &mut String) {
    if crate::text::bytes::find(text, |byte| (byte == b'&') | (byte == b'<') | (byte == b'>')).is_some() {
        encode_text_to_string(text, out);
    } else {
        out.push_str(text);
    }
}

/// Tells the style sheet how wide a formula is, unless it is narrow.
fn style_of(Widths { natural, aligned, least }: Widths) -> String {
    if natural == 0.0 {
        return String::new();
    }
    format!(r#" style="--natural:{natural:.1};--aligned:{aligned:.1};--least:{least:.1}""#)
}

fn display(formula: &Formula, out: &mut String) {
    let (mathml, widths) = breaks::breakable(formula.mathml.clone());
    let id = optional("id", formula.id.as_deref().unwrap_or_default());
    let size = if widths.least > FRAME_EMS { r#" data-wide="""# } else { "" };
    mark(formula.span, out);
    out.extend([r#"<span class="formula""#, &id, &style_of(widths), size, ">", &mathml, "</span>"]);
}

fn inline_formula(formula: &Formula, opening: &str, closing: &str, out: &mut String) {
    let (mathml, widths) = breaks::breakable(formula.mathml.clone());
    // One that may not fit in a phone's line even when broken gets a class that lets it scroll.
    let class = match widths.least {
        least if least > breaks::NARROW => "nowrap long",
        least if least > 0.0 => "nowrap flowing",
        _ if opening.is_empty() && closing.is_empty() => "",
        _ => "nowrap",
    };
    if !class.is_empty() {
        out.extend([r#"<span class=""#, class, "\"", &style_of(widths), ">", opening]);
    }
    mark(formula.span, out);
    out.push_str(&mathml);
    if !class.is_empty() {
        out.extend([closing, "</span>"]);
    }
}

/// An attribute with the space before it, unless its value is empty.
fn optional(name: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!(r#" {name}="{}""#, attribute(value)) }
}

fn link_attributes(link: &Link) -> String {
    optional("title", &link.title)
        + &optional("id", link.id.as_deref().unwrap_or_default())
        + &optional("style", &link.size)
}
