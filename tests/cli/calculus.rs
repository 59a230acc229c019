//! Definitions, conditions and calculus.

use crate::fixture::{Site, texts};

#[derive(Debug)]
struct Outcome {
    confirmed: u64,
    warnings: usize,
    faults: usize,
}

/// Each line of a table without its first word, that word, and what `audit` makes of the line's text.
fn outcomes(table: &str, text_of: fn(&str) -> &str) -> Vec<(String, String, Outcome)> {
    let lines = Vec::from_iter(
        table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' ')),
    );
    let site = Site::empty();
    for (index, (_, line)) in lines.iter().enumerate() {
        site.put(&format!("content/{index:04}.md"), text_of(line).replace('¶', "\n"));
    }
    let reports = site.run("audit --json content").json();
    assert_eq!(reports.len(), lines.len());
    let outcome = |report: &serde_json::Value| Outcome {
        confirmed: ["proved", "tested"].iter().map(|name| report["statements"][name].as_u64().unwrap()).sum(),
        warnings: report["warnings"].as_array().unwrap().len(),
        faults: report["faults"].as_array().unwrap().len(),
    };
    lines
        .iter()
        .zip(&reports)
        .map(|((word, line), report)| (line.to_string(), word.to_string(), outcome(report)))
        .collect()
}

pub fn assert_outcomes(table: &str) {
    let mut wrong = outcomes(table, |line| line);
    wrong.retain(|(_, expected, Outcome { confirmed, warnings, faults })| match expected.as_str() {
        "holds" => *confirmed == 0 || warnings + faults > 0,
        "silent" => warnings + faults > 0,
        "unconfirmed" => *confirmed > 0,
        "unchecked" => *confirmed > 0 || warnings + faults > 0,
        "doubtful" => *warnings == 0 || *faults > 0,
        _ => *faults == 0,
    });
    assert!(wrong.is_empty(), "{}", Vec::from_iter(wrong.iter().map(|case| format!("{case:?}"))).join("\n"));
}

#[test]
fn each_page_is_confirmed_doubted_or_left_alone() {
    assert_outcomes(include_str!("../calculus.txt"));
}

/// `python3 tools/calculus_cases --count 220 --seed 7` wrote the cases.
#[test]
fn verdicts_on_calculus_agree_with_sympy() {
    let cases = outcomes(include_str!("../calculus_cases.txt"), |line| line.split_once(' ').unwrap().1);
    let mut judged = 0;
    for (text, truth, outcome) in &cases {
        let is_alarm = outcome.warnings + outcome.faults > 0;
        assert!(truth == "false" || !is_alarm, "a false alarm: {text}");
        assert!(truth == "true" || is_alarm || outcome.confirmed == 0, "confirmed, and false: {text}");
        judged += usize::from(is_alarm || outcome.confirmed > 0);
    }
    assert!(cases.len() == 440 && judged * 10 >= cases.len() * 9, "{judged} have a verdict");
}

#[test]
fn a_doubt_that_rests_on_a_definition_points_at_both_and_stops_no_build() {
    let site = Site::saying("Sea $f(x) = x^2 - 1$.\n\nEntonces $f(a) = a^2 + 1$.");
    let printed = site.run("build --level strict").passes().err;
    assert!(
        printed.contains("a.md:5:10") && printed.contains("a.md:3:5") && printed.contains("given this"),
        "{printed}"
    );
    let report = site.run("build --json").json().remove(0);
    assert_eq!(report["warnings"][0]["given"][0]["line"], 3);
    Site::saying(r"Así, $(\cos x)' = \sen x$.").run("build --level strict").fails(&["doubtful equation"]);
}

#[test]
fn the_numbers_of_a_checked_limit_need_no_origin_and_the_reader_is_told_how() {
    let site = Site::saying(r"Así, $\lim_{x\to3}(x+3) = 6$ y $\int_0^3 x^2\,dx = 9$.");
    site.run("build --level strict").passes();
    site.run("check").passes();
    assert_eq!(texts(&site.page(), "math[data-verdict=tested]").len(), 2);
    for words in ["desarrollo asintótico; coinciden diez cifras", "Se integró numéricamente; coinciden"] {
        assert!(site.page().contains(words), "{words}");
    }
}

#[test]
fn the_exercises_and_items_of_a_latex_file_keep_their_own_definitions() {
    let text = r"\begin{document}
\begin{exercise} Sea $f(x) = x^2$. \end{exercise}
\begin{solution} $f(3) = 10$ \end{solution}
\begin{exercise} Se sabe que $f(3) = 7$. \end{exercise}
\section{Otra}
\begin{enumerate}
\item Sea $g(x) = x$. \item Sea $g(x) = 2x$. Entonces $g(2) = 4$.
\end{enumerate}
\end{document}";
    let report = Site::empty().with("a.tex", text).run("audit --json a.tex").json().remove(0);
    let lines =
        Vec::from_iter(report["warnings"].as_array().unwrap().iter().map(|warning| warning["line"].as_u64()));
    assert_eq!((lines, report["statements"]["proved"].as_u64()), (vec![Some(3)], Some(1)));
}
