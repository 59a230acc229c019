use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use scraper::{Html, Selector};

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap_or(-1), out, err }
    }

    #[track_caller]
    pub fn passes(self) -> Run {
        assert_eq!(self.code, 0, "{}", self.err);
        self
    }

    #[track_caller]
    pub fn fails(self, messages: &[&str]) -> Run {
        assert_eq!(self.code, 1, "expected {messages:?}\n{}{}", self.out, self.err);
        messages
            .iter()
            .for_each(|message| assert!(self.err.contains(message), "no `{message}` in:\n{}", self.err));
        self
    }

    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trebejo"));
    command.args(arguments.split_whitespace());
    command
}

pub fn trebejo(arguments: &str) -> Run {
    Run::of(&mut command(arguments))
}

pub fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files =
        walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files
        .map(|file| (file.path().strip_prefix(folder).unwrap().into(), fs::read(file.path()).unwrap()))
        .collect()
}

/// The text of each element that a selector finds, with plain spaces.
pub fn texts(html: &str, selector: &str) -> Vec<String> {
    let text = |element: scraper::ElementRef| {
        element.text().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    Html::parse_document(html).select(&Selector::parse(selector).unwrap()).map(text).collect()
}

pub struct Site(tempfile::TempDir);

impl Site {
    pub fn empty() -> Site {
        Site(tempfile::tempdir().unwrap())
    }

    /// A site whose page `a.md` has this text from its third line.
    pub fn saying(text: &str) -> Site {
        Site::empty().with("content/a.md", format!("# Prueba\n\n{text}\n"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Site {
        self.put(name, bytes);
        self
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = command(arguments);
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn built(self) -> Site {
        self.run("build").passes();
        self
    }

    #[track_caller]
    pub fn refused(&self, messages: &[&str]) -> Run {
        self.run("build").fails(messages)
    }

    /// The faults of a build that must fail, as `described` gives them.
    #[track_caller]
    pub fn faults(&self, options: &str) -> Vec<String> {
        described(&self.run(&format!("build --json {options}")).fails(&[]).json()[0]["faults"])
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn page(&self) -> String {
        self.read("dist/a.html")
    }

    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "no `{from}` in {name}");
        self.put(name, self.read(name).replacen(from, to, 1));
    }

    pub fn output(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        files_in(&self.path("dist"))
    }
}

/// Splits each line at its `⇒`. A line without one panics, since it would otherwise test nothing.
#[track_caller]
fn split_cases(lines: &str) -> Vec<(&str, &str)> {
    let mut cases = Vec::new();
    for line in lines.lines().filter(|line| !line.trim().is_empty()) {
        let Some((source, expected)) = line.split_once('⇒') else {
            panic!("this case has no `⇒`: {line}")
        };
        cases.push((source.trim(), expected.trim()));
    }
    cases
}

#[test]
#[should_panic(expected = "has no `⇒`: b => c")]
fn a_case_without_its_arrow_is_not_dropped() {
    split_cases("a ⇒ b\n\nb => c");
}

/// Each line is `source ⇒ text`. All go in one page, which must build, pass `check` and print those texts.
#[track_caller]
pub fn assert_prints(site: Site, cases: &str) -> Site {
    let cases = split_cases(cases);
    let page: String = cases.iter().map(|case| format!("{}\n\n", case.0)).collect();
    let site = site.with("content/a.md", format!("# Prueba\n\n{page}")).built();
    site.run("check").passes();
    assert_eq!(texts(&site.page(), ".prose > p"), cases.iter().map(|case| case.1).collect::<Vec<_>>());
    site
}

/// Each line is `source ⇒ message`, and goes in a page of its own, which must be refused with that code.
#[track_caller]
pub fn assert_refuses_as(code: &str, cases: &str) {
    assert_refuses_at("normal", code, cases);
}

#[track_caller]
pub fn assert_refuses_at(level: &str, code: &str, cases: &str) {
    let cases = split_cases(cases);
    let site = Site::empty();
    for (index, (source, _)) in cases.iter().enumerate() {
        site.put(&format!("content/p{index}.md"), format!("# Prueba\n\n{}\n", source.replace('¶', "\n")));
    }
    let faults = site.faults(&format!("--level {level}"));
    let is_reported = |index: usize, message: &str| {
        let place = format!("content/p{index}.md:");
        faults
            .iter()
            .any(|fault| fault.contains(&place) && fault.starts_with(code) && fault.contains(message))
    };
    let missed: Vec<_> =
        cases.iter().enumerate().filter(|(index, case)| !is_reported(*index, case.1)).collect();
    assert!(missed.is_empty(), "{missed:#?}\n{}", faults.join("\n"));
    assert!(!site.path("dist").exists());
}

/// Works as `assert_refuses_as` does, but accepts a fault of any code.
#[track_caller]
pub fn assert_refuses(cases: &str) {
    assert_refuses_as("", cases);
}

/// Each fault or warning of a report as `code file:line:column message; hint`.
pub fn described(faults: &serde_json::Value) -> Vec<String> {
    let describe = |fault: &serde_json::Value| {
        let [code, file, message, hint] =
            ["code", "file", "message", "hint"].map(|key| fault[key].as_str().unwrap_or_default());
        format!("{code} {file}:{}:{} {message}; {hint}", fault["line"], fault["column"])
    };
    faults.as_array().unwrap().iter().map(describe).collect()
}

/// Asserts that the list is exactly as long as expected, and that each item starts as expected.
#[track_caller]
pub fn assert_start(found: &[String], expected: &[&str]) {
    let is_same = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| a.starts_with(b));
    assert!(is_same, "expected {expected:#?}, found {found:#?}");
}

/// Says why the running test does nothing. In CI, where every tool is installed, that is a failure.
pub fn skip(why: &str) {
    assert!(std::env::var_os("TREBEJO_NEEDS_TOOLS").is_none(), "{why}");
    // The harness would swallow `eprintln!`.
    let notice = format!("skipped {}: {why}\n", std::thread::current().name().unwrap_or_default());
    std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
}

pub fn has_program(program: &str, flag: &str) -> bool {
    let runs = Command::new(program).arg(flag).output().is_ok();
    if !runs {
        skip(&format!("{program} is not installed"));
    }
    runs
}
