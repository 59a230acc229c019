//! The examples of the manual are run as they are written.

use crate::fixture::{Site, assert_prints};

const REFERENCE: &str = include_str!("../../docs/reference.md");
const FIGURES: &str = include_str!("../../docs/figures.md");
const PUBLICATION: &str = include_str!("../../docs/publication.md");
const WORKED: &str = include_str!("../../docs/worked-solutions.md");
const GUIDE: &str = include_str!("../../docs/writing.md");

/// The fenced blocks of a page, each with what follows its opening fence.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// A site made of the blocks that name a file, as in "```toml content/site.toml".
fn site_of(page: &str) -> Site {
    blocks(page)
        .filter_map(|(info, text)| Some((info.split_once(' ')?.1, text)))
        .fold(Site::empty(), |site, (name, text)| site.with(name, text))
}

#[test]
fn the_reference_s_examples_print_what_it_says() {
    let cases: String = blocks(REFERENCE)
        .filter(|(_, text)| text.contains('⇒'))
        .map(|(_, text)| format!("{text}\n"))
        .collect();
    assert!(cases.lines().count() > 30);
    assert_prints(site_of(REFERENCE), &cases);
}

#[cfg(unix)]
#[test]
fn the_guide_s_site_builds_and_passes_check() {
    let site = site_of(GUIDE).built();
    site.run("check").passes();
    assert!(
        site.read("dist/trigo.html")
            .contains("18\u{202f}446\u{202f}744\u{202f}073\u{202f}709\u{202f}551\u{202f}615")
    );
}

#[test]
fn the_figures_of_the_manual_build_and_pass_check() {
    let site = site_of(FIGURES).built();
    site.run("check").passes();
    assert_eq!(
        site.read("dist/descargas/figuras/todas.4.csv"),
        "\u{feff}etiqueta,valor\r\nenero,33.5\r\nfebrero,\r\nmarzo,41\r\n"
    );
}

#[test]
fn the_publication_of_the_manual_builds_and_passes_check() {
    let site = site_of(PUBLICATION).built();
    site.run("check").passes();
    for file in ["buscar.html", "feed.xml", "etiquetas/juegos.html", "2026/index.html"] {
        assert!(site.path("dist").join(file).is_file(), "{file}");
    }
}

#[test]
fn the_worked_example_builds_in_silence_and_its_slip_draws_the_warning_that_is_shown() {
    let site = site_of(WORKED);
    assert_eq!(site.run("build").passes().err, "");
    site.edit("content/ejercicios.md", "5x + 6", "5x - 6");
    let (_, warning) = blocks(WORKED).find(|(info, _)| *info == "text").unwrap();
    let printed = site.run("build").err;
    assert!(printed.contains(warning), "{printed}");
}

#[test]
fn a_site_s_own_styles_and_scripts_reach_every_page() {
    let site = site_of(include_str!("../../docs/styles.md")).with("content/b/c.md", "Hola").built();
    let page = site.read("dist/b/c.html");
    assert!(page.contains(r#"href="../estilo.css""#) && page.contains(r#"src="../dado.js""#), "{page}");
    site.edit("content/site.toml", "dado.js", "dados.js");
    site.refused(&["dados.js"]);
}
