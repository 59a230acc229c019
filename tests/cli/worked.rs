//! Worked solutions: their steps, their answers and their numbers.

use crate::calculus::assert_outcomes;
use crate::fixture::{Site, assert_start, described, texts};

const DOWNLOADS: &str = "base_url = \"https://example.org/\"\n[downloads]\nsingle_file = true\nepub = true";

fn exercise(statement: &str, solution: &str) -> Site {
    Site::saying(&format!("::: {{#exr-a}}\n{statement}\n:::\n\n::: {{.solution}}\n{solution}\n:::"))
}

#[test]
fn each_solution_is_followed_or_left_alone() {
    assert_outcomes(include_str!("../worked.txt"));
}

#[test]
fn a_wrong_step_gives_a_witness_points_at_the_line_above_and_stops_no_build() {
    let site = Site::saying("$$\\begin{align*}\n3x - 4 &= x + 4 \\\\\n2x &= 2\n\\end{align*}$$");
    let report = site.run("build --json --level strict").passes().json().remove(0);
    assert_start(
        &described(&report["warnings"]),
        &["doubtful content/a.md:5:5 doubtful step: x = 4 solves the line above, and not this one"],
    );
    assert_eq!(report["warnings"][0]["given"][0]["line"], 4);
}

#[test]
fn a_wrong_row_says_what_it_should_be() {
    let matrices = |arrow: &str| {
        format!(
            r"$\begin{{pmatrix}}1&1&3\\2&-1&0\end{{pmatrix}} {arrow} \begin{{pmatrix}}1&1&3\\0&-3&-5\end{{pmatrix}}$"
        )
    };
    for arrow in [r"\xrightarrow{F_2 - 2F_1}", r"\sim"] {
        let printed = Site::empty().with("a.md", matrices(arrow)).run("audit a.md").passes().err;
        assert!(printed.contains("row 2 should be (0, -3, -6), not (0, -3, -5)"), "{printed}");
    }
}

#[test]
fn a_checked_derivation_shows_as_checked_and_any_other_gives_its_reason() {
    let site = Site::saying(
        r"$3x - 2 = x + 8 \iff 2x = 10 \iff x = 5$

Y $l^2 = 49 \Rightarrow l = 7$.

::: {#lem-a}
$T_n = T_{n-1} + T_{n-2}$
:::",
    );
    site.run("build").passes();
    assert_eq!(texts(&site.page(), ".prose math[data-verdict=tested]").len(), 1);
    let listed: serde_json::Value = serde_json::from_str(&site.read("dist/numeros.json")).unwrap();
    assert_eq!(listed["unchecked"][0]["reasons"][1]["code"], "loses-solutions");
    assert_eq!(listed["unchecked"][1]["reasons"][0]["code"], "unknown-function");
}

#[test]
fn a_rounded_result_passes_below_strict_and_can_still_be_quoted_as_false() {
    let site = Site::saying("Así, $31{,}3/9{,}8 = 3{,}19$.");
    assert_eq!(site.run("build --json").passes().json()[0]["statements"]["tested"], 1);
    site.run("build --level strict").fails(&["a rounded value takes ≈"]);
    let quoted = r#"Si {{ "$2x + 1 = x + 3$" | wrong }}, {{ "10/3 = 3,33" | wrong }}, {{ "45 + 15 = 1 hora" | wrong }} y {{ "$2x = 8 \\Rightarrow x = 3$" | wrong }}."#;
    Site::saying(quoted).run("build --level lenient").passes();
}

#[test]
fn data_results_and_labels_stop_a_build_only_at_strict() {
    let site = exercise(
        "Un rectángulo mide 7 por 9. Resuelve $4x = 3$.",
        r"Con los lados 7 y 9, el área es $7 \cdot 9 = 63$, y esos 63 son el 100 %. Y $x = \frac{3}{4}$, o sea, 3/4.",
    )
    .with("content/b.md", "# Tema 3\n\nLas tres medianas, en las semanas 4 y 5 del curso 2026/27, el 8 de mayo de 1765, en 2.º y con grado 6. Sea $a = 17$.")
    .with("content/site.toml", DOWNLOADS);
    assert_start(&site.faults(""), &["no-origin content/a.md:8:68 the number «100»"]);
    site.edit("content/a.md", "el 100 %", "todo");
    assert!(site.run("build").passes().err.is_empty());
    site.run("check").passes();
    assert_eq!(
        texts(&site.page(), ".prose [data-chosen][data-why*='dato del enunciado']"),
        ["7", "9", "7", "9"]
    );
    assert_eq!(texts(&site.page(), ".prose [data-checked][data-why]"), ["63", "3", "4"]);
    assert_eq!(
        texts(&site.read("dist/b.html"), ".prose [data-unproved]"),
        ["tres", "4", "5", "2026", "27", "8", "1765", "2", "6"]
    );
    assert_eq!(site.faults("--level strict").len(), 18);
}

#[test]
fn any_other_number_still_stops_a_build() {
    for text in [
        "Hay 1500 alumnos.",
        "La suma es 1729.",
        "Son treinta casos.",
        "Cada semana 40 alumnos.",
        "Vale $2 \\cdot 3 = 6$.\n\n## Otra\n\nY vale 6.",
    ] {
        assert_eq!(Site::saying(text).faults("").len(), 1, "{text}");
    }
    assert_eq!(exercise("Suma 30 y 40.", "Da 70.").faults("").len(), 1);
    assert_eq!(
        Site::saying("Las tres medianas.")
            .with("content/site.toml", "[numbers]\nwords_from = 3")
            .faults("")
            .len(),
        1
    );
}

#[test]
fn a_hint_fits_its_number() {
    for (text, hint) in
        [("Con tres cifras.", "words_from"), ("El Tema 3.", "`names`"), ("En 1765.", "given(")]
    {
        let printed = Site::saying(text).run("build --level strict").fails(&[hint]).err;
        assert!(!printed.contains("calc"), "{printed}");
    }
}
