//! Chunks, run by real interpreters. A test whose interpreter is missing says so, and fails only in CI.

use std::process::Command;

use crate::fixture::{Site, assert_start, described, skip, texts};

/// Finds an interpreter that can load some packages.
fn interpreter(programs: &[&'static str], flag: &str, code: &str) -> Option<&'static str> {
    let works = |program: &&str| {
        Command::new(program).args([flag, code]).output().is_ok_and(|run| run.status.success())
    };
    let found = programs.iter().copied().find(works);
    if found.is_none() {
        skip(&format!("{} cannot run `{code}`", programs[0]));
    }
    found
}

fn python(packages: &str, text: &str) -> Option<Site> {
    let program = interpreter(&["python3", "/usr/bin/python3"], "-c", &format!("import {packages}"))?;
    Some(Site::saying(text).with("content/site.toml", format!("[code]\npython = ['{program}']\n")))
}

fn r(packages: &str, text: &str) -> Option<Site> {
    interpreter(&["Rscript"], "-e", &format!("for (name in c({packages})) loadNamespace(name)"))?;
    Some(Site::saying(text).with("content/site.toml", "[code]\nr = ['Rscript']\n"))
}

fn chunk(header: &str, code: &str) -> String {
    format!("```{{{header}}}\n{code}\n```\n\n")
}

/// Each line is `inline expression ⇒ what it prints`. Gives the page's text, and those prints.
fn inline(language: &str, cases: &'static str) -> (String, Vec<&'static str>) {
    let cases = Vec::from_iter(cases.lines().map(|case| case.split_once('⇒').unwrap()));
    (
        cases.iter().map(|case| format!("`{language} {}`\n\n", case.0.trim())).collect(),
        cases.iter().map(|case| case.1.trim()).collect(),
    )
}

#[test]
fn a_site_that_names_no_interpreter_runs_nothing_and_neither_does_audit() {
    let site = Site::saying(&chunk("python", "open('ran', 'w')"));
    assert!(site.run("build").passes().err.contains("under [code] in site.toml"));
    site.put("content/site.toml", "[code]\npython = ['python3']");
    site.run("audit content/a.md").passes();
    assert!(
        !site.path("content/ran").exists()
            && !site.path("ran").exists()
            && !site.path(".trebejo-cache").exists()
    );
}

#[test]
fn python_s_values_are_facts_written_the_spanish_way() {
    let (prose, printed) = inline(
        "{python}",
        "0.1 + 0.2 ⇒ 0,3
        2 / 3 ⇒ 0,6666667
        round(2 / 3, 9) ⇒ 0,666666667
        3**50 ⇒ 717 897 987 691 852 588 770 249
        Fraction(1, 6) - 1 ⇒ −5/6
        np.float32(0.25) * np.int64(6) ⇒ 1,5
        np.arange(3) / 2 ⇒ 0; 0,5; 1
        sp.Rational(1, 2) + sp.Rational(1, 3) ⇒ 5/6
        f\"{1 / 2:.2f}\" ⇒ 0,50
        f\"{1 / 3:.1%}\" ⇒ 33,3 %
        f\"{1234 * 1000:,}\" ⇒ 1 234 000
        f\"{617 * 2:,}\" ⇒ 1234
        f\"{617 / 500:.3f}\".replace('.', ',') ⇒ 1,234
        f\"<b>*media* {5 / 2}\" ⇒ <b>*media* 2,5
        2 > 1 ⇒ sí
        f\"{7 / 3e9:.2e}\" ⇒ 2,33·10−9",
    );
    let setup =
        chunk("python", "#| include: false\nfrom fractions import Fraction\nimport numpy as np, sympy as sp");
    let Some(site) = python("numpy, sympy", &(setup + &prose)) else { return };
    assert_eq!(site.run("build --level strict").passes().err, "");
    assert_eq!(texts(&site.page(), ".prose > *"), printed);
    assert_eq!(texts(&site.page(), "[data-chosen]"), [""; 0]);
}

#[test]
fn r_s_values_are_facts_and_agree_with_its_variables() {
    let (prose, printed) = inline(
        "r",
        "mean(x) ⇒ 2,333333
        choose(50, 25) ⇒ 126 410 606 437 752
        x / 2 ⇒ 0,5; 1; 2
        sprintf('%.2f', var(x) * 3) ⇒ 7,00
        format(sum(x) * 1000, big.mark = ',') ⇒ 7000
        d$año[2] ⇒ 4
        mean(c(x, NA)) ⇒ NA
        n <- n + 1; n ⇒ 8",
    );
    let setup = chunk(
        "r setup, include=FALSE",
        "x <- c(1, 2, 4)\nn <- sum(x)\nd <- data.frame(año = x^2)\ntamaño <- 1",
    );
    let Some(site) = r("", &format!("{setup}{prose}{{{{ code.d[\"año\"][2] }}}}")) else { return };
    assert_eq!(site.run("build --level strict").passes().err, "");
    assert_eq!(texts(&site.page(), ".prose > *"), [printed, vec!["16"]].concat());
    assert!(site.read("dist/numeros.json").contains("Código de R de esta página, en el bloque 1 («setup»)."));
}

#[test]
fn a_value_is_checked_in_its_statement_and_a_typed_one_is_not_computed() {
    let code = chunk(
        "python",
        "n = 42\nm = int(n) + 0\ndef f():\n    return 17\nk = 5\nk += 1\nxs = [9]\nxs.append(n * 2)",
    );
    let prose = "`{python} n` `{python} m` `{python} f()` {{ code.m }} `{python} k` `{python} xs[1]` y $6 \\cdot 7 = `{python} 6 * 7`$";
    let Some(site) = python("math", &(code + prose)) else { return };
    site.run("build").passes();
    assert_eq!(
        ["data-chosen", "data-fact"].map(|mark| texts(&site.page(), &format!("[{mark}]"))),
        [vec!["42", "42", "17", "42"], vec!["6", "84", "42"]]
    );
    site.edit("content/a.md", "6 * 7`", "6 * 8`");
    site.refused(&["false equation"]);
    site.put("content/a.md", chunk("python", "#| output: asis\nprint(f'Hay 420 casos y {7 * 90} más.')"));
    assert_start(&site.faults(""), &["no-origin content/a.md:3:13 the number «420»"]);
    let Some(site) =
        r("", &(chunk("r", "n <- 42\nm <- round(n) * 1\nk <- 5\nfor (i in 1:2) k <- k + i") + "`r m` `r k`"))
    else {
        return;
    };
    let page = site.built().page();
    assert_eq!(["data-chosen", "data-fact"].map(|mark| texts(&page, &format!("[{mark}]"))), [["42"], ["8"]]);
}

#[test]
fn python_s_outputs_are_text_figures_tables_and_formulas_with_the_same_bytes_each_time() {
    let text = chunk(
        "python",
        "import matplotlib.pyplot as plt, pandas as pd, sympy as sp\nprint('<b>```')\n1 + 1",
    ) + &chunk(
        "python",
        "#| label: fig-c\n#| fig-cap: Una *curva*\n#| fig-alt: Sube\n#| code-fold: true\nplt.plot([1, 4, 9])\nplt.show()",
    ) + &chunk(
        "python, echo=FALSE, tbl.cap=\"Datos\"",
        "pd.DataFrame({'a|b': ['x1', 'y'], 'c': [1, 2]}).assign(c=lambda d: d.c / 4)",
    ) + &chunk("python", "#| echo: false\nsp.expand((sp.Symbol('x') + 3)**2)")
        + "Ver @fig-c.";
    let Some(site) = python("matplotlib, pandas, sympy", &text) else { return };
    assert_eq!(site.run("build --level strict").passes().err, "");
    let (page, first) = (site.page(), site.output());
    assert_eq!(texts(&page, "pre.output, details > summary"), ["<b>``` 2", "Código"]);
    assert_eq!(texts(&page, "figcaption"), ["Figura 1. Una curva SVG PNG", "Tabla 1. Datos"]);
    assert_eq!(texts(&page, "th, td, math"), ["a|b", "c", "x1", "0,25", "y", "0,5", "x2+6x+9"]);
    assert!(page.contains(r#"aria-label="Sube""#) && site.path("dist/descargas/a/fig-c.png").is_file());
    site.run("build --fresh --level strict").passes();
    assert!(first == site.output());
    site.run("check").passes();
}

#[test]
fn r_s_outputs_and_options_in_both_spellings() {
    let text = chunk(
        "r, include=FALSE",
        "knitr::opts_chunk$set(echo = FALSE, warning = FALSE)\nlibrary(ggplot2)",
    ) + &chunk(
        "r base, fig.cap=paste('Base', 'R'), fig.align='center'",
        "warning('no')\nmessage('sí')\nhist(c(1, 2, 2))",
    ) + &chunk(
        "r",
        "#| fig-cap:\n#|   - Uno\n#|   - Otro\n#| results: hide\nprint(1)\nggplot(cars, aes(speed, dist)) + geom_point()\nplot(cars)",
    ) + &chunk("r, echo=TRUE, eval=1 > 2", "stop('nunca')")
        + &chunk("r, error=TRUE", "stop('adrede')\nknitr::kable(head(cars, 1) / 8, caption = 'Coches')")
        + &chunk("r, results='asis'", "cat('**Sale**', 7 / 2)");
    let Some(site) = r("'knitr', 'ggplot2'", &text) else { return };
    let warnings = described(&site.run("build --json").passes().json()[0]["warnings"]);
    assert_start(&warnings, &["setting content/a.md:8:41 the option `fig-align` is not read"]);
    let page = site.page();
    assert_eq!(texts(&page, "pre, .prose > p"), ["sí", "stop('nunca')", "Error: adrede", "Sale 3,5"]);
    assert_eq!(
        texts(&page, "figcaption"),
        ["Figura 1. Base R SVG PNG", "Figura 2. Uno SVG PNG", "Figura 3. Otro SVG PNG", "Tabla 1. Coches"]
    );
    assert_eq!(texts(&page, "td"), ["0,5", "0,25"]);
    site.run("check").passes();
}

#[test]
fn a_failure_is_one_fault_at_its_line() {
    let faults = |site: &Site, code: &str| {
        site.put(
            "content/a.md",
            format!("- Lista\n\n  {}Vale {{{{ code.x }}}}.", code.replace('\n', "\n  ")),
        );
        site.faults("")
    };
    if let Some(site) = python("math", "") {
        for (code, fault) in [
            ("#| echo: false\n\ndef f():\n    return 1 / 0\nf()", "7:7 ZeroDivisionError: division by zero"),
            ("x = 1\ny = (", "5:3 SyntaxError"),
            (
                "import no_existe",
                "4:3 ModuleNotFoundError: No module named 'no_existe'; install that package",
            ),
            ("import os\nos._exit(0)", "3:3 Python ended before the page did"),
            ("x = 1\nprint('a' * 2_000_000)", "3:3 this chunk prints too much"),
            ("while True: print('a' * 100_000)", "3:3 Python wrote too much"),
        ] {
            assert_start(&faults(&site, &chunk("python", code)), &[&format!("solver content/a.md:{fault}")]);
        }
    }
    if let Some(site) = r("", "") {
        assert_start(
            &faults(&site, &chunk("r", "x <- 1\nlog('a')")),
            &["solver content/a.md:5:3 Error in log(\"a\"): "],
        );
        assert_start(&faults(&site, &chunk("r", "x <- 1\n\nx + * 2")), &["solver content/a.md:6:3 Error"]);
    }
    let site = Site::empty().with("content/site.toml", "[code]\npython = 'no-existe'");
    assert_start(
        &faults(&site, &chunk("python", "x = 1")),
        &["solver content/a.md:3:3 Python cannot be run as `no-existe`"],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_time_limit_ends_every_process() {
    let code = "import subprocess, time\nopen('../pid', 'w').write(str(subprocess.Popen(['sleep', '600']).pid))\nopen('../pid').close()\ntime.sleep(600)";
    let Some(site) = python("math", &(chunk("python", "x = 1") + &chunk("python", code))) else { return };
    site.edit("content/site.toml", "[code]", "[code]\ntimeout = 3");
    assert_start(&site.faults(""), &["solver content/a.md:7:1 Python passed its time limit of 3 s"]);
    let state = std::fs::read_to_string(format!("/proc/{}/stat", site.read("pid"))).unwrap_or_default();
    assert!(state.is_empty() || state.contains(") Z "), "{state}");
}

/// Some code that also counts its runs, in a file of the site's folder.
fn counted(name: &str, code: &str) -> String {
    chunk("python", &format!("open('../{name}', 'a').write('x')\n{code}"))
}

#[test]
fn only_a_change_to_the_code_or_to_its_files_runs_a_page_again() {
    let text = counted(
        "a",
        "import glob, ayuda\nx = int(open('n.txt').read()) * ayuda.k + len(glob.glob('*.dat'))\nlargo = list(range(x, 5000))",
    );
    let Some(site) = python("math", "") else { return };
    site.put("content/a.md", format!("---\ninputs: '*.dat'\n---\n{text}Vale `{{python}} x`."));
    let site = site
        .with("content/n.txt", "10")
        .with("content/ayuda.py", "k = 2")
        .with("content/1.dat", "")
        .with("content/b.md", counted("b", ""));
    let runs_and_value = || {
        site.run("build").passes();
        (site.read("a").len(), texts(&site.page(), ".prose > p data")[0].clone())
    };
    assert_eq!(runs_and_value(), (1, "21".into()));
    site.edit("content/a.md", "Vale", "Ahora vale");
    site.edit("content/a.md", "{python}\n", "{python}\n#| echo: false\n");
    site.put("content/foto.png", "");
    assert_eq!(runs_and_value(), (1, "21".into()));
    for (file, text, runs, value) in
        [("n.txt", "20", 2, "41"), ("ayuda.py", "k = 3", 3, "61"), ("2.dat", "", 4, "62")]
    {
        site.put(&format!("content/{file}"), text);
        assert_eq!(runs_and_value(), (runs, value.into()));
    }
    site.edit(".trebejo-cache/pages/a.python.txt", "62/1", "63/1");
    assert_eq!(runs_and_value(), (5, "62".into()));
    site.edit("content/a.md", "Ahora vale", "{{ code.largo[1] }}");
    assert_eq!(runs_and_value(), (6, "63".into()));
    assert_eq!(site.read("b").len(), 1);
    assert!(site.run("check --cached").passes().out.contains("Not run again: 2 results"));
    site.run("check").passes();
    site.run("build --fresh").passes();
    assert_eq!((site.read("a").len(), site.read("b").len()), (8, 3));
}

#[test]
fn check_catches_an_unnamed_file_and_a_missing_seed_but_not_a_stopwatch() {
    let code = chunk("python", "import time\nreloj = time.time()\nx = int(open('n' + '.txt').read()) + 1");
    let Some(site) = python("math", &(code + "Vale `{python} x`.")) else { return };
    let site = site.with("content/n.txt", "10").built();
    site.run("check").passes();
    site.put("content/n.txt", "20");
    site.run("build").passes();
    site.run("check").fails(&["now gives another result", "`inputs`"]);
    site.put("content/a.md", "`{python} __import__('random').random()`");
    site.run("build").passes();
    site.run("check").fails(&["differs from run to run", "seed"]);
}

/// The entries are as the first version of the format has them, and no interpreter of that name exists.
#[test]
fn a_committed_cache_builds_with_no_interpreter_whatever_its_line_endings() {
    let settings = "[code]\npython = ['python-de-otra-máquina']\n[solvers.mio]\ncommand = ['otro-programa', 'mio.txt']\ncache = true";
    for ending in ["\n", "\r\n"] {
        let site = Site::saying(
            "```{python}\nx = 6 * 7\nprint(x)\n```\n\n`{python} x / 8`, {{ code.x }} y {{ mio.n }}.",
        )
        .with("content/site.toml", settings)
        .with("mio.txt", format!("datos{ending}"))
        .with(
            ".trebejo-cache/pages/a.python.txt",
            include_str!("../cache-1/a.python.txt").replace('\n', ending),
        )
        .with(".trebejo-cache/solvers/mio.txt", include_str!("../cache-1/mio.txt").replace('\n', ending))
        .built();
        assert_eq!(texts(&site.page(), "pre.output, .prose > p"), ["42", "5,25, 42 y 35."]);
        site.run("check --cached").passes();
        site.run("check").fails(&["cannot be run", "check --cached"]);
    }
}

#[test]
fn a_file_that_code_writes_is_published_and_two_builds_at_once_agree() {
    let Some(site) =
        python("math", &(chunk("python", "open('tabla.txt', 'w').write('a')") + "[Tabla](tabla.txt)"))
    else {
        return;
    };
    let builds = ["uno", "otro"].map(|out| {
        site.command(&format!("build --out {out}")).stdout(std::process::Stdio::null()).spawn().unwrap()
    });
    assert!(builds.map(|mut build| build.wait().unwrap().success()) == [true; 2]);
    assert!(site.path("uno/tabla.txt").is_file() && site.read("uno/a.html") == site.read("otro/a.html"));
    assert!(site.run("check --cached --out uno").passes().out.contains("1 result"));
}

#[test]
fn the_example_of_the_manual_builds() {
    let page = include_str!("../../docs/code.md").split("````").nth(1).unwrap().split_once('\n').unwrap().1;
    let Some(site) = python("math", "") else { return };
    let site = site.with("content/a.md", page).built();
    assert_eq!(texts(&site.page(), ".prose > p data, figcaption data"), ["23", "50,7 %", "94,82528 %"]);
}

#[test]
fn r_s_spanish_signs_are_read_as_it_means_them() {
    let signs = "decimal.mark = ',', big.mark = '.'";
    let text = chunk(
        "r, echo=FALSE",
        &format!(
            "knitr::kable(data.frame(a = c(12345, 2000) * 2, b = c(3, 9001) / 4), format.args = list({signs}))"
        ),
    ) + &chunk(
        "r, echo=FALSE",
        &format!(
            "bien <- function(x) format(x, {signs})\nk <- 617 * 2\noptions(OutDec = ',')\nknitr::kable(data.frame(c = k / 1000))"
        ),
    ) + "`r bien(k)`; `r paste('media', k / 8)`";
    let Some(site) = r("'knitr'", &text) else { return };
    let page = site.built().page();
    assert_eq!(
        texts(&page, "td, .prose > p"),
        ["24 690", "0,75", "4000", "2250,25", "1,234", "1234; media 154,25"]
    );
}

#[test]
fn an_expression_in_a_formula_gets_the_brackets_that_it_needs() {
    let code = chunk(
        "python",
        "#| include: false\nimport sympy as sp\nx, y = sp.symbols('x y')\ng, h = x + y, sp.Rational(2, 3)",
    );
    let prose = r"$a \cdot `{python} g`$ $`{python} x * y`^n$ $z = `{python} g` - b$ $`{python} h` x$ `{python} None`";
    let Some(site) = python("sympy", &(code + prose)) else { return };
    assert!(site.run("build").passes().err.contains("leaves a gap"));
    assert_eq!(texts(&site.page(), "math"), ["a⋅(x+y)", "(xy)n", "z=x+y−b", "(2/3)x"]);
}
