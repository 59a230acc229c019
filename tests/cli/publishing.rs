use std::io::Read;

use crate::fixture::{Site, texts};

const FIGURE: &str = "{% <figure id='f'> %}{{ hanoi_play(discs=3) }}Son {{ hanoi(discs=3).moves }}.{% </figure> %}\n\n$x^2$ ![Foto](foto.png) [b](b.md) [vecino](https://example.org/sub/otro/)";

fn site() -> Site {
    let settings = "[downloads]\nepub = true\nsingle_file = true";
    Site::saying(FIGURE)
        .with("content/b.md", "# Otro\n\n<p>Sin cerrar<br>")
        .with("content/foto.png", "png")
        .with("content/site.toml", settings)
}

fn png_size(site: &Site, name: &str) -> (u32, u32) {
    let reader =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(site.path(name)).unwrap())).read_info().unwrap();
    reader.info().size()
}

#[test]
fn a_base_url_adds_canonical_links_a_sitemap_and_cards() {
    let site = site().built();
    assert!(!site.page().contains("canonical") && !site.path("dist/sitemap.xml").exists());
    site.run("build --base-url https://example.org/sub").passes();
    site.run("check").passes();
    let tags = "[rel=canonical][href='https://example.org/sub/a.html'], [property='og:image'][content='https://example.org/sub/tarjetas/a.png']";
    assert_eq!(texts(&site.page(), tags).len(), 2);
    assert_eq!(png_size(&site, "dist/tarjetas/a.png"), (1200, 630));
    assert_eq!(
        texts(&site.read("dist/sitemap.xml"), "loc"),
        ["a", "b", "index", "numeros"].map(|page| format!("https://example.org/sub/{page}.html"))
    );
    assert!(site.read("dist/404.html").contains(r#"href="https://example.org/sub/css/page.css""#));
}

#[test]
fn a_figure_is_a_file_too_and_is_checked_there() {
    let site = site().built();
    assert!(png_size(&site, "dist/descargas/a/f.png").0 > 600);
    site.edit("dist/descargas/a/f.svg", ">3</text>", ">4</text>");
    site.run("check").fails(&["descargas/a/f.svg:", "is 3"]);
}

#[test]
fn a_single_file_needs_no_other() {
    let site = site().built();
    let copy = site.read("dist/descargas/a.html");
    assert_eq!(
        texts(
            &copy,
            "[src]:not([src^='data:']), [href]:not([href^='data:'], [href^='#'], a[href^='https:'])"
        ),
        [""; 0]
    );
    assert!(copy.contains("url(data:font/woff2") && copy.contains("Widgets.each(\"hanoi\""));
    site.edit("dist/descargas/a.html", ">7</data>", ">8</data>");
    site.run("check").fails(&["descargas/a.html:", "is 7"]);
}

#[test]
fn the_epub_holds_the_articles_and_is_checked() {
    let site = site().built();
    let mut book =
        zip::ZipArchive::new(std::fs::File::open(site.path("dist/descargas/libro.epub")).unwrap()).unwrap();
    let mut read = |name: &str| {
        let mut text = String::new();
        book.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        text
    };
    assert!(
        read("libro/libro.opf").contains(
            r#"href="capitulo-1.xhtml" media-type="application/xhtml+xml" properties="mathml svg""#
        )
    );
    assert!(read("libro/capitulo-2.xhtml").contains("<p>Sin cerrar<br/>"));
    let altered = read("libro/capitulo-1.xhtml").replace(">7</data>", ">8</data>");

    let mut forged =
        zip::ZipWriter::new(std::fs::File::create(site.path("dist/descargas/libro.epub")).unwrap());
    forged.start_file("libro/capitulo-1.xhtml", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut forged, altered.as_bytes()).unwrap();
    forged.finish().unwrap();
    site.run("check").fails(&["libro.epub/libro/capitulo-1.xhtml:", "is 7"]);
}

#[test]
fn init_makes_a_site_that_passes_and_overwrites_nothing() {
    let site = Site::empty().with(".gitignore", "mío");
    site.run("init .").passes();
    let site = site.built();
    site.run("check").passes();
    for selector in ["data[data-fact]", "math", "figure svg"] {
        assert!(!texts(&site.read("dist/discos.html"), selector).is_empty(), "{selector}");
    }
    site.put("content/index.md", "mío");
    site.run("init .").fails(&["content/index.md", "overwrites nothing"]);
    assert_eq!([site.read(".gitignore"), site.read("content/index.md")], ["mío", "mío"]);
    let pin = format!("TREBEJO_VERSION: v{}\n", env!("CARGO_PKG_VERSION"));
    assert!(site.read(".github/workflows/pages.yml").contains(&pin));
}

#[test]
fn html_nested_past_what_a_copy_holds_keeps_its_text_and_what_follows() {
    let nested = format!("{}Hondo{}\n\nDespués", "<div>".repeat(2000), "</div>".repeat(2000));
    let site = Site::saying(&nested).with("content/site.toml", "downloads.single_file = true").built();
    let copy = site.read("dist/descargas/a.html");
    assert_eq!(texts(&copy, ".prose > div"), ["Hondo"]);
    assert_eq!(texts(&copy, ".prose > p"), ["Después"]);
}

#[test]
fn old_html_and_a_doctype_do_not_reach_the_epub() {
    let svg = r#"<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd"><svg xmlns="http://www.w3.org/2000/svg"/>"#;
    let site = Site::saying("<center><img src=\"a.svg\" alt=\"Nada\" width=\"50%\" height=\"20\"></center>\n\n<p align=\"RIGHT\">Fin</p>")
        .with("content/a.svg", svg)
        .with("content/site.toml", "downloads.epub = true")
        .built();
    site.run("check").passes();
    let mut book =
        zip::ZipArchive::new(std::fs::File::open(site.path("dist/descargas/libro.epub")).unwrap()).unwrap();
    let mut read = |name: &str| std::io::read_to_string(book.by_name(name).unwrap()).unwrap();
    let chapter = read("libro/capitulo-1.xhtml");
    for markup in [
        r#"<div style="text-align:center;"><img"#,
        r#"height="20" style="width:50%;"/></div>"#,
        r#"<p style="text-align:right;">"#,
    ] {
        assert!(chapter.contains(markup), "{chapter}");
    }
    assert!(read("libro/recurso-1.svg").starts_with("<svg"));
}
