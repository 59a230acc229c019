//! BibTeX as reference managers and databases write it, and Pandoc's ways to cite.

use crate::fixture::{Site, assert_start, described, texts};

fn site(works: &str, text: &str) -> Site {
    Site::saying(text)
        .with("content/site.toml", "bibliography = 'refs.bib'\nnumbers.level = 'strict'")
        .with("content/refs.bib", works)
}

/// The citations of a page and its list of works, which must be the same however the file was saved.
#[track_caller]
fn cited(works: &str, text: &str) -> (String, Vec<String>) {
    let [plain, saved] =
        [works.to_owned(), format!("\u{feff}{}", works.replace('\n', "\r\n"))].map(|works| {
            let site = site(&works, text);
            assert_eq!(site.run("build").passes().err, "");
            site.run("check").passes();
            (texts(&site.page(), ".noted > p").join(" "), texts(&site.page(), ".work"))
        });
    assert_eq!(plain, saved);
    plain
}

const TWO: &str = "@book{a, author = {Ana Gil}, title = {Uno}, year = 1999}\n@book{b, author = {Paz, Luis}, title = {Dos}, year = 2001}\n";

#[test]
fn what_is_not_cited_spoils_nothing() {
    let works = format!(
        "Escriba a ana@example.org (o no).\n@preamble{{\"a\" # \"b\"}}\n@comment{{ @book{{a, title = {{Falso}}}} }}\n\
         @book{{roto, title = {{Sin cerrar,\n year = 1}}\n@book{{raro, journal = nadie}}\n% @book{{b, title = {{Falso}}}}\n\
         {TWO}@book{{c, title = {{C}}}}@book{{c, title = {{D}}}}\n@STRING(Edit = \"Akal\")\n\
         @misc(d, author = \"M{{\\\"u}}ller, K.\", title = \"Tres\" # {{ y más}}, publisher = EDIT, year = 2002)\n\
         @inproceedings{{e, author = {{Sanz, E.}}, title = {{Parte}}, crossref = {{ACTAS}}}}\n@proceedings{{actas, title = {{Actas}}, year = 2003}}"
    );
    assert_eq!(
        cited(&works, "[@a; @b; @d; @e]").1,
        [
            "Gil, A. (1999). Uno.",
            "Müller, K. (2002). Tres y más. Akal.",
            "Paz, L. (2001). Dos.",
            "Sanz, E. (2003). «Parte». En Actas."
        ]
    );
    site(&works, "[@roto]").refused(&["content/refs.bib:5:", "the entry `roto` cannot be read"]);
    site(&works, "[@raro]").refused(&["content/refs.bib:6:", "unknown abbreviation `nadie`"]);
    assert!(site(&works, "[@c]").run("build").passes().err.contains("the key `c` is on line 10 too"));
}

#[test]
fn no_latex_is_printed() {
    let cases = [
        (r"M\o{}ller y {\L}o\'s, Garc\'\i a, {\c C}, Erd\H{o}s", "Møller y Łoś, García, Ç, Erdős"),
        (r"Espacios \(L^p\), Vol.\ I", "Espacios Lp, Vol. I"),
        (r"Sobolev\cprime s \mkbibquote{lema} &amp; más \& más", "Sobolevʹs “lema” & más & más"),
        (r"?`Qué es ``esto'' ---o `eso'?", "¿Qué es “esto” —o ‘eso’?"),
        (r"La norma $$\backslash$ell\_1 $ y \textalpha{} y {\it otra}", "La norma ℓ1 y α y otra"),
        (r"En \url{https://example.org/~ana/a--b}", "En https://example.org/~ana/a--b"),
    ];
    for (written, shown) in cases {
        let works = format!("@book{{a, author = {{Gil}}, year = 1999, title = {{{written}}}}}");
        assert_eq!(texts(&site(&works, "[@a]").built().page(), ".work em"), [shown]);
    }
    let linked =
        cited(r"@misc{a, author = {Gil}, title = {T}, url = {https://example.org/a\_b\&c}}", "[@a]").1;
    assert_eq!(linked, ["Gil (s. f.). T. https://example.org/a_b&c"]);
    let unknown =
        site(r"@book{a, author = {Gil}, title = {Con \raro{esto}}}", "[@a]").run("build --json").passes();
    assert_start(
        &described(&unknown.json()[0]["warnings"]),
        &["latex content/refs.bib:1:1 this entry has LaTeX that is not known"],
    );
}

#[test]
fn spanish_names_are_cited_and_sorted() {
    let authors = [
        "Rey Soto, Ana",
        "Rey, Zoe",
        "Miguel de Guzmán",
        "Ana Ruiz y Soto",
        "Gil, Ana",
        "Gil, Berta",
        "Gil, A.",
        "Fuentes, Eva",
    ];
    let works = String::from_iter(authors.iter().enumerate().map(|(at, author)| {
        format!("@book{{k{at}, author = {{{author}}}, title = {{T{at}}}, year = 1999}}\n")
    }));
    let (text, list) =
        cited(&works, &format!("[{}]", Vec::from_iter((0..8).map(|at| format!("@k{at}"))).join("; ")));
    assert_eq!(
        text,
        "(Rey Soto, 1999; Rey, 1999; de Guzmán, 1999; Ruiz y Soto, 1999; A. Gil, 1999a; B. Gil, 1999; A. Gil, 1999b; Fuentes, 1999)"
    );
    let starts = [
        "Fuentes",
        "Gil, A. (1999a)",
        "Gil, A. (1999b)",
        "Gil, B. (1999)",
        "de Guzmán",
        "Rey, Z.",
        "Rey Soto",
        "Ruiz y Soto, A.",
    ];
    assert_start(&list, &starts);
}

#[test]
fn an_entry_keeps_what_it_says() {
    let works = "@book{a, title = {Libro de los juegos: acedrex, dados e tablas}, year = 1283}\n\
        @inbook{b, author = {Euclides}, title = {Elementos}, chapter = 7, pages = {10--20}, translator = {Puertas, María Luisa}, \
        publisher = {Gredos}, note = {Reimpresión}, year = 1994}";
    let (text, list) = cited(works, "[@a; @b]");
    assert_eq!(text, "(«Libro de los juegos», 1283; Euclides, 1994)");
    assert_eq!(
        list,
        [
            "Euclides (1994). Elementos (cap. 7, pp. 10–20). Traducción de M. L. Puertas. Gredos. Reimpresión.",
            "Libro de los juegos: acedrex, dados e tablas (1283)."
        ]
    );
}

#[test]
fn only_the_cited_entries_are_published_and_without_private_fields() {
    let works = "@string{e = {Akal}}\n@book{a, title = {Uno}, publisher = e, annote = {Flojo}, file = {C:/ana/uno.pdf}}\n@book{b, title = {Dos}}";
    assert_eq!(
        site(works, "[@a]").built().read("dist/refs.bib"),
        "@book{a,\n  title = {Uno},\n  publisher = {Akal},\n}\n"
    );
    assert!(site(works, "{{ 7 | given(source='@b') }}").built().read("dist/refs.bib").contains("Dos"));
}

#[test]
fn abbreviations_that_double_are_cut_short() {
    let doubling = String::from_iter((1..80).map(|n| format!("@string{{s{n} = s{0} # s{0}}}\n", n - 1)));
    let works = format!("@string{{s0 = \"ab\"}}\n{doubling}@book{{z, title = s79}}\n{TWO}");
    site(&works, "[@a]").built();
    site(&works, "[@z]").refused(&["the limit is 10000 bytes"]);
}

#[test]
fn pandoc_s_forms_are_read() {
    for (written, shown) in [
        ("Gil -@a", "Gil (1999)"),
        ("@a [p. 4; @b]", "Gil (1999, p. 4; Paz, 2001)"),
        ("@a [véase el final]", "Gil (1999, véase el final)"),
        ("[@a, @b]", "(Gil, 1999; Paz, 2001)"),
        ("[@a, p. 4, -@b]", "(Gil, 1999, p. 4; 2001)"),
        ("[*véase* @a]", "(véase Gil, 1999)"),
        ("[@a, lema $n \\in [0, 1]$]", "(Gil, 1999, lema n∈[0,1])"),
        ("[@{a}] y @{b}", "(Gil, 1999) y Paz (2001)"),
    ] {
        assert_eq!(cited(TWO, written).0, shown);
    }
    let page =
        site(TWO, "[*véase* @a]\n\n## Obras\n\n::: {#refs}\n:::\n\n## Apéndice\n\nFin.").built().page();
    assert_eq!(
        texts(&page, ".noted > p > em, .prose h2, .work"),
        ["véase", "Obras", "Gil, A. (1999). Uno.", "Apéndice"]
    );
}
