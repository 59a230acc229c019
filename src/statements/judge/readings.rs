//! Tries each fair reading of a run. A statement is false only if none makes it true.

use std::collections::BTreeSet;

use super::{Knowledge, chain};
use crate::maths::eval::value_of;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::Operator;
use crate::maths::syntax::numerals::{self, Dialect, is_group_space};
use crate::maths::syntax::parser::{self, Syntax};
use crate::maths::syntax::token::{self, Kind, Stack, Token};
use crate::passages::{Annotation, Ranges};
use crate::statements::read::Context;
use crate::statements::read::chain::Chain;
use crate::statements::read::letters;
use crate::statements::read::lexer;
use crate::statements::read::runs::{self, Run};
use crate::statements::verdict::{Statement, Verdict};
use crate::text::bilingual::{Bilingual, bilingual};

/// A longer run is not read again with its numerals cut in other ways, which keeps the time linear.
const MAX_REREAD_BYTES: usize = 400;

/// The run with each choice of readings for its ambiguous numerals. A point or a comma has one job in a statement.
fn choices(tokens: &[Token], text: &str) -> impl Iterator<Item = Vec<Token>> {
    let ambiguous_sign = |token: &Token| match &token.kind {
        Kind::Number(readings) if readings.len() > 1 => {
            text[token.range.clone()].chars().find(|c| ".,'’".contains(*c))
        }
        _ => None,
    };
    let signs = Vec::from_iter(BTreeSet::from_iter(token::all(tokens).filter_map(ambiguous_sign)));
    (0..1usize << signs.len()).map(move |choice| {
        let mut tokens = tokens.to_vec();
        token::change_rows(&mut tokens, &mut |row| {
            for token in row {
                let place =
                    ambiguous_sign(token).and_then(|sign| signs.iter().position(|known| *known == sign));
                if let (Some(place), Kind::Number(readings)) = (place, &mut token.kind) {
                    readings.rotate_left(choice >> place & 1);
                }
            }
        });
        tokens
    })
}

/// Beside `0.5`, the point of `1.023` is decimal too.
fn settle_decimal_sign(tokens: &mut [Token], text: &str) {
    let sign_of = |token: &Token| text[token.range.clone()].chars().rfind(|c| ['.', ','].contains(c));
    let is_decimal = |token: &&Token| match &token.kind {
        Kind::Number(readings) => readings.len() == 1 && readings[0].last_place < 0,
        _ => false,
    };
    let signs = Vec::from_iter(token::all(tokens).filter(is_decimal).filter_map(sign_of));
    token::change_rows(tokens, &mut |row| {
        for token in row.iter_mut().filter(|token| sign_of(token).is_some_and(|sign| signs.contains(&sign))) {
            if let Kind::Number(readings) = &mut token.kind
                && readings.len() > 1
            {
                readings.sort_by_key(|reading| reading.last_place);
                readings.truncate(1);
            }
        }
    });
}

/// In `1/2 : 1/4` the divisor is the whole fraction.
fn bracket_divisors(tokens: &mut Vec<Token>, text: &str) {
    let is_atom = |token: &Token| token.is_number() || token.letter().is_some();
    let mut bracketed = Vec::with_capacity(tokens.len());
    let mut rest = &tokens[..];
    while let Some(sign) = rest.split_off_first() {
        bracketed.push(sign.clone());
        if let [above, bar, below, after @ ..] = rest
            && [":", "÷"].contains(&&text[sign.range.clone()])
            && &text[bar.range.clone()] == "/"
            && is_atom(above)
            && is_atom(below)
            && !after
                .first()
                .is_some_and(|next| matches!(next.kind, Kind::Stack(..) | Kind::Operator(Operator::Power)))
        {
            let kind = Kind::Stack(Stack::Fraction, vec![vec![above.clone()], vec![below.clone()]]);
            bracketed.push(Token { kind, range: above.range.start..below.range.end, ..above.clone() });
            rest = after;
        }
    }
    *tokens = bracketed;
}

/// The run with each comma that is inside brackets parting two numbers, as in `(5 − 1,4 − 2)`; `None` if it has none.
fn with_commas_as_lists(run: &Run, context: &Context) -> Option<Run> {
    let (mut tokens, mut depth) = (Vec::new(), 0);
    for token in &run.tokens {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        let written = &context.text[token.range.clone()];
        if depth <= 0 || !token.is_number() || !written.contains(',') {
            tokens.push(token.clone());
            continue;
        }
        for numeral in written.split(',') {
            let kinds = [Kind::Number(numerals::readings(numeral, context.dialect)), Kind::Comma];
            tokens.extend(kinds.map(|kind| Token { kind, ..token.clone() }));
        }
        tokens.pop();
    }
    (tokens.len() > run.tokens.len()).then_some(Run { tokens, ..*run })
}

/// The fault of a numeral that cannot be read, in a run that is plain arithmetic.
fn malformed(tokens: &[Token], context: &Context) -> Option<Bilingual> {
    let numeral =
        &context.text[token::all(tokens).find(|token| token.kind == Kind::Number(Vec::new()))?.range.clone()];
    let operates = token::all(tokens).any(|token| {
        matches!(token.kind, Kind::Operator(_) | Kind::Stack(Stack::Fraction | Stack::Superscript, _))
    });
    let has_names = token::all(tokens).any(|token| match token.kind {
        Kind::Function(function) => function.is_transcendental(),
        _ => {
            token.letter().is_some()
                || matches!(token.kind, Kind::Word | Kind::Opaque(_) | Kind::Differential(_))
        }
    });
    // Dates, versions and lists such as 1,2,3 have no group of three.
    let looks_grouped = context.dialect != Dialect::Unknown
        || numeral.split(['.', ',']).skip(1).any(|group| group.len() == 3);
    if !operates
        || has_names
        || !looks_grouped
        || context.page.is_lenient
        || context.annotation == Annotation::Unchecked
    {
        return None;
    }
    let mut message = bilingual!("malformed numeral «{numeral}»", "número mal escrito: «{numeral}»");
    let value = |side: &[Token]| value_of(&parser::parse(side, Syntax::Written).ok()?).ok();
    let mut sides = tokens.split(|token| token.relation().is_some()).filter(|side| side.len() > 1);
    if let Some((side, value)) = sides.find_map(|side| Some((side, value(side)?))) {
        message = bilingual!(
            "{message}; {} is {value}",
            "{message:#}; {} es {value}",
            super::message::spelt(side, context.text)
        );
    }
    Some(message)
}

fn judge_run(run: &Run, context: &Context, knowledge: &Knowledge) -> Statement {
    if let Some(message) = malformed(&run.tokens, context) {
        return Statement::of_one_link(run.range(), Verdict::Malformed(message));
    }
    let (mut tokens, mut context) = (run.tokens.clone(), context.clone());
    token::change_rows(&mut tokens, &mut |row| {
        for token in row.iter_mut().filter(|token| token.kind == Kind::Number(Vec::new())) {
            token.kind =
                Kind::Number(numerals::readings(&context.text[token.range.clone()], Dialect::Unknown));
            // A numeral that the site's signs cannot read shows that the text was written elsewhere.
            context.dialect = Dialect::Unknown;
        }
    });
    settle_decimal_sign(&mut tokens, context.text);
    bracket_divisors(&mut tokens, context.text);
    letters::hide_other_meanings(&mut tokens, context.text);
    letters::mark_functions(&mut tokens, &|name| knowledge.scope.is_function(name));
    letters::mark_differentials(&mut tokens);
    letters::mark_cross_products(&mut tokens, context.text, &|name| knowledge.scope.is_matrix(name));
    let budget = Budget::default();
    let mut readings = choices(&tokens, context.text)
        .map(|tokens| chain::judge(run, &Chain::read(run, &tokens, &context, &budget), knowledge, &budget));
    let mut best = readings.next().expect("there is always one reading");
    while best.badness() != [0; 3]
        && let Some(mut other) = readings.next()
    {
        if other.badness() < best.badness() {
            std::mem::swap(&mut best, &mut other);
        }
        if let (Some(own), Some(other)) = (&mut best.constraint, other.constraint) {
            own.readings.extend(other.readings);
            own.tolerance = own.tolerance.min(other.tolerance);
        }
    }
    best
}

/// Other ways to cut a run's prose, each of the same length so that offsets hold: a space or a comma that ends one number
/// and starts the next.
fn rereadings(run: &Run, text: &str) -> Vec<String> {
    let range = run.range();
    let written = &text[range.clone()];
    let (mut texts, mut all_cut) = (Vec::new(), written.to_owned());
    for token in run.tokens.iter().filter(|token| token.is_number()) {
        for (at, sign) in text[token.range.clone()]
            .match_indices(|c: char| c == ',' || c == '.' || (c.is_ascii() && is_group_space(c)))
        {
            let at = token.range.start - range.start + at;
            let (before, after) = (&written[..at], &written[at + 1..]);
            let is_between_equations = before.contains('=') && after.contains('=');
            if !after.starts_with('0') && (sign.trim().is_empty() || is_between_equations) {
                texts.push(format!("{before};{after}"));
                all_cut.replace_range(at..=at, if is_between_equations { ";" } else { sign });
            }
        }
    }
    texts.push(all_cut);
    texts
}

fn judge_prose(text: &str, context: &Context, knowledge: &Knowledge) -> Vec<Statement> {
    let tokens = runs::settled(lexer::tokenize(text, &[], &Ranges::default(), context.dialect), text);
    runs::split(&tokens, text, context.dialect)
        .iter()
        .map(|run| judge_run(run, &Context { text, ..context.clone() }, knowledge))
        .collect()
}

fn is_sound(statement: &Statement) -> bool {
    statement.objections().is_empty()
}

/// Gives one statement, or several if the run turns out to hold several.
pub fn judge(run: &Run, context: &Context, knowledge: &Knowledge) -> Vec<Statement> {
    let (first, text) = (judge_run(run, context, knowledge), context.text);
    if is_sound(&first) {
        return vec![first];
    }
    let is_true = |statement: &Statement| is_sound(statement) && statement.verdicts().any(Verdict::holds);
    let judge_parts = |parts: Vec<&[Token]>| {
        let parts = parts.into_iter().filter(|part| part.iter().any(|token| token.relation().is_some()));
        Vec::from_iter(
            parts.map(|part| judge_run(&Run { tokens: part.to_vec(), ..*run }, context, knowledge)),
        )
    };
    let lines = runs::lines(&run.tokens, text);
    if lines.len() > 1 && !context.page.is_quoted {
        let lines = judge_parts(lines);
        if lines.iter().all(is_sound) || !run.tokens[0].in_formula {
            return lines;
        }
    }
    // A colon may end a label, as in `n = 2: 1 + 2 = 3`.
    if let Some(colon) = run.tokens.iter().position(|token| &text[token.range.clone()] == ":") {
        let parts = judge_parts(vec![&run.tokens[..colon], &run.tokens[colon + 1..]]);
        let is_label = context.dialect == Dialect::Unknown || parts.len() == 2;
        if is_label && parts.iter().all(is_sound) && parts.last().is_some_and(is_true) {
            return parts;
        }
    }
    let is_foreign_prose =
        context.dialect == Dialect::Unknown && !run.tokens.iter().any(|token| token.in_formula);
    if is_foreign_prose && first.range.len() <= MAX_REREAD_BYTES {
        for other in rereadings(run, text) {
            let statements = judge_prose(&other, context, knowledge);
            if !statements.is_empty() && statements.iter().all(is_true) {
                return statements.into_iter().map(|found| found.moved(first.range.start)).collect();
            }
        }
    }
    let may_be_lists = context.dialect == Dialect::Unknown || run.tokens.iter().any(|token| token.in_formula);
    if let Some(as_lists) = with_commas_as_lists(run, context)
        .filter(|_| may_be_lists)
        .map(|run| judge_run(&run, context, knowledge))
        .filter(is_true)
    {
        return vec![as_lists];
    }
    match run.tokens.split_last() {
        Some((exclamation, rest)) if exclamation.kind == Kind::Bang && !exclamation.in_formula => {
            judge_parts(vec![rest])
        }
        _ => vec![first],
    }
}
