//! Nothing is lost from the output folder.

use std::fs;
use std::process::Stdio;

use crate::fixture::Site;

#[test]
fn other_peoples_files_stay_and_a_renamed_page_goes() {
    let site = Site::empty()
        .with("content/viejo/a.md", "Hola")
        .with("dist/.git/HEAD", "ref")
        .with("dist/CNAME", "example.org")
        .built();
    fs::rename(site.path("content/viejo"), site.path("content/nuevo")).unwrap();
    let site = site.built();
    assert!(site.path("dist/nuevo/a.html").exists() && !site.path("dist/viejo").exists());
    assert_eq!([site.read("dist/.git/HEAD"), site.read("dist/CNAME")], ["ref", "example.org"]);
}

#[test]
fn a_file_that_we_did_not_write_is_never_overwritten_or_removed() {
    let site = Site::saying("Hola").with("dist/a.html", "mío");
    site.refused(&["dist/a.html", "did not write"]);
    assert_eq!(site.output(), [("a.html".into(), "mío".into())].into());

    let site =
        Site::saying("Hola").with("static/nota.txt", "nuestra").built().with("dist/nota.txt", "ahora es mía");
    fs::remove_file(site.path("static/nota.txt")).unwrap();
    assert_eq!(site.built().read("dist/nota.txt"), "ahora es mía");
}

#[test]
fn a_file_can_become_a_folder_and_back() {
    let site = Site::saying("Hola").with("static/x", "archivo").built();
    fs::remove_file(site.path("static/x")).unwrap();
    let site = site.with("static/x/y", "dentro").built();
    fs::remove_dir_all(site.path("static/x")).unwrap();
    assert_eq!(site.with("static/x", "otra vez").built().read("dist/x"), "otra vez");
}

#[test]
fn the_output_cannot_overlap_the_sources() {
    let site = Site::saying("Hola");
    for out in [".", "..", "content", "content/sub", "static/x", "nada/../templates"] {
        site.run(&format!("build --out {out}")).fails(&["overlaps the site's sources"]);
    }
}

#[test]
fn two_sources_cannot_share_an_address() {
    Site::saying("").with("content/A.md", "").refused(&["content/A.md", "content/a.md", "both be published"]);
    Site::saying("").with("static/a.html", "").refused(&["static/a.html", "content/a.md"]);
    Site::saying("").with("content/numeros.md", "").refused(&["content/numeros.md", "both be published"]);
}

#[test]
fn a_fault_leaves_the_site_as_it_was() {
    let site = Site::saying("Hola").built();
    let before = site.output();
    let site = site.with("content/a.md", "Adiós").with("content/z.md", "35");
    site.refused(&["z.md"]);
    assert_eq!(site.output(), before);
}

#[test]
fn a_record_is_trusted_only_inside_its_folder_and_version() {
    let site = Site::saying("Hola").built();
    site.edit("dist/.trebejo-record.json", "\"a.html\"", "\"../content/a.md\"");
    site.refused(&["outside the folder"]);
    site.put("dist/.trebejo-record.json", r#"{"version": 2}"#);
    site.refused(&["newer Trebejo"]);
}

#[test]
fn a_record_of_version_one_is_read() {
    // The hash is BLAKE3's published one for the empty input.
    let record = r#"{"version": 1, "base_url": null, "drafts": false, "files": {"viejo.txt": "af1349b9f5f9a1a6a0404dea36dcc949"}}"#;
    let site =
        Site::saying("Hola").with("dist/.trebejo-record.json", record).with("dist/viejo.txt", "").built();
    assert!(!site.path("dist/viejo.txt").exists());
}

#[cfg(unix)]
#[test]
fn running_out_of_space_changes_nothing() {
    let site = Site::saying("Hola").built();
    let before = site.output();
    let site = site.with("content/a.md", "Adiós").with("static/grande.bin", vec![0; 1 << 20]);
    // A limit on the size of files makes a write fail halfway, as a full disk does.
    let limited = ["-c", "trap '' XFSZ; ulimit -f 256; exec \"$0\" build", env!("CARGO_BIN_EXE_trebejo")];
    crate::fixture::Run::of(std::process::Command::new("sh").args(limited).current_dir(site.path("")))
        .fails(&["dist/grande.bin", "cannot write"]);
    assert_eq!(site.output(), before);
    site.built().run("check").passes();
}

fn many_pages(word: &str, site: &Site) {
    (0..300).for_each(|number| site.put(&format!("content/p{number}.md"), format!("# {word}")));
}

#[test]
fn a_killed_build_leaves_whole_files_and_the_next_one_recovers() {
    let site = Site::empty();
    many_pages("Antes", &site);
    let site = site.built();
    // Killed while it stages its files, and again while it moves them into place.
    for (word, sign) in [("Luego", "dist/.trebejo-staging"), ("Al fin", "dist/.trebejo-staging/after")] {
        many_pages(word, &site);
        site.put("content/efimera.md", word);
        let mut build = site.command("build").stdout(Stdio::null()).spawn().unwrap();
        while !site.path(sign).exists() && build.try_wait().unwrap().is_none() {}
        build.kill().unwrap();
        build.wait().unwrap();
        let pages = site
            .output()
            .into_iter()
            .filter(|(path, _)| path.extension().is_some_and(|extension| extension == "html"));
        pages.for_each(|(path, bytes)| assert!(bytes.ends_with(b"</html>\n"), "{path:?}"));
    }
    fs::remove_file(site.path("content/efimera.md")).unwrap();
    site.run("build --out limpio").passes();
    assert_eq!(crate::fixture::files_in(&site.path("limpio")), site.built().output());
}

#[test]
fn two_builds_at_once_do_not_mix() {
    let (sites, shared) = ([Site::empty(), Site::empty()], Site::empty());
    many_pages("Uno", &sites[0]);
    many_pages("Otro", &sites[1]);
    let builds = sites.each_ref().map(|site| {
        site.command("build --out").arg(shared.path("dist")).stdout(Stdio::null()).spawn().unwrap()
    });
    builds.into_iter().for_each(|mut build| assert!(build.wait().unwrap().success()));
    assert!(sites.into_iter().any(|site| site.built().output() == shared.output()));
}

#[test]
fn a_name_too_long_for_its_page_changes_nothing() {
    let site = Site::saying("Hola").built();
    let before = site.output();
    let site = site.with("content/a.md", "Adiós").with(&format!("content/{}.md", "z".repeat(252)), "Larga");
    site.refused(&["at most 255 bytes"]);
    assert_eq!(site.output(), before);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_cannot_be_put_in_place_takes_back_those_before_it() {
    // Permissions do not stop root, but a path past the system's limit of 4,096 bytes stops anyone.
    let out = format!("{}dist", format!("{}/", "o".repeat(199)).repeat(19));
    let site = Site::saying("Hola").with("content/b/vieja.md", "Vieja");
    site.run(&format!("build --out {out}")).passes();
    let before = crate::fixture::files_in(&site.path(&out));
    fs::remove_file(site.path("content/b/vieja.md")).unwrap();
    let site = site.with("content/a.md", "Adiós").with(&format!("static/{0}/{0}.txt", "z".repeat(200)), "");
    site.run(&format!("build --out {out}")).fails(&["cannot write here"]);
    assert_eq!(crate::fixture::files_in(&site.path(&out)), before);
    assert!(!site.path(&out).join("z".repeat(200)).exists());

    fs::remove_dir_all(site.path(&out)).unwrap();
    site.run(&format!("build --out {out}")).fails(&["cannot write here"]);
    assert_eq!(fs::read_dir(site.path(&out)).unwrap().count(), 0);
}
