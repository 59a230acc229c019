//! A page's figures as files, and its card.

use std::sync::Arc;

use super::offline;
use super::page::Summary;
use crate::figures::{card, export};
use crate::marks::insert::{Insert, tables};
use crate::output::Body;
use crate::spanish::digits::Style;
use crate::text::address;

/// A PNG has this many pixels for each of its SVG's.
const PNG_SCALE: f32 = 1.5;

/// Makes the SVG, PNG and CSV files of a page's figures. `html` is the finished page.
pub fn figure_files(page: &Summary, html: Option<Body>, style: &Style) -> Vec<(String, Body)> {
    let (folder, mut files) = (address::of_figure_folder(&page.address), Vec::new());
    for (id, drawings) in &page.figures {
        for (ending, csv) in tables(drawings) {
            files.push((format!("{folder}/{id}{ending}"), csv.to_owned().into()));
        }
        let (drawings, style, html, own_id) = (drawings.clone(), style.clone(), html.clone(), id.clone());
        let svg = Body::later(move || match html.filter(|_| drawings.is_empty()) {
            Some(html) => {
                export::standalone(&offline::inline_svg(&String::from_utf8_lossy(html.bytes()), &own_id))
                    .into_bytes()
            }
            None => export::svg(&Summary::merged(&drawings), &style).into_bytes(),
        });
        files.push((format!("{folder}/{id}.svg"), svg.clone()));
        let png = Body::later(move || export::png(&String::from_utf8_lossy(svg.bytes()), PNG_SCALE));
        files.push((format!("{folder}/{id}.png"), png));
    }
    files
}

pub fn card(title: String, site: String, picture: Option<Arc<Insert>>, style: Style) -> Body {
    Body::later(move || {
        let panel = picture.as_ref().and_then(|drawing| drawing.figure()?.panels().next());
        card::social(&title, &site, panel, &style)
    })
}

pub fn thumbnail(drawing: Arc<Insert>, style: Style) -> Body {
    Body::later(move || {
        let panel = drawing.figure().and_then(|figure| figure.panels().next());
        panel.map(|panel| export::thumbnail(panel, &style)).unwrap_or_default().into_bytes()
    })
}
