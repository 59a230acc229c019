//! The settings at the top of a page.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::chunks::options::{self, ChunkOption};
use super::fields::{Field, Fields};
use super::formats::{self, Format};
use super::level::Level;
use super::value::{Entry, Kind, Value};
use crate::diagnostic::{Code, Fault, Faults, Place, Source};
use crate::maths::number::exact::{self, Rational};
use crate::maths::syntax::literal::Literal;
use crate::spanish::lists::{Conjunction, separator};

#[derive(Default)]
pub struct FrontMatter {
    pub title: Option<Field>,
    pub subtitle: Option<Field>,
    pub description: Option<Field>,
    pub author: Option<Field>,
    pub draft: bool,
    /// Pages are listed by this, then by address.
    pub order: i64,
    /// The id of the figure that stands for the page.
    pub figure: Option<Field>,
    pub toc: Option<bool>,
    pub numbers_sections: Option<bool>,
    pub template: Option<Field>,
    /// Other generators' word for `template`, which may name a layout of theirs.
    pub layout: Option<Field>,
    pub level: Option<Level>,
    /// The numbers that the author picked, which the page may then type.
    pub chosen: Vec<Rational>,
    /// With a modulus, the page's equalities of whole numbers are judged as congruences.
    pub modulus: Option<Rational>,
    pub given: Vec<Entry>,
    pub bibliography: Vec<Field>,
    /// The language's code, or `None` for Spanish.
    pub language: Option<String>,
    pub date: Option<Value>,
    pub tags: Option<Value>,
    /// Quarto's word for tags.
    pub categories: Option<Value>,
    /// The options of all its chunks.
    pub chunk_options: Vec<ChunkOption>,
    /// The files that its code reads without naming them.
    pub inputs: Vec<Field>,
    pub extra: Vec<Entry>,
    /// Whether the front matter could not be read, so that the names it declares are missing.
    pub is_unreadable: bool,
}

/// Reads one author or a list of them, each a text or a table with a `name`.
fn authors(value: &Value) -> Option<Field> {
    let people =
        if let Kind::List(people) = &value.kind { people.as_slice() } else { std::slice::from_ref(value) };
    let mut text = String::new();
    for (index, person) in people.iter().enumerate() {
        let name = person.get("name").unwrap_or(person).as_text()?;
        text += separator(index, people.len(), Conjunction::And, || name.into());
        text += name;
    }
    Some(Field { text, place: value.place.clone() })
}

/// The texts of a list, or a lone one.
fn texts(value: &Value) -> Vec<Field> {
    let items =
        if let Kind::List(items) = &value.kind { items.as_slice() } else { std::slice::from_ref(value) };
    items
        .iter()
        .filter_map(|item| Some(Field { text: item.as_text()?.into(), place: item.place.clone() }))
        .collect()
}

fn modulus(value: &Value) -> Option<Rational> {
    let modulus = Literal::parse(value.as_text()?).filter(|literal| !literal.is_decimal())?.value;
    (modulus >= exact::whole(2)).then_some(modulus)
}

fn language(value: &Value) -> Option<Option<String>> {
    let code = value.as_text()?.trim().replace('_', "-");
    let is_spanish =
        ["es", "spa", "spanish", "español"].contains(&code.split('-').next()?.to_lowercase().as_str());
    let is_code = !code.is_empty() && code.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    if is_spanish { Some(None) } else { is_code.then_some(Some(code)) }
}

fn chosen(fields: &mut Fields) -> Vec<Rational> {
    let Some(value) = fields.value("chosen") else { return Vec::new() };
    let items =
        if let Kind::List(items) = &value.kind { items.as_slice() } else { std::slice::from_ref(value) };
    let mut numbers = Vec::new();
    for item in items {
        // A page may type a fraction as two numbers or as one sign, so its terms are chosen too.
        if let Some(fraction) = item.as_text().filter(|text| text.contains('/')).and_then(exact::parse) {
            let terms = item.as_text().unwrap_or_default().split('/').filter_map(exact::parse);
            numbers.extend(terms.chain([fraction]));
            continue;
        }
        match item.as_text().and_then(|text| Literal::parse(&text.replace(',', "."))) {
            Some(number) => match number.ambiguous() {
                Some(ambiguous) => fields.refuse(&item.place, ambiguous.to_string()),
                None => numbers.push(number.value),
            },
            None => {
                fields.refuse(&item.place, "`chosen` is a list of numbers in digits, such as [3, 27, 0.5]")
            }
        }
    }
    numbers
}

impl FrontMatter {
    /// The page's tags and categories, each written as a list or as one text with commas.
    pub fn tag_names(&self) -> Vec<String> {
        let mut written: Vec<&str> = Vec::new();
        for value in [&self.tags, &self.categories].into_iter().flatten() {
            match &value.kind {
                Kind::List(tags) => written.extend(tags.iter().filter_map(Value::as_text)),
                _ => written.extend(value.as_text().unwrap_or_default().split(',')),
            }
        }
        written.into_iter().map(|tag| tag.trim().to_owned()).filter(|tag| !tag.is_empty()).collect()
    }

    fn read(table: &Value, faults: &mut Faults) -> FrontMatter {
        let mut fields = Fields::new(table.entries(), faults);
        if !matches!(table.kind, Kind::Table(_) | Kind::Null | Kind::Unreadable) {
            let message = format!(
                "front matter holds names and values, not {}; for a horizontal rule, write `***`",
                table.sort()
            );
            fields.refuse(&table.place, message);
        }
        // Jekyll and Obsidian mark a draft with `published: false` and `publish: false`.
        let is_withheld = [fields.flag("published"), fields.flag("publish")].contains(&Some(false));
        let [author, more_authors] =
            ["author", "authors"].map(|key| fields.read(key, "a name or a list of names", authors));
        // Quarto and R Markdown name the kind of file to write, which here is always the same.
        for key in ["format", "output"] {
            fields.borrowed(key);
        }
        let mut front = FrontMatter {
            title: fields.field("title"),
            subtitle: fields
                .borrowed("subtitle")
                .and_then(|value| Some(Field { text: value.as_text()?.into(), place: value.place.clone() })),
            categories: fields.borrowed("categories").cloned(),
            description: fields.field("description"),
            author: author.or(more_authors),
            draft: fields.flag("draft").unwrap_or(false) || is_withheld,
            order: fields.whole("order").or(fields.whole("weight")).unwrap_or(0),
            figure: fields.field("figure"),
            toc: fields.flag("toc"),
            numbers_sections: fields.flag("number_sections").or(fields.flag("number-sections")),
            template: fields.field("template"),
            layout: fields.field("layout"),
            level: Level::read(&mut fields),
            chosen: chosen(&mut fields),
            modulus: fields.read("modulus", "a whole number, 2 or more", modulus),
            given: fields.table("given").into(),
            bibliography: fields.one_or_more("bibliography"),
            language: fields.read("lang", "a language's code, such as \"en\"", language).flatten(),
            date: fields.value("date").cloned(),
            tags: fields.value("tags").or(fields.value("tag")).cloned(),
            chunk_options: options::of_page(&mut fields),
            inputs: fields.borrowed("inputs").map(texts).unwrap_or_default(),
            extra: fields.table("extra").into(),
            is_unreadable: matches!(table.kind, Kind::Unreadable),
        };
        for entry in fields.foreign() {
            if !front.extra.iter().any(|own| own.key == entry.key) {
                front.extra.push(entry);
            }
        }
        front
    }
}

/// Where front matter may start: past empty lines, and past comments if it does follow them.
fn opening(text: &str) -> usize {
    static FIRST_KEY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\A(?:(?:---|\+\+\+)[ \t]*\n(?:\s*#.*\n)*\s*[\w-]+ *[:=]|\{\s*\x22)").unwrap()
    });
    let mut rest = text.trim_start();
    while let Some(after) = after_comment(rest) {
        rest = after.trim_start();
    }
    let follows_comments = rest.len() < text.trim_start().len() && FIRST_KEY.is_match(rest);
    text.len() - if follows_comments { rest.len() } else { text.trim_start().len() }
}

fn after_comment(text: &str) -> Option<&str> {
    let comments = [("<!--", "-->"), ("{#", "#}"), ("%%", "%%")];
    comments.into_iter().find_map(|(open, close)| Some(text.strip_prefix(open)?.split_once(close)?.1))
}

/// Hugo's third form: a JSON object with no fence. A broken one runs to the first empty line.
fn json_object(text: &str, start: usize) -> Option<Range<usize>> {
    static OBJECT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"\A\{\s*"[^"\n]+"\s*:"#).unwrap());
    let rest = Some(&text[start..]).filter(|rest| OBJECT.is_match(rest))?;
    let mut values = serde_json::Deserializer::from_str(rest).into_iter::<serde::de::IgnoredAny>();
    let length = match values.next() {
        Some(Ok(_)) => values.byte_offset(),
        _ => rest.find("\n\n").unwrap_or(rest.len()),
    };
    Some(start..start + length)
}

/// The front matter, and where the Markdown after it starts.
pub fn split(source: &Arc<Source>, faults: &mut Faults) -> (FrontMatter, usize) {
    let text = &source.text;
    let opening = opening(text);
    if let Some(object) = json_object(text, opening) {
        let table = formats::parse(Format::Json, source, object.clone(), Code::Setting, faults);
        return (FrontMatter::read(&table, faults), object.end);
    }
    let mut lines = text[opening..].split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    let (fence, format) = match first.trim_end() {
        "+++" => ("+++", Format::Toml),
        "---" => ("---", Format::Yaml),
        _ => return (FrontMatter::default(), 0),
    };
    let start = opening + first.len();
    let (mut end, mut first_gap) = (start, None);
    for line in lines {
        if line.trim_end() == fence || (fence == "---" && line.trim_end() == "...") {
            let table = formats::parse(format, source, start..end, Code::Setting, faults);
            return (FrontMatter::read(&table, faults), end + line.len());
        }
        if line.trim().is_empty() {
            first_gap.get_or_insert(end);
        }
        end += line.len();
    }
    let hint = format!("end it with a line that holds only `{fence}`; for a horizontal rule, write `***`");
    let place = Place::new(source, opening..opening + fence.len());
    faults.push(Fault::at(Code::Setting, place, "this front matter is never closed").hint(hint));
    (FrontMatter { is_unreadable: true, ..FrontMatter::default() }, first_gap.unwrap_or(end))
}
