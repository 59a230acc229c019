use std::path::Path;

use rayon::prelude::*;

use crate::check::findings::{Kind, Number};
use crate::check::written::Proofreader;
use crate::pipeline::{Options, Solvers, build};
use crate::subjects;
use crate::text::address::is_markup;

/// Each round alters one number in this many, so that two changes in one equation never cancel out.
const ROUNDS: usize = 24;

/// Writes another number of the same length, with its `value` attribute made to agree.
fn alter(html: &mut String, number: &Number) {
    let written = &html[number.raw.clone()];
    let altered = match written.char_indices().rfind(|(_, c)| c.is_numeric()) {
        Some((at, '1')) => format!("{}0{}", &written[..at], &written[at + 1..]),
        Some((at, digit)) if digit.is_ascii() => format!("{}1{}", &written[..at], &written[at + 1..]),
        Some((at, raised)) => format!(
            "{}{}{}",
            &written[..at],
            if raised == '₅' { '₆' } else { '₅' },
            &written[at + raised.len_utf8()..]
        ),
        None if written.starts_with(['I', 'V', 'X']) => "L".repeat(written.len()),
        None if written.len() < 3 => "99".into(),
        None => format!("{:width$}", if written == "mil" { "dos" } else { "mil" }, width = written.len()),
    };
    assert_eq!(altered.len(), written.len(), "{written}");
    html.replace_range(number.raw.clone(), &altered);
    let tag = html[..number.raw.start].rfind('<').unwrap();
    let old_value = format!("value=\"{}\"", number.text);
    if let Some(at) =
        html[tag..number.raw.start].find(&old_value).filter(|_| number.text.len() == altered.len())
    {
        html.replace_range(tag + at..tag + at + old_value.len(), &format!("value=\"{altered}\""));
    }
}

/// Alters each of the numbers, and expects a fault at each. With no `twins`, only the facts can show it.
fn assert_noticed(
    reader: &Proofreader,
    address: &str,
    page: &str,
    numbers: &[Number],
    twins: Option<&[Number]>,
) {
    for round in 0..ROUNDS.min(numbers.len()) {
        let (mut html, mut faults) = (page.to_owned(), Vec::new());
        let altered: Vec<&Number> = numbers.iter().skip(round).step_by(ROUNDS).collect();
        altered.iter().for_each(|number| alter(&mut html, number));
        reader.compare(address, &html, twins, &mut faults);
        for number in altered {
            let fault = faults.iter().find(|fault| {
                let place = &fault.place.as_ref().unwrap().range;
                let names_fact =
                    |name: &String| fault.wrong_number.as_ref().is_some_and(|wrong| wrong.fact == *name);
                let is_right = match &number.kind {
                    Kind::Computed(name) | Kind::Given(name) => names_fact(name),
                    _ => true,
                };
                is_right && place.start <= number.raw.end && number.raw.start <= place.end
            });
            assert!(fault.is_some(), "{address}: {number:?} went unnoticed");
        }
    }
}

#[test]
#[ignore = "it solves the census, which needs `--release`"]
fn every_altered_number_of_our_site_is_a_fault() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (site, _) = build(root, &Options::default(), &Solvers::new(subjects::ALL)).sound().unwrap();
    let reader = Proofreader { rule: &site.rule, rules: &site.rule.loosest };
    let files: Vec<_> = site.output.files().filter(|(address, _)| is_markup(address)).collect();
    let altered = files.into_par_iter().map(|(address, body)| {
        let page = std::str::from_utf8(body.bytes()).unwrap();
        let mut numbers = reader.inspect(page).numbers;
        numbers.sort_by_key(|number| number.raw.start);
        let (facts, labels): (Vec<_>, Vec<_>) = numbers
            .iter()
            .cloned()
            .partition(|number| matches!(number.kind, Kind::Computed(_) | Kind::Given(_)));
        assert_noticed(&reader, address, page, &facts, None);
        assert_noticed(&reader, address, page, &labels, Some(&numbers));
        (facts.len(), labels.len())
    });
    let (facts, labels) = altered.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    assert!(facts > 1500 && labels > 3000, "{facts} and {labels}");
}
