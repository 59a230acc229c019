//! An SVG that a program drew, made fit to stand in a page: nothing that runs, and nothing from elsewhere.

use std::sync::LazyLock;

use html_escape::encode_double_quoted_attribute as attribute;
use regex::Regex;
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};

use super::palette;
use super::panel::{MAX_WIDTH, Panel};
use super::shape::rect;
use crate::diagnostic::Refusal;
use crate::facts::phrase::Phrase;

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
const MAX_DEPTH: usize = 64;
const ELEMENTS: &str = "svg g defs symbol use path rect circle ellipse line polyline polygon text tspan \
    textPath image marker clipPath mask pattern linearGradient radialGradient stop style filter";
/// These elements show nothing, and are left out.
const DROPPED: [&str; 3] = ["metadata", "title", "desc"];

struct Copier<'a> {
    /// Keeps its ids and its styles apart from the page's.
    prefix: String,
    words: &'a dyn Fn(&str) -> Phrase,
    /// Markup, each piece followed by a text.
    pieces: Vec<(String, Phrase)>,
    markup: String,
}

fn refuse(what: &str) -> Refusal {
    Refusal::argument(format!("this SVG holds {what}, which a picture may not"))
}

impl Copier<'_> {
    fn with_own_ids(&self, css: &str) -> Result<String, Refusal> {
        static URL: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"(?i)url\(\s*["']?(#?)([^"')]*)["']?\s*\)"#).unwrap());
        if css.contains(['\\', '@'])
            || css.contains("image-set")
            || URL.captures_iter(css).any(|found| found[1].is_empty())
        {
            return Err(refuse("a style that may load another file"));
        }
        Ok(URL.replace_all(css, format!("url(#{}-$2)", self.prefix)).into_owned())
    }

    fn style(&mut self, css: &str) -> Result<(), Refusal> {
        for rule in self.with_own_ids(css)?.split('}') {
            let Some((selectors, declarations)) = rule.split_once('{') else { continue };
            if rule.contains(['<', '&']) || declarations.contains('{') || selectors.contains(['~', '+']) {
                return Err(refuse("a style that could reach outside it"));
            }
            let own = |selector: &str| {
                format!(".{0} {1}", self.prefix, selector.trim().replace('#', &format!("#{}-", self.prefix)))
            };
            self.markup +=
                &format!("{}{{{declarations}}}", Vec::from_iter(selectors.split(',').map(own)).join(","));
        }
        Ok(())
    }

    fn attributes(&mut self, node: Node) -> Result<(), Refusal> {
        for given in node.attributes().filter(|given| given.namespace().is_none() || given.name() == "href") {
            let (name, value) = (given.name().to_ascii_lowercase(), given.value());
            let value = match name.as_str() {
                _ if name.starts_with("on") => return Err(refuse(&format!("a script, in `{name}`"))),
                _ if name.starts_with("data-") || name.starts_with("aria-") => continue,
                "width" | "height" | "x" | "y" | "viewbox" if node.parent_element().is_none() => continue,
                "id" => format!("{}-{value}", self.prefix),
                "href" if let Some(id) = value.strip_prefix('#') => format!("#{}-{id}", self.prefix),
                "href" if value.starts_with("data:image/png") || value.starts_with("data:image/jpeg") => {
                    value.into()
                }
                "href" => return Err(refuse("a link to another file")),
                _ => self.with_own_ids(value)?,
            };
            self.markup += &format!(r#" {}="{}""#, given.name(), attribute(&value));
        }
        Ok(())
    }

    /// `extra` are more attributes.
    fn element(&mut self, node: Node, extra: &str, depth: usize) -> Result<(), Refusal> {
        let name = node.tag_name().name();
        if name.eq_ignore_ascii_case("script") {
            return Err(refuse("a script"));
        } else if DROPPED.contains(&name)
            || node.tag_name().namespace().is_some_and(|space| space != NAMESPACE)
        {
            return Ok(());
        } else if depth > MAX_DEPTH {
            return Err(refuse(&format!("more than {MAX_DEPTH} levels of elements")));
        } else if !name.starts_with("fe") && !ELEMENTS.split_whitespace().any(|known| known == name) {
            return Err(refuse(&format!("a `<{name}>`")));
        }
        self.markup += &format!("<{name}{extra}");
        self.attributes(node)?;
        self.markup.push('>');
        for child in node.children() {
            match child.text().filter(|_| child.is_text()) {
                Some(css) if name == "style" => self.style(css)?,
                Some(text) if name.starts_with(['t']) => self
                    .pieces
                    .push((std::mem::take(&mut self.markup), (self.words)(&text.replace('\n', " ")))),
                None if child.is_element() => self.element(child, "", depth + 1)?,
                _ => {}
            }
        }
        self.markup += &format!("</{name}>");
        Ok(())
    }
}

fn view_box(root: Node) -> Option<[f64; 4]> {
    let length = |name: &str| root.attribute(name)?.trim_end_matches(char::is_alphabetic).parse::<f64>().ok();
    let numbers: Vec<f64> = match root.attribute("viewBox") {
        Some(given) => given.split([' ', ',']).filter_map(|number| number.parse().ok()).collect(),
        None => vec![0.0, 0.0, length("width")?, length("height")?],
    };
    let [x, y, width, height] = numbers.try_into().ok()?;
    (width > 0.0 && (0.01..=100.0).contains(&(height / width))).then_some([x, y, width, height])
}

/// The width of an SVG in its own units, read from its start.
pub fn width(svg: &str) -> Option<f64> {
    svg.split_once("viewBox=\"")?.1.split([' ', ',']).nth(2)?.parse().ok()
}

/// Copies an SVG into a panel. `words` is given each of its texts.
pub fn panel(svg: &str, words: &dyn Fn(&str) -> Phrase) -> Result<Panel, Refusal> {
    let options = ParsingOptions { allow_dtd: !svg.contains("<!ENTITY"), ..ParsingOptions::default() };
    let tree = Document::parse_with_options(svg.trim(), options)
        .map_err(|error| Refusal::argument(format!("this is no SVG: {error}")))?;
    let root = tree.root_element();
    let needs_size =
        || Refusal::argument("an SVG starts with `<svg>`, and has a `viewBox` or a `width` and a `height`");
    let [x, y, width, height] = view_box(root)
        .filter(|_| root.has_tag_name("svg") || root.has_tag_name((NAMESPACE, "svg")))
        .ok_or_else(needs_size)?;
    let scale = (MAX_WIDTH - 16.0) / width;
    let mut panel = Panel::new(width * scale, height * scale);

    // Its colours were chosen for light paper, unless it asks for the page's.
    if !svg.to_lowercase().contains("currentcolor") {
        panel.draw(rect((0.0, 0.0), panel.width, panel.height).corners(4.0).fill(palette::IVORY));
    }
    let prefix = format!("svg-{}", &blake3::hash(svg.as_bytes()).to_hex()[..6]);
    let holds = |name: &str| root.descendants().any(|node| node.tag_name().name() == name);
    // Letters drawn as outlines are copies of shapes.
    let unread = if holds("image") || (holds("use") && !holds("text")) { r#" data-unread="""# } else { "" };
    let markup = format!(r#"<g class="{prefix}"{unread}>"#);
    let mut copier = Copier { prefix, words, pieces: Vec::new(), markup };
    copier.element(
        root,
        &format!(
            r#" viewBox="{x} {y} {width} {height}" width="{:.2}" height="{:.2}""#,
            panel.width, panel.height
        ),
        0,
    )?;
    copier.pieces.push((copier.markup + "</g>", Phrase::default()));
    panel.foreign = copier.pieces;
    Ok(panel)
}
