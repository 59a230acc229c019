//! Sums that are false in the integers and true in the arithmetic that a text works in.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use num_bigint::BigInt;
use num_integer::Integer;
use regex::Regex;

use super::findings::Finding;
use crate::diagnostic::{Code, Fault, Faults, Source};
use crate::maths::number::exact::Rational;
use crate::source::front_matter;
use crate::statements::verdict::Moduli;
use crate::text::bilingual::bilingual;

/// A modulus that the text does not name is looked for up to this.
const MAX_GUESSED: u32 = 1000;

/// The modulus of a text's front matter.
pub fn declared(source: &Arc<Source>) -> Option<Rational> {
    front_matter::split(source, &mut Faults::new()).0.modulus
}

fn named(text: &str) -> BTreeSet<BigInt> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:[ZFℤ𝔽]\}*[_/]|(?i:m[oó]d(?:ulo)?))[\s{$\\,;]*([0-9]{1,9})").unwrap()
    });
    NAME.captures_iter(text).filter_map(|found| found[1].parse().ok()).collect()
}

fn holds_in(modulus: &BigInt, moduli: &Moduli) -> bool {
    modulus.bits() > 1
        && moduli.greatest.is_multiple_of(modulus)
        && moduli.result.as_ref().is_none_or(|result| result < modulus)
}

/// Any one slip holds in some modulus, so it takes two, with results that are remainders.
fn shared(failures: &[(&mut Fault, &Moduli, &mut String)]) -> Option<BigInt> {
    let messages = BTreeSet::from_iter(
        failures.iter().filter(|failure| failure.1.result.is_some()).map(|failure| &failure.0.message),
    );
    let mut candidates = (2..=MAX_GUESSED).rev().map(BigInt::from).filter(|_| messages.len() > 1);
    candidates.find(|modulus| failures.iter().all(|failure| holds_in(modulus, failure.1)))
}

/// Makes a warning of each false sum that holds in a modulus which the text names, or in which all the others do.
pub fn excuse(findings: &mut [Finding]) {
    let failures = findings
        .iter_mut()
        .filter_map(|Finding { fault, moduli, reason, .. }| Some((fault, moduli.as_ref()?, reason)));
    let failures = Vec::from_iter(failures);
    let Some(place) = failures.first().and_then(|failure| failure.0.place.as_ref()) else { return };
    let (mut named, shared) = (named(&place.source.text), shared(&failures));
    named.retain(|modulus| {
        failures.iter().any(|(_, moduli, _)| moduli.result.is_some() && holds_in(modulus, moduli))
    });
    for (fault, moduli, reason) in failures {
        let in_named = named.iter().find(|modulus| {
            holds_in(modulus, moduli) && shared.as_ref().is_none_or(|shared| shared.is_multiple_of(modulus))
        });
        let (modulus, why) = match (in_named, &shared) {
            (Some(modulus), _) => (modulus, bilingual!("which the text names", "que el texto nombra")),
            (None, Some(modulus)) => (
                modulus,
                bilingual!(
                    "as do all the sums here that are false",
                    "como las demás cuentas falsas del archivo"
                ),
            ),
            (None, None) => continue,
        };
        let finding = fault.message.split_once(": ").map_or("", |parts| parts.1);
        let message = format!("this holds only modulo {modulus}, {why}: {finding}");
        let hint = Some(format!("to check the text in that arithmetic, add `--modulus {modulus}`").into());
        let finding = reason.split_once(": ").map_or("", |parts| parts.1);
        *reason = format!("solo se cumple módulo {modulus}, {why:#}: {finding}");
        *fault = Fault { code: Code::Doubtful, message, hint, ..fault.clone() }.into_warning();
    }
}
