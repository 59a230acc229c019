//! Pages of plain Spanish prose, about 8 KB each, that both Trebejo and Hugo can build.

use std::fs;
use std::path::Path;

const WORDS: &str = "el la un una de en con sobre torre alfil caballo tablero casilla jugada órbita simetría cerilla disco varilla \
    posición demostración retículo recorre conserva refleja señala añade pequeño oscura ganadora vacío después también aunque";
const PAGE_BYTES: usize = 8000;

fn sentence(random: &mut fastrand::Rng, words: &[&str]) -> String {
    let word = |_| match (words[random.usize(..words.len())], random.u8(..60)) {
        (word, 0) => format!(" *{word}*"),
        (word, 1) => format!(" **{word}**"),
        (word, _) => format!(" {word}"),
    };
    format!("Cada{}.", (0..10).map(word).collect::<String>())
}

/// Facts, an equation and a figure, which differ from page to page.
fn illustration(page: usize) -> String {
    let (discs, height) = (3 + page % 8, page % 97);
    format!(
        "\nBastan {{{{ hanoi(discs={discs}).moves }}}} movimientos, y $1 + {page} = {}$.\n\n{{% <figure id=\"barras\"> %}}\n\
         {{{{ bars(values=[{discs}, {height}, 40], labels=[\"a\", \"b\", \"c\"]) }}}}\n\nUnas barras.\n{{% </figure> %}}\n",
        page + 1
    )
}

/// Hugo cannot build the illustrated ones.
pub fn write(root: &Path, pages: usize, is_illustrated: bool) -> std::io::Result<()> {
    let words: Vec<&str> = WORDS.split_whitespace().collect();
    let mut random = fastrand::Rng::with_seed(1);
    write_hugo_settings(root, "")?;
    for page in 0..pages {
        let name: String = page.to_string().bytes().map(|digit| char::from(b'a' + digit - b'0')).collect();
        let mut text = format!("+++\ntitle = \"Página {name}\"\n+++\n");
        while text.len() < PAGE_BYTES {
            let mut some = |count: usize, joint: &str| {
                (0..count).map(|_| sentence(&mut random, &words)).collect::<Vec<_>>().join(joint)
            };
            text += &format!(
                "\n## {}\n\n{}\n\n{}\n\n- {}\n\n{}\n",
                some(1, ""),
                some(6, " "),
                some(7, " "),
                some(3, "\n- "),
                some(8, " ")
            );
        }
        if is_illustrated {
            text += &illustration(page);
        }
        fs::write(root.join(format!("content/p-{name}.md")), text)?;
    }
    Ok(())
}

/// Illustrated pages with three blocks of Python each, which are either run or shown with their results.
pub fn write_with_code(root: &Path, is_run: bool) -> std::io::Result<()> {
    write(root, 200, true)?;
    fs::write(root.join("content/site.toml"), if is_run { "[code]\npython = [\"python3\"]" } else { "" })?;
    for file in fs::read_dir(root.join("content"))?.flatten().filter(|file| file.file_name() != "site.toml") {
        let mut text = fs::read_to_string(file.path())?;
        for last in [10, 20, 30] {
            let code = format!("n = {last}\ntotal = sum(range(n + 1))\nprint(total)");
            text += &if is_run {
                format!("\n```{{python}}\n{code}\n```\n\nSuman `{{python}} total`.\n")
            } else {
                let (total, calc) =
                    (last * (last + 1) / 2, format!("{{{{ \"{last} * ({last} + 1) / 2\" | calc }}}}"));
                format!("\n```python\n{code}\n```\n\n```output\n{total}\n```\n\nSuman {calc}.\n")
            };
        }
        fs::write(file.path(), text)?;
    }
    Ok(())
}

/// Hugo gets the barest layout and writes nothing else; Trebejo uses its whole theme.
pub fn write_hugo_settings(root: &Path, more: &str) -> std::io::Result<()> {
    ["content", "layouts"].iter().try_for_each(|folder| fs::create_dir_all(root.join(folder)))?;
    fs::write(
        root.join("hugo.toml"),
        format!("disableKinds = ['taxonomy', 'term', 'rss', 'sitemap', 'robotsTXT', '404']\n{more}"),
    )?;
    fs::write(
        root.join("layouts/single.html"),
        "<!doctype html><title>{{ .Title }}</title><h1>{{ .Title }}</h1>{{ .Content }}",
    )?;
    fs::write(
        root.join("layouts/home.html"),
        "{{ range .RegularPages }}<a href='{{ .RelPermalink }}'>{{ .Title }}</a>{{ end }}",
    )
}

/// Paragraphs with an equation each, just under a size.
pub fn text_to_audit(bytes: usize) -> String {
    let words: Vec<&str> = WORDS.split_whitespace().collect();
    let (mut random, mut text) = (fastrand::Rng::with_seed(1), String::new());
    while text.len() + 1000 < bytes {
        let (a, b) = (random.u32(..1000), random.u32(..1000));
        text += &format!("{} Así, ${a} + {b} = {}$.\n\n", sentence(&mut random, &words), a + b);
    }
    text
}

/// A site whose solver prints two million numbers, which is nearly its limit.
pub fn write_large_solver(root: &Path) -> std::io::Result<()> {
    fs::create_dir_all(root.join("content"))?;
    fs::write(root.join("salida.json"), serde_json::to_string(&Vec::from_iter(1_000_000..3_000_000))?)?;
    fs::write(root.join("content/site.toml"), "solvers.mio.command = ['cat', 'salida.json']")?;
    fs::write(root.join("content/a.md"), "El último es {{ mio | last }}.")
}
