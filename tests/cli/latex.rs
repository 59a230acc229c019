//! Formulas as people write them.

use std::path::Path;

use crate::fixture::{Site, assert_prints, assert_refuses_as, assert_start, described, texts};

#[test]
fn every_way_of_marking_a_formula_is_read() {
    let page = "\\(x_i\\) y \\[a^2\\]\n\n\\begin{align*}\nb &= c\n\\end{align*}\n\n```math\nd_{ {{ 3 | chosen }} }\n```\n\n> $$\n> e\n> =\n> f\n> $$\n\n$ \\alpha $ y <span>$g$</span>\n\n<div>\n$h$\n</div>\n\n| a |\n|---|\n| $|x|$ |\n";
    let site = Site::saying(page).built();
    assert_eq!(texts(&site.page(), "math"), ["xi", "a2", "b=c", "d3", "e=f", "α", "g", "h", "|x|"]);
    let prose = r"\[nota\], \[1\], \(véase\), **35$** o **40$**, US$35 o US$40, `$a$`";
    let site = Site::empty().with("content/a.md", format!("---\nchosen: [1, 35, 40]\n---\n{prose}")).built();
    assert_eq!(texts(&site.page(), ".prose p"), ["[nota], [1], (véase), 35$ o 40$, US$35 o US$40, $a$"]);
}

#[test]
fn nothing_is_lost_or_run_together() {
    let page = "$$a=b \\\\[2pt] c=d$$\n\n$$p % nota\n+ q$$\n\n$\\text{si $x$ es par}$\n\n$$\\begin{eqnarray*} u &=& v \\end{eqnarray*}$$\n\n$f(n)$, sea";
    let html = Site::saying(page).built().page();
    assert_eq!(texts(&html, "mtr"), ["a=b", "c=d", "u=v"]);
    assert_eq!(texts(&html, "math")[1..3], ["p+q", "si x es par"]);
    assert_eq!(texts(&html, "p > .nowrap"), ["f(n),"]);
}

#[test]
fn a_comma_between_digits_is_decimal_only_where_it_can_be() {
    let cases = [
        (r"x \in [0,1]", "0|1"),
        (r"f(1,2)", "1|2"),
        (r"\gcd(12,18) = 6", "12|18|6"),
        (r"(1,2) + (3,4) = (4,6)", "1|2|3|4|4|6"),
        (r"k = 1,2,\dots,n", "1|2"),
        (r"(0,5)^2 = 0,25", "0,5|2|0,25"),
        (r"(0,5) \cdot 4 = 2", "0,5|4|2"),
        (r"x < 0,5", "0,5"),
        (r"x \in [0{,}5, 1]", "0,5|1"),
        (r"x < 12\,345", "12 345"),
    ];
    let html = Site::saying(&cases.map(|case| format!("${}$", case.0)).join("\n\n")).built().page();
    for (index, (latex, numbers)) in cases.into_iter().enumerate() {
        assert_eq!(
            texts(&html, &format!(".prose > p:nth-child({}) mn", index + 1)).join("|"),
            numbers,
            "{latex}"
        );
    }
}

#[test]
fn a_negative_fact_is_bracketed_wherever_it_would_bind() {
    assert_prints(
        Site::empty(),
        r#"{% set n = "2 - 5" | calc %}$a{{ n }}$; $x \cdot \, {{ n }}$; $\mathbf{ {{ n }} }^2 = 9$; $x = {{ n }}$ ⇒ a(−3); x⋅(−3); (−3)2=9; x=−3"#,
    );
}

#[test]
fn macros_hold_for_the_rest_of_their_page_and_the_sites_for_all() {
    let page = "\\newcommand{\\par}[2][a]{(#1, #2)}\n\n$$\\DeclareMathOperator{\\rg}{rg}$$\n\n$\\par{b} \\par[c]{d} \\rg A \\in \\R$ $\\abs{x}$";
    let site = Site::saying(page)
        .with("content/site.toml", "[math.macros]\nR = '\\mathbb{R}'\n'\\abs' = '|#1|'")
        .built();
    assert_eq!(texts(&site.page(), ".prose p").concat().replace('\u{2061}', ""), "(a,b)(c,d)rgA∈ℝ |x|");
    site.with("content/b.md", "$\\rg A$").refused(&["b.md:1:1", "\\rg"]);
    assert_refuses_as(
        "latex",
        r"$\def\a{\a\a}\a$ ⇒ never stops growing
        $\newcommand{\a}[1]{#1} \a$ ⇒ lacks an argument
        $\begin{matrix} a \end{pmatrix}$ ⇒ ends with
        $$\begin{aligned} \left( a & b \right) \end{aligned}$$ ⇒ cannot stand between
        $$\sqrt[2 & a]{x}$$ ⇒ bad LaTeX",
    );
}

#[test]
fn equations_count_through_the_page_and_can_be_referred_to_from_anywhere() {
    let page = r"Ver \eqref{c}, [](#eq-a), @eq-a, (\ref{b}) y $x \overset{\eqref{t}}{=} y$.

$$a = b$$ {#eq-a}

\begin{equation} b = c \label{b} \end{equation}

\begin{align}
3 + 4 &= 2 + 5 \\
      &= 1 + 6 \label{c} \\
      &= 7 \notag \\
x &= y \tag{*} \label{t}
\end{align}";
    let site = Site::saying(page).with("content/b/c.md", "[](../a.md#c) y @eq-a").built();
    assert_eq!(texts(&site.page(), "mtd.tag"), ["(1)", "(2)", "(3)", "(4)", "(*)"]);
    assert_eq!(texts(&site.page(), ".prose > p")[0], "Ver (4), (1), (1), (2) y x=(*)y.");
    assert_eq!(texts(&site.read("dist/b/c.html"), r#"a[href^="../a.html#"]"#), ["(4)", "(1)"]);
    site.run("check").passes();
    site.edit("content/a.md", "&= 7", "&= 8");
    site.refused(&["false equation"]);
}

#[test]
fn an_unchecked_formula_is_published_as_unproved() {
    let site = Site::saying("$3 + 4 = 8${.unchecked}\n\n$$T = 5$$ {#t .unchecked}")
        .with("content/site.toml", "numbers.level = 'strict'");
    assert_eq!(texts(&site.built().page(), "[data-unproved]"), ["3", "4", "8", "5"]);
}

#[test]
fn a_sheet_of_constructs_builds() {
    let site = Site::empty().with("content/a.md", include_str!("../constructs.md")).built();
    site.run("check").passes();
    assert!(!texts(&site.page(), ".prose").concat().contains(['\\', '$']));
}

#[test]
fn part_of_a_side_is_never_judged() {
    let formulas = [
        r"P(X=2) - 3 = 1",
        r"\frac{P(X=2)}{s} + 3 = 1",
        r"\langle u,v \rangle - 3 = 1",
        r"4 = 2 \langle u,v \rangle",
        r"1 = 3 \sin x",
        r"1 = 3 \sen x",
        r"g = \frac{\sum x_i}{s} - 3 = \frac{8}{2} - 3 = 1",
    ];
    Site::saying(&formulas.map(|formula| format!("${formula}$")).join("\n\n")).built();
    assert_refuses_as("false-statement", r"$P(X=2) - 3 = 4 - 3 = 2$ ⇒ is 1, not 2");
}

#[test]
fn text_in_any_command_stays_text() {
    let commands = "operatorname operatorname* text textbf textit textrm textsf texttt emph mbox fbox url mathrm \
        mathbf mathit mathsf mathtt mathcal mathbb mathfrak boldsymbol mathop boxed tag tag* label";
    let mut page = String::from("\\DeclareMathOperator{\\malo}{<u>}\n\n$\\malo x$\n\n");
    for command in commands.split_whitespace() {
        for text in ["<u>", "</mo></math><u>", r"\&b\&"] {
            let name = if command == "label" { format!("{text}{}", text.len()) } else { text.into() };
            page += &format!("$$x \\{command}{{{name}}}$$\n\n");
        }
    }
    page += r"$\operatorname{a<u>c}$";
    let settings = "base_url = 'https://example.org/'\nfeed = true\ndownloads.epub = true";
    let site = Site::empty()
        .with(
            "content/a.md",
            format!("---\ndate: 2026-01-01\ndescription: $\\operatorname{{<u>}}$\n---\n{page}"),
        )
        .with("content/site.toml", settings)
        .built();
    assert_eq!(texts(&site.page(), "u"), [""; 0]);
    assert_eq!(texts(&site.page(), ".prose math")[0], "<u>x");
    let mut files = site.output();
    let mut book =
        zip::ZipArchive::new(std::io::Cursor::new(files.remove(Path::new("descargas/libro.epub")).unwrap()))
            .unwrap();
    let mut published =
        Vec::from_iter(files.into_values().map(|bytes| String::from_utf8_lossy(&bytes).into_owned()));
    for index in 0..book.len() {
        published.extend(std::io::read_to_string(book.by_index(index).unwrap()).ok());
    }
    published.retain(|text| text.starts_with('<'));
    let unescaped = |text: &String| text.contains("<u>") || text.contains("&b&");
    assert!(published.len() > 5 && !published.iter().any(unescaped));
}

#[test]
fn a_label_reads_latex_as_prose_does() {
    let labels = [
        (r"$\binom{n}{k}$", "(n sobre k)"),
        (r"$\senh x + \mcm(a, b)$", "senh x + mcm(a, b)"),
        (r"$\sen x$", "sen x"),
        (r"\(x \in \R\)", "x ∈ ℝ"),
        (r"$\frac{1}{2x}$", "1/(2x)"),
        (r"$0{,}5\,\bar x$", "0,5 x\u{305}"),
        (r"$\vec u + \hat A$", "u→ + A^"),
    ];
    let mut page = String::new();
    for (index, (label, _)) in labels.iter().enumerate() {
        let label = label.replace('\\', "\\\\");
        page += &format!("::: {{#fig-{index}}}\n{{{{ grid(cells=[[\"{label}\"]]) }}}}\n\nPie\n:::\n\n");
    }
    let site = Site::saying(&page).with("content/site.toml", "[math.macros]\nR = '\\mathbb{R}'").built();
    assert_eq!(texts(&site.page(), "figure svg text"), labels.map(|label| label.1));
}

#[test]
fn a_formula_in_an_svg_is_set_or_draws_a_warning() {
    let svg =
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 90 20'><text y='9'>$\\alpha + b$</text></svg>";
    let call = format!("{{{{ picture(svg=\"{}\", alt=\"Suma\") }}}}", svg.replace('\\', "\\\\"));
    let site = Site::saying(&format!("::: {{#fig-a}}\n{call}\n\nPie\n:::\n\n![Copia](b.svg)"))
        .with("content/b.svg", svg);
    let report = site.run("build --json --level strict").passes().json().remove(0);
    assert_start(
        &described(&report["warnings"]),
        &["latex content/b.svg:1:73 a formula in the text of this SVG"],
    );
    assert_eq!(texts(&site.page(), "figure text"), ["α + b"]);
}

#[test]
fn the_details_of_a_formula_are_set_as_amsmath_sets_them() {
    let formulas = r"$\sen 0{,}5 \log_a{x}$ $f\colon A$ $a+\dots+b, \dots, c$ $\sqrt{x}\sqrt{b}$ $\qedsymbol a\*b \sqrt[\leftroot{2}\uproot{2}n]{k}$
        $$\allowdisplaybreaks \begin{multline*}\shoveleft{a}\\ \shoveright{b}\end{multline*}$$
        $\begin{pmatrix}\hdotsfor{2}\\ \multicolumn{2}{c}{a}\end{pmatrix}$";
    let site = Site::saying(&formulas.replace("        ", ""))
        .with("content/site.toml", "numbers.level = \"lenient\"")
        .built();
    let page = site.page();
    assert_eq!(texts(&page, "math"), ["sen0,5logax", "f:A", "a+⋯+b,...,c", "xb", "□abkn", "ab", "(......a)"]);
    assert_eq!(texts(&page, r#"mo[rspace="0.1667em"]:is(:first-child)"#)[..2], ["sen", "log"]);
    assert_eq!(texts(&page, ".low"), ["x"]);
    assert_eq!(page.matches("<mspace").count(), 2);
}

#[test]
fn spanish_accents_on_operators_are_a_setting_and_are_still_checked() {
    let site = Site::saying(r"$\lim_{x\to 3}(x+3) = 6$, $\max(2, 5) = 5$, $\min(2, 5) = 2$")
        .with("content/site.toml", "math.accents = true");
    assert_eq!(site.run("build --json").passes().json()[0]["statements"]["unchecked"], 0);
    assert_eq!(texts(&site.page(), "math > :first-child"), ["límx→3", "máx", "mín"]);
    site.edit("content/a.md", "= 6", "= 7");
    site.refused(&["false"]);
}

#[test]
fn a_long_italic_text_in_a_display_wraps_between_its_words() {
    let words = "al menos, por poco o como mínimo, que para el caso viene a ser lo mismo";
    let site = Site::saying(&format!(r"$$\textit{{{words}}} \\ \textbf{{y así}}$$")).built();
    assert_eq!(texts(&site.page(), "mtext[data-wraps] > i"), [words]);
}
