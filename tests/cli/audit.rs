use crate::fixture::{Run, Site, assert_start, described, texts};

#[test]
fn text_markdown_and_html_give_each_fault_with_its_line() {
    let site = Site::empty()
        .with("a.txt", "\u{feff}El 3-5-7 y 2⁸-1=255.\r\n\r\nSon 5 +2 +2 =11 euros, x = 7.\r\n2^32 = 4.294.9.67.296")
        .with("b.md", "# Título\n\n- 2*3*4 = 24\n- $\\frac{1}{2} + \\frac{1}{2} = 2$\n\n`1 + 1 = 3`\n\n| a |\n|-|\n| **2 + 2** = 5 |\n\n12 + 13 = 25[^n] y 2 + 2 = ~~5~~ 4\n\n[^n]: Nota.")
        .with("c.html", "<p>2<sup>10</sup> = 1.024<sup><a href=#n>2</a></sup></p>\n<script>1 + 1 == 3</script>\n<p>3 &times; 4\n= 13</p>");
    let reports = site
        .run("audit a.txt b.md c.html --json")
        .fails(&["a.txt:3:5", "is 9, not 11", "malformed numeral"])
        .json();
    let summary = |report: &serde_json::Value| {
        let lines: Vec<_> = report["faults"]
            .as_array()
            .unwrap()
            .iter()
            .map(|fault| fault["line"].as_u64().unwrap())
            .collect();
        (report["equations"].as_u64().unwrap(), report["skipped"].as_u64().unwrap(), lines)
    };
    assert_eq!(
        reports.iter().map(summary).collect::<Vec<_>>(),
        [(3, 1, vec![3, 4]), (4, 1, vec![4, 10]), (2, 0, vec![3])]
    );
    assert_eq!(reports[0]["faults"][0]["text"], "5 +2 +2 =11");
}

#[test]
fn a_sound_file_passes_and_an_unreadable_one_is_named() {
    let site = Site::empty().with("bien.txt", "1 + 1 = 2").with("latin.txt", b"a\xf1o");
    assert_eq!(
        site.run("audit bien.txt").passes().out,
        "bien.txt: 1 equation evaluated, 0 skipped, 0 faults\n"
    );
    site.run("audit nada.txt latin.txt").fails(&["nada.txt", "latin.txt:1:2"]);
}

#[test]
fn folders_latex_quarto_and_standard_input_are_read() {
    let latex = "\\documentclass{article}\n\\newcommand{\\mitad}{\\frac12}\n\\begin{document}\n% $1+1=3$\n        Es ``claro'': $\\mitad + \\mitad = 2$, un 5\\% % 2+2=5\n\\begin{verbatim}\n1+1=3\n\\end{verbatim}\n\\begin{align*}\n  (x+1)^2 &= x^2+2x\n  % nota\n  + 1\n\\end{align*}\n\\[ \\ln 1 = 2 \\]\n\\end{document}";
    let chunked = "---\ntitle: Uno\n---\n```{r}\n1 + 1 == 3\n```\n\n$\\sum_{k=0}^{2} k = 2$";
    let site = Site::empty()
        .with("t/a.tex", latex)
        .with("t/más/b.QMD", chunked)
        .with("t/c.Rmd", chunked)
        .with("t/.git/d.md", "1+1=3")
        .with("t/e.png", b"\xff");
    let reports = site.run("audit t --json").fails(&[]).json();
    let faults = Vec::from_iter(reports.iter().flat_map(|report| described(&report["faults"])));
    assert_start(
        &faults,
        &[
            "false-statement t/a.tex:5:",
            "false-statement t/a.tex:14:",
            "false-statement t/c.Rmd:8:",
            "false-statement t/más/b.QMD:8:",
        ],
    );
    assert_eq!(reports[0]["statements"]["tested"], 1);
    for arguments in ["audit", "audit -"] {
        let input = std::fs::File::open(site.path("t/c.Rmd")).unwrap();
        Run::of(site.command(arguments).stdin(input)).fails(&["-:8:1", "is 3, not 2"]);
    }
    assert_eq!(site.run("audit").code, 2);
}

#[test]
fn roundings_and_other_arithmetics_are_warnings() {
    let site = Site::empty()
        .with("a.md", r"$10/3 = 3.33$, $\pi \approx 3.1415$ y $0.0010 + 0.0098 = 0.0107$")
        .with("b.md", "3 + 4 = 2, 2 · 3 = 1 y 4 + 4 = 3")
        .with("c.md", r"En $\mathbb{Z}_7$, $3 \cdot 5 = 1$")
        .with("d.md", "3 + 1 + 1 = 7, 7 · 8 = 54 y 0,1 + 0,2 = 0,4");
    let warnings = Vec::from_iter(
        site.run("audit a.md b.md c.md --json")
            .passes()
            .json()
            .iter()
            .flat_map(|report| described(&report["warnings"])),
    );
    let count = |words: &str| warnings.iter().filter(|warning| warning.contains(words)).count();
    assert_eq!(["rounded result", "only modulo 5", "only modulo 7"].map(count), [1, 3, 1]);
    assert_eq!(
        site.run("audit b.md --modulus 5").passes().out,
        "b.md: 3 equations evaluated, 0 skipped, 0 faults\n"
    );
    site.run("audit b.md --modulus 7").fails(&["modulo 7", "3 faults"]);
    site.run("audit d.md").fails(&["3 faults"]);
}

#[test]
fn a_long_text_keeps_its_macros_its_code_and_its_lines_from_part_to_part() {
    let filler = format!("{}\n\n", "palabra ".repeat(125)).repeat(400);
    let text = format!(
        "$\\newcommand{{\\dos}}{{2}}$\n\n{filler}```\n{filler}1 + 1 = 3\n```\n\n$\\dos + \\dos = 5$\n"
    );
    let report = Site::empty().with("a.md", &text).run("audit a.md --json").fails(&[]).json().remove(0);
    assert_start(
        &described(&report["faults"]),
        &[&format!("false-statement a.md:{}:", text.lines().count())],
    );
}

fn book() -> Site {
    let main = r"\documentclass{book}
\usepackage{amsmath, estilo}
\input{glyphtounicode}
\newtheorem{ej}[section]{Ejercicio}
\newenvironment{resp}{\par\textbf{Soluci\'on.}}{\par}
\newenvironment{cuenta}{\begin{align*}}{\end{align*}}
\begin{document}
\include{temas/uno}
% \input{temas/viejo}
\iffalse
\input{temas/viejo}
\fi
\input temas/falta
\end{document}
$1 + 1 = 3$";
    let style = r"\newcommand{\doble}[1]{%
  2 \cdot #1}
\DeclarePairedDelimiter\abs{\lvert}{\rvert}
\def\be{\begin{equation}} \def\ee{\end{equation}}
\renewcommand{\frac}{\@frac}";
    let chapter = r"\chapter{Uno}
Es $\doble{3} = 7$ y $\abs*{-2} = \frac{4}{2}$.
\be \abs{-3} = -3 \ee
\begin{cuenta} 2^3 &= 9 \end{cuenta}
\begin{ej} Sea $f(x) = x^2$. \end{ej}
\begin{resp} \input{temas/mi solución.tex} \end{resp}
\begin{ej} Otra funci\'on cumple $f(3) = 11$. \end{ej}
\input{libro}";
    Site::empty()
        .with("libro.tex", main)
        .with("estilo.sty", style)
        .with("temas/uno.tex", chapter)
        .with("temas/mi solución.tex", "\u{feff}Por tanto,\r\n$f(3) = 10$.\r\n")
}

/// The places of the alarms, and whether each is an error or a warning.
fn places(run: &Run) -> Vec<String> {
    let place = |line: &str| line.splitn(3, ": ").take(2).collect::<Vec<_>>().join(" ").replace('\\', "/");
    run.out.lines().map(place).collect()
}

#[test]
fn a_latex_book_is_read_with_its_files_macros_and_environments() {
    let in_chapter = [
        "temas/uno.tex:2:4 error",
        "temas/uno.tex:3:14 error",
        "temas/uno.tex:4:1 error",
        "temas/mi solución.tex:2:1 warning",
    ];
    let site = book();
    let whole = site.run("audit libro.tex --format short").fails(&[]);
    assert_eq!(places(&whole), [&["libro.tex:13:1 warning"][..], &in_chapter].concat());
    assert!(whole.out.contains("`temas/falta` is not audited") && whole.out.contains("on line 5 of temas"));
    assert_eq!(whole.err, "");
    assert_eq!(site.run("audit temas/uno.tex libro.tex temas --format short").out, whole.out);

    site.edit("temas/uno.tex", "\\input{libro}", "");
    assert_eq!(places(&site.run("audit temas/uno.tex --format short")), in_chapter);
    let files = site.run("audit libro.tex --json").json();
    assert_eq!(Vec::from_iter(files.iter().map(|file| file["equations"].as_u64().unwrap())), [0, 4, 1]);
}

#[test]
fn github_gets_annotations_that_a_name_or_a_message_cannot_break() {
    let site = Site::empty().with("a,b.md", "El 10 % de 50 es 6.\n\n$(x+1)^2 = x^2 + 2x$ siempre.");
    let run = site.run("audit ./a,b.md --format github").fails(&[]);
    let lines = Vec::from_iter(run.out.lines().map(String::from));
    assert_start(
        &lines,
        &[
            "::error file=a%2Cb.md,line=1,col=4,title=Trebejo::false statement: 10 %25 de 50",
            "::warning file=a%2Cb.md,line=3,",
        ],
    );
}

#[test]
fn the_report_is_one_page_in_spanish_and_overwrites_only_itself() {
    let raw = "<math><mn onclick='a()'>1</mn><mo>+</mo><mn>1</mn><mo>=</mo><mn>3</mn></math>";
    let site = book().with("a&b.md", raw);
    for _ in 0..2 {
        site.run("audit . --report informe.html").fails(&["4 faults"]);
    }
    let page = site.read("informe.html");
    assert_eq!(texts(&page, ".lead"), ["Hay 4 errores y 2 avisos. Fórmulas evaluadas: 6 de 8."]);
    assert_eq!(texts(&page, ".fault math")[0], "2⋅3=7");
    assert_eq!(texts(&page, ".fault .formula + p")[1], "Igualdad falsa: 2⋅3 es 6, y no 7.");
    assert!(!page.contains("onclick") && !page.contains("<link") && page.contains("font/woff2"));

    site.run("audit --report libro.tex temas").fails(&["not overwritten"]);
    assert!(site.read("libro.tex").starts_with("\\documentclass"));
}

/// Each case has as many slips as its number says.
#[test]
fn latex_s_markup_neither_hides_a_formula_nor_makes_one() {
    let cases = [
        (2, r"\begin{tabular}{ll} Pepe & $2+2=5$ \\ \hline Juan & $3+3=7$ \end{tabular}"),
        (3, r"Vemos que $2+2=5$\\ $2+2=6$\footnote{Y $2+2=7$.} y fin."),
        (2, r"Así, $2+2=5$ \quad $3+3=7$\checkmark"),
        (2, "\\section*{Si $1+1=3$}\n\\[2+2=5\\]"),
        (1, r"\begin{example}\label{ej:1} $2+2=5$ \end{example}"),
        (1, r"\begin{theorem}\label{x} Se cumple \[(a+b)^2=a^2+ab+b^2.\]\end{theorem}"),
        (
            1,
            "\\begin{minipage}[t]{0.5\\textwidth}\n      \\centering\n      \\textbf{Nota:} {\\small $2+2=5$}\\end{minipage}",
        ),
        (1, r"\begin{enumerate}[a)] \item[b)] $2 \text{ si $x$} \quad 2+2=5$ \end{enumerate}"),
        (1, "\\newcommand{\\dos}[1]{\\frac{#1}{2}\n  \\cdot 4}\nEs $\\dos{1} = 3$."),
        (1, r#"\input "otra hoja.tex""#),
        (0, r"Son 3\textsuperscript{2} = 9, y \nicefrac{1}{2} + 1 = 1{,}5."),
        (0, r"¿Cuál? \begin{choices}\choice $2^3=6$ \CorrectChoice $2^3=8$ \choice $2^3=9$\end{choices}"),
        (0, r"\comentario{Esto es viejo: $2+2=5$.}"),
        (0, r"Orwell escribe $2+2=5$. % unchecked"),
    ];
    let site = Site::empty().with("otra hoja.tex", "$1+1=3$");
    for (slips, body) in cases {
        let preamble = r"\documentclass{exam} \newcommand{\comentario}[1]{}";
        site.put("a.tex", format!("{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}"));
        let found = site.run("audit a.tex --format short").out;
        assert!(found.lines().count() == slips && !found.contains("not audited"), "{body}\n{found}");
    }
}

#[test]
fn a_quarto_book_is_read_with_its_inclusions_and_without_its_output() {
    let site = Site::empty()
        .with("_macros.qmd", "$$\\newcommand{\\comb}[2]{\\binom{#1}{#2}}$$")
        .with("_ej.qmd", "Es $\\comb{5}{2} = 11$.\n\nY $1 + 1 = 3$. <!-- unchecked -->")
        .with("uno.qmd", "{{< include _macros.qmd >}}\n\n{{< include _ej.qmd >}}")
        .with("_book/uno.html", "<p>1 + 1 = 3</p>");
    assert_eq!(places(&site.run("audit . --format short")), ["./_ej.qmd:1:4 error"]);
    site.run("audit libro.pdf").fails(&["no text file"]);
}
