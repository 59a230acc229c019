//! A formula on one line, for the places that hold no MathML. It keeps the formula's meaning, not its looks.

use super::layout::{Layout, Node, Scripts};
use crate::text::reserved;

/// These signs take a space on each side, when an operand stands before them.
const SPACED: &str = "+−±∓×⋅·=≠≈≡≢<>≤≥∈∉⊂⊆⊄∪∩→↦⇒⇔⟹⟺∣∤∼≅";
const OVERLINE: &str = "\u{305}";
const STROKE: &str = "\u{338}";
/// The accents that the converter writes as signs of their own, and the marks that combine with a letter.
const ACCENTS: [(&str, &str); 8] = [
    ("\u{332}‾¯", OVERLINE),
    ("ˆ^\u{302}", "\u{302}"),
    ("˜~\u{303}", "\u{303}"),
    ("→\u{20d7}", "\u{20d7}"),
    ("˙", "\u{307}"),
    ("¨", "\u{308}"),
    ("ˇ", "\u{30c}"),
    ("´", "\u{301}"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    /// A letter that is set in italics.
    Variable(String),
    Numeral(String),
    Space,
    Raised(Vec<Piece>),
    Lowered(Vec<Piece>),
}

struct Writer {
    /// Text can be raised and lowered, as in a figure. Otherwise scripts are written with `^` and `_`.
    has_scripts: bool,
}

/// A node's neighbours in its row.
#[derive(Clone, Copy, Default)]
struct Neighbours<'a> {
    before: Option<&'a Node>,
    after: Option<&'a Node>,
}

/// Writes `12` as `₁₂`.
pub fn subscript(digits: &str) -> String {
    digits.bytes().filter_map(|digit| char::from_u32(0x2080 + u32::from(digit - b'0'))).collect()
}

fn text(text: &str) -> Vec<Piece> {
    vec![Piece::Text(text.into())]
}

fn bracketed(pieces: Vec<Piece>) -> Vec<Piece> {
    [text("("), pieces, text(")")].concat()
}

/// Puts a combining mark on every character if it is a line, and otherwise on the middle one.
fn marked(mut pieces: Vec<Piece>, mark: &str) -> Vec<Piece> {
    let (is_line, middle) = ([OVERLINE, STROKE].contains(&mark), pieces.len() / 2);
    for (index, piece) in pieces.iter_mut().enumerate() {
        if let Piece::Text(text) | Piece::Variable(text) | Piece::Numeral(text) = piece
            && (is_line || index == middle)
            && !text.contains(reserved::is_private)
        {
            *text = text.chars().map(|sign| format!("{sign}{mark}")).collect();
        }
    }
    pieces
}

fn trimmed(mut pieces: Vec<Piece>) -> Vec<Piece> {
    while pieces.pop_if(|last| *last == Piece::Space).is_some() {}
    pieces.into_iter().skip_while(|piece| *piece == Piece::Space).collect()
}

/// Whether a node is one letter, number or sign, which needs no brackets.
fn is_atom(node: &Node) -> bool {
    let mut shown = node.children.iter().filter(|child| child.layout != Layout::Space { ems: None });
    match (node.layout, shown.next(), shown.next()) {
        (Layout::Row, Some(only), None) => is_atom(only),
        _ => node.is_leaf(),
    }
}

fn is_function_name(node: &Node) -> bool {
    match node.scripts() {
        Some(scripts) => is_function_name(scripts.base),
        None => node.is_operator() && node.text.len() > 1 && node.text.chars().all(char::is_alphabetic),
    }
}

fn operator(node: &Node, neighbours: Neighbours) -> Vec<Piece> {
    let follows_operand =
        neighbours.before.is_some_and(|before| !before.is_operator() || before.is_sign_among(")]}|!"));
    let has_space = matches!(node.layout, Layout::Operator { has_space_before: true, .. });
    if node.is_sign_among(SPACED) && follows_operand && has_space {
        vec![Piece::Space, Piece::Text(node.text.clone()), Piece::Space]
    } else if node.text == "," && matches!(node.layout, Layout::Operator { has_space_after: true, .. }) {
        vec![Piece::Text(",".into()), Piece::Space]
    } else {
        text(&node.text)
    }
}

impl Writer {
    fn row(&self, nodes: &[Node], joint: &[Piece]) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            let neighbours = Neighbours { before: nodes[..index].last(), after: nodes.get(index + 1) };
            if index > 0 {
                pieces.extend_from_slice(joint);
            }
            let written = self.write(node, neighbours);
            if is_function_name(node) && !neighbours.after.is_some_and(|after| after.is_sign_among("([")) {
                pieces.extend([vec![Piece::Space], written, vec![Piece::Space]].concat());
            } else {
                pieces.extend(written);
            }
        }
        pieces
    }

    fn alone(&self, node: &Node) -> Vec<Piece> {
        trimmed(self.write(node, Neighbours::default()))
    }

    fn enclosed(&self, node: &Node) -> Vec<Piece> {
        // A script that is really raised binds as tightly as it does on the page.
        let is_bound = self.has_scripts && node.scripts().is_some_and(|scripts| is_atom(scripts.base));
        if is_atom(node) || is_bound {
            return self.alone(node);
        }
        bracketed(self.alone(node))
    }

    fn index(&self, node: &Node) -> Vec<Piece> {
        if self.has_scripts {
            vec![Piece::Lowered(self.alone(node))]
        } else if node.is_leaf() && node.text.bytes().all(|byte| byte.is_ascii_digit()) {
            text(&subscript(&node.text))
        } else {
            [text("_"), self.enclosed(node)].concat()
        }
    }

    fn power(&self, node: &Node) -> Vec<Piece> {
        if node.is_sign_among("′″‴") {
            self.alone(node)
        } else if self.has_scripts {
            vec![Piece::Raised(self.alone(node))]
        } else {
            [text("^"), self.enclosed(node)].concat()
        }
    }

    fn fraction(&self, above: &Node, below: &Node, neighbours: Neighbours) -> Vec<Piece> {
        let quotient = [self.enclosed(above), text("/"), self.enclosed(below)].concat();
        let mut others = neighbours.before.into_iter().chain(neighbours.after);
        if others.all(|other| other.is_sign_among("+−=≠≈<>≤≥(),")) {
            return quotient;
        }
        bracketed(quotient)
    }

    fn root(&self, radicand: &Node, index: Option<&Node>) -> Vec<Piece> {
        match index {
            None => [text("√"), self.enclosed(radicand)].concat(),
            // An index that was raised before the sign would read as the exponent of what precedes it.
            Some(index) => {
                let exponent = [vec![Piece::Numeral("1".into())], text("/"), self.enclosed(index)].concat();
                let power = if self.has_scripts {
                    vec![Piece::Raised(exponent)]
                } else {
                    [text("^("), exponent, text(")")].concat()
                };
                let radicand =
                    if is_atom(radicand) { self.alone(radicand) } else { bracketed(self.alone(radicand)) };
                [radicand, power].concat()
            }
        }
    }

    fn scripts(&self, Scripts { base, below, above, is_stacked }: Scripts) -> Vec<Piece> {
        let accent = above.filter(|_| is_stacked && below.is_none());
        if let Some(accent) = accent
            && let Some((_, mark)) = ACCENTS.iter().find(|known| accent.is_sign_among(known.0))
        {
            return marked(self.alone(base), mark);
        } else if above.or(below).is_some_and(|script| script.is_sign_among("⏟⏞")) {
            return bracketed(self.alone(base));
        }
        let needs_brackets = accent.is_some() || base.layout == Layout::Fraction;
        let mut pieces = if needs_brackets { self.enclosed(base) } else { self.alone(base) };
        pieces.extend(below.map(|below| self.index(below)).unwrap_or_default());
        pieces.extend(above.map(|above| self.power(above)).unwrap_or_default());
        if below.is_some() && above.is_some() && !self.has_scripts {
            pieces.push(Piece::Space);
        }
        pieces
    }

    fn write(&self, node: &Node, neighbours: Neighbours) -> Vec<Piece> {
        let is_letter = node.text.chars().count() == 1 && node.text.starts_with(char::is_alphabetic);
        match (node.layout, &node.children[..]) {
            (Layout::Number, _) => vec![Piece::Numeral(node.text.clone())],
            (Layout::Identifier, _) if is_letter => vec![Piece::Variable(node.text.clone())],
            (Layout::Operator { .. }, _) => operator(node, neighbours),
            _ if node.is_leaf() => text(&node.text),
            (Layout::Space { ems: Some(_) }, _) => vec![Piece::Space],
            (Layout::Phantom, _) => Vec::new(),
            (Layout::Fraction, [above, below]) => self.fraction(above, below, neighbours),
            (Layout::Stack, parts) => self.row(parts, &text(" sobre ")),
            (Layout::Root, [radicand]) if neighbours.after.is_some_and(|after| !after.is_operator()) => {
                bracketed(self.root(radicand, None))
            }
            (Layout::Struck, children) => marked(self.row(children, &[]), STROKE),
            (Layout::Root, [radicand, index @ ..]) => self.root(radicand, index.first()),
            _ if let Some(scripts) = node.scripts() => self.scripts(scripts),
            (Layout::Table { .. }, rows) => self.row(rows, &text("; ")),
            (Layout::TableRow, cells) => self.row(cells, &text(" ")),
            (_, children) => self.row(children, &[]),
        }
    }
}

/// Drops the spaces that are doubled, or that follow an opening bracket.
fn tidy(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let opening = Piece::Text("(".into());
    pieces.dedup_by(|piece, last| *piece == Piece::Space && (*last == Piece::Space || *last == opening));
    pieces
}

/// The pieces of a figure's label, which can raise and lower its text.
pub fn with_scripts(formula: &Node) -> Vec<Piece> {
    tidy(Writer { has_scripts: true }.alone(formula))
}

/// Plain text, in which `write_numeral` writes each number.
pub fn plain(formula: &Node, write_numeral: &dyn Fn(&str) -> String) -> String {
    let mut line = String::new();
    for piece in tidy(Writer { has_scripts: false }.alone(formula)) {
        match piece {
            Piece::Text(text) | Piece::Variable(text) => line += &text,
            Piece::Numeral(digits) => line += &write_numeral(&digits),
            Piece::Space | Piece::Raised(_) | Piece::Lowered(_) => line.push(' '),
        }
    }
    Vec::from_iter(line.split(' ').filter(|word| !word.is_empty())).join(" ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_formula_keeps_its_meaning() {
        let cases = [
            (r"a \not= b", "a ≠ b"),
            (r"x \not\in A", "x ∉ A"),
            (r"a \equiv -b \pmod{p}", "a ≡ −b (mod p)"),
            (r"\binom{n}{k}", "(n sobre k)"),
            (r"a_{n+1} + a_{12}^2", "a_(n+1) + a₁₂^2"),
            (r"\overline{z}", "z\u{305}"),
            (r"\sin x + \cos(x)", "sin x + cos(x)"),
            (r"\frac{a+b}{2} = 2\frac{1}{2}", "(a+b)/2 = 2(1/2)"),
            (r"\sqrt{x+1} \le \sqrt[3]{2}", "√(x + 1) ≤ 2^(1/3)"),
            (r"f'(x,y) \in \mathbb{Z}", "f′(x, y) ∈ ℤ"),
            (r"\sen^2 x + \mcm(a, b)", "sen^2 x + mcm(a, b)"),
            (r"0{,}\overline{36} + \widehat{ABC}", "0,3\u{305}6\u{305} + AB\u{302}C"),
            (r"\sqrt{2}x", "(√2)x"),
            (r"\nada", r"\nada"),
        ];
        for (latex, line) in cases {
            assert_eq!(crate::formula::Typesetter::default().plain_text(&format!("${latex}$")), line);
        }
    }
}
