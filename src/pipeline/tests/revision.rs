//! A page that is redone alone gives the same site as a whole build.

use std::collections::BTreeMap;
use std::fs;

use crate::pipeline::{Options, Report, Solvers, Workbench, build};
use crate::subjects;

const SETTINGS: &str = "base_url = 'https://example.org/'\nsearch = true\nfeed = true";
const ARTICLE: &str = r#"+++
date = 2026-01-02
chosen = [7]
+++
# Título

Primer párrafo.

## Cuentas {#cuentas}

Son {{ hanoi(discs=3).moves }} pasos, y $1 + 1 = 2$. Tomemos 7 fichas.

{% <figure id="barras"> %}
{{ bars(labels=["a", "b"], values=[1, 2]) }}

Unas barras.
{% </figure> %}

Último párrafo.
"#;

fn contents(report: Report) -> (BTreeMap<String, String>, Vec<String>) {
    let output = report.site.unwrap().output;
    let texts = output.files().filter(|(address, _)| !address.ends_with(".png"));
    let describe = |fault: &crate::diagnostic::Fault| {
        format!("{} {:?} {}", fault.file, fault.place.as_ref().map(|place| &place.range), fault.message)
    };
    (
        texts.map(|(address, body)| (address.into(), String::from_utf8_lossy(body.bytes()).into())).collect(),
        report.faults.iter().map(describe).collect(),
    )
}

#[test]
fn after_each_edit_the_site_and_its_faults_are_those_of_a_fresh_build() {
    let folder = tempfile::tempdir().unwrap();
    let root = dunce::canonicalize(folder.path()).unwrap();
    let path = root.join("content/a.md");
    fs::create_dir(root.join("content")).unwrap();
    fs::write(root.join("content/site.toml"), SETTINGS).unwrap();
    fs::write(root.join("content/b.md"), "# Otro\n\nVéase [](a.md#cuentas) y [esto](a.md#ancla).").unwrap();
    fs::write(&path, ARTICLE).unwrap();
    let (options, solvers) = (Options::default(), Solvers::new(subjects::ALL));
    let mut workbench = Workbench::new(&root, &options, &solvers);
    assert_eq!(contents(workbench.build()).1.len(), 1);

    let edits = [
        ("Primer párrafo.", "Un párrafo.\n\nY otro, con *énfasis*.", true),
        ("Último", "<span id=\"ancla\">Último</span>", true),
        ("Un párrafo", "Un [enlace](roto.md)", true),
        ("roto.md", "b.md", true),
        ("Unas barras", "Dos barras", true),
        ("Y otro", "Y [](b.md#otro)", true),
        ("# Título", "# Otro título", false),
        ("## Cuentas", "## Sumas", false),
        ("discs=3", "discs=4", false),
        ("Tomemos 7", "Quitemos 7", false),
        ("1 + 1 = 2", "1 + 2 = 3", false),
        ("values=[1, 2]", "values=[2, 1]", false),
        ("2026-01-02", "2026-01-03", false),
        ("énfasis", "{{ pages | length > 0 }}", false),
        ("{{ pages | length > 0 }}", "nada", false),
        ("# Otro título", "# Título 35", false),
        ("# Título 35", "\n\n# Título 35", false),
    ];
    for (from, to, is_redone_alone) in edits {
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.contains(from), "{from}");
        fs::write(&path, text.replacen(from, to, 1)).unwrap();
        let revised = contents(workbench.revise(&[path.clone()].into()));
        assert_eq!(workbench.revisions > 0, is_redone_alone, "{to}");
        assert!(revised == contents(build(&root, &options, &solvers)), "{to}");
    }
    fs::remove_file(&path).unwrap();
    assert!(!contents(workbench.revise(&[path].into())).0.contains_key("a.html"));
}
