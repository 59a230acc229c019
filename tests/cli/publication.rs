//! Citations, dates, lists, the feed and other languages.

use crate::fixture::{Site, texts};

const WORKS: &str = r#"% Exported.
@string{amm = "The American Mathematical Monthly"}
@ARTICLE{lagarias_1985,
  title = {The $3x+1$ {Problem} and its \emph{generalizations}},
  author = {Lagarias, Jeffrey C.}, journal = amm, volume = 92, number = {1}, pages = {3--23}, year = {1985}, month = jan,
  doi = {https://doi.org/10.2307/2322189}, abstract = {Costs 5$ or so}, file = {C:\Users\a.pdf},
}
@book{gl:a, title = {{\'A}lgebra}, author = {Garc\'\i a N{\'u}{\~n}ez, Jos{\'e}-Mar{\'\i}a and de la Rosa, In\'es}, year = {2001}, publisher = {Akal}}
@book{gl:b, title = {Cálculo}, author = {García Núñez, José-María and de la Rosa, Inés}, date = {2001-05}}
@inproceedings{varios, title = {Sobre \${\textbackslash}pi\$}, author = {Ana Uno and Eva Dos and others}, booktitle = {Actas}, pages = {1-2}, crossref = {varios}}
"#;

fn citing(text: &str) -> Site {
    Site::saying(text)
        .with("content/site.toml", "bibliography = 'refs.bib'\nnumbers.level = 'strict'")
        .with("content/refs.bib", WORKS)
}

#[test]
fn works_are_cited_and_listed() {
    let site = citing("Así [@lagarias_1985, p. 3], [véase @gl:b; @gl:a] y @varios [cap. 4], no @ana. En {{ 1985 | given(source=\"@lagarias_1985\") }}.").built();
    assert_eq!(
        texts(&site.page(), ".noted > p"),
        [
            "Así (Lagarias, 1985, p. 3), (véase García Núñez y de la Rosa, 2001b; García Núñez y de la Rosa, 2001a) y Uno et al. (s. f., cap. 4), no @ana. En 1985."
        ]
    );
    assert_eq!(
        texts(&site.page(), ".work"),
        [
            "García Núñez, J.-M. y de la Rosa, I. (2001a). Álgebra. Akal.",
            "García Núñez, J.-M. y de la Rosa, I. (2001b). Cálculo.",
            "Lagarias, J. C. (1985). «The 3x+1 Problem and its generalizations». The American Mathematical Monthly, 92(1), 3–23. https://doi.org/10.2307/2322189",
            "Uno, A., Dos, E. et al. (s. f.). «Sobre π». En Actas (pp. 1–2).",
        ]
    );
    assert_eq!((texts(&site.page(), ".cited").len(), texts(&site.page(), ".work math").len()), (4, 2));
    assert!(texts(&site.page(), ".sources cite")[0].starts_with("Lagarias, J. C. (1985)."));
    site.run("check").passes();
}

#[test]
fn a_bad_key_or_entry_is_placed() {
    citing("Según [@lagarias_1958].").refused(&["content/a.md:3:7", "did you mean `lagarias_1985`"]);
    citing("[@a]")
        .with("content/refs.bib", "@book{a,\n title = {A}\n year = {1}}")
        .refused(&["content/refs.bib:3"]);
    citing("[@b]")
        .with("content/refs.bib", "@string{a = a}\n@book{b, title = a}")
        .refused(&["content/refs.bib:2"]);
    assert_eq!(texts(&Site::saying("Hola, [@ana].").built().page(), ".prose p"), ["Hola, [@ana]."]);
}

fn blog(posts: usize) -> Site {
    let site = Site::empty().with(
        "content/site.toml",
        "sort = 'date'\ntags = true\nfeed = true\nbase_url = 'https://example.org/'",
    );
    for day in 0..posts {
        let front = format!(
            "title: Entrada {}\ndate: 2026-{:02}-{:02}\ntags: [Año 2026, juegos]",
            "x".repeat(day + 1),
            1 + day / 28,
            1 + day % 28
        );
        site.put(&format!("content/blog/p{day}.md"), format!("---\n{front}\n---\nHay ${{{{ chess.orbits.total }}}} = 5 \\cdot 7$ [aquí](../index.md).\n\n{{{{ plot(y=[1, 2]) }}}}"));
    }
    site
}

#[test]
fn posts_are_dated_listed_and_linked() {
    let site = blog(32).built();
    let read = |name: &str, selector: &str| texts(&site.read(&format!("dist/{name}.html")), selector);
    assert_eq!(read("blog/p2", "time"), ["3 de enero de 2026"]);
    assert_eq!(read("blog/p2", ".neighbours a"), ["Anterior Entrada xx", "Siguiente Entrada xxxx"]);
    assert_eq!(read("index", ".cards time")[0], "4 de febrero de 2026");
    for last in ["pagina-2", "blog/pagina-2", "etiquetas/año-2026-pagina-2"] {
        assert_eq!(read(last, ".cards h2"), ["Entrada xx", "Entrada x"]);
    }
    assert_eq!((read("index", ".cards img").len(), read("index", ".cards svg").len()), (30, 0));
    assert_eq!(site.read("dist/feed.xml").matches("<entry>").count(), 20);
    site.run("check").passes();
}

#[test]
fn the_feed_keeps_formulas_and_check_reads_it() {
    let site = blog(1).built();
    let feed = site.read("dist/feed.xml");
    for part in [
        "<updated>2026-01-01T00:00:00Z</updated>",
        r#"xmlns="http://www.w3.org/1998/Math/MathML""#,
        r#"href="https://example.org/index.html""#,
    ] {
        assert!(feed.contains(part), "{part}");
    }
    site.edit("dist/feed.xml", ">35<", ">36<");
    site.run("check").fails(&["feed.xml", "chess.orbits.total"]);
}

#[test]
fn a_date_is_read_as_people_write_it_or_else_shown_as_it_is() {
    let dates = [
        ("2026-11-03T10:00:00+01:00", "3 de noviembre de 2026"),
        ("2026-11-03 10:00:00 +0100", "3 de noviembre de 2026"),
        ("3/11/2026", "3 de noviembre de 2026"),
        ("3 de Noviembre de 2026", "3 de noviembre de 2026"),
        ("2026-02-30", "2026-02-30"),
        ("primavera de 2026", "primavera de 2026"),
    ];
    for (written, shown) in dates {
        let page = format!(
            "---\ntitle: A\ndate: {written}\n---\n<a href=\"https://example.org/{{{{ page.date[0:1] }}}}\">{{{{ page.date }}}}</a>"
        );
        let page = Site::empty().with("content/a.md", page).built().page();
        assert_eq!(texts(&page, ".byline, .prose a"), [shown, shown]);
        assert!(page.contains(&format!("example.org/{}\"", &written[..1])));
    }
    Site::empty().with("content/a.md", "---\ndate: 2026\n---\nHola.").built();
}

#[test]
fn the_words_of_another_language_are_not_numbers() {
    let site =
        Site::empty().with("content/a.md", "---\ntitle: Once more\nlang: en\n---\nOnce you see it.").built();
    assert!(
        site.page().contains(r#"<html lang="en">"#) && site.read("dist/numeros.html").contains("otro idioma")
    );
    site.run("check").passes();
    site.with("content/b.md", "Once.").run("build --level strict").fails(&["«Once» has no origin"]);
}

#[test]
fn only_the_place_in_a_citation_is_notation_and_a_slip_in_a_bare_key_is_noticed() {
    citing("[@gl:a, cap. 4, pp. 35--39 y 41, teorema A.3] y @gl:b [§ 12].").built();
    citing("[@gl:a, p. 3, donde 2 + 2 = 5].").refused(&["2 + 2 is 4, not 5"]);
    citing("[hay 57 primos en @gl:a].").refused(&["«57» has no origin"]);
    citing("Según @varois.").refused(&["did you mean `varios`"]);
    citing("Según @ruiz2001.").refused(&["unknown citation key"]);
}

#[test]
fn entries_are_read_as_exporters_write_them() {
    let works = r#"@book{a, author = {Hardy, GH AND Wright, Edward}, title = {El {\textless}i{\textgreater}anillo{\textless}/i{\textgreater} $\backslash$mathbb $\{$Z$\}$}, year = {300 a. C.}, edition = {6}}
        @article{b, title = {Sobre $\sqrt{2}$}, journal = {Arch. Wisk.}, date = {-0299}, eprint = {math/0211159}, archivePrefix = {arXiv}}"#;
    let site =
        citing("[@a; @b] en {{ 1901 | given(source=\"[@b]\") }}.").with("content/refs.bib", works).built();
    assert_eq!(
        texts(&site.page(), ".work"),
        [
            "Hardy, G. H. y Wright, E. (300 a. C.). El anillo ℤ (6.ª ed.).",
            "«Sobre 2» (300 a. C.). Arch. Wisk. https://arxiv.org/abs/math/0211159",
        ]
    );
    assert!(texts(&site.page(), ".sources cite")[0].contains("«Sobre √2»"));
}

#[test]
fn a_title_keeps_its_formula_s_meaning_and_a_heading_its_id() {
    let text = "---\ntitle: '$a \\not= b$, $\\binom{5}{2} = 10$ y $\\frac{6}{2} = 3$'\ntags: [∞, ∑]\n---\n## $\\sin x$ en $\\mathbb{Z}$";
    let site = Site::empty().with("content/site.toml", "tags = true").with("content/a.md", text).built();
    assert!(texts(&site.page(), "title")[0].starts_with("a ≠ b, (5 sobre 2) = 10 y 6/2 = 3"));
    assert_eq!((texts(&site.page(), "#sinx-en-z").len(), texts(&site.page(), ".tags a").len()), (1, 2));
    site.run("check").passes();
}

#[test]
fn another_language_may_write_a_decimal_point() {
    let site =
        Site::empty().with("content/a.md", "---\nlang: en\n---\n$1/2 = 0.5$ and 1,000 + 1 = 1,001.").built();
    site.run("check").passes();
    site.with("content/a.md", "---\nlang: en\n---\n$1/2 = 0.6$").refused(&["false equation"]);
}

#[test]
fn check_reads_each_page_in_its_own_language_and_with_its_own_choices() {
    let site = Site::empty()
        .with("content/a.md", "---\ntitle: Once more\nlang: en\nlevel: lenient\n---\nTake 7 stones.")
        .with("content/b.md", "---\nchosen: [3, 7]\n---\nToma tres piedras.")
        .built();
    let counts = &site.run("check --json").passes().json()[0];
    assert_eq!((&counts["chosen"], &counts["unproved"]), (&1.into(), &1.into()), "{counts}");
}

#[test]
fn a_month_in_a_work_s_year_is_left_out() {
    let years = ["May 2001", "2001, mayo", "12 de mayo de 2001", "2001-05-12"];
    for year in years {
        let site = Site::saying("Véase [@a].")
            .with("content/site.toml", "bibliography = 'refs.bib'")
            .with(
                "content/refs.bib",
                format!("@book{{a, author = {{Gil}}, title = {{A}}, year = {{{year}}}}}"),
            )
            .built();
        assert!(texts(&site.page(), ".prose")[0].contains("Gil (2001)"), "{year}");
    }
}

#[test]
fn two_spellings_of_a_tag_are_one_and_the_old_page_leads_to_it() {
    let site = Site::empty()
        .with("content/site.toml", "tags = true")
        .with("content/a.md", "---\ntags: [algebra, año]\n---\n")
        .with("content/b.md", "---\ntags: [Álgebra, ano]\n---\n")
        .built();
    assert_eq!(texts(&site.read("dist/etiquetas/index.html"), ".tags a"), ["Álgebra", "ano", "año"]);
    assert_eq!(
        texts(&site.read("dist/etiquetas/álgebra.html"), "a[href$='/a.html'], a[href$='/b.html']").len(),
        2
    );
    assert!(site.read("dist/etiquetas/algebra.html").contains("url=../etiquetas/%C3%A1lgebra.html"));
    site.run("check").passes();
}

#[test]
fn a_day_that_is_none_draws_a_warning_and_a_page_s_author_is_in_the_feed() {
    let site = Site::empty().with(
        "content/site.toml",
        "feed = true\nbase_url = 'https://example.org/'\nnumbers.level = 'strict'",
    );
    for date in ["3 de setiembre de 2025", "Miércoles, 3 de sept. de 2025", "September 3, 2025"] {
        site.put("content/a.md", format!("---\ndate: {date}\nauthor: Ana <Gil>\n---\n"));
        assert_eq!(site.run("build").passes().err, "");
        assert_eq!(texts(&site.page(), "time[datetime='2025-09-03']"), ["3 de septiembre de 2025"]);
    }
    assert!(site.read("dist/feed.xml").contains("<author><name>Ana &lt;Gil&gt;</name>"));
    for date in ["2025-02-30", "31 de abril de 2025"] {
        site.put("content/a.md", format!("---\ndate: {date}\n---\n"));
        assert!(site.run("build").passes().err.contains("is no day of the calendar"));
    }
}
