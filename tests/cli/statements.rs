//! Verdicts on mathematics as it is written, and what a site says of them.

use serde_json::json;

use crate::fixture::{
    Site, assert_prints, assert_refuses, assert_refuses_as, assert_start, described, texts,
};

/// The letters of `tests/statements.txt` for a report of `audit` or `build`, in alphabetical order.
fn letters(faults: &[&serde_json::Value], counts: &serde_json::Value) -> String {
    let letter = |fault: &&serde_json::Value| match fault["code"].as_str().unwrap() {
        "false-statement" => 'F',
        "doubtful" => 'D',
        "untestable" => 'X',
        _ => '?',
    };
    let counted = [("proved", "P"), ("tested", "T"), ("unchecked", "U")]
        .map(|(name, letter)| letter.repeat(counts[name].as_u64().unwrap() as usize));
    if faults.is_empty() { counted.concat() } else { faults.iter().map(letter).collect() }
}

fn assert_verdicts(table: &str) {
    let cases = Vec::from_iter(
        table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' ')),
    );
    let site = Site::empty();
    for (index, (_, text)) in cases.iter().enumerate() {
        site.put(&format!("content/{index:04}.md"), format!("# Prueba\n\n{text}\n"));
    }
    let (built, audited) =
        (site.run("build --json --level lenient").json().remove(0), site.run("audit --json content").json());
    let mut wrong = Vec::new();
    for (index, ((expected, text), audit)) in cases.iter().zip(&audited).enumerate() {
        let all = ["faults", "warnings"].into_iter().flat_map(|list| built[list].as_array().unwrap());
        let faults = Vec::from_iter(all.filter(|fault| {
            fault["file"] == format!("content/{index:04}.md") && fault["code"] != "no-origin"
        }));
        let mut expected = Vec::from_iter(expected.chars().filter(|letter| *letter != '-'));
        expected.sort();
        let found = letters(&faults, &audit["statements"]);
        if found != String::from_iter(&expected)
            && !(expected == ['H'] && ["P", "T"].contains(&found.as_str()))
        {
            wrong.push(format!("{found} {text} {:?}", faults.first().map(|fault| &fault["message"])));
        }
    }
    assert!(audited.len() == cases.len() && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_link_gets_its_verdict() {
    assert_verdicts(include_str!("../statements.txt"));
}

#[test]
fn verdicts_agree_with_sympy() {
    assert_verdicts(include_str!("../sympy_cases.txt"));
}

/// `UPDATE_EXPECT=1 cargo test` rewrites the snapshot.
#[test]
fn a_fault_points_at_the_link_that_fails() {
    let site = Site::empty().with("content/a.md", include_str!("../snapshots/slips.md"));
    let built = site.run("build --level lenient").fails(&["a.md:11:4"]).err;
    expect_test::expect_file!["../snapshots/slips.txt"].assert_eq(&built);
    let places = |faults: &serde_json::Value| {
        Vec::from_iter(
            faults
                .as_array()
                .unwrap()
                .iter()
                .map(|fault| [&fault["line"], &fault["column"]].map(ToString::to_string)),
        )
    };
    let [built, audited] =
        ["build --json --level lenient", "audit --json content/a.md"].map(|command| site.run(command).json());
    assert_eq!(places(&audited[0]["faults"]), places(&built[0]["faults"]));
}

#[test]
fn a_doubtful_statement_warns_with_its_simplest_counterexample() {
    let site = Site::saying("Así, $(a+b)^2 = a^2+b^2$.");
    let message = "doubtful content/a.md:3:6 doubtful equation: between (a + b)^2 and a^2 + b^2, with a = 1, b = 1 the left is 4 and the right is 2";
    for command in ["build --json --level lenient", "build --json", "check --json"] {
        let report = site.run(command).passes().json().remove(0);
        assert_start(&described(&report["warnings"]), &[message]);
        assert_eq!(report["statements"], json!({ "proved": 0, "tested": 0, "unchecked": 1 }));
    }
    assert_start(&site.faults("--level strict"), &[message]);
    Site::saying(r#"{{ "$(a+b)^2 = a^2+b^2$" | wrong }} y {{ "91 es primo" | wrong }}"#)
        .run("build --level strict")
        .passes();
}

#[test]
fn pages_say_how_far_each_statement_was_checked() {
    let text = r"## Con $2+3=5$

$\sen(\pi/6) = 1/2$, $f(3) = 50 \cdot 101 = 5050$, $\lim_{x\to \infty} \sen x = 0$, $2x+1 = x+3${.unchecked} y √2 ≈ 1,414.

$\sum_{k=1}^{10^9} k^2 = n$ y $\sum_{k=1}^{10^9} k^2 = \sum_{k=0}^{10^9} k^2$

## Otro

## Y otro";
    let site = Site::saying(text).with("content/site.toml", "[downloads]\nsingle_file = true\nepub = true");
    assert!(site.run("build").passes().out.ends_with("Statements: 2 proved, 2 tested, 5 unchecked.\n"));
    assert_eq!(
        site.run("check --json").passes().json()[0]["statements"],
        json!({ "proved": 2, "tested": 2, "unchecked": 5 })
    );
    let marked = |verdict: &str| texts(&site.page(), &format!(".prose math[data-verdict={verdict}]")).len();
    assert_eq!(["proved", "tested", "partly", "unchecked"].map(marked), [1, 1, 1, 4]);
    assert_eq!(texts(&site.page(), "[data-checked][data-verdict=partly]"), ["50", "101", "5050"]);
    assert_eq!(texts(&site.page(), "data[data-verdict=tested]"), ["2", "1,414"]);
    let reasons = [
        "Usa una función",
        "Contiene un límite",
        "Quien escribe pidió",
        "Depende de lo que significan",
        "Calcularla costaría demasiado",
    ];
    assert_start(
        &texts(&site.read("dist/numeros.html"), ":is(.row-partly, .row-unchecked) .kind + p"),
        &reasons,
    );
    let listed: serde_json::Value = serde_json::from_str(&site.read("dist/numeros.json")).unwrap();
    assert_eq!(listed["unchecked"][4]["reasons"][0]["code"], "budget");

    site.edit("dist/a.html", "data-verdict=\"unchecked\"", "data-verdict=\"proved\"");
    site.run("check").fails(&["changed after the build"]);
    assert_refuses(r#"<math data-verdict="proved"><mi>x</mi></math> ⇒ only Trebejo writes"#);
}

#[test]
fn a_false_link_is_found_among_facts() {
    let hundred = r#"{{ "10^2" | calc }}"#;
    assert_refuses_as(
        "false-statement",
        &format!(r"$1+2+\dots+ {hundred} = 50 \cdot {hundred} = 5000$ ⇒ is 5050"),
    );
}

#[test]
fn a_modulus_holds_for_its_page_alone() {
    let modular = r"---
modulus: 5
title: Donde 3 + 4 = 2
---
$2 \cdot 3 = 1$, $2^{-1} = 3$, $4 \equiv -1$, 0,5 + 0,5 = 1, $(a+b)^5 = a^5+b^5$, 4 > 3 y
$\begin{pmatrix}2&3\end{pmatrix}\begin{pmatrix}2\\4\end{pmatrix} = 1$.";
    let site = Site::saying(r#"{{ "3 + 4 = 2" | wrong }}"#)
        .with("content/b.md", modular)
        .with("content/site.toml", "[downloads]\nsingle_file = true\nepub = true");
    let report = site.run("build --json --level strict").passes().json().remove(0);
    assert_eq!(report["statements"], json!({ "proved": 7, "tested": 1, "unchecked": 0 }));
    site.run("check").passes();
    site.edit("content/b.md", "3 = 1$", "3 = 2$");
    site.put("content/c.md", "3 + 4 = 2");
    site.put("content/d.md", "---\nmodulus: 1\n---\nNada");
    assert_start(
        &site.faults(""),
        &[
            "false-statement content/b.md:5:1 false equation: modulo 5",
            "false-statement content/c.md",
            "setting content/d.md:2",
        ],
    );
}

/// The digits are those of OEIS A000796, A001622 and A002162.
#[test]
fn calc_has_reals_primes_and_lists() {
    assert_prints(
        Site::empty(),
        r#"{{ "pi" | calc | round(decimals=40) }} ⇒ 3,1415926535897932384626433832795028841972
        {% set f = "(1 + sqrt(5)) / 2" | calc %}{{ f | round(digits=10) }} {{ "f^2 - f" | calc | round(decimals=2) }} ⇒ 1,618033989 1,00
        {{ "ln(2)" | calc | percent(decimals=1) }} {{ "floor(log(1000, 2))" | calc }} {{ "sqrt(16)" | calc }} ⇒ 69,3 % 9 4
        {{ "is_prime(2^61 - 1)" | calc }} {{ "is_prime(2^67 - 1)" | calc }} {{ "is_prime(2^127 - 1) and not is_prime(1)" | calc }} ⇒ sí no sí
        {% set l = nim(heaps=[3, 5, 7]).heaps %}{{ "sum(l) / count(l)" | calc }} {% set l = [1, 2] %}{{ "sum(l) / count(l)" | calc }} ⇒ 5 1,5
        {% set l = ["a", "b"] %}{% set e = 3 %}{{ "count(l) * e" | calc }} ⇒ 6
        {{ "Así es" | claim(that="sen(pi / 6) == 1/2 and exp(1) > 2.7") }} ⇒ Así es"#,
    );
    assert_refuses(
        r#"{{ "sqrt(2)" | calc }} ⇒ round(decimals=2)
        {{ "sqrt(2)" | calc | fraction }} ⇒ is not held exactly
        {% set r = "sqrt(2)" | calc %}{{ "r * 2" | calc }} ⇒ is not held exactly
        {{ "pi" | calc | round(decimals=500) }} ⇒ cannot tell how it rounds
        {{ "sqrt(2)^2 / 4" | calc | round(decimals=0) }} ⇒ cannot tell how it rounds
        {{ "ln(0)" | calc }} ⇒ not defined
        {{ "sqrt(-1)" | calc }} ⇒ not defined
        {{ "log(8)" | calc }} ⇒ needs its base
        {{ "is_prime(10^20000 + 1)" | calc }} ⇒ too long
        {% set l = [1, "a"] %}{{ "sum(l)" | calc }} ⇒ not a number
        {{ "Así es" | claim(that="pi == 355/113") }} ⇒ false claim"#,
    );
}

#[test]
fn long_sums_and_minute_gaps_are_worked_out() {
    let harmonic = Vec::from_iter((1..=10_000).map(|below| format!("1/{below}"))).join(" + ");
    let site = Site::saying(&format!(
        "{harmonic} ≈ 9,787606\n\n{{{{ \"1 - 1/10^3000\" | calc | percent(decimals=0) }}}}"
    ));
    assert_eq!(site.run("build --json").passes().json()[0]["statements"]["tested"], 1);
    assert_eq!(texts(&site.page(), ".prose [data-fact]"), [format!("99,{} %", "9".repeat(2998))]);
}
