//! The three levels, and the numbers that are chosen, unproved or notation.

use crate::fixture::{Site, assert_prints, assert_refuses_at, assert_start, described, texts};

fn report(site: &Site, command: &str) -> serde_json::Value {
    site.run(&format!("{command} --json")).json().remove(0)
}

#[test]
fn numbers_of_a_symbolic_formula_are_notation() {
    let formulas = r"3n+1; b^2-4ac; x \in [0,1]; n \ge 3; 3x + 2 = 11; x^2 = 9; f''(1) = 0; \mathbb{R}^3; \frac{\pi}{6}; v = (3, 4)
        ; A = \begin{pmatrix} 3 & 4 \\ 5 & 6 \end{pmatrix}; f(x) = \begin{cases} 3 & x > 4 \\ 5 & x \le 4 \end{cases}
        ; \varphi = \frac{1 + \sqrt{5}}{2}; f(\mathbf{0}) = \mathbf{0}; n \equiv 3 \pmod 4; k = 1, 2, 3, \dots, n; f(3) + g(4) = 7; xy = 12; f(3,4); \{x : x > 7\}; \lim_{x \to 3} x^4";
    let page: String = formulas.split(';').map(|formula| format!("${}$\n\n", formula.trim())).collect();
    let site = Site::saying(&page).with("content/site.toml", "numbers.level = 'strict'").built();
    let counts = report(&site, "check");
    assert_eq!([&counts["checked"], &counts["chosen"], &counts["unproved"]], [0, 0, 0]);
}

#[test]
fn a_formula_that_states_a_value_needs_its_origin() {
    assert_refuses_at(
        "strict",
        "no-origin",
        r"$1024$ ⇒ chosen: [1024]
        $T = 1024$ ⇒ «1024»
        $1024 = T_n$ ⇒ «1024»
        $f(3) = 10$ ⇒ «10»
        $n \approx 22{,}49$ ⇒ chosen: [22.49]
        $P(X > 2) = \frac{3}{8}$ ⇒ «8»
        $\bar{x} = 17$ ⇒ «17»
        $\hat p = 17$ ⇒ «17»
        $x > 0,\ y = 5$ ⇒ «5»
        $n = 2, 5$ ⇒ «5»
        $x + y \text{ en 37 casos}$ ⇒ «37»
        $$\begin{aligned} a &= b + 1 \\ c &= 37 \end{aligned}$$ ⇒ «37»
        $$\begin{aligned} a &= b + 1 \\ &= 37 \end{aligned}$$ ⇒ «37»
        En 1883 ⇒ if it comes from elsewhere
        Son treintaicinco ⇒ chosen: [35]
        Una quincena ⇒ «quincena»
        <data data-chosen>7</data> ⇒ only Trebejo writes
        <data data-unproved>7</data> ⇒ only Trebejo writes",
    );
}

#[test]
fn chosen_numbers_hold_in_their_own_page_wherever_its_title_goes() {
    let page = "---\ntitle: Desde el 27\nchosen: [27, 3, 0.5, 5000000]\n---\nTres, 27, $n = 27$, x³, 0,5 y 5 millones. {{ 8 | chosen | words }}.";
    let settings = "base_url = 'https://example.org/'\ndownloads = { epub = true, single_file = true }";
    let site = Site::empty().with("content/a.md", page).with("content/site.toml", settings).built();
    assert_eq!(
        texts(&site.page(), ".prose [data-chosen]"),
        ["Tres", "27", "27", "³", "0,5", "5", "millones", "ocho"]
    );
    assert_eq!(report(&site, "build")["chosen"], report(&site, "check")["chosen"]);
    site.run("check").passes();
    assert!(site.read("dist/numeros.html").contains("Elegidos"));
    site.edit("dist/a.html", ">27</data>,", ">3</data>,");
    site.run("check").fails(&["has changed"]);
    assert_start(&site.with("content/b.md", "El 27").faults(""), &["no-origin content/b.md:1:4"]);
    let echoed = Site::saying(
        "{{ nim(heaps=[1492]).heaps[0] }} {{ hanoi(discs=5).discs }} {{ hanoi(discs=5).moves }}",
    )
    .built();
    assert_eq!(texts(&echoed.page(), "[data-chosen]"), ["1492", "5"]);
    assert_prints(
        Site::empty(),
        r#"{% set n = [3, 4] | chosen %}{{ "n.0 * n.1" | calc }} de {{ n | list }} ⇒ 12 de 3 y 4"#,
    );
}

#[test]
fn lenient_publishes_typed_numbers_as_unproved_and_still_refuses_false_ones() {
    let site = Site::empty()
        .with("content/a.md", "# En 1883\n\nHay 64 discos, $T = 1024$, $3n$ y $0.5 + 0.25 = 0.75$.");
    let built = report(&site, "build --level lenient");
    assert_start(&described(&built["warnings"]), &["no-origin content/a.md:3:5 2 numbers"]);
    assert_eq!(texts(&site.page(), "article [data-unproved]"), ["1883", "64", "1024"]);
    assert_eq!(texts(&site.page(), "[data-checked]"), ["0.5", "0.25", "0.75"]);
    assert!(texts(&site.page(), ".caveat")[0].contains("sin comprobar"));
    site.run("check").passes();
    assert_eq!(built["unproved"], report(&site, "check")["unproved"]);
    site.put("content/a.md", "3 + 1 + 1 = 7");
    assert_start(&site.faults("--level lenient"), &["false-statement"]);
}

#[test]
fn the_command_line_overrides_the_page_and_the_page_the_site() {
    let site = Site::empty()
        .with("content/site.toml", "numbers.level = 'strict'")
        .with("content/a.md", "---\nlevel: lenient\nmatiz: rojo\n---\nHay 64.")
        .built();
    assert_start(&site.faults("--level normal"), &["no-origin content/a.md:5:5"]);
    site.put("content/b.md", "---\nmatiz: rojo\n---\nHola.");
    assert_start(&site.faults(""), &["setting content/b.md:2:1"]);
    site.run("build --level lenient").passes();
    site.put("content/b.md", "---\nlevel: laxo\n---\nHola.");
    assert_start(&site.faults(""), &["setting content/b.md:2:8 `level` is"]);
}

#[test]
fn front_matter_of_other_programs_builds() {
    let page = "<!-- nota -->\n---\ntitle: Hola\nlayout: page\ndraft:\nauthor: [Ana, {name: Inés}]\nkeywords: [mates]\n---\n{{ page.extra.keywords[0] }}";
    let site = Site::empty()
        .with("content/a.md", page)
        .with("content/b.md", "{\n  \"title\": \"B\",\n  \"draft\": true\n}\n\nSecreto")
        .with("content/c.md", "<!-- a -->\n\n---\ndraft: true\n---\nSecreto")
        .with("content/d.md", "---\npublished: false\n---\nSecreto");
    let built = report(&site, "build");
    assert_start(
        &described(&built["warnings"]),
        &["setting content/a.md:7:1 Trebejo does not use `keywords`"],
    );
    assert_eq!(texts(&site.page(), "h1, .byline, .prose p"), ["Hola", "Ana e Inés", "mates"]);
    assert!(["b", "c", "d"].iter().all(|draft| !site.path(&format!("dist/{draft}.html")).exists()));
    site.put("content/e.md", "---\ndarft: true\nTitle: E\n---\n");
    assert_start(&site.faults(""), &["setting content/e.md:2:1", "setting content/e.md:3:1"]);
}
