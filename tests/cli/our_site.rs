//! The project's own three articles.

use crate::fixture::{Run, Site, command, files_in, texts};

#[test]
#[ignore = "it solves the census, which needs `--release`"]
fn it_builds_the_same_bytes_twice_passes_check_and_is_mostly_computed() {
    let site = Site::empty();
    let run = |arguments: &str, out: &str, threads: &str| {
        let mut command = command(arguments);
        command
            .args(["--root", env!("CARGO_MANIFEST_DIR"), "--out"])
            .arg(site.path(out))
            .env("RAYON_NUM_THREADS", threads);
        Run::of(&mut command).passes()
    };
    run("build --base-url https://example.org/", "dist", "2");
    run("build --base-url https://example.org/", "again", "5");
    assert!(site.output() == files_in(&site.path("again")));
    let confirmed = run("check --json", "dist", "2").json()[0]["confirmed"].take();
    let ledger: serde_json::Value = serde_json::from_str(&site.read("dist/numeros.json")).unwrap();
    let (confirmed, facts) = (confirmed.as_array().unwrap(), ledger["facts"].as_array().unwrap());
    for fact in facts {
        assert_eq!(fact["second_proof"].is_string(), confirmed.contains(&fact["name"]), "{fact}");
    }
    let twice = facts.iter().filter(|fact| fact["second_proof"].is_string()).count();
    assert!(twice * 100 >= facts.len() * 95, "{twice} of {}", facts.len());

    for article in ["maharajah", "nim", "hanoi"] {
        let page = site.read(&format!("dist/{article}.html"));
        // The list of sources only repeats the page's given numbers.
        let [proved, given] = ["[data-fact], [data-checked]", "[data-given]:not(.sources *)"]
            .map(|kind| texts(&page, kind).len());
        assert!(
            proved * 10 >= (proved + given) * 9,
            "{article}: {proved} computed or checked, {given} given"
        );
    }
    let chess = site.read("dist/maharajah.html");
    assert_eq!(texts(&chess, "#atlas-figura .row + .row .panel").len(), 31);
    assert_eq!(texts(&chess, "#tabla-resultados tbody tr").len(), 18);
    assert_eq!(site.read("dist/descargas/censo.csv").lines().count(), 1 + 19_682);
}
