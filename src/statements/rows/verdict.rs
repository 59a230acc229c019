//! Whether one matrix comes from another by the operations that a label names, or by any.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::label::{Operation, Operations, place_of};
use crate::maths::eval::{Conventions, Evaluator};
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{Rational, whole};
use crate::maths::number::value::Value;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::tree::{Expr, Symbols};
use crate::statements::method::{Method, Technique};
use crate::statements::scope::Scope;
use crate::statements::verdict::{Judgement, Moduli, Verdict};
use crate::text::bilingual::bilingual;

/// A letter takes these values in turn, plus a multiple of its place among the letters.
const SAMPLES: [i64; 3] = [11, 37, -53];
/// The fields in which a reduction that fails may have been meant.
const SMALL_PRIMES: [u8; 6] = [2, 3, 5, 7, 11, 13];
/// A cell of more bits than this is not worked with.
const MAX_BITS: u64 = 256;
/// So many ways to choose the rows that a label changes are tried.
const MAX_CHOICES: usize = 64;

type Row = Vec<Rational>;

pub struct Reduction<'a> {
    pub matrices: [Vec<Vec<Expr>>; 2],
    pub operations: Option<Operations>,
    pub has_tilde: bool,
    pub has_decimals: bool,
    pub modulus: Option<&'a Rational>,
}

/// The rationals, or the whole numbers modulo a prime.
#[derive(Clone, Copy)]
struct Field<'a>(Option<&'a BigInt>);

impl Field<'_> {
    fn is_zero(self, value: &Rational) -> bool {
        self.0.map_or(value.is_zero(), |modulus| value.numer().is_multiple_of(modulus))
    }

    fn differences(self, a: &Row, b: &Row) -> usize {
        a.iter().zip(b).filter(|(a, b)| !self.is_zero(&(*a - *b))).count()
    }

    fn rank(self, rows: &[Row]) -> usize {
        let (mut rows, mut rank) = (rows.to_vec(), 0);
        for column in 0..rows.first().map_or(0, Vec::len) {
            let Some(found) = (rank..rows.len()).find(|&row| !self.is_zero(&rows[row][column])) else {
                continue;
            };
            rows.swap(found, rank);
            let pivot = rows[rank].clone();
            rank += 1;
            for row in &mut rows[rank..] {
                let factor = &row[column] / &pivot[column];
                row.iter_mut().zip(&pivot).for_each(|(cell, above)| *cell -= &factor * above);
            }
        }
        rank
    }

    fn spans(self, rows: &[Row], others: &[Row]) -> bool {
        self.rank(&[rows, others].concat()) == self.rank(rows)
    }

    fn have_same_span(self, a: &[Row], b: &[Row]) -> bool {
        self.spans(a, b) && self.spans(b, a)
    }
}

fn transposed(rows: &[Row]) -> Vec<Row> {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].clone()).collect()).collect()
}

fn written(row: &Row) -> String {
    format!("({})", Vec::from_iter(row.iter().map(Rational::to_string)).join(", "))
}

/// The two matrices at some values of their letters.
struct Sample<'a> {
    before: Vec<Row>,
    after: Vec<Row>,
    values: Vec<(&'a str, Value)>,
    field: Field<'a>,
}

/// What is wrong with a reduction.
enum Flaw {
    Row {
        place: usize,
        expected: Option<Row>,
    },
    /// It loses a row that the others do not make up for.
    Rank,
    /// It is not what its label says, and may be right all the same.
    Unclear,
}

fn number(tree: &Expr, values: &[(&str, Value)]) -> Option<Rational> {
    let value =
        Evaluator::new(&Budget::default(), Conventions::default(), &[]).value_with(tree, values).ok()?;
    value.fraction().filter(|value| value.numer().bits().max(value.denom().bits()) <= MAX_BITS).cloned()
}

impl Sample<'_> {
    fn combination(&self, by: &Expr, rows: &[Row]) -> Option<Row> {
        let cell = |column: usize| {
            let mut values = self.values.clone();
            for name in by.symbols() {
                if let Some(place) = place_of(name) {
                    values.push((name, rows.get(place)?[column].clone().into()));
                }
            }
            number(by, &values)
        };
        (0..rows[0].len()).map(cell).collect()
    }

    /// The matrices that some operations may give, done one after another or all on the first matrix.
    fn results(&self, operations: &[Operation], is_in_turn: bool) -> Option<Vec<Vec<Row>>> {
        let mut results = vec![self.before.clone()];
        for operation in operations {
            let mut next = Vec::new();
            for mut rows in results {
                match operation {
                    Operation::Swap(a, b) if a.max(b) < &rows.len() => {
                        rows.swap(*a, *b);
                        next.push(rows);
                    }
                    Operation::Swap(..) => return None,
                    Operation::Replace { targets, by } => {
                        let row = self.combination(by, if is_in_turn { &rows } else { &self.before })?;
                        for target in targets {
                            next.push_mut(rows.clone()).get_mut(*target)?.clone_from(&row);
                        }
                    }
                }
            }
            next.truncate(MAX_CHOICES);
            results = next;
        }
        Some(results)
    }

    /// It is `None` if the label cannot be applied.
    fn with_label(&self, operations: &[Operation]) -> Option<Result<(), Flaw>> {
        let field = self.field;
        let results = [self.results(operations, true)?, self.results(operations, false)?].concat();
        let wrong = |rows: &Vec<Row>| {
            rows.iter().zip(&self.after).map(|(a, b)| field.differences(a, b)).sum::<usize>()
        };
        let expected =
            results.iter().min_by_key(|rows| wrong(rows)).filter(|rows| rows.len() == self.after.len())?;
        // An author may also scale or reorder the rows without a word.
        let is_expected = |row: &Row| {
            let cells = Vec::from_iter(row.iter().filter(|cell| !field.is_zero(cell)));
            let may_be_scaled = cells.len() > 1 || cells.first().is_some_and(|only| only.is_one());
            expected.iter().any(|other| {
                field.differences(row, other) == 0
                    || (may_be_scaled
                        && field.have_same_span(std::slice::from_ref(row), std::slice::from_ref(other)))
            })
        };
        let is_slip = |place: &usize| {
            let (row, is_named) = (&self.after[*place], expected[*place] != self.before[*place]);
            !is_expected(row)
                && (is_named
                    || field.differences(row, &expected[*place]) == 1
                    || !field.spans(&self.before, std::slice::from_ref(row)))
        };
        Some(match (0..expected.len()).find(is_slip) {
            _ if wrong(expected) == 0 => Ok(()),
            Some(place) => Err(Flaw::Row { place, expected: Some(expected[place].clone()) }),
            None => Err(Flaw::Unclear),
        })
    }

    /// The row that differs from one in a single cell, and is a combination of the first matrix's.
    fn mended(&self, row: &Row) -> Option<Row> {
        let columns = transposed(&self.before);
        // The zeros of a reduced row are what its author was after, so they are the last to be blamed.
        let mut places = Vec::from_iter((0..row.len()).rev());
        places.sort_by_key(|place| row[*place].is_zero());
        places.into_iter().find_map(|place| {
            // Each column is taken with its cell of the row, and that at `place` is reduced by the others.
            let with_cell = |at: usize, cell: Rational| [&columns[at][..], &[cell]].concat();
            let mut others = Vec::from_iter(
                (0..row.len()).filter(|at| *at != place).map(|at| with_cell(at, row[at].clone())),
            );
            let mut own = with_cell(place, whole(0));
            for at in 0..self.before.len() {
                let Some(found) = others.iter().position(|other| !other[at].is_zero()) else { continue };
                let pivot = others.swap_remove(found);
                for other in others.iter_mut().chain([&mut own]) {
                    let factor = &other[at] / &pivot[at];
                    other.iter_mut().zip(&pivot).for_each(|(cell, above)| *cell -= &factor * above);
                }
            }
            let mut mended = row.clone();
            mended[place] = -own.pop()?;
            self.field.spans(&self.before, std::slice::from_ref(&mended)).then_some(mended)
        })
    }

    fn without_label(&self) -> Result<(), Flaw> {
        match self.after.iter().position(|row| !self.field.spans(&self.before, std::slice::from_ref(row))) {
            Some(place) => Err(Flaw::Row {
                place,
                expected: self.mended(&self.after[place]).filter(|_| self.field.0.is_none()),
            }),
            None if self.field.spans(&self.after, &self.before) => Ok(()),
            None => Err(Flaw::Rank),
        }
    }

    /// Whether two matrices with no label may be joined by something else: columns, similarity, a map.
    fn may_be_other_relation(&self, has_tilde: bool) -> bool {
        let keeps_row =
            self.after.iter().any(|row| self.before.contains(row) && row.iter().any(|cell| !cell.is_zero()));
        let is_square = self.before.len() == self.before[0].len();
        let has_same_rank = self.field.rank(&self.before) == self.field.rank(&self.after);
        let [before, after] = [&self.before, &self.after].map(|rows| transposed(rows));
        let is_diagonal = self
            .after
            .iter()
            .enumerate()
            .all(|(at, row)| row.iter().enumerate().all(|(column, cell)| column == at || cell.is_zero()));
        let is_by_columns = before[0].len() == after[0].len()
            && self.field.have_same_span(&before, &after)
            && before.iter().filter(|column| after.contains(column)).count() > 0
            && !keeps_row;
        let is_reordered = before.iter().all(|column| after.contains(column));
        is_by_columns
            || is_reordered
            || (has_same_rank && is_diagonal)
            || (!keeps_row && (!has_tilde || (is_square && has_same_rank)))
    }
}

impl Reduction<'_> {
    fn letters(&self) -> Symbols<'_> {
        let labels = self.operations.iter().flat_map(|operations| &operations.list).filter_map(|operation| {
            match operation {
                Operation::Replace { by, .. } => Some(by),
                Operation::Swap(..) => None,
            }
        });
        let in_labels = labels.flat_map(Expr::symbols).filter(|name| place_of(name).is_none());
        self.matrices.iter().flatten().flatten().flat_map(Expr::symbols).chain(in_labels).collect()
    }

    /// Whether the second matrix lacks a letter of the first, which may have been given a value.
    fn loses_letters(&self) -> bool {
        let [before, after] = self
            .matrices
            .each_ref()
            .map(|rows| Symbols::from_iter(rows.iter().flatten().flat_map(Expr::symbols)));
        !before.is_subset(&after)
    }

    fn sample<'a>(&self, values: Vec<(&'a str, Value)>, field: Field<'a>) -> Option<Sample<'a>> {
        let are_on_columns = self.operations.as_ref().is_some_and(|operations| operations.are_on_columns);
        let [before, after] = self.matrices.each_ref().map(|rows| {
            let rows: Vec<Row> = rows
                .iter()
                .map(|row| row.iter().map(|cell| number(cell, &values)).collect())
                .collect::<Option<_>>()?;
            Some(if are_on_columns { transposed(&rows) } else { rows })
        });
        Some(Sample { before: before?, after: after?, values, field })
            .filter(|sample| sample.before[0].len() == sample.after[0].len())
    }

    fn test(&self, sample: &Sample) -> Result<Technique, Flaw> {
        match self
            .operations
            .as_ref()
            .filter(|operations| !operations.list.is_empty())
            .and_then(|operations| sample.with_label(&operations.list))
        {
            Some(Ok(())) => Ok(Technique::RowOperations),
            Some(Err(Flaw::Unclear)) => sample.without_label().and(Err(Flaw::Unclear)),
            None => match sample.without_label() {
                Ok(()) => Ok(Technique::RowSpace),
                Err(_) if self.operations.is_none() && sample.may_be_other_relation(self.has_tilde) => {
                    Err(Flaw::Unclear)
                }
                Err(flaw) => Err(flaw),
            },
            Some(Err(flaw)) => Err(flaw),
        }
    }

    /// The small primes modulo which the reduction is right.
    fn primes(&self, sample: &Sample) -> Vec<BigInt> {
        let holds_in = |prime: &BigInt| {
            self.sample(sample.values.clone(), Field(Some(prime)))
                .is_some_and(|modular| self.test(&modular).is_ok())
        };
        SMALL_PRIMES.into_iter().map(BigInt::from).filter(holds_in).collect()
    }

    fn doubt(&self, sample: Sample, flaw: &Flaw) -> Judgement {
        let line = if self.operations.as_ref().is_some_and(|operations| operations.are_on_columns) {
            bilingual!("column", "columna")
        } else {
            bilingual!("row", "fila")
        };
        let mut finding = match flaw {
            Flaw::Row { place, expected: Some(row) } => bilingual!(
                "{line} {} should be {}, not {}",
                "la {line:#} {} debería ser {}, y no {}",
                place + 1,
                written(row),
                written(&sample.after[*place])
            ),
            Flaw::Row { place, .. } => bilingual!(
                "{line} {} is no combination of those before",
                "la {line:#} {} no es combinación de las anteriores",
                place + 1
            ),
            Flaw::Rank | Flaw::Unclear => bilingual!(
                "this matrix has a lower rank than the one before",
                "esta matriz tiene menor rango que la anterior"
            ),
        };
        if !sample.values.is_empty() {
            let values =
                Vec::from_iter(sample.values.iter().map(|(name, value)| format!("{name} = {value}")));
            finding = bilingual!("with {}, {finding}", "con {}, {finding:#}", values.join(", "));
        }
        let message = bilingual!("doubtful row operation: {finding}", "transformación dudosa: {finding:#}");
        let result = sample
            .after
            .iter()
            .flatten()
            .map(|cell| cell.to_integer().abs())
            .max()
            .filter(|_| sample.values.is_empty());
        let moduli = Some(Moduli { greatest: self.primes(&sample).iter().product(), result });
        Judgement { moduli, is_notice: true, ..Verdict::Doubtful(message).into() }
    }

    pub fn judge(&self, scope: &Scope) -> Option<Judgement> {
        let (letters, modulus) = (self.letters(), self.modulus.map(Rational::to_integer));
        let (field, mut technique) = (Field(modulus.as_ref()), Technique::RowOperations);
        let samples = if letters.is_empty() { 1 } else { SAMPLES.len() };
        for start in &SAMPLES[..samples] {
            let values =
                letters.iter().zip(0..).map(|(name, place)| (*name, whole(start + 6 * place * place).into()));
            let sample = self.sample(values.collect(), field)?;
            match self.test(&sample) {
                Ok(found) => technique = technique.max(found),
                Err(Flaw::Unclear) => return self.operations.as_ref().map(|_| Reason::Ambiguous.into()),
                Err(_) if self.loses_letters() => {
                    return Some(Reason::UnsureMeaning.into());
                }
                Err(_) if self.has_decimals => return Some(Reason::NoPrecision.into()),
                Err(_) if scope.may_be_modular() && !self.primes(&sample).is_empty() => {
                    return Some(Reason::NoModulus.into());
                }
                Err(flaw) => return Some(self.doubt(sample, &flaw)),
            }
        }
        let method =
            Method { samples: if letters.is_empty() { 0 } else { samples }, ..Method::of(technique) };
        let verdict = if letters.is_empty() { Verdict::Proved } else { Verdict::Tested };
        Some(Judgement { method: Some(method), ..verdict.into() })
    }
}
