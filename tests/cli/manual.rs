//! The examples of the manual are run as they are written.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

use crate::fixture::{Site, assert_prints, files_in};

const REFERENCE: &str = include_str!("../../docs/reference.md");
const FIGURES: &str = include_str!("../../docs/figures.md");
const PUBLICATION: &str = include_str!("../../docs/publication.md");
const WORKED: &str = include_str!("../../docs/worked-solutions.md");
const GAMES: &str = include_str!("../../docs/games.md");
const FIRST_STEPS: &str = include_str!("../../docs/primeros-pasos.md");
const GUIDE: &str = include_str!("../../docs/writing.md");

/// The fenced blocks of a page, each with what follows its opening fence.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    let (mut blocks, mut rest) = (Vec::new(), page);
    while let Some(start) = rest.find("\n```") {
        let (opening, after) = rest[start + 1..].split_once('\n').unwrap();
        let info = opening.trim_start_matches('`');
        let (text, after) =
            after.split_once(&format!("\n{}", &opening[..opening.len() - info.len()])).unwrap();
        blocks.push((info, text));
        rest = after;
    }
    blocks
}

/// The blocks that name a file, as in "```toml content/site.toml".
fn files_of(page: &str) -> impl Iterator<Item = (&str, &str)> {
    blocks(page).into_iter().filter_map(|(info, text)| Some((info.split_once(' ')?.1, text)))
}

fn site_of(page: &str) -> Site {
    files_of(page).fold(Site::empty(), |site, (name, text)| site.with(name, text))
}

fn cases_of(page: &str) -> String {
    blocks(page)
        .into_iter()
        .filter(|(_, text)| text.contains('⇒'))
        .map(|(_, text)| format!("{text}\n"))
        .collect()
}

#[test]
fn the_reference_s_examples_print_what_it_says() {
    assert!(cases_of(REFERENCE).lines().count() > 30);
    assert_prints(site_of(REFERENCE), &cases_of(REFERENCE));
}

#[test]
fn the_games_examples_print_what_their_page_says() {
    assert!(cases_of(GAMES).lines().count() > 10);
    assert_prints(site_of(GAMES).with("content/censo.md", "# Censo"), &cases_of(GAMES));
}

#[test]
#[ignore = "it solves the census, which needs `--release`"]
fn the_figures_of_the_census_build_and_pass_check() {
    site_of(GAMES).built().run("check").passes();
}

#[test]
fn the_guide_s_pages_build_in_silence_and_its_slip_stops_the_build() {
    let site = site_of(GUIDE);
    assert_eq!(site.run("build").passes().err, "");
    site.run("check").passes();
    site.edit("content/sumas.md", "1023", "1024");
    site.refused(&["is 1023, not 1024"]);
}

#[test]
fn the_spanish_page_leads_from_init_to_a_checked_article() {
    let site = Site::empty();
    site.run("init .").passes();
    for (name, text) in files_of(FIRST_STEPS) {
        site.put(name, text);
    }
    assert_eq!(site.run("build").passes().err, "");
    site.run("check").passes();
    site.edit("content/parabolas.md", "= 9 - 12 + 3 = 0", "= 9 - 12 + 3 = 1");
    let (_, fault) = blocks(FIRST_STEPS).into_iter().find(|(info, _)| *info == "text").unwrap();
    site.refused(&[fault]);
}

#[test]
fn every_link_of_the_manual_leads_to_a_file_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = files_in(&root.join("docs")).into_keys().map(|name| root.join("docs").join(name));
    let is_manual = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "md")
            && !path.parent().unwrap().ends_with("content")
    };
    let (code, link) = (
        Regex::new(r"(?ms)^```.*?^```+$|`[^`\n]*`").unwrap(),
        Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)").unwrap(),
    );
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for page in docs.filter(is_manual).chain([root.join("README.md")]) {
        for found in link.captures_iter(&code.replace_all(&fs::read_to_string(&page).unwrap(), "")) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has_heading = found.get(2).is_none_or(|id| {
                let text = fs::read_to_string(&target).unwrap_or_default();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == id.as_str())
            });
            assert!(target.exists() && has_heading, "{}: {}", page.display(), &found[0]);
        }
    }
}

#[cfg(unix)]
#[test]
fn the_site_with_a_solver_builds_and_passes_check() {
    let site = site_of(include_str!("../../docs/own-solver.md")).built();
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
        site.read("dist/descargas/figuras/fig-todas.4.csv"),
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
    let (_, warning) = blocks(WORKED).into_iter().find(|(info, _)| *info == "text").unwrap();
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
    site.edit("content/site.toml", "scripts", "[downloads]\nscripts");
    site.refused(&["it is under `[downloads]`"]);
}
