//! The tokens of a formula: its names, and what it shows by position.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::{Lexer, brackets, calculus, units};
use crate::formula::layout::{Layout, Node, Scripts};
use crate::maths::number::Number;
use crate::maths::number::exact::{self, Operator, power_of_ten, whole};
use crate::maths::syntax::function::Function;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{self, Kind, Stack, Token, merged};
use crate::maths::syntax::tree::{ARROW, Expr, is_bold};
use crate::passages::{Annotation, Formula, readable};
use crate::statements::read::conditions;
use crate::statements::read::display::{self, Gap, Item};

/// The longest name of a function, in letters.
const MAX_NAME: usize = 7;
const PRIMES: [char; 5] = ['′', '″', '‴', '⁗', '\''];
const BRACES: [&str; 2] = ["⏟", "⏞"];
const OVERLINES: [&str; 4] = ["\u{332}", "¯", "‾", "⏜"];
const ARCS: [&str; 4] = ["\u{302}", "⌢", "⏜", "ˆ"];

fn is_plain_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, 'Α'..='ω' | 'ϑ' | 'ϕ' | 'ϵ' | 'ϱ' | 'ℓ' | 'ñ')
}

fn named(name: &str) -> Option<Kind> {
    match name {
        "mod" | "mód" => Some(Kind::Operator(Operator::Remainder)),
        "cte" => Some(Kind::Letter("C".into())),
        "lim" | "lím" => Some(Kind::Limit),
        _ => Function::named(name).map(Kind::Function),
    }
}

/// What the letters that start a row spell, and how many they are: `sen` with no backslash, or `Δx`.
fn spelt(tokens: &[Token]) -> Option<(Kind, usize)> {
    let letters = Vec::from_iter(tokens.iter().take(MAX_NAME).map_while(Token::letter));
    // In `a sen x` the first letter is a factor.
    let is_factor = |word: &str| word.starts_with('a') && !word.starts_with("arc");
    let function = (2..=letters.len()).rev().find_map(|length| {
        let word = letters[..length].concat();
        // `2tr` and `rg` are products, unless a bracket follows.
        let is_called = tokens.get(length).is_some_and(|next| next.kind == Kind::Open);
        let is_product = |kind: &Kind| {
            matches!(kind, Kind::Function(Function::Trace | Function::Rank | Function::Abs)) && !is_called
        };
        Some((named(&word).filter(|kind| !is_factor(&word) && !is_product(kind))?, length))
    });
    function.or(match letters[..] {
        ["Δ", variable, ..] => Some((Kind::Letter(format!("Δ{variable}")), 2)),
        _ => None,
    })
}

fn with_names_joined(tokens: Vec<Token>) -> Vec<Token> {
    let (mut joined, mut rest) = (Vec::new(), &tokens[..]);
    while let Some(first) = rest.first() {
        let (token, length) = spelt(rest)
            .map_or_else(|| (first.clone(), 1), |(kind, length)| (merged(kind, &rest[..length]), length));
        joined.push(token);
        rest = &rest[length..];
    }
    joined
}

fn accented(tokens: Vec<Token>, accent: &str) -> Kind {
    let (is_line, has_arrow) = (OVERLINES.contains(&accent), accent.contains([ARROW, '→']));
    let letters = Vec::from_iter(token::all(&tokens).filter_map(Token::letter));
    match &tokens[..] {
        [only] if has_arrow && let Some(name) = only.letter() => Kind::Letter(format!("{name}{ARROW}")),
        [from, to] if has_arrow && letters.len() == 2 && from.letter().and(to.letter()).is_some() => {
            Kind::Letter(format!("{}{ARROW}", letters.concat()))
        }
        _ if has_arrow => Kind::Opaque(Reason::NotNumbers),
        [only] if let Some(name) = only.letter() => {
            Kind::Letter(format!("{name}{}", if is_line { "\u{304}" } else { accent }))
        }
        [only] if only.relation().is_some() => Kind::Foreign,
        _ if is_line
            && !letters.is_empty()
            && letters.iter().all(|letter| letter.starts_with(['i', 'z', 'w'])) =>
        {
            Kind::Stack(Stack::Of(Function::Conjugate), vec![tokens])
        }
        _ if is_line && tokens.iter().any(|token| matches!(token.kind, Kind::Infix(_))) => {
            Kind::Stack(Stack::Of(Function::Complement), vec![tokens])
        }
        _ => Kind::Opaque(Reason::Notation),
    }
}

/// A `∼` leads from one matrix to the next as an arrow does.
fn is_arrow(sign: char) -> bool {
    matches!(sign, '←'..='⇿' | '⟵'..='⟿' | '∼')
}

/// What a script of an arrow says, without the space that `\xrightarrow` stacks on it.
fn label_of(script: &Node) -> &Node {
    match &script.children[..] {
        [label, space] if script.scripts().is_some() && matches!(space.layout, Layout::Space { .. }) => label,
        _ => script,
    }
}

/// A table is a matrix if it has brackets, rows of one length and no equations.
fn is_matrix(before: Option<&Node>, table: &Node, after: Option<&Node>) -> bool {
    let brackets = before.zip(after).map(|(before, after)| (before.text.as_str(), after.first_text()));
    let columns = table.children.first().map_or(0, |row| row.children.len());
    matches!(brackets, Some(("(", ")") | ("[", "]") | ("|", "|")))
        && columns > 0
        && table.children.iter().all(|row| row.children.len() == columns)
        && !table.leaves().any(|leaf| leaf.text.contains('='))
}

/// A table after a brace is a piecewise value if each row has a value and then a condition. Otherwise it is a system.
fn is_cases(before: Option<&Node>, table: &Node) -> bool {
    let is_line = |row: &Node| match &row.children[..] {
        [value, condition @ ..] => {
            let is_equation = condition
                .iter()
                .map(Node::first_text)
                .find(|text| !text.is_empty())
                .is_none_or(|text| text.starts_with(|c| "=<>≤≥+".contains(c)));
            let mut nodes = Vec::new();
            display::side_by_side(value, &mut nodes);
            !is_equation
                && !nodes.is_empty()
                && !nodes.iter().any(|node| node.is_sign_among("=<>≤≥"))
                && condition.len() <= 2
        }
        [] => false,
    };
    before.is_some_and(|before| before.text == "{")
        && table.children.len() > 1
        && table.children.iter().all(is_line)
}

/// Whether a node is read as prose is, together with its neighbours: `1`, `.` and `5` make one numeral.
fn is_plain_text(node: &Node) -> bool {
    match node.layout {
        Layout::Identifier | Layout::Operator { .. } => !node.text.starts_with(char::is_alphanumeric),
        Layout::Number | Layout::Characters => true,
        // A `~` or a `\ ` may part the groups of a numeral.
        Layout::Words => node.is_leaf() && node.text.trim().is_empty(),
        Layout::Space { .. } => !node.is_wide_space(),
        _ => false,
    }
}

impl Lexer<'_> {
    /// The tokens of a node, from an offset of its text on.
    fn part_from(&self, node: &Node, start: usize) -> Vec<Token> {
        let mut inner = Lexer {
            at: start,
            end: node.place.end,
            in_formula: true,
            spaced: false,
            ..Lexer::new(self.text, self.hidden, self.dialect)
        };
        for item in display::items(node, &|before, table, after| {
            is_matrix(before, table, after) || is_cases(before, table)
        }) {
            match item {
                Item::Node(node) if node.is_operator() && node.text.is_empty() => {
                    inner.read_to(node.place.start);
                    // The delimiter that `\right.` leaves out ends the system that a brace opened.
                    if inner.tokens.iter().any(|token| &self.text[token.range.clone()] == "{") {
                        inner.gap(Gap::NewStatement, 0);
                    }
                }
                Item::Node(node) if !is_plain_text(node) && inner.reaches(&node.place) => inner.node(node),
                Item::Gap(gap, place) if inner.reaches(&place) => inner.gap(gap, place.len()),
                _ => {}
            }
        }
        let tokens = units::marked(with_names_joined(inner.finish()), self.text, node);
        brackets::closed(calculus::with_differentials(tokens), self.text)
    }

    fn part(&self, node: &Node) -> Vec<Token> {
        self.part_from(node, node.place.start)
    }

    fn stack<'n>(&self, stack: Stack, parts: impl IntoIterator<Item = &'n Node>) -> Kind {
        Kind::Stack(stack, parts.into_iter().map(|part| self.part(part)).collect())
    }

    fn gap(&mut self, gap: Gap, length: usize) {
        match gap {
            Gap::Continuation => return self.continue_row(),
            Gap::Remark => self.aside = self.aside.or(Some(self.tokens.len())),
            Gap::NewStatement => self.aside = None,
        }
        self.push(Kind::Break, length);
    }

    fn append(&mut self, mut tokens: Vec<Token>) {
        if let Some(first) = tokens.first_mut() {
            first.spaced = std::mem::take(&mut self.spaced);
        }
        self.tokens.extend(tokens);
    }

    fn written(&self, range: &Range<usize>) -> String {
        readable(&self.text[range.clone()]).split_whitespace().collect()
    }

    fn node(&mut self, node: &Node) {
        let follows_bracket = self.tokens.last().is_some_and(|last| &self.text[last.range.clone()] == "(");
        let kind = match (node.layout, &node.children[..]) {
            _ if node.is_leaf() => match self.name(&node.place, node.layout == Layout::Words) {
                Some(kind) => kind,
                None => return,
            },
            (Layout::Phantom | Layout::Space { .. }, _) => return self.at = node.place.end,
            (Layout::Table { .. }, rows)
                if let Some(brace) = self.tokens.pop_if(|last| &self.text[last.range.clone()] == "{") =>
            {
                (self.at, self.spaced) = (brace.range.start, brace.spaced);
                return self.push(self.cases(rows), node.place.end - self.at);
            }
            (Layout::Table { .. }, rows @ [first, ..]) => {
                let matrix = Stack::Matrix { columns: first.children.len() };
                self.stack(matrix, rows.iter().flat_map(|row| &row.children))
            }
            (Layout::Fraction, [above, below]) => {
                calculus::fraction(self.part(above), self.part(below), self.text)
            }
            (Layout::Stack, parts) if follows_bracket => self.stack(Stack::Of(Function::Binomial), parts),
            (Layout::Root, parts @ [_, ..]) => self.stack(Stack::Of(Function::Root), parts),
            _ if let Some(scripts) = node.scripts() => {
                self.scripts(scripts);
                // A script's token takes in the bracket that the passage writes after it.
                if let Some(last) = self.tokens.last_mut().filter(|last| !last.parts().is_empty()) {
                    last.range.end = node.place.end;
                }
                return self.at = node.place.end;
            }
            _ => Kind::Opaque(Reason::Notation),
        };
        self.push(kind, node.place.len());
    }

    fn cases(&self, rows: &[Node]) -> Kind {
        let mut parts = Vec::new();
        for row in rows {
            let mut cells = row.children.iter().map(|cell| self.part(cell));
            let mut value = cells.next().unwrap_or_default();
            value.pop_if(|last| matches!(last.kind, Kind::Comma | Kind::Break));
            let words = Vec::from_iter(cells.flatten());
            let condition = match conditions::of_case(&words, self.text) {
                Ok(condition) => condition.map(Kind::Known),
                Err(reason) => Some(Kind::Opaque(reason)),
            };
            let token = |kind| Token { kind, range: token::span(&words), spaced: true, in_formula: true };
            parts.extend([value, Vec::from_iter(condition.map(token))]);
        }
        Kind::Stack(Stack::Cases, parts)
    }

    /// The tokens of what bears some scripts. `\left. F \right|` is read as `(F)`, since it groups as brackets do.
    fn base(&self, base: &Node) -> Vec<Token> {
        let (mut tokens, mut nodes) = (self.part(base), Vec::new());
        display::side_by_side(base, &mut nodes);
        if nodes.first().is_some_and(|first| first.is_operator() && first.text.is_empty())
            && let Some(bar) = tokens.pop_if(|last| matches!(last.kind, Kind::Bar | Kind::Close))
        {
            tokens.insert(
                0,
                Token { kind: Kind::Open, range: base.place.start..base.place.start, ..bar.clone() },
            );
            tokens.push(Token { kind: Kind::Close, ..bar });
        }
        tokens
    }

    /// Joins a display to the one above, without that one's number, if it starts with a sign.
    fn continue_display(&mut self, tokens: &mut Vec<Token>) -> bool {
        let is_margin = |token: &Token| {
            token.kind == Kind::Break
                && token.in_formula
                && readable(&self.text[token.range.clone()]).is_empty()
        };
        let (Some(last), Some(first)) = (
            self.tokens.iter().rposition(|token| !is_margin(token)),
            tokens.iter().position(|token| !is_margin(token)),
        ) else {
            return false;
        };
        let has_relation = tokens.iter().any(|token| token.relation().is_some());
        let (above, sign) = (&self.tokens[last], &tokens[first]);
        let is_new_equation = sign.kind == Kind::Operator(Operator::Subtract) && has_relation;
        let is_display = |at: usize| self.text[at..].starts_with('\n');
        if !above.in_formula
            || !is_display(self.at)
            || is_new_equation
            || !(sign.is_infix() || sign.relation().is_some())
        {
            return false;
        }
        // A sign that ends a display may be said again at the start of the next.
        let kept = if above == sign { last } else { last + 1 };
        self.tokens.truncate(kept);
        tokens.drain(..first);
        true
    }

    pub(super) fn formula(&mut self, Formula { tree, annotation, .. }: &Formula) {
        let (mut tokens, annotation) = (self.part(tree), *annotation);
        let carries_on = (annotation == Annotation::Plain && self.continue_display(&mut tokens))
            || tokens.first().is_some_and(|first| {
                first.relation().is_some()
                    || (first.is_infix() && first.kind != Kind::Operator(Operator::Subtract))
            });
        let follows_another = self.tokens.last().is_some_and(|last| last.in_formula && last.ends_operand());
        let is_apart = self.spaced || self.text[..self.at].ends_with('\n');
        if annotation != Annotation::Plain || (follows_another && is_apart && !carries_on) {
            self.push(Kind::Break, 0);
        }
        self.spaced |= self.text[self.at..].starts_with(char::is_whitespace);
        self.append(tokens);
        self.at = tree.place.end;
        if annotation != Annotation::Plain {
            self.push(Kind::Break, 0);
        }
        self.spaced = self.text[..self.at].ends_with(char::is_whitespace);
    }

    /// Reads the name of a function or a letter. It gives `None` for signs and words, which are read as in prose.
    fn name(&self, range: &Range<usize>, is_text: bool) -> Option<Kind> {
        let name = self.written(range);
        let plain: String = name.nfkc().collect();
        let mut letters = name.chars();
        match (named(name.trim_end_matches('.')), letters.next()?, letters.next()) {
            (Some(function), ..)
                if !(is_text && name == "sin" && self.text[range.clone()].contains([' ', '\u{a0}'])) =>
            {
                Some(function)
            }
            _ if is_text && name != "d" => None,
            (_, letter, None) if is_plain_letter(letter) || is_bold(letter) => Some(Kind::Letter(name)),
            (_, first, _)
                if plain.starts_with(|c: char| c.is_ascii_digit()) && !first.is_ascii() && first != '𝟙' =>
            {
                Some(Kind::Number(crate::maths::syntax::numerals::readings(&plain, self.dialect)))
            }
            (_, letter, None) if letter.is_alphabetic() => Some(Kind::Opaque(Reason::NotNumbers)),
            (_, letter, _) if letter.is_alphabetic() => Some(Kind::Opaque(Reason::UnknownFunction)),
            _ => None,
        }
    }

    fn scripts(&mut self, Scripts { base: base_node, below, above, is_stacked }: Scripts) {
        let is_struck = base_node
            .descendants()
            .find(|node| node.layout != Layout::Row)
            .is_some_and(|node| node.layout == Layout::Struck);
        let (tokens, base) = (self.base(base_node), &base_node.place);
        let range = base.start..above.or(below).map_or(base.end, |script| script.place.end);
        let one = |kind: Kind| vec![Token { kind, range: range.clone(), spaced: false, in_formula: true }];
        let script = above.or(below).map(|script| self.written(&script.place)).unwrap_or_default();
        let is_braced = BRACES.contains(&script.as_str())
            || BRACES.iter().any(|brace| self.written(base).trim_end_matches(')').ends_with(brace));
        match (&tokens[..], is_stacked) {
            ([sign], _) if self.written(base).starts_with(is_arrow) => {
                let parts =
                    above.into_iter().chain(below).map(|script| self.part(label_of(script))).collect();
                self.append(vec![Token { kind: Kind::Break, ..sign.clone() }]);
                self.push_script(Kind::Stack(Stack::Label, parts), &(base.end..range.end));
                self.push_script(Kind::Break, &(range.end..range.end));
            }
            // The script of a struck number is what is left after cancelling, and no exponent.
            _ if is_struck => self.append(one(Kind::Opaque(Reason::Ambiguous))),
            ([Token { kind: Kind::Opaque(reason), .. }], _) => self.append(one(Kind::Opaque(*reason))),
            ([Token { kind: Kind::Relation(_), .. }], true)
                if !script.contains(['?', '!']) && !script.contains("mod") =>
            {
                self.append(tokens)
            }
            (_, true) if is_braced => self.append(tokens),
            ([Token { kind: Kind::Series(_) | Kind::Integral | Kind::Limit, .. }], _) | (_, false) => {
                self.append(tokens);
                below.inspect(|below| self.subscript(below));
                above.inspect(|above| self.superscript(above));
            }
            (_, true) if below.is_some() => self.append(one(Kind::Opaque(Reason::Notation))),
            (_, true) => {
                let is_period = OVERLINES.contains(&script.as_str()) || ARCS.contains(&script.as_str());
                if !is_period || self.recurring(&self.written(base), range.end).is_none() {
                    self.append(one(accented(tokens, &script)));
                }
            }
        }
    }

    /// Joins a period to the digits before it, as in `0,1\overline{6}`.
    fn recurring(&mut self, period: &str, end: usize) -> Option<()> {
        let has_bare_sign = matches!(&self.text[self.tokens.last()?.range.clone()], "," | ".");
        let start = self.tokens.len().checked_sub(1 + usize::from(has_bare_sign))?;
        let written = self.written(&token::span(&self.tokens[start..]));
        let (units, decimals) = written.split_once([',', '.']).filter(|_| self.tokens[start].is_number())?;
        if !period.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let fixed = exact::parse(&format!("{units}{decimals}"))?;
        let endless = exact::apply(
            Operator::Divide,
            &exact::parse(period)?,
            &(power_of_ten(period.len() as i32) - whole(1)),
        )
        .ok()?;
        self.tokens.truncate(start + 1);
        let value = (fixed + endless) / power_of_ten(decimals.len() as i32);
        (self.tokens[start].kind, self.tokens[start].range.end) =
            (Kind::Known(Expr::from(Number::Exact(value))), end);
        self.spaced = false;
        Some(())
    }

    /// Adds to the name of the letter before, if there is one.
    fn extend_name(&mut self, mark: &str, end: usize) -> bool {
        let Some(last) = self.tokens.last_mut() else { return false };
        let Some(name) = last.letter() else { return false };
        (last.kind, last.range.end) = (Kind::Letter(format!("{name}{mark}")), end);
        true
    }

    fn push_script(&mut self, kind: Kind, range: &Range<usize>) {
        self.tokens.push(Token { kind, range: range.clone(), spaced: false, in_formula: true });
    }

    fn subscript(&mut self, script: &Node) {
        let range = &script.place;
        self.tokens = with_last_name_joined(std::mem::take(&mut self.tokens));
        let (index, written) = (self.part(script), self.written(range));
        match self.tokens.last_mut() {
            Some(last) if last.letter().is_some() => {
                let name = format!("{}_{written}", last.letter().unwrap_or_default());
                (last.kind, last.range.end) = (Kind::Indexed { name, index }, range.end);
            }
            _ => self.push_script(Kind::Stack(Stack::Subscript, vec![index]), range),
        }
    }

    fn superscript(&mut self, script: &Node) {
        let range = &script.place;
        let written = self.written(range);
        let primes = &written[..written.len() - written.trim_start_matches(PRIMES).len()];
        let mark = if ["∗", "*"].contains(&written.as_str()) { &written } else { primes };
        if ["∘", "°", "º"].contains(&written.as_str())
            || (written == "o" && self.tokens.last().is_some_and(Token::is_number))
        {
            return self.push_script(Kind::Degree, range);
        }
        let order: usize = primes
            .chars()
            .filter_map(|prime| Some(PRIMES.iter().position(|known| *known == prime)? % 4 + 1))
            .sum();
        let suffix = if order > 0 { "′".repeat(order) } else { mark.into() };
        if !mark.is_empty() && !self.extend_name(&suffix, range.start + mark.len()) {
            let is_derivative = order > 0 && mark.len() == written.len();
            return self.push_script(
                if is_derivative { Kind::Primes(order) } else { Kind::Opaque(Reason::Notation) },
                range,
            );
        }
        if mark.len() < written.len() {
            let part = self.part_from(script, self.text.ceil_char_boundary(range.start + mark.len()));
            self.push_script(Kind::Stack(Stack::Superscript, vec![part]), range);
        }
    }
}

/// In `log_2 8`, with no backslash, the subscript is not that of a letter g.
fn with_last_name_joined(mut tokens: Vec<Token>) -> Vec<Token> {
    let last = tokens.split_off(tokens.len().saturating_sub("log".len()));
    tokens.extend(with_names_joined(last));
    tokens
}
