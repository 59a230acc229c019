//! PDFs, printed by a real browser and read back with Poppler. A test that lacks either says so, and fails only in CI.

use std::process::Command;

use crate::fixture::{Site, has_program, texts};

const NOTES: &str = r"---
title: Sumas «raras» </style>
number-sections: true
level: lenient
---
## Primera {#sec-a}

Una nota[^n], la @sec-b y [otra página](b.md#única).

[^n]: Texto de la nota.

::: {#exr-a}
Desarrolla el binomio.
:::

::: {#sol-a}
Secreto primero.

$$(a+b)^7 = a^7+7a^6b+21a^5b^2+35a^4b^3+35a^3b^4+21a^2b^5+7ab^6+b^7 = (b+a)^7 = (a+b)^3(a+b)^4 \tag{final}$$
:::

::: {.callout-tip collapse=true}
## Solución
Secreto segundo.
:::

### Soluciones

Secreto tercero.

## Solución de ecuaciones {#sec-b}

$$\begin{pmatrix} COLUMNS \text{última} \end{pmatrix}$$

```text
WORDS cola
```

## Aparte {-}
";

fn site() -> Option<Site> {
    let notes = NOTES.replace("COLUMNS", &"x + y & ".repeat(25)).replace("WORDS", &"palabra ".repeat(30));
    let other =
        format!("# Otra\n\nNota[^n].\n\n[^n]: Otra nota.\n\n{}## Única\n\nFin.", "Relleno.\n\n".repeat(60));
    let site = Site::empty().with("content/a.md", notes).with("content/b.md", other);
    (has_program("pdftotext", "-v") && has_program("chromium", "--version")).then_some(site)
}

fn poppler(program: &str, arguments: &[&str], site: &Site, pdf: &str) -> String {
    let mut command = Command::new(program);
    command.args(arguments).arg(site.path(&format!("dist/descargas/{pdf}.pdf")));
    command.args((program == "pdftotext").then_some("-"));
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}

/// Text that is past the margins is left out.
fn text_of(site: &Site, pdf: &str) -> String {
    poppler("pdftotext", &["-layout", "-x", "70", "-y", "0", "-W", "452", "-H", "842"], site, pdf)
}

#[test]
fn a_pdf_has_all_of_its_page_and_the_book_has_true_page_numbers() {
    let Some(site) = site() else { return };
    site.run("build --pdf").passes();
    let printed: String = text_of(&site, "a").split_whitespace().collect();
    for text in
        texts(&site.page(), "h1, h2, h3, .prose p:not(:has(math)), .note p, .prose summary, pre, mtext, mn")
    {
        assert!(printed.contains(&String::from_iter(text.split_whitespace())), "{text} is not in {printed}");
    }
    assert_eq!(texts(&site.page(), ".tools > a"), ["PDF", "PDF sin soluciones"]);
    let without = text_of(&site, "a-sin-soluciones");
    assert!(
        !without.contains("Secreto") && without.contains("Desarrolla") && without.contains("última"),
        "{without}"
    );
    assert!(!site.path("dist/descargas/b-sin-soluciones.pdf").exists());

    let book = text_of(&site, "libro");
    let pages = Vec::from_iter(book.split('\u{c}'));
    let listed =
        pages[1].lines().find(|line| line.contains("Única")).unwrap().split_whitespace().last().unwrap();
    let page = pages[listed.parse::<usize>().unwrap() - 1];
    assert!(page.contains("Única") && page.trim_end().ends_with(listed), "{page}");
    assert!(page.trim_start().lines().next().unwrap().ends_with("Otra"), "{page}");
    assert!(
        pages[2].trim_start().lines().next().unwrap().ends_with("Sumas «raras» </style>"),
        "{}",
        pages[2]
    );
    let information = poppler("pdfinfo", &[], &site, "libro");
    assert!(information.contains("(A4)") && !information.contains("Date"), "{information}");
    assert!(information.lines().any(|line| line.starts_with("Tagged") && line.ends_with("yes")));
    let places = poppler("pdfinfo", &["-dests"], &site, "libro");
    assert_eq!(places.matches("nota-1").count(), 2, "{places}");
}

#[test]
fn pdfs_are_printed_once_to_the_same_bytes_and_are_checked() {
    let Some(site) = site() else { return };
    site.put("content/site.toml", "downloads.pdf = true");
    std::fs::remove_file(site.path("content/a.md")).unwrap();
    let first = site.built();
    let (site, files) = (&first, first.output());
    let with_no_browser =
        |command: &str| site.command(command).env("TREBEJO_BROWSER", "no-existe").output().unwrap();
    assert!(with_no_browser("build").status.success() && with_no_browser("check --cached").status.success());
    assert!(files == site.output());
    site.run("check").passes();

    site.put("dist/descargas/b.pdf", "%PDF");
    site.run("check --cached").fails(&["b.pdf", "changed after the build"]);
    site.edit("content/b.md", "Fin.", "Final.");
    let refused = with_no_browser("build");
    assert!(
        !refused.status.success()
            && String::from_utf8_lossy(&refused.stderr).contains("install Chrome, Chromium or Edge")
    );
}

#[test]
fn the_browser_loads_nothing_and_runs_no_script() {
    let Some(site) = site() else { return };
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", server.local_addr().unwrap());
    std::fs::remove_file(site.path("content/a.md")).unwrap();
    site.put("content/site.toml", "numbers.level = 'lenient'");
    site.put(
        "content/b.md",
        format!(
            "# B\n\n![Foto]({url}a.png)\n\n<link rel='stylesheet' href='{url}'><link rel='preconnect' href='{url}'>\n\n\
             <div style='background:url({url})'></div><iframe src='{url}'></iframe>\n\n\
             <img src='{url}' alt='' onerror='document.body.append(\"Guion\")'><meta http-equiv='refresh' content='0;url={url}'>"
        ),
    );
    site.run("build --pdf").passes();
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err());
    let text = text_of(&site, "b");
    assert!(text.contains("Foto") && !text.contains("Guion"), "{text}");
}

#[test]
fn sections_are_numbered_if_asked() {
    let site = Site::empty()
        .with("content/a.md", NOTES.replace("COLUMNS", ""))
        .with("content/b.md", "# B\n\n## Única")
        .built();
    assert_eq!(
        texts(&site.page(), ".prose :is(h2, h3)"),
        ["1 Primera", "1.1 Soluciones", "2 Solución de ecuaciones", "Aparte"]
    );
    assert_eq!(texts(&site.page(), r##".prose a[href="#sec-b"]"##), ["Sección 2"]);
    assert_eq!(texts(&site.read("dist/b.html"), "h2"), ["Única"]);
    site.put("content/site.toml", "number_sections = true");
    site.put("content/b.md", "# B\n\n## Única\n\n### Ejercicio\n\nUn tren recorre 480 km.");
    assert_eq!(texts(&site.built().read("dist/b.html"), "h1, h2, h3"), ["B", "1 Única", "1.1 Ejercicio"]);
}
