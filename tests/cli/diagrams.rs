//! Figures of an author's data.

use crate::fixture::{Site, assert_refuses, texts};

fn drawing(call: &str) -> Site {
    Site::saying(&format!("{{% <figure id=\"f\"> %}}\n{{{{ {call} }}}}\n\nPie.\n{{% </figure> %}}"))
}

fn labels(call: &str) -> Vec<String> {
    let site = drawing(call).built();
    assert!(!site.page().contains("NaN") && !site.page().contains("inf"), "{call}");
    texts(&site.page(), ".panel text")
}

/// Where the pen is put down in the plot's line.
fn strokes(call: &str) -> usize {
    let page = drawing(call).built().page();
    page.split("<path ")
        .find(|path| path.contains("s-accent"))
        .unwrap()
        .split('>')
        .next()
        .unwrap()
        .matches('M')
        .count()
}

#[test]
fn ticks_are_round_and_spanish_at_any_size() {
    assert_eq!(
        labels("plot(x=[0, 1], y=[0.1, 0.35])"),
        ["0,10", "0,15", "0,20", "0,25", "0,30", "0,35", "0", "1"]
    );
    assert_eq!(labels("plot(x=[7], y=[-3])"), ["−4", "−3", "−2", "6", "7", "8"]);
    assert_eq!(labels("plot(y=[0, 3 * 10**30])")[..3], ["× 1030", "0,0", "0,5"]);
    assert_eq!(labels("plot(y=[2, 30000], log=true)")[..6], ["1", "10", "100", "1000", "10 000", "100 000"]);
    assert_eq!(labels("plot(y=[10**400, 10**400 + 2])")[1..4], ["0", "1", "2"]);
}

#[test]
fn a_line_is_broken_where_there_is_no_value() {
    assert_eq!(strokes("plot(y=[1, 2, none, 3, 4])"), 2);
    assert_eq!(strokes(r#"plot(f="x^3", from=-2, to=2)"#), 1);
    assert_eq!(strokes(r#"plot(f="1/x", from=-1, to=2.1)"#), 2);
    assert_eq!(strokes(r#"plot(f="tan(x)", from="-pi", to="pi")"#), 3);
    assert_eq!(strokes(r#"plot(f="sqrt(x^2 - 1)", from=-2, to=2)"#), 2);
}

#[test]
fn numbers_keep_their_origin_and_check_notices_a_change() {
    let site = drawing(r#"bars(values=[chess.orbits.total, 12], labels=["<b>a</b>", "=2024"])"#).built();
    assert_eq!(texts(&site.page(), ".panel [data-fact]"), ["35"]);
    assert_eq!(texts(&site.page(), ".panel [data-chosen]"), ["2024", "12"]);
    assert!(texts(&site.page(), ".panel text").contains(&"<b>a</b>".to_owned()));
    assert_eq!(site.read("dist/descargas/a/f.csv"), "\u{feff}etiqueta,valor\r\n<b>a</b>,35\r\n'=2024,12\r\n");
    site.edit("dist/a.html", ">35<", ">36<");
    site.run("check").fails(&["chess.orbits.total"]);
    let site = site.built();
    site.edit(
        "dist/a.html",
        "<rect class=\"f-accent\" fill=\"#7b2d8e\" height=\"1",
        "<rect class=\"f-accent\" fill=\"#7b2d8e\" height=\"2",
    );
    site.run("check").fails(&["changed after the build"]);
}

#[test]
fn a_histogram_counts_each_start_and_no_end() {
    let site = drawing("histogram(values=[-0.5, 0, 9.99, 10, 25], width=10)").built();
    assert_eq!(
        site.read("dist/descargas/a/f.csv"),
        "\u{feff}desde,hasta,frecuencia\r\n-10,0,1\r\n0,10,2\r\n10,20,1\r\n20,30,1\r\n"
    );
}

#[test]
fn many_points_make_a_small_picture() {
    for options in ["", ", points=true", ", x=[n * n % 977 for n in range(end=30000)]"] {
        let site = drawing(&format!("plot(y=[n * n * n % 1009 for n in range(end=30000)]{options})")).built();
        assert!(site.page().len() < 150_000, "{options}: {}", site.page().len());
    }
}

#[test]
fn bad_data_is_a_fault_at_the_call() {
    assert_refuses(
        r#"{{ plot(y=[]) }} ⇒ `y` is empty
{{ plot(x=[1], y=[1, 2]) }} ⇒ `x` has 1 items and `y` has 2
{{ plot(y=[1, "dos"]) }} ⇒ `y[1]` is the text «dos»
{{ plot(y=[1, 0], log=true) }} ⇒ a logarithmic axis has no zero
{{ plot(f="2x", from=0, to=1) }} ⇒ `f`
{{ plot(f="ln(x)", from=-2, to=-1) }} ⇒ nowhere defined
{{ plot(y=[1], y_label="$\\nada$") }} ⇒ the formula of a label
{{ bars(values=[1, 2], labels=["a"]) }} ⇒ lengths must be the same
{{ histogram(values=[1, 2], width=0) }} ⇒ more than zero
{{ histogram(values=[0, 1000], width=1) }} ⇒ more than 300 bins
{{ graph(edges=[[1, 2], [2, 3], [3, 1]], layout="tree") }} ⇒ from `3` to `1` closes a cycle
{{ graph(edges=[[1, 2]], highlight=[5]) }} ⇒ unknown node `5`
{{ grid(rows=2, columns=2, path=[[0, 0], [2, 0]]) }} ⇒ `path[1]` is off the grid
{{ grid(rows=2, columns=2, tiles=[[0, 0, 0, 1], [0, 1, 1, 1]]) }} ⇒ overlaps
{{ picture(svg="<svg viewBox='0 0 1 1'><script>a()</script></svg>", alt="a") }} ⇒ a script
{{ picture(svg="<svg viewBox='0 0 1 1' onload='a()'/>", alt="a") }} ⇒ a script
{{ picture(svg="<svg viewBox='0 0 1 1'><image href='https://example.org/a.png'/></svg>", alt="a") }} ⇒ another file
{{ picture(svg="<svg viewBox='0 0 1 1'><text>1937</text></svg>", alt="a") }} ⇒ «1937» has no origin"#,
    );
}

#[test]
fn a_drawn_or_written_svg_holds_facts_and_can_be_downloaded() {
    let site = drawing(r#"picture(svg="<svg viewBox='0 0 90 30'><text y='20'>son 35</text></svg>", alt="Órbitas", facts=[chess.orbits.total])"#).built();
    assert_eq!(texts(&site.page(), "svg [data-fact]"), ["35"]);
    let site = Site::saying("{% <figure id=\"f\"> %}\n<svg viewBox=\"0 0 90 30\"><text y=\"20\">{{ chess.orbits.total }}</text></svg>\n\nPie.\n{% </figure> %}").built();
    assert_eq!(texts(&site.read("dist/descargas/a/f.svg"), "[data-fact]"), ["35"]);
    assert!(site.path("dist/descargas/a/f.png").is_file());
    site.run("check").passes();
}

#[test]
fn a_negative_fact_in_a_function_is_one_operand() {
    let plot = r#"{% set a = "2 - 5" | calc %}{{ plot(f=a ~ "^2 + x", from=0, to=1) }}"#;
    let site = Site::saying(&format!("::: {{#fig-a}}\n{plot}\n\nPie\n:::")).built();
    assert_eq!(site.read("dist/descargas/a/fig-a.csv").lines().nth(1), Some("0,9"));
}

#[test]
fn a_plot_has_texts_or_dates_across_and_lines_at_a_value() {
    let labels = |arguments: &str| {
        let site = Site::saying(&format!("::: {{#fig-a}}\n{{{{ plot({arguments}) }}}}\n\nPie\n:::")).built();
        site.run("check").passes();
        (texts(&site.page(), "svg text").join("|"), site.read("dist/descargas/a/fig-a.csv"))
    };
    let (shown, csv) = labels(
        r#"x=["enero", "marzo", "enero"], y=[1, 2, 1], lines=[{"y": 3, "label": "tope"}, {"x": "marzo", "label": "hoy"}]"#,
    );
    assert!(shown.ends_with("|3|enero|marzo|enero|tope|hoy") && csv.contains("marzo,2"), "{shown}");
    let (shown, csv) = labels(r#"x=["2024-01-01", "15/2/2024", "2024-04"], y=[1, 2, 1]"#);
    assert!(shown.ends_with("|ene|feb|mar|abr") && csv.contains("15/2/2024,2"), "{shown}");
}
