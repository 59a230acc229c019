//! CSV files, as spreadsheets and people save them.

use crate::fixture::{Site, assert_start, described, texts};

fn measurements(csv: &str) -> Site {
    Site::saying("{{ given.t.ano | join(sep=\"|\") }} / {{ given.t[\"Peso\"] | join(sep=\"|\") }}")
        .with("content/site.toml", "[given.t]\nsource = 'Báscula'\nfile = 'data/mis pesos.CSV'")
        .with("content/data/mis pesos.CSV", csv)
}

#[test]
fn a_table_reads_alike_however_a_spreadsheet_saved_it() {
    for csv in [
        "Año,Peso\n2024,1234.5\n2025,-0.25\n",
        "\u{feff}Año;Peso\r\n2024;1.234,5\r\n2025;-0,25\r\n;\r\n\r\n",
        "sep=;\nAño ; Peso;\n\n2024; 1 234,5;\n2025;−,25",
        "\"Año\",\"Peso\"\n2024,\"1234,5\"\n2025,\"-2,5E-1\"\n",
        "# Exportado, en casa\nMis pesos;\n;\nAño;Peso\n2024;1234,5\n2025;-0,25\n",
        "Año\tPeso\n2024\t1,234.5\n2025\t-0.25\n",
    ] {
        assert_eq!(
            texts(&measurements(csv).built().page(), ".prose > p"),
            ["2024|2025 / 1234,5|−0,25"],
            "{csv}"
        );
    }
}

#[test]
fn a_bad_cell_is_named_by_row_and_column() {
    measurements("Año;Peso\n2024;1,5\n\n2025;n/d\n")
        .refused(&["row 4, column `Peso`: «n/d»", "mis pesos.CSV:4:6"]);
    measurements("Año;Peso\n2024;1.234\n").refused(&["row 2, column `Peso`: «1.234» may be a decimal"]);
    let labelled = measurements("Año;Peso\n1;5\n2;6\n3 o más;7\n");
    labelled.edit("content/site.toml", "file =", "text = ['Año']\nfile =");
    assert_eq!(texts(&labelled.built().page(), ".prose > p"), ["1|2|3 o más / 5|6|7"]);
    measurements("Año,Peso\n2024,1,5\n").refused(&["row 2, column 3"]);
}

/// A site that prints each column of a table, with `-` for a gap.
fn table(csv: &str, settings: &str) -> Site {
    let page = "{% for name, cells in given.t %}{{ name }}: {% for cell in cells %}{{ '-' if cell is none else cell }}/{% endfor %} {% endfor %}";
    Site::saying(page)
        .with("content/site.toml", format!("numbers.level = 'lenient'\nnumbers.group = '.'\n[given.t]\nsource = 'Aforo'\nfile = 't.csv'\n{settings}"))
        .with("content/t.csv", csv)
}

#[track_caller]
fn assert_reads(csv: &str, settings: &str, expected: &str) {
    for saved in [csv.to_owned(), format!("\u{feff}{}\r\n\r\n", csv.replace('\n', "\r\n"))] {
        assert_eq!(texts(&table(&saved, settings).built().page(), ".prose > p"), [expected], "{saved}");
    }
}

#[test]
fn a_numeral_with_two_readings_is_settled_by_the_file_or_by_a_setting() {
    let quoted = "n,x\na,\"1,234\"\nb,\"2,500\"\n";
    table(quoted, "").refused(&["«1,234» may be a decimal", "`decimal = \",\"`"]);
    assert_reads(quoted, "decimal = ','", "n: a/b/ x: 1,234/2,5/");
    assert_reads(quoted, "decimal = '.'", "n: a/b/ x: 1234/2500/");
    assert_reads("n,x\na,\"1,234\"\nb,\"2,5\"\n", "", "n: a/b/ x: 1,234/2,5/");
    assert_reads("n,x\na,\"1,234\"\nb,987\n", "", "n: a/b/ x: 1234/987/");
    assert_reads("n,x\na,1.234\n", "", "n: a/ x: 1,234/");
    table("tema;visitas\n1.1;89.500\n", "text = ['tema']").refused(&["«89.500» may be a decimal"]);
    assert_reads("tema;visitas\n1.1;89.500\n", "text = 'tema'\ndecimal = ','", "tema: 1.1/ visitas: 89.500/");
}

#[test]
fn a_row_of_totals_draws_a_warning_and_can_be_left_out() {
    let csv = "mes;x\nenero;1\nfebrero;2\n;\nTOTAL;3\n";
    let warnings = |settings: &str| {
        described(&table(csv, settings).run("build --json --level strict").passes().json()[0]["warnings"])
    };
    assert_start(&warnings(""), &["data content/t.csv:5:1 row 5, «TOTAL» looks like a row of totals"]);
    assert!(warnings("footer = 0").is_empty());
    assert_reads(csv, "footer = 1", "mes: enero/febrero/ x: 1/2/");
    assert_reads("x;y\n1;2\nTotal;2\n", "footer = 1", "x: 1/ y: 2/");
}

#[test]
fn no_row_is_swallowed_or_shifted() {
    table("n;x\n\"a;1\nb;2\n", "").refused(&["t.csv:2:1", "never closed"]);
    table("n;x\n\"a;1\nb;2\n\"c\";3\n", "").refused(&["t.csv:2:1", "never closed"]);
    assert_reads("n;x\n\"a;\"\"b\"\"\";1\ntubo de 3\";2\n", "", "n: a;«b»/tubo de 3\"/ x: 1/2/");
    assert_reads("\"lluvia\n(mm)\";x\n1,5;2\n", "", "lluvia_mm: 1,5/ lluvia (mm): 1,5/ x: 2/");
    assert_reads("x\n1\n\n3\n\"\"\n5\n", "", "x: 1/-/3/-/5/");
    assert_reads("x\n\n1\n\n3\n", "", "x: 1/3/");
    assert_reads("cp;x\n08123;1\n28001;12000\n", "", "cp: 08123/28001/ x: 1/12.000/");
}

#[test]
fn a_title_is_not_taken_for_the_names() {
    for csv in [
        "Lluvia en Soria, 2024;\nmes;x\nenero;1,5\n",
        "Lluvia en Soria, 2024\nmes,x\nenero,1.5\n",
        "Lluvia; Soria\n\nmes,x\nenero,1.5\n",
    ] {
        assert_reads(csv, "", "mes: enero/ x: 1,5/");
    }
    assert_reads("Censo;;\nprovincia;2023;2024\nSoria;5;6\n", "", "provincia: Soria/ 2023: 5/ 2024: 6/");
    assert_reads("Curso;2024\nmes;x\nenero;1,5\n", "header = 2", "mes: enero/ x: 1,5/");
    assert_reads("mes, x\nenero, 1.5\nmarzo, 2\n", "", "mes: enero/marzo/ x: 1,5/2/");
}

#[test]
fn pages_that_share_a_file_name_their_own_facts() {
    let page = "---\ngiven:\n  t: { source: Aforo, file: t.csv }\n---\n{{ given.t.x[-1] }} de {{ 'sum(given.t.x)' | calc }}";
    let site = Site::empty()
        .with("content/a.md", page)
        .with("content/b.md", page)
        .with("content/t.csv", "x\n5\n7\n")
        .built();
    assert_eq!(texts(&site.page(), ".prose > p"), ["7 de 12"]);
    assert_eq!(texts(&site.read("dist/b.html"), "p > [data-given='b.given.t.x.1']"), ["7"]);
    site.run("check").passes();
}

#[test]
fn the_files_of_r_of_the_ine_and_of_google_sheets_are_read() {
    assert_reads("\"\";\"x\"\n\"a\";21,5\n\"b\";NA\n", "", "fila: a/b/ x: 21,5/-/");
    let census = "Cifras de población;;;\nUnidades: personas;;;\n\n;2021;2020;\nHombres;235.100;..;\nMujeres;1,5;2;\n\nNotas:;;;\nFuente:;;;\nINE;;;\n";
    assert_reads(census, "footer = 3", "fila: Hombres/Mujeres/ 2021: 235.100/1,5/ 2020: -/2/");
    assert_reads("p,n\n\"12,5%\",1.234\n", "", "p: 12,5%/ n: 1234/");
    assert!(
        table("g;n\na;10\nTotal;10\nFuente: INE;\n", "").run("build").passes().err.contains("`footer = 2`")
    );
    assert!(table("7,5\n8,25\n", "").run("build").passes().err.contains("taken for the names"));
}
