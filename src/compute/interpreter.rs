//! Runs the chunks of one page and one language, in one process, through a small driver in that language.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use super::Task;
use super::process::{self, Stop};
use super::transcript::{self, Event};
use crate::diagnostic::{Code, Fault, Place};
use crate::source::chunks::options::{ChunkOption, OptionValue};
use crate::source::chunks::{Chunk, Language};

/// The options that change what a run gives. The others only change how it is shown, and so run nothing again.
const OF_RUN: [&str; 5] = ["eval", "error", "fig-width", "fig-height", "fig-format"];

pub struct Session<'a> {
    pub language: Language,
    pub command: &'a [String],
    pub timeout: Duration,
    pub root: &'a Path,
    /// The page's folder, in which the code runs.
    pub folder: &'a Path,
    pub steps: Vec<&'a Chunk>,
    pub page_options: &'a [ChunkOption],
    /// Whether every expression of a Python chunk shows its value, as in R Markdown, and not only the last.
    pub shows_all: bool,
    /// The variables that the page names.
    pub wanted: &'a BTreeSet<String>,
}

impl Session<'_> {
    /// A line for each step: its kind, and its options as R would write them.
    fn table(&self) -> String {
        let mut table = String::new();
        for step in &self.steps {
            table += if step.is_inline { "inline" } else { "chunk" };
            let of_page =
                self.page_options.iter().map(|option| ("page:", option)).filter(|_| !step.is_inline);
            for (prefix, ChunkOption { name, value, .. }) in
                of_page.chain(step.options.iter().map(|option| ("", option)))
            {
                let spelt = match value {
                    OptionValue::Expression(code) if self.language == Language::R => {
                        code.replace(['\t', '\n'], " ")
                    }
                    _ if !OF_RUN.contains(&name.as_str()) => continue,
                    OptionValue::Flag(holds) => holds.to_string().to_uppercase(),
                    OptionValue::Text(text) if text.parse::<f64>().is_ok() => text.clone(),
                    OptionValue::Text(text) => format!("{text:?}"),
                    _ => continue,
                };
                let _ = write!(table, "\t{prefix}{name}={spelt}");
            }
            table += if self.shows_all && self.language == Language::Python && !step.is_inline {
                "\tshows-all=TRUE\n"
            } else {
                "\n"
            };
        }
        table
    }

    pub fn code(&self) -> String {
        Vec::from_iter(self.steps.iter().map(|step| step.code.as_str())).join("\n")
    }

    /// All that the result depends on, besides files.
    pub fn work(&self) -> String {
        let codes = Vec::from_iter(self.steps.iter().map(|step| step.code.trim_end()));
        serde_json::json!([self.command, self.table(), codes]).to_string()
    }

    /// Gives the transcript as far as it goes, and why the process stopped if it did not end well.
    fn transcript(&self) -> Result<(String, Option<Stop>), Stop> {
        let scratch = tempfile::tempdir()?;
        let (name, driver) = match self.language {
            Language::Python => ("trebejo_driver.py", include_str!("drivers/driver.py")),
            Language::R => ("trebejo_driver.R", include_str!("drivers/driver.R")),
        };
        let write = |name: &str, text: &str| std::fs::write(scratch.path().join(name), text);
        write(name, driver)?;
        write("steps.tsv", &self.table())?;
        write("wanted.txt", &String::from_iter(self.wanted.iter().map(|name| format!("{name}\n"))))?;
        for (index, step) in self.steps.iter().enumerate() {
            write(&format!("{index}.code"), &step.code)?;
        }
        let mut command = process::command(self.command, self.root);
        command.arg(scratch.path().join(name)).arg(scratch.path()).current_dir(self.folder);
        // Sets must keep their order from run to run, and nothing may be left among the site's files.
        command.envs([("PYTHONHASHSEED", "0"), ("PYTHONDONTWRITEBYTECODE", "1")]);
        let stop = process::run(command, self.timeout, Some(scratch.path())).err();
        let written = std::fs::read(scratch.path().join("results.jsonl")).unwrap_or_default();
        Ok((String::from_utf8_lossy(&written).into_owned(), stop))
    }
}

/// A printed text comes in as many events as it was written in pieces. They are joined, to keep the cache small.
fn with_texts_joined(transcript: &str) -> String {
    let (mut joined, mut printed) = (String::new(), String::new());
    for line in transcript.lines() {
        if line.starts_with(r#"{"output""#)
            && let Some(Event::Output(text)) = transcript::event(line)
        {
            printed += &text;
            continue;
        }
        if !printed.is_empty() {
            let _ = writeln!(joined, "{}", serde_json::json!({ "output": std::mem::take(&mut printed) }));
        }
        let _ = writeln!(joined, "{line}");
    }
    joined
}

impl Task for Session<'_> {
    type Failure = Fault;

    fn run(&self) -> Result<String, Fault> {
        let (transcript, stop) = self.transcript().unwrap_or_else(|stop| (String::new(), Some(stop)));
        let (language, key) = (self.language.name(), self.language.key());
        let step_at = |index: usize| self.steps[index.min(self.steps.len() - 1)];
        match (transcript.lines().last().and_then(transcript::event), stop) {
            (Some(Event::End), None) => Ok(with_texts_joined(&transcript)),
            (Some(Event::Failure { message, step, line }), _) => {
                let fault = Fault::at(Code::Solver, step_at(step).line(line), message.trim_end());
                Err(
                    match ["No module named", "there is no package"]
                        .iter()
                        .any(|words| message.contains(words))
                    {
                        true => fault.hint(format!(
                            "install that package for `{}`, or name another interpreter under [code]",
                            self.command[0]
                        )),
                        false => fault,
                    },
                )
            }
            (_, stop) => {
                let started = transcript
                    .lines()
                    .rev()
                    .filter(|line| line.starts_with(r#"{"step""#))
                    .find_map(transcript::event);
                let place = step_at(if let Some(Event::Step(index)) = started { index } else { 0 }).opening();
                let what = stop
                    .as_ref()
                    .map_or("ended before the page did".into(), |stop| stop.describe(&self.command[0]));
                let fault = Fault::at(Code::Solver, place, format!("{language} {what}"));
                Err(match stop {
                    Some(Stop::Unstartable(_)) => fault.hint(format!(
                        "install it, or correct `{key}` under [code] in site.toml; without it, only `build` and `check --cached` \
                         work, from an up-to-date `.trebejo-cache`"
                    )),
                    _ => fault,
                })
            }
        }
    }

    fn subject(&self) -> (String, Place) {
        (format!("this page's {} code", self.language.name()), self.steps[0].opening())
    }

    fn is_enough(&self, result: &str) -> bool {
        let mut omitted =
            result.lines().filter(|line| line.starts_with(r#"{"omitted""#)).filter_map(transcript::event);
        !omitted.any(|event| matches!(event, Event::Omitted(name) if self.wanted.contains(&name)))
    }

    /// A variable that the page does not name may differ, as a stopwatch does.
    fn agree(&self, one: &str, other: &str) -> bool {
        let matters = |line: &&str| match transcript::event(line) {
            Some(Event::Variable(variable)) => self.wanted.contains(&variable.name),
            other => !matches!(other, Some(Event::Omitted(_))),
        };
        one.lines().filter(matters).eq(other.lines().filter(matters))
    }
}
