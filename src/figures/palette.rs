//! The site's colours. Figures carry the light ones as attributes; the page's CSS overrides them by class.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    pub name: &'static str,
    pub light: &'static str,
    dark: &'static str,
}

const fn ink(name: &'static str, light: &'static str, dark: &'static str) -> Ink {
    Ink { name, light, dark }
}

pub const PAPER: Ink = ink("paper", "#fdfbf6", "#17191e");
pub const CARD: Ink = ink("card", "#f4efe3", "#22252c");
pub const RULE: Ink = ink("rule", "#d8d0bd", "#414651");
pub const MUTED: Ink = ink("muted", "#585a61", "#b4b7bf");
pub const TEXT: Ink = ink("text", "#202329", "#e9e5db");
pub const ACCENT: Ink = ink("accent", "#7b2d8e", "#dba9f0");
pub const WASH: Ink = ink("wash", "#f3e7f3", "#35283d");
pub const ALERT: Ink = ink("alert", "#b3261e", "#ff9188");
pub const LINE: Ink = ink("line", "#1a5fb4", "#86bcff");
pub const DIAGONAL: Ink = ink("diagonal", "#b04408", "#ffab70");
pub const LEAP: Ink = ink("leap", "#08734f", "#63dcab");
pub const LIGHT_SQUARE: Ink = ink("light-square", "#f6eedb", "#565c69");
pub const DARK_SQUARE: Ink = ink("dark-square", "#ddcca6", "#41454f");
pub const IVORY: Ink = ink("ivory", "#fffdf7", "#f6f2e8");
pub const EBONY: Ink = ink("ebony", "#1b1d22", "#101114");
pub const WOOD: Ink = ink("wood", "#d9ab66", "#d3ab70");
pub const GRAIN: Ink = ink("grain", "#96692c", "#8d6a38");
pub const FLAME: Ink = ink("flame", "#c8372d", "#ee6055");
/// The colours of numbered things, such as discs. Dark text is legible on each.
pub const SERIES: [Ink; 8] = [
    ink("series-1", "#ef8577", "#ef8577"),
    ink("series-2", "#f2c14e", "#f2c14e"),
    ink("series-3", "#6fb3ea", "#6fb3ea"),
    ink("series-4", "#7cc99a", "#7cc99a"),
    ink("series-5", "#c5a0e8", "#c5a0e8"),
    ink("series-6", "#f4a460", "#f4a460"),
    ink("series-7", "#6fd0d0", "#6fd0d0"),
    ink("series-8", "#eea3c8", "#eea3c8"),
];

/// A variable for each colour, and classes that fill, stroke or tint with it.
pub fn stylesheet() -> String {
    let named = [
        PAPER,
        CARD,
        RULE,
        MUTED,
        TEXT,
        ACCENT,
        WASH,
        ALERT,
        LINE,
        DIAGONAL,
        LEAP,
        LIGHT_SQUARE,
        DARK_SQUARE,
        IVORY,
        EBONY,
        WOOD,
        GRAIN,
        FLAME,
    ];
    let rules = |Ink { name, light, dark }: &Ink| {
        format!(
            ":root{{--{name}:{light}}}\
             @supports(color:light-dark(red,red)){{:root{{--{name}:light-dark({light},{dark})}}}}\
             .f-{name}{{fill:var(--{name})}}.s-{name}{{stroke:var(--{name})}}\
             .tint-{name}{{--tint:var(--{name})}}\n"
        )
    };
    named.iter().chain(&SERIES).map(rules).collect()
}

/// The tints of prose for an EPUB, whose reading system may know no variables.
pub fn book_stylesheet() -> String {
    let coloured = [LINE, DIAGONAL, LEAP, ACCENT]
        .map(|Ink { name, light, .. }| format!(".tint-{name} {{ color: {light}; }}\n"));
    let filled = SERIES.map(|Ink { name, light, .. }| {
        format!(".tint-{name} {{ background: {light}; color: {}; }}\n", EBONY.light)
    });
    coloured.concat() + &filled.concat()
}
