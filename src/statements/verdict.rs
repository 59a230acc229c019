//! A statement, and how far each of its links was checked.

use std::ops::{AddAssign, Range};

use num_bigint::BigInt;

use super::method::Method;
use super::scope::definition::Definition;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::tree::Expr;
use crate::passages::{Excerpt, Passage};
use crate::text::bilingual::Bilingual;

/// A verdict that objects holds its message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It holds by exact arithmetic.
    Proved,
    /// It holds to many digits, at the printed precision, or at samples.
    Tested,
    Unchecked(Reason),
    /// It fails for some values of its symbols.
    Doubtful(Bilingual),
    /// In somebody else's text, it fails only by rounding.
    Rounded(Bilingual),
    False(Bilingual),
    /// It is marked as an identity, and cannot be tested.
    Untestable(Reason),
    Malformed(Bilingual),
}

impl Verdict {
    pub fn holds(&self) -> bool {
        matches!(self, Verdict::Proved | Verdict::Tested)
    }

    pub fn fails(&self) -> bool {
        matches!(self, Verdict::Doubtful(_) | Verdict::Rounded(_) | Verdict::False(_))
    }

    /// Why it does not count as checked.
    pub fn reason(&self) -> Option<Reason> {
        match self {
            Verdict::Proved | Verdict::Tested => None,
            Verdict::Unchecked(reason) | Verdict::Untestable(reason) => Some(*reason),
            Verdict::Malformed(_) => Some(Reason::Notation),
            Verdict::Doubtful(_) | Verdict::Rounded(_) | Verdict::False(_) => Some(Reason::Doubtful),
        }
    }
}

/// The moduli in which a false equality of whole numbers would hold.
#[derive(Clone, Debug)]
pub struct Moduli {
    /// The moduli are the divisors of this number.
    pub greatest: BigInt,
    /// The greatest number that is given as a result, which a remainder would keep below the modulus.
    pub result: Option<BigInt>,
}

/// The verdict on one link.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Where the link is: from its sign to the end of its right side.
    pub range: Range<usize>,
    /// Whether it was evaluated with no letter left free.
    pub is_calculation: bool,
    /// Whether every definition that it uses is trusted where it stands.
    pub is_sure: bool,
    /// Whether a doubt stops no build, though it has no premises.
    pub is_notice: bool,
    pub moduli: Option<Moduli>,
    /// How it was tested, if that is not in the usual way.
    pub method: Option<Method>,
    /// The definitions and conditions that the verdict rests on.
    pub premises: Vec<Excerpt>,
}

impl From<Verdict> for Judgement {
    fn from(verdict: Verdict) -> Judgement {
        Judgement {
            verdict,
            range: 0..0,
            is_calculation: false,
            is_sure: true,
            is_notice: false,
            moduli: None,
            method: None,
            premises: Vec::new(),
        }
    }
}

impl Judgement {
    pub fn tested(method: Method) -> Judgement {
        Judgement { method: Some(method), ..Verdict::Tested.into() }
    }
}

impl From<Reason> for Judgement {
    fn from(reason: Reason) -> Judgement {
        Verdict::Unchecked(reason).into()
    }
}

/// How far one or more statements were checked, all their links taken together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Proved,
    Tested,
    Partly,
    Unchecked,
}

impl Extent {
    pub fn of<'a>(verdicts: impl Iterator<Item = &'a Verdict> + Clone) -> Extent {
        if verdicts.clone().all(|verdict| *verdict == Verdict::Proved) {
            Extent::Proved
        } else if verdicts.clone().all(Verdict::holds) {
            Extent::Tested
        } else if verdicts.clone().any(Verdict::holds) {
            Extent::Partly
        } else {
            Extent::Unchecked
        }
    }

    pub fn key(self) -> &'static str {
        match self {
            Extent::Proved => "proved",
            Extent::Tested => "tested",
            Extent::Partly => "partly",
            Extent::Unchecked => "unchecked",
        }
    }
}

/// A statement as a condition on its unknowns.
#[derive(Clone, Debug)]
pub struct Constraint {
    /// The link that bears the verdict, if the statement is a step.
    pub link: usize,
    /// The condition under each reading of its notation, the likeliest first.
    pub readings: Vec<Expr>,
    /// How far a value may be from the result that it prints.
    pub tolerance: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Statement {
    pub range: Range<usize>,
    pub links: Vec<Judgement>,
    /// The sides with no symbols that were evaluated and found to agree with another.
    pub checked: Vec<Range<usize>>,
    /// Its last side, if that is a value which was checked.
    pub result: Option<Range<usize>>,
    pub constraint: Option<Constraint>,
    /// Whether it gives a letter a value of the author's choice, after «sea» or its kin.
    pub gives_datum: bool,
    /// What it defines, if it is meant to.
    pub definition: Option<Definition>,
    /// The letters that it leaves free.
    pub variables: Vec<String>,
}

impl Statement {
    pub fn of_one_link(range: Range<usize>, verdict: Verdict) -> Statement {
        Statement {
            links: vec![Judgement { range: range.clone(), ..verdict.into() }],
            range,
            ..Statement::default()
        }
    }

    pub fn verdicts(&self) -> impl Iterator<Item = &Verdict> + Clone {
        self.links.iter().map(|link| &link.verdict)
    }

    /// What a fault in a link points at: the link, or the whole statement if it has no other.
    pub fn range_of(&self, link: &Judgement) -> Range<usize> {
        if self.links.len() == 1 { self.range.clone() } else { link.range.clone() }
    }

    pub fn excerpt_of(&self, link: &Judgement, passage: &Passage) -> Excerpt {
        Excerpt::in_statement(passage, &link.range, &self.range, self.links.len() == 1)
    }

    /// The links to complain of. One wrong side fails twice, and is reported once.
    pub fn objections(&self) -> Vec<&Judgement> {
        let (mut objections, mut follows_failure) = (Vec::new(), false);
        for link in &self.links {
            let is_echo = follows_failure && link.verdict.fails();
            if !is_echo && !link.verdict.holds() && !matches!(link.verdict, Verdict::Unchecked(_)) {
                objections.push(link);
            }
            follows_failure = link.verdict.fails() && !is_echo;
        }
        objections
    }

    /// Counts what would stop a build, what would warn and what would go unchecked. The reading with least wins.
    pub(super) fn badness(&self) -> [usize; 3] {
        let mut badness = [0; 3];
        for verdict in self.verdicts() {
            match verdict {
                Verdict::False(_) | Verdict::Malformed(_) | Verdict::Untestable(_) => badness[0] += 1,
                Verdict::Doubtful(_) | Verdict::Rounded(_) => badness[1] += 1,
                Verdict::Unchecked(_) => badness[2] += 1,
                Verdict::Proved | Verdict::Tested => {}
            }
        }
        badness
    }

    /// The statement as found in a text that starts so many bytes earlier.
    pub fn moved(mut self, bytes: usize) -> Statement {
        let moved = |range: &Range<usize>| range.start + bytes..range.end + bytes;
        self.links.iter_mut().for_each(|link| link.range = moved(&link.range));
        Statement {
            range: moved(&self.range),
            checked: self.checked.iter().map(moved).collect(),
            result: self.result.as_ref().map(moved),
            ..self
        }
    }
}

/// Counts links by verdict. One that is doubtful counts as unchecked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Tally {
    pub proved: usize,
    pub tested: usize,
    pub unchecked: usize,
}

impl Tally {
    pub fn add<'a>(&mut self, verdicts: impl IntoIterator<Item = &'a Verdict>) {
        for verdict in verdicts {
            match verdict {
                Verdict::Proved => self.proved += 1,
                Verdict::Tested => self.tested += 1,
                Verdict::False(_) => {}
                _ => self.unchecked += 1,
            }
        }
    }

    pub fn by_name(self) -> [(&'static str, usize); 3] {
        [("proved", self.proved), ("tested", self.tested), ("unchecked", self.unchecked)]
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.proved += other.proved;
        self.tested += other.tested;
        self.unchecked += other.unchecked;
    }
}
