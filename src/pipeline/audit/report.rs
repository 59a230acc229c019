//! One page in Spanish with all that an audit found, to read or to send to an author.

use std::fmt::Write;

use html_escape::encode_text;

use super::findings::{Audit, Finding};
use crate::diagnostic::{Code, Faults, Place};
use crate::figures::palette;
use crate::output::{GENERATED, Output};
use crate::render::offline::single_file;
use crate::source::theme;
use crate::spanish::capitalised;
use crate::spanish::digits::Style;

const PAGE: &str = include_str!("report.html");
const SIGNATURE: &str = "trebejo audit";
/// So much of a premise's source is quoted.
const MAX_QUOTED_BYTES: usize = 200;

#[derive(Default)]
pub struct Report {
    /// The sections of the files with alarms, and the rows of the table, in HTML.
    sections: String,
    rows: String,
    total: Audit,
    faults: usize,
    warnings: usize,
}

fn number(count: usize) -> String {
    Style::default().write(&count.to_string())
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", number(count), if count == 1 { one } else { many })
}

fn premise(place: &Place, file: &str) -> String {
    let elsewhere =
        if place.source.name == file { String::new() } else { format!(" de {}", place.source.name) };
    let quoted = &place.text()[..place.text().floor_char_boundary(MAX_QUOTED_BYTES)];
    format!("<code>{}</code>, en la línea {}{}", encode_text(quoted), place.line(), encode_text(&elsewhere))
}

fn alarm(Finding { text, html, fault, reason, .. }: &Finding) -> String {
    let (class, kind) = if fault.is_warning() { ("warning", "Aviso") } else { ("fault", "Error") };
    let (line, column) = (fault.line(), fault.column());
    let mut item =
        format!(r#"<li class="{class}"><p class="heading">{kind} · línea {line}, columna {column}</p>"#);
    let shown = match html {
        Some(html) => html.clone(),
        None if fault.code == Code::File => {
            format!(r#"<code lang="en">{}</code>"#, encode_text(&fault.message))
        }
        None => encode_text(text).into(),
    };
    let _ = write!(
        item,
        r#"<div class="formula">{shown}</div><p>{}.</p>"#,
        encode_text(capitalised(reason).trim_end_matches('.'))
    );
    if !fault.premises.is_empty() {
        let premises = Vec::from_iter(fault.premises.iter().map(|place| premise(place, &fault.file)));
        let _ = write!(item, r#"<p class="premises">Se ha tenido en cuenta {}.</p>"#, premises.join("; y "));
    }
    item + "</li>\n"
}

impl Report {
    pub fn is_one(file: &[u8]) -> bool {
        String::from_utf8_lossy(&file[..file.len().min(400)]).contains(&format!(r#"content="{SIGNATURE}""#))
    }

    pub fn add(&mut self, file: &str, audit: &Audit) {
        let warnings = audit.findings.iter().filter(|finding| finding.fault.is_warning()).count();
        let counts = [audit.equations, audit.skipped, audit.findings.len() - warnings, warnings];
        let cells = counts.map(|count| format!(r#"<td class="right">{}</td>"#, number(count)));
        let _ = writeln!(self.rows, "<tr><td>{}</td>{}</tr>", encode_text(file), cells.concat());
        if !audit.findings.is_empty() {
            let alarms = String::from_iter(audit.findings.iter().map(alarm));
            let _ =
                writeln!(self.sections, r#"<h2>{}</h2><ol class="alarms">{alarms}</ol>"#, encode_text(file));
        }
        self.total.append(Audit { findings: Vec::new(), ..*audit });
        (self.faults, self.warnings) = (self.faults + counts[2], self.warnings + warnings);
    }

    fn lead(&self) -> String {
        let found = match (self.faults, self.warnings) {
            (0, 0) => "No hay errores ni avisos".into(),
            (faults, warnings) => {
                format!(
                    "Hay {} y {}",
                    counted(faults, "error", "errores"),
                    counted(warnings, "aviso", "avisos")
                )
            }
        };
        let all = number(self.total.equations + self.total.skipped);
        format!("{found}. Fórmulas evaluadas: {} de {all}.", number(self.total.equations))
    }

    /// The page, with the styles and fonts of the default theme inside it.
    pub fn page(&self) -> String {
        let [proved, tested, unchecked] = self.total.links.by_name().map(|(_, count)| number(count));
        let mut html = String::new();
        for (index, piece) in PAGE.split('@').enumerate() {
            html += &match piece {
                _ if index % 2 == 0 => piece.into(),
                "signature" => SIGNATURE.into(),
                "lead" => self.lead(),
                "sections" => self.sections.clone(),
                "rows" => self.rows.clone(),
                "proved" => proved.clone(),
                "tested" => tested.clone(),
                "unchecked" => unchecked.clone(),
                other => unreachable!("report.html has no gap named {other}"),
            };
        }
        let mut site = Output::default();
        let made =
            [("index.html", html.into_bytes()), ("css/palette.css", palette::stylesheet().into_bytes())];
        for (address, bytes) in
            theme::static_files().into_iter().map(|(name, bytes)| (name, bytes.to_vec())).chain(made)
        {
            site.add(address.into(), bytes.into(), GENERATED, &mut Faults::new());
        }
        single_file::of("index.html", &site, None)
    }
}
