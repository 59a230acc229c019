//! Pandoc's and Quarto's markup is read, or draws a warning.

use crate::fixture::{Site, assert_prints, assert_start, described, texts};

const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>"#;

fn strict(text: &str) -> Site {
    Site::saying(text).with("content/site.toml", "numbers.level = 'strict'").with("content/a.svg", PICTURE)
}

#[track_caller]
fn warnings(site: &Site, options: &str) -> Vec<String> {
    described(&site.run(&format!("build --json {options}")).passes().json()[0]["warnings"])
}

#[test]
fn what_is_for_a_profile_is_published_only_with_it() {
    let site = strict(
        "::: {.content-visible when-profile=\"profesor\"}\nRespuesta.\n:::\n\n::: {.content-hidden when-profile=\"profesor\"}\nPista.\n:::\n\n\
         Sale[ $[a]$ *esto*]{.content-visible when-profile=\"profesor\"}[ poco]{.content-visible unless-profile=\"profesor\"}.",
    );
    assert_eq!(warnings(&site, ""), [""; 0]);
    assert_eq!(texts(&site.page(), ".prose p"), ["Pista.", "Sale poco."]);
    assert_eq!(warnings(&site, "--profile profesor"), [""; 0]);
    assert_eq!(texts(&site.page(), ".prose p"), ["Respuesta.", "Sale [a] esto."]);
    site.run("check").passes();
    let unclosed =
        Site::saying("Antes.\n\n::: {.content-visible when-profile=\"profesor\"}\nRespuesta.").built();
    assert_eq!(texts(&unclosed.page(), ".prose p"), ["Antes."]);
    let unread = strict("::: {.content-visible when-meta=\"clave\"}\nRespuesta.\n:::");
    assert_start(&warnings(&unread, ""), &["markup content/a.md:3:1 `when-meta` is not read"]);
    assert!(!unread.page().contains("Respuesta"));
}

#[test]
fn a_hidden_block_keeps_its_macros_and_anchors_and_loses_its_text() {
    let hidden = "::: {.hidden #oculto}\n## Secreto\n\n$\\newcommand{\\R}{\\mathbb{R}}$ Vale 57.[^n] <a id=\"ancla\"></a>\n:::\n\n[^n]: Secreto.";
    let site = strict(&format!(
        "{hidden}\n\n$\\R$[ secreto]{{.hidden}}, [a](#oculto), [b](#secreto) y [c](#ancla)."
    ))
    .built();
    assert_eq!(texts(&site.page(), ".prose"), ["ℝ, a, b y c."]);
}

#[test]
fn blocks_are_numbered_and_named_as_quarto_does() {
    let site = strict(
        "::: {.theorem .unnumbered}\nA.\n:::\n\n::: {#thm-a}\nB.\n:::\n\n::: {#rem-a}\nC.\n:::\n\n::: {#alg-a}\nD.\n:::\n\n\
         ::: {#tip-a .callout-tip}\nE.\n:::\n\n::: remark\nF.\n:::\n\n[Teor. @thm-a], [ver @thm-a], @rem-a, @alg-a y @tip-a.",
    )
    .built();
    assert_eq!(
        texts(&site.page(), ".heading"),
        ["Teorema", "Teorema 1", "Observación 1", "Algoritmo 1", "Consejo 1", "Observación"]
    );
    assert_eq!(
        texts(&site.page(), ".prose > p"),
        ["Teor. 1, [ver Teorema 1], Observación 1, Algoritmo 1 y Consejo 1."]
    );
}

#[test]
fn the_parts_of_a_figure_have_its_number_and_a_letter() {
    let site = strict(
        "::: {#fig-a layout-ncol=2}\n![Uno](a.svg){#fig-b}\n\n![Otro](a.svg){#fig-c}\n\nAmbos.\n:::\n\n![Solo](a.svg){#fig-d}\n\n@fig-c y @fig-d.",
    )
    .built();
    assert_eq!(
        texts(&site.page(), "figcaption, .prose > p"),
        ["(a) Uno", "(b) Otro", "Figura 1. Ambos.", "Figura 2. Solo", "Figura 1b y Figura 2."]
    );
    site.run("check").passes();
}

#[test]
fn a_caption_stands_on_either_side_of_its_table() {
    let table = "| a |\n|---|\n| b |";
    let site = strict(&format!(
        "{table}\n\nTable: Pie\n\nY.\n\nTable: Otro {{#tbl-a}}\n\n{table}\n\nTabla: es prosa."
    ))
    .built();
    assert_eq!(
        texts(&site.page(), ".prose > p, figcaption"),
        ["Pie", "Y.", "Tabla 1. Otro", "Tabla: es prosa."]
    );
}

#[test]
fn subscripts_and_exponents_are_set_and_other_tildes_are_not() {
    let site = Site::saying("H~2~O, x~i~ y 2^10^ = 1024; el tema~b~y, a^b+c^d.").built();
    assert_eq!(texts(&site.page(), ".prose sub, .prose sup"), ["2", "i", "10"]);
    assert!(texts(&site.page(), ".prose p")[0].ends_with("el tema~b~y, a^b+c^d."));
}

#[test]
fn a_block_of_code_shows_a_file_of_the_site() {
    let site = strict("```{.python include=\"criba.py\" start-line=2}\n```\n\n```{.python include=\"../../fuera.py\"}\n```\n\nVer @lst-a.")
        .with("criba.py", "\u{feff}import a\r\nprint(1 < 2)\r\n");
    assert_start(
        &warnings(&site, ""),
        &[
            "file content/a.md:6:1 `../../fuera.py` is not included",
            "markup content/a.md:9:5 this kind of reference",
        ],
    );
    assert_eq!(texts(&site.page(), "pre")[0], "print(1 < 2)");
}

#[test]
fn quarto_s_files_are_pages_if_the_site_says_so_or_has_no_other() {
    let alone = Site::empty()
        .with("content/a.qmd", "[Ir](b.Rmd#fin) y [](b.Rmd#fin).")
        .with("content/b.Rmd", "# B\n\n## Fin")
        .built();
    assert_eq!(texts(&alone.page(), "a[href='b.html#fin']"), ["Ir", "«Fin»"]);
    let mixed = Site::saying("[Fuente](b.qmd)").with("content/b.qmd", "# B");
    assert_start(
        &warnings(&mixed, "--level strict"),
        &["setting content/b.qmd:1:1 this file is copied as it is, and is no page; put `quarto = true`"],
    );
    assert_eq!(mixed.read("dist/b.qmd"), "# B");
    let mixed = mixed.with("content/site.toml", "quarto = true").built();
    assert!(mixed.page().contains("href=\"b.html\"") && !mixed.path("dist/b.qmd").exists());
    assert!(warnings(&mixed.with("content/site.toml", "quarto = false"), "").is_empty());
}

#[test]
fn a_subtitle_and_categories_are_read_and_stay_in_extra() {
    let page =
        "---\ntitle: A\nsubtitle: Con *57* casos\ncategories: [Juegos]\n---\n{{ page.extra.categories[0] }}";
    let site = Site::empty().with("content/site.toml", "tags = true").with("content/a.md", page);
    assert_start(
        &warnings(&site, "--level strict"),
        &["no-origin content/a.md:3:16 the number «57» has no origin"],
    );
    assert_eq!(texts(&site.page(), ".subtitle, .tags a, .prose p"), ["Con 57 casos", "Juegos", "Juegos"]);
    site.run("check").passes();
}

#[test]
fn a_lenient_page_shows_what_it_does_not_know() {
    let site =
        Site::empty().with("content/a.md", "---\nAutor: Ana\n---\n$1 + \\raro{x} = 3 \\text{ si \\otro}$");
    site.refused(&["did you mean `author`", "\\raro"]);
    assert_start(
        &warnings(&site, "--level lenient"),
        &["setting content/a.md:2:1", "latex content/a.md:4:1"],
    );
    assert_eq!(texts(&site.page(), "math .unknown")[0], "\\raro");
    site.run("check").passes();
}

#[test]
fn a_link_s_address_and_title_may_be_written_in_any_of_markdown_s_ways() {
    let text = "[a], [b], [c] y [d](https://example.org/d \"El \\\"d\\\"\").\n\n[a]:\nhttps://example.org/a\n\n\
        [b]: https://example.org/b \"El \\\"b\\\" de ana@example.org\"\n\n [c]: \n   <https://example.org/c>\n   (El c)";
    let page = Site::saying(text).built().page();
    let links = "[href$='org/a'], [href$='org/b'][title='El \"b\" de ana@example.org'], [href$='org/c'][title='El c'], [href$='org/d'][title='El \"d\"']";
    assert_eq!(texts(&page, links), ["a", "b", "c", "d"]);
}

#[test]
fn code_goes_through_the_markdown_filter_as_it_is() {
    assert_prints(
        Site::empty(),
        r#"{{ "`a <= b && c` y <b>, `'&lt;'`" | markdown }} ⇒ a <= b && c y <b>, '&lt;'"#,
    );
    let layout = r#"<!doctype html><title>A</title><p>{{ "`<b>a</b>`" | markdown }}</p>"#;
    assert_eq!(
        texts(&Site::saying("").with("templates/page.html", layout).built().page(), "p"),
        ["`<b>a</b>`"]
    );
}

#[test]
fn the_number_that_a_list_starts_at_draws_a_warning() {
    let site = strict("1. a\n2. b\n\nY.\n\n3. c\n\nY.\n\n57. d\n58. e\n\n<ol start=\"91\"><li>f</li></ol>");
    assert_start(
        &warnings(&site, ""),
        &["no-origin content/a.md:12:1 the number «57»", "no-origin content/a.md:15:12 the number «91»"],
    );
    site.run("check").passes();
}

#[test]
fn a_condition_holds_for_a_section_an_image_or_code_and_is_never_ignored_in_silence() {
    let text = "A.\n\n## Uno {V}\n\nSecreto[^n].\n\n### Más\n\n```\n## Secreto\n```\n\n## Otro\n\n![Secreto](a.svg){V}\n\n```{.r V}\nSecreto\n```\n\n\
        ::: {.callout-tip when-profile = \"p\"}\nSecreto\n:::\n\n[^n]: Secreto.";
    let site =
        strict(&text.replace('V', ".content-visible when-profile=\"p\"")).with("content/_b.qmd", "Secreto");
    site.edit("content/site.toml", "numbers", "quarto = true\nnumbers");
    assert_eq!(warnings(&site, ""), [""; 0]);
    assert!(site.output().values().all(|bytes| !String::from_utf8_lossy(bytes).contains("Secreto")));
    assert_eq!(texts(&site.page(), ".prose"), ["A. Otro"]);
    assert_eq!(warnings(&site, "--profile p"), [""; 0]);
    assert_eq!(site.page().matches("Secreto").count(), 6);
    assert_start(&warnings(&site, "--profile q"), &["setting :1:1 no page names the profile `q`"]);
    let raw = strict("<div class=\"content-visible\" when-profile=\"p\">A</div>");
    assert_start(&warnings(&raw, ""), &["markup content/a.md:3:1 this condition is not read here"]);
}
