//! Blocks, references and links as other programs write them, and Markdown that must not lose or invent text.

use crate::fixture::{Site, assert_refuses_as, assert_start, described, texts};

const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#;

#[test]
fn fenced_blocks_and_components_share_their_counters() {
    let page = "@thm-b, @lem-a, @fig-a, @tbl-a y @sec-a.\n\n## Uno {#sec-a}\n\n{% <theorem> %}A{% </theorem> %}\n\n::: {#thm-b}\n## De $x$\nB\n:::: caja\n<hr>\n::::\n:::\n\n\
        1. ::: {.lemma #lem-a}\n   C\n   :::\n\n{% <solution> %}D{% </solution> %}\n\n::: {.callout-tip title=\"Ojo\"}\nE\n:::\n\n> [!NOTE]\n> F\n\n\
        ::: {.content-visible unless-format=\"html\"}\n\\begin{tikzpicture} 37 \\end{tikzpicture}\n:::\n\n![Pie](a.svg){#fig-a width=50%}\n\n| a |\n|---|\n| b |\n\n: Datos {#tbl-a}\n";
    let site = Site::saying(page).with("content/a.svg", PICTURE).with("content/b.md", "[](a.md#thm-b)");
    let html = site.with("content/site.toml", "numbers.level = 'strict'").built().page();
    assert_eq!(texts(&html, ".prose > p")[0], "Teorema 2, Lema 1, Figura 1, Tabla 1 y «Uno».");
    assert_eq!(
        texts(&html, ".heading"),
        ["Teorema 1", "Teorema 2 · De x", "Lema 1", "Solución", "Ojo", "Nota"]
    );
    assert_eq!(texts(&html, "figcaption"), ["Figura 1. Pie", "Tabla 1. Datos"]);
    assert_eq!(
        texts(&html, ".theorem .caja hr, li .lemma, details.solution, img[style='width:50%;']").len(),
        4
    );
}

#[test]
fn an_address_is_notation_in_any_case() {
    let site = Site::saying("HTTPS://EXAMPLE.ORG/77, Www.example.org/78 y DOI:10.2307/1967631.").built();
    site.with("content/a.md", "WWW 78").refused(&["«78» has no origin"]);
}

#[test]
fn github_and_definition_lists() {
    let page = "- [x] a\n- [ ] b\n\nEn https://example.org/a_b_(c), (www.example.org) y ana@example.org.\n\nGrupo\n: Un conjunto.";
    let html = Site::saying(page).built().page();
    assert_eq!([texts(&html, "li input").len(), texts(&html, "input[checked]").len()], [2, 1]);
    assert_eq!(
        texts(&html, ".prose a"),
        ["https://example.org/a_b_(c)", "www.example.org", "ana@example.org"]
    );
    assert_eq!(texts(&html, "dt, dd"), ["Grupo", "Un conjunto."]);
}

#[test]
fn markup_that_is_not_supported_gets_a_warning() {
    let cases = [
        "```{r}\nx\n```",
        "[[Otra]]",
        "Un ^[apunte al pie]",
        "Muy ==claro==",
        "Si x<y luego z>w",
        "\\section{A}",
        "::: a\nb",
        ":::",
        "!!! note",
        "\\textbf{a}",
    ];
    let site = Site::empty();
    for (index, case) in cases.iter().enumerate() {
        site.put(&format!("content/p{index}.md"), case);
    }
    let warnings = described(&site.run("build --json").passes().json()[0]["warnings"]);
    let expected: Vec<String> =
        (0..cases.len()).map(|index| format!("markup content/p{index}.md:1:")).collect();
    assert_start(&warnings, &Vec::from_iter(expected.iter().map(String::as_str)));
}

#[test]
fn indented_prose_stays_prose_and_indented_code_stays_code() {
    assert_refuses_as(
        "false-statement",
        r"{% if true %}¶    3 + 1 = 9¶{% endif %} ⇒ false equation
        {% for a in [true] %}¶¶    Uno.¶¶    3 + 1 = 9¶{% endfor %} ⇒ false equation
        <div>¶¶    {{ 3 | chosen }} + 1 = 9¶¶</div> ⇒ false equation
        -   Mira:¶¶    {{ hanoi_play(discs=3) }}¶¶    3 + 1 = 9 ⇒ false equation",
    );
    let page = "1.  Mira:\n\n    {% <figure> %}\n    {{ hanoi_play(discs=3) }}\n    Pie\n    {% </figure> %}\n\n    Sigue.\n\n2.  Fin.\n\nCódigo:\n\n    {{ nada }} $x$ 37\n\n{% if true %}\nMás:\n\n    {{ otro }}\n{% endif %}";
    let html = Site::saying(page).built().page();
    assert_eq!(texts(&html, ".prose > ol > li > p"), ["Mira:", "Sigue.", "Fin."]);
    assert_eq!(texts(&html, "li > figure").len(), 1);
    assert_eq!(texts(&html, "pre"), ["{{ nada }} $x$ 37", "{{ otro }}"]);
}

#[test]
fn years_and_sets_are_not_markup() {
    let page = "---\ntitle: A\nchosen: [1883, 1901]\n---\n## Subconjuntos de {a, b}\n\n1883. Nace.\n1901. Se resuelve.\n\n{% <figure> %}\n<svg role=\"img\"><circle r=\"1\"/></svg>\n\nPie\n{% </figure> %}";
    let html = Site::empty().with("content/a.md", page).built().page();
    assert_eq!(
        texts(&html, ".prose > h2, .prose > p"),
        ["Subconjuntos de {a, b}", "1883. Nace.", "1901. Se resuelve."]
    );
    assert_eq!(texts(&html, "figcaption"), ["Figura 1. Pie SVG PNG"]);
}

#[test]
fn links_work_where_they_are_published() {
    let page =
        "[a](<../¿Qué es Nim?.md>) <img alt=\"b\" src=\"/a.svg\"> [c]({{ site.baseurl }}{% link a.md %})";
    let site = Site::saying("A").with("content/¿Qué es Nim?.md", "B").with("content/a.svg", PICTURE);
    let html = site.with("content/b/c.md", page).built().read("dist/b/c.html");
    for target in ["Nim%3F.html\"", "src=\"../a.svg\"", "href=\"../a.html\""] {
        assert!(html.contains(target), "{target}");
    }
    assert_refuses_as(
        "broken-link",
        r#"![a](C:/fotos/a.png) ⇒ a path on this computer
        [a](file:///a.pdf) ⇒ a path on this computer
        <img alt="a" src="C:\a.png"> ⇒ a path on this computer
        @fig-nada ⇒ `fig-nada`
        \eqref{nada} ⇒ `nada`
        [](otra.md#a) ⇒ no page `otra.html`"#,
    );
}

#[test]
fn what_is_typed_in_passing_is_kept() {
    let page = "---\nchosen: [5, 6]\n---\nCuesta $5, y el otro 6$. Sea {#A} el cardinal de $`A`$ o \\\\(B\\\\).\n\na) uno\nb) dos\n\n> {% <theorem id=\"thm-a\"> %}\n> Es el [-@thm-a].\n> {% </theorem> %}\n\n```{=html}\n<hr>\n```";
    let html = Site::empty().with("content/a.md", page).built().page();
    assert_eq!(texts(&html, ".prose > p")[0], "Cuesta $5, y el otro 6$. Sea {#A} el cardinal de A o B.");
    assert_eq!(texts(&html, "blockquote > .theorem > p"), ["Teorema 1", "Es el 1."]);
    assert_eq!(texts(&html, ".prose br, .prose > hr").len(), 2);
    assert_refuses_as("markup", "<!-- nota¶¶Texto ⇒ never closed");
    assert_refuses_as(
        "false-statement",
        r"Es igual a $-2+1=2$ ⇒ false equation
        $3^{-1} \equiv 4 \pmod 7$ ⇒ false equation",
    );
    Site::saying(r"$3^{-1} \equiv 5 \pmod 7$ y $-1 \equiv 6 \pmod 7$ y $(1,-1) \cdot (1,1) = 0$").built();
}
