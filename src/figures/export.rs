//! A figure as a file of its own, in SVG or PNG. No system font is involved.

use std::sync::LazyLock;

use base64::Engine;
use resvg::{tiny_skia, usvg};
use svg::Node;
use svg::node::Blob;

use super::figure::{Figure, GAP, Row};
use super::panel::{Label, Panel, TEXT_SIZE};
use super::shape::{Shape, group, rect, rounded};
use super::{palette, text};
use crate::facts::phrase::{Phrase, phrase};
use crate::spanish::digits::Style;
use crate::text::xml;

/// The most pixels along the longer side of a PNG.
const MAX_PIXELS: f32 = 6000.0;
const MARGIN: f64 = 20.0;
const LEAST_WIDTH: f64 = 360.0;
const CAPTION_SIZE: f64 = 15.0;
const LINE_HEIGHT: f64 = 20.0;
pub(super) const SANS: &str = "Trebejo Sans";

static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(include_bytes!("../../assets/fonts/sans.ttf").to_vec());
    fonts.load_font_data(include_bytes!("../../assets/fonts/sans-bold.ttf").to_vec());
    fonts.load_font_data(include_bytes!("../../assets/fonts/serif-bold.ttf").to_vec());
    // This font supplies the Greek letters and the signs that the others lack.
    fonts.load_font_data(include_bytes!("../../assets/fonts/signs.ttf").to_vec());
    usvg::FontdbResolver::new(|| fonts)
});

static FONT_FACES: LazyLock<String> = LazyLock::new(|| {
    let face = |weight: u32, font: &[u8]| {
        let data = base64::engine::general_purpose::STANDARD.encode(font);
        format!(
            "@font-face{{font-family:'{SANS}';font-weight:{weight};src:url(data:font/woff2;base64,{data})}}"
        )
    };
    face(400, include_bytes!("../../static/fonts/sans.woff2"))
        + &face(600, include_bytes!("../../static/fonts/sans-bold.woff2"))
});

/// Lays things out from the top down.
struct Sheet<'a> {
    style: &'a Style,
    width: f64,
    shapes: Vec<Shape>,
}

impl Sheet<'_> {
    /// Writes centred lines under `top`, and returns where they end.
    fn paragraph(
        &mut self,
        phrase: &Phrase,
        (centre, top): (f64, f64),
        width: f64,
        restyle: fn(Label) -> Label,
    ) -> f64 {
        let lines = text::lines(phrase, width, CAPTION_SIZE);
        lines.into_iter().fold(top, |top, line| {
            self.shapes.push(
                restyle(Label::new((centre, top + LINE_HEIGHT / 2.0), line).size(CAPTION_SIZE))
                    .shape(self.style),
            );
            top + LINE_HEIGHT
        })
    }

    fn row(&mut self, row: &Row, mut top: f64) -> f64 {
        if let Some(heading) = &row.heading {
            top = self.paragraph(heading, (self.width / 2.0, top), self.width, Label::bold) + GAP / 2.0;
        }
        let column = row.panel_width() * row.zoom;
        for panels in row.panels.chunks(row.columns) {
            let left = (self.width - (column + GAP) * panels.len() as f64 + GAP) / 2.0;
            let mut lowest = top;
            for (index, panel) in panels.iter().enumerate() {
                let centre = left + (column + GAP) * index as f64 + column / 2.0;
                self.shapes.push(
                    group(panel.contents(self.style))
                        .placed((centre - panel.width * row.zoom / 2.0, top), row.zoom),
                );
                let mut bottom = top + panel.height * row.zoom + 4.0;
                if let Some(title) = &panel.title {
                    bottom = self.paragraph(title, (centre, bottom), column, Label::bold);
                }
                if let Some(note) = &panel.note {
                    bottom =
                        self.paragraph(note, (centre, bottom), column, |label| label.ink(palette::MUTED));
                }
                lowest = lowest.max(bottom);
            }
            top = lowest + GAP;
        }
        for readout in &row.readouts {
            let (middle, y) = (self.width / 2.0, top + LINE_HEIGHT / 2.0);
            let label = phrase![readout.label.clone(), if readout.sign.is_empty() { ":" } else { "" }];
            let value = readout.signed_value();
            let sides = [
                Label::new((middle - 3.0, y), label).ending(),
                Label::new((middle + 3.0, y), value).starting(),
            ];
            self.shapes.extend(sides.map(|side| side.size(CAPTION_SIZE).shape(self.style)));
            top += LINE_HEIGHT + GAP / 2.0;
        }
        top
    }

    fn legend(&mut self, figure: &Figure, mut top: f64) -> f64 {
        let mut left = 0.0;
        for (swatch, words) in &figure.legend {
            let width = swatch.width + 6.0 + text::width(words, CAPTION_SIZE);
            if left > 0.0 && left + width > self.width {
                (left, top) = (0.0, top + LINE_HEIGHT + 4.0);
            }
            let middle = top + LINE_HEIGHT / 2.0;
            self.shapes
                .push(group(swatch.contents(self.style)).placed((left, middle - swatch.height / 2.0), 1.0));
            self.shapes.push(
                Label::new((left + swatch.width + 6.0, middle), words.clone())
                    .starting()
                    .size(CAPTION_SIZE)
                    .shape(self.style),
            );
            left += width + GAP;
        }
        if figure.legend.is_empty() { top - GAP } else { top + LINE_HEIGHT }
    }
}

pub(super) fn document(width: f64, height: f64) -> Shape {
    let frame = Shape::new("svg").set("xmlns", "http://www.w3.org/2000/svg").set("xml:lang", "es");
    let frame = frame
        .set("viewBox", format!("0 0 {} {}", rounded(width), rounded(height)))
        .measure("width", width)
        .measure("height", height);
    frame.set("font-family", format!("'{SANS}', sans-serif")).set("font-size", TEXT_SIZE).holding([rect(
        (0.0, 0.0),
        width,
        height,
    )
    .fill(palette::PAPER)])
}

/// The whole figure on one sheet, with its fonts inside.
pub fn svg(figure: &Figure, style: &Style) -> String {
    let width = figure.rows.iter().map(Row::width).fold(LEAST_WIDTH, f64::max).ceil();
    let mut sheet = Sheet { style, width, shapes: Vec::new() };
    let top = figure.rows.iter().fold(0.0, |top, row| sheet.row(row, top));
    let height = sheet.legend(figure, top).ceil();
    let mut fonts = Shape::new("style");
    fonts.0.append(Blob::new(FONT_FACES.as_str()));
    let mut file = document(width + 2.0 * MARGIN, height + 2.0 * MARGIN).set("role", "img");
    for (name, value) in figure
        .panels()
        .find_map(|panel| panel.alt.as_ref())
        .into_iter()
        .flat_map(|alt| alt.attributes("aria-label", style))
    {
        file = file.set(&name, value);
    }
    // Each text gets a line of its own, so that a fault in it can name its line.
    let markup = file.holding([fonts, group(sheet.shapes).placed((MARGIN, MARGIN), 1.0)]).markup();
    xml::legal(markup.replace("<text ", "\n<text ") + "\n")
}

/// Writes one panel as an SVG file, without fonts to keep it small.
pub fn thumbnail(panel: &Panel, style: &Style) -> String {
    xml::legal(document(panel.width, panel.height).holding(panel.contents(style)).markup())
}

/// Turns an author's inline picture into a file, adding the site's fonts and background.
pub fn standalone(svg: &str) -> String {
    let Some((opening, rest)) = svg.split_once('>') else { return svg.into() };
    let (fonts, ink, paper) = (FONT_FACES.as_str(), palette::TEXT.light, palette::PAPER.light);
    // Inline, the picture inherited the page's font size, so the file must state it.
    let size = if opening.contains("font-size") { "" } else { "font-size:19px;" };
    xml::legal(format!(
        "{opening}><style>{fonts}</style>\
         <style>svg{{font-family:'{SANS}',sans-serif;color:{ink};{size}background:{paper}}}</style>\
         {rest}\n"
    ))
}

/// Renders an SVG file at `scale`, or smaller if it would be too large. An unreadable file gives
/// a blank image.
pub fn png(svg: &str, scale: f32) -> Vec<u8> {
    let options = usvg::Options { font_family: SANS.into(), ..usvg::Options::default() };
    // A picture may not read files.
    let image_href =
        usvg::ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..Default::default() };
    let resolvers = usvg::Resolvers { font: &*FONTS, image_href };
    let tree =
        usvg::Tree::from_str(&xml::legal(svg.replace(FONT_FACES.as_str(), "")), &options, &resolvers).ok();
    let (width, height) =
        tree.as_ref().map_or((1.0, 1.0), |tree| (tree.size().width(), tree.size().height()));
    let scale = scale.min(MAX_PIXELS / width.max(height));
    let size = [width, height].map(|side| ((side * scale).round() as u32).max(1));
    let [_, red, green, blue] =
        u32::from_str_radix(&palette::PAPER.light[1..], 16).unwrap_or(u32::MAX).to_be_bytes();
    let paper = [red, green, blue, u8::MAX].repeat((size[0] * size[1]) as usize);
    let mut pixels = tiny_skia::IntSize::from_wh(size[0], size[1])
        .and_then(|size| tiny_skia::Pixmap::from_vec(paper, size))
        .expect("its size is within bounds");
    if let Some(tree) = &tree {
        resvg::render(tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    }

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
    // The paper is opaque, so the renderer's premultiplied colours are the plain ones.
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(pixels.data()))
        .expect("writing to memory cannot fail");
    file
}
