//! Whatever text an author writes, each SVG and XML file is well formed, or the build is refused.

use std::fs;
use std::io::{Cursor, Read};

use resvg::usvg::roxmltree::{Document, ParsingOptions};

use crate::pipeline::{Options, Solvers, build};
use crate::source::level::Level;
use crate::subjects;

const SETTINGS: &str = "base_url = 'https://example.org/'\nfeed = true\ndownloads.epub = true";
const PIECES: [&str; 24] = [
    "\u{b}", "\u{c}", "\u{8}", "\u{1b}", "\u{1f}", "\u{7f}", "\u{85}", "\u{fffe}", "\u{ffff}", "\u{2028}",
    "\u{202e}", "\t", "&#11;", "&#x1f;", "&#xffff;", "&#0;", "&", "&amp;", "< ", "]]>", "--", "ñ", "𝛑", " ",
];

fn assert_well_formed(name: &str, xml: &str, text: &str) {
    let parsed =
        Document::parse_with_options(xml, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() });
    assert!(parsed.is_ok(), "{name}, with {text:?}: {:?}", parsed.err());
}

#[test]
fn any_text_gives_well_formed_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("content")).unwrap();
    fs::write(folder.path().join("content/site.toml"), SETTINGS).unwrap();
    let (options, solvers) =
        (Options { level: Some(Level::Lenient), ..Options::default() }, Solvers::new(subjects::ALL));
    let (mut random, mut built) = (fastrand::Rng::with_seed(17), 0);
    for piece in PIECES {
        let text = format!("a{piece}b{}c", random.choice(&PIECES[12..]).unwrap());
        let page = format!(
            "+++\ndate = 2026-01-02\n+++\n# {text}\n\n{text} $\\text{{{}}}$ `{text}` [x](b.md '{text}')\n\n\
             {{% <figure id=\"f\"> %}}\n{{{{ bars(labels=[\"{text}\"], values=[1]) }}}}\n\n{text}\n\
             {{% </figure> %}}",
            text.replace(['&', '#'], "")
        );
        fs::write(folder.path().join("content/b.md"), page).unwrap();
        let Ok((site, _)) = build(folder.path(), &options, &solvers).sound() else { continue };
        built += 1;
        assert!(!site.output.get("tarjetas/b.png").unwrap().bytes().is_empty());
        for (address, body) in
            site.output.files().filter(|file| file.0.ends_with(".svg") || file.0.ends_with(".xml"))
        {
            assert_well_formed(address, std::str::from_utf8(body.bytes()).unwrap(), &text);
        }
        let book = site.output.get(crate::text::address::EPUB).unwrap().bytes();
        let mut book = zip::ZipArchive::new(Cursor::new(book)).unwrap();
        for index in 0..book.len() {
            let (mut file, mut xml) = (book.by_index(index).unwrap(), String::new());
            if file.read_to_string(&mut xml).is_ok() && xml.starts_with("<?xml") {
                assert_well_formed("the EPUB", &xml, &text);
            }
        }
    }
    assert!(built >= 18, "{built}");
}
