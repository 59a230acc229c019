//! What the braces after a drawn or shown thing ask for.

use super::Construction;
use crate::diagnostic::unknown;
use crate::figures::palette::{self, Ink};
use crate::figures::scene::problem::{Outcome, Problem};
use crate::figures::scene::syntax::{Expr, Setting, Word, is_among};

const MAX_TICKS: u8 = 3;
const MAX_DECIMALS: u8 = 8;

#[derive(Clone, Default)]
pub struct Style {
    pub ink: Option<Ink>,
    pub dashes: Option<&'static str>,
    pub width: Option<f64>,
    pub is_faint: bool,
    pub is_filled: Option<bool>,
    pub label: Option<Word>,
    /// Whether its name is written beside it.
    pub is_named: Option<bool>,
    /// Whether its measure is written beside it.
    pub shows_value: bool,
    /// How many marks of equality it bears.
    pub ticks: u8,
    /// On which side its label goes, with y upwards.
    pub side: (f64, f64),
    /// How far its label is moved, in the picture's pixels and with y upwards.
    pub offset: (f64, f64),
    pub decimals: Option<u8>,
    pub is_in_degrees: Option<bool>,
}

/// The styles that are a word alone.
type Flag = (&'static str, fn(&mut Style));
const FLAGS: [Flag; 23] = [
    ("accent acento purple morado", |style| style.ink = Some(palette::ACCENT)),
    ("blue azul", |style| style.ink = Some(palette::LINE)),
    ("orange naranja", |style| style.ink = Some(palette::DIAGONAL)),
    ("green verde", |style| style.ink = Some(palette::LEAP)),
    ("red rojo roja", |style| style.ink = Some(palette::ALERT)),
    ("gray grey gris muted", |style| style.ink = Some(palette::MUTED)),
    ("black negro negra", |style| style.ink = Some(palette::TEXT)),
    ("dashed discontinua discontinuo", |style| style.dashes = Some("6 5")),
    ("dotted punteada punteado", |style| style.dashes = Some("0.1 4")),
    ("thick gruesa grueso", |style| style.width = Some(2.8)),
    ("thin fina fino", |style| style.width = Some(0.8)),
    ("faint tenue", |style| style.is_faint = true),
    ("fill filled relleno rellena", |style| style.is_filled = Some(true)),
    ("hollow hueco hueca", |style| style.is_filled = Some(false)),
    ("name nombre", |style| style.is_named = Some(true)),
    ("no_label sin_etiqueta", |style| style.is_named = Some(false)),
    ("value valor", |style| style.shows_value = true),
    ("above arriba", |style| style.side.1 = 1.0),
    ("below abajo", |style| style.side.1 = -1.0),
    ("left izquierda", |style| style.side.0 = -1.0),
    ("right derecha", |style| style.side.0 = 1.0),
    ("degrees grados", |style| style.is_in_degrees = Some(true)),
    ("radians radianes", |style| style.is_in_degrees = Some(false)),
];

pub const LABEL: &str = "label etiqueta";
const TICKS: &str = "ticks marcas";
const OFFSET: &str = "offset desplaza";
const DECIMALS: &str = "decimals decimales";
/// The styles that take a value, each with an example.
const SETTINGS: [(&str, &str); 4] = [(LABEL, "\"$a$\""), (TICKS, "2"), (OFFSET, "(4, -2)"), (DECIMALS, "3")];

impl Construction<'_> {
    fn count(&mut self, expr: &Expr, most: u8) -> Outcome<u8> {
        let term = self.number(expr)?;
        let count = self.float(term);
        let found = (0..=most).find(|&whole| f64::from(whole) == count);
        found.ok_or_else(|| Problem::new(&expr.span, format!("this is a whole number from 0 to {most}")))
    }

    pub(super) fn style(&mut self, settings: &[Setting]) -> Outcome<Style> {
        let mut style = Style::default();
        for Setting { name, value } in settings {
            let is = |spellings: &str| is_among(&name.text, spellings);
            let refuse = |message: String| Err(Problem::new(&name.span, message));
            match (value, FLAGS.iter().find(|flag| is(flag.0))) {
                (None, Some((_, set))) => set(&mut style),
                (Some(_), Some(_)) => return refuse(format!("`{}` takes no value", name.text)),
                (Some(value), _) if is(LABEL) => style.label = self.words(Some(value))?,
                (Some(value), _) if is(TICKS) => style.ticks = self.count(value, MAX_TICKS)?,
                (Some(value), _) if is(DECIMALS) => style.decimals = Some(self.count(value, MAX_DECIMALS)?),
                (Some(value), _) if is(OFFSET) => {
                    let found = self.value(value)?;
                    let offset = found
                        .point()
                        .ok_or_else(|| self.misfit(value, &found, "a pair such as `(4, -2)`"))?;
                    let pixels =
                        |term| Some(self.float(term)).filter(|pixels| pixels.is_finite()).unwrap_or(0.0);
                    style.offset = (pixels(offset.x), pixels(offset.y));
                }
                (None, _) if let Some((_, example)) = SETTINGS.iter().find(|setting| is(setting.0)) => {
                    return refuse(format!("`{0}` needs a value, as in `{0}={example}`", name.text));
                }
                (Some(_), _) if is("color colour") => {
                    return refuse("a colour is a word alone, as in `{blue}`".into());
                }
                _ => {
                    let known = FLAGS.iter().map(|flag| flag.0).chain(SETTINGS.map(|setting| setting.0));
                    return refuse(unknown(
                        "style",
                        &name.text,
                        known.flat_map(|spellings| spellings.split(' ')),
                    ));
                }
            }
        }
        Ok(style)
    }
}
