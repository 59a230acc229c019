use std::fs;

use serde_json::json;

use crate::fixture::Site;

const PAGE: &str = r#"Hay {{ chess.orbits.total }}, o {{ chess.orbits.vectors | words }}; 3 + 1 + 3 = 7; {{ 1617 | given(source="Carrera") }}; d4.

![Son {{ chess.orbits.total }}](foto.png) [b](b.md#fin)"#;

fn site() -> Site {
    Site::saying(PAGE).with("content/b.md", "# B\n\n## Fin").with("content/foto.png", "png").built()
}

#[test]
fn a_sound_site_passes_with_its_counts_and_is_not_written_to() {
    let site = site();
    let before = site.output();
    let report = &site.run("check --json").passes().json()[0];
    assert_eq!(
        [&report["computed"], &report["checked"], &report["given"], &report["notation"]],
        [3, 4, 2, 1]
    );
    assert_eq!(
        (&report["faults"], &report["second_proofs"]),
        (&json!([]), &json!({ "Burnside's lemma against enumeration": 1 }))
    );
    assert_eq!(site.output(), before);
}

#[test]
fn a_changed_number_is_named_with_its_fact_even_if_its_value_agrees() {
    let site = site();
    site.edit(
        "dist/a.html",
        r#"value="35" data-fact="chess.orbits.total">35"#,
        r#"value="36" data-fact="chess.orbits.total">36"#,
    );
    let line = 1 + site.page().lines().position(|line| line.contains(">36<")).unwrap();
    let fault = &site.run("check --json").fails(&[]).json()[0]["faults"][0];
    assert_eq!(
        [&fault["file"], &fault["fact"], &fault["printed"], &fault["expected"]],
        ["dist/a.html", "chess.orbits.total", "36", "35"]
    );
    assert_eq!(fault["line"], line);
}

#[test]
fn each_kind_of_tampering_is_found() {
    let cases = [
        ("doscientos veinticuatro", "doscientos veinticinco", "`chess.orbits.vectors` is 224"),
        ("alt=\"Son 35\"", "alt=\"Son 350\"", "`chess.orbits.total` is 35"),
        (">7</data>", ">8</data>", "is 7, not 8"),
        (">1617<", ">1618<", "is 1617"),
        ("d4", "d5", "has changed"),
        ("Hay ", "Hay 12 o ", "«12» has no origin"),
        ("Hay ", "Hay treinta o ", "«treinta» has no origin"),
        ("chess.orbits.total\">35", "chess.orbits.nada\">35", "do not print"),
        (
            "value=\"35\" data-fact=\"chess.orbits.total\">35",
            "value=\"224\" data-fact=\"chess.orbits.vectors\">224",
            "has changed",
        ),
        ("b.html#fin", "b.html#final", "no anchor"),
        ("Hay ", "No hay ", "changed after the build"),
    ];
    let site = site();
    let sound = site.page();
    for (from, to, message) in cases {
        site.edit("dist/a.html", from, to);
        site.run("check").fails(&["dist/a.html:", message]);
        site.put("dist/a.html", &sound);
    }
    site.put("dist/ajena.html", "<p>Son 40</p>");
    fs::remove_file(site.path("dist/foto.png")).unwrap();
    site.run("check").fails(&["dist/ajena.html:1:8", "broken link `foto.png`"]);
}

#[test]
fn an_output_is_stale_by_content_not_by_date() {
    let site = site();
    site.put("content/b.md", "# B\r\n\r\n## Fin\r\n");
    site.run("check").passes();
    site.put("content/b.md", "# B\n\n## Fin\n\nMás.");
    site.run("check").fails(&["dist/b.html", "older than its sources"]);
    site.put("content/b.md", "35");
    assert_eq!(site.run("check --json").fails(&[]).json()[0]["faults"][0]["file"], "content/a.md");
    Site::saying("Hola").run("check").fails(&["no build is recorded"]);
}
