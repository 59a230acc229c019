//! Runs the code of every page before any template, and turns what it gives into Markdown and facts.

mod figures;
mod numbers;
mod outputs;
mod settings;
mod signs;
mod surroundings;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use indicatif::{ProgressBar, ProgressStyle};
use outputs::Writer;
use regex::Regex;
use settings::Settings;
use surroundings::Surroundings;

use crate::compute::Runner;
use crate::compute::cache::Entry;
use crate::compute::inputs::{self, Inputs};
use crate::compute::interpreter::Session;
use crate::compute::transcript::{self, Event};
use crate::diagnostic::{Faults, parallel};
use crate::facts::node::Node;
use crate::facts::own_solver::Solution;
use crate::marks::insert::Inserts;
use crate::regions;
use crate::source::chunks::{Chunk, Language};
use crate::source::{Page, Sources};
use crate::template::{self, Names, Variable};
use crate::text::address;
use crate::text::reserved::FAILED;

/// The name under which a template finds the code's variables.
pub const ROOT: &str = "code";

/// What the code of each page gave, by the page's address and the language. It is `None` if it failed.
#[derive(Default)]
pub struct Transcripts {
    texts: BTreeMap<(String, Language), Option<String>>,
    /// Whether some code has just run that writes files, which the site may publish.
    pub has_written: bool,
}

/// What takes the place of a page's chunks.
#[derive(Default)]
pub struct Replaced {
    /// Each range is counted from the start of the page's Markdown.
    pub texts: Vec<(Range<usize>, String)>,
    pub variables: Option<Variable>,
}

fn range_in_body(chunk: &Chunk, page: &Page) -> Range<usize> {
    chunk.place.range.start - page.body..chunk.place.range.end - page.body
}

/// The chunks of a page, but for those that it has commented out.
fn live_chunks(page: &Page) -> Vec<&Chunk> {
    let ranges = Vec::from_iter(page.chunks.iter().map(|chunk| range_in_body(chunk, page)));
    let are_text = template::are_text(&page.source.text[page.body..], &ranges);
    page.chunks.iter().zip(are_text).filter(|(_, is_text)| *is_text).map(|(chunk, _)| chunk).collect()
}

fn wanted_variables(page: &Page) -> BTreeSet<String> {
    static USE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"code(?:\.(\w+)|\[["']([^"'\n]+)["']\])"#).unwrap());
    USE.captures_iter(&page.source.text).map(|found| found.extract::<1>().1[0].into()).collect()
}

/// Whether an edit leaves a page's code, and what is asked of it, as they were.
pub fn are_same(old: &Page, new: &Page) -> bool {
    let texts = |page| Vec::from_iter(live_chunks(page).into_iter().map(|chunk| chunk.place.text()));
    texts(old) == texts(new) && (old.chunks.is_empty() || wanted_variables(old) == wanted_variables(new))
}

pub fn run(sources: &Sources, runner: &Runner, faults: &mut Faults) -> Transcripts {
    let (root, code) = (sources.root.as_path(), &sources.settings.code);
    let mut jobs = Vec::new();
    for page in sources.pages.iter().filter(|page| !page.chunks.is_empty()) {
        let has_chunks = |language: Language| page.chunks.iter().any(|chunk| chunk.language == language);
        jobs.extend(
            code.commands
                .iter()
                .filter(|named| has_chunks(named.0))
                .map(|(language, command)| (page, *language, command)),
        );
    }
    let style = ProgressStyle::with_template("Running code {bar:24} {pos}/{len} {elapsed} {wide_msg}")
        .expect("the template is valid");
    let bar = ProgressBar::new(jobs.len() as u64).with_style(style);
    let results = parallel::one_by_one(jobs, faults, |(page, language, command), faults| {
        let steps = Vec::from_iter(live_chunks(page).into_iter().filter(|chunk| chunk.language == language));
        let (folder, wanted) = (root.join(&page.source.name).with_file_name(""), wanted_variables(page));
        let session = Session {
            language,
            command,
            timeout: code.timeout,
            root,
            folder: &folder,
            steps: Some(steps).filter(|steps| !steps.is_empty())?,
            page_options: &page.front.chunk_options,
            shows_all: page.source.name.to_lowercase().ends_with(".rmd"),
            wanted: &wanted,
        };
        let (mut inputs, source) = (Inputs::default(), session.code());
        inputs.add_named(&source, &folder);
        inputs.add_declared(&page.front.inputs, &[&folder, root], faults);
        runner.follow(inputs.paths());
        let name = format!("pages/{}.{}", address::stem(&page.address), language.key());
        let (entry, mut has_written) = (Entry::new(root, &name, inputs.key(&session.work())), false);
        let text = runner.kept(&session, &entry).or_else(|| {
            bar.set_message(page.source.name.clone());
            bar.enable_steady_tick(std::time::Duration::from_millis(500));
            let result = runner.run(&session, &entry, faults);
            has_written = inputs::written_names(&source).any(|name| folder.join(name).is_file());
            result.map_err(|fault| faults.push(fault)).ok()
        });
        bar.inc(1);
        Some(((page.address.clone(), language), text, has_written))
    });
    bar.finish_and_clear();
    let has_written = results.iter().flatten().any(|result| result.2);
    Transcripts {
        texts: results.into_iter().flatten().map(|(key, text, _)| (key, text)).collect(),
        has_written,
    }
}

impl Transcripts {
    /// The events of each step, and the variables if the page may use any.
    fn events(
        &self,
        page: &Page,
        language: Language,
        has_uses: bool,
    ) -> Option<(Vec<Vec<Event>>, Vec<transcript::Variable>)> {
        let text = self.texts.get(&(page.address.clone(), language))?.as_ref()?;
        let (mut steps, mut variables) = (Vec::<Vec<Event>>::new(), Vec::new());
        for event in text
            .lines()
            .filter(|line| has_uses || !transcript::is_variable(line))
            .filter_map(transcript::event)
        {
            match (event, steps.last_mut()) {
                (Event::Step(_), _) => steps.push(Vec::new()),
                (Event::Variable(variable), _) => variables.push(variable),
                (event, Some(step)) => step.push(event),
                _ => {}
            }
        }
        Some((steps, variables))
    }

    pub fn replace(&self, page: &Page, inserts: &Inserts, faults: &mut Faults) -> Replaced {
        let chunks = live_chunks(page);
        if chunks.is_empty() {
            return Replaced::default();
        }
        let (body, ranges) = (
            &page.source.text[page.body..],
            Vec::from_iter(chunks.iter().map(|chunk| range_in_body(chunk, page))),
        );
        let formulas = if chunks.iter().any(|chunk| chunk.is_inline) {
            surroundings::formulas(&template::masked(body, &ranges))
        } else {
            Vec::new()
        };
        let has_uses = !wanted_variables(page).is_empty() || body.contains("{% include");
        let mut results = Language::ALL.map(|language| self.events(page, language, has_uses));
        let mut settings = Settings::of_page(&page.front.chunk_options, faults);
        let mut writer = Writer::new(address::stem(&page.address), &chunks, inserts, faults);

        let (mut texts, mut counts) = (Vec::new(), [0; 2]);
        for (index, (chunk, range)) in chunks.iter().zip(ranges).enumerate() {
            let language = chunk.language as usize;
            let events = results[language]
                .as_mut()
                .and_then(|result| result.0.get_mut(counts[language]))
                .map(std::mem::take);
            counts[language] += 1;
            let text = if chunk.is_inline {
                let surroundings = Surroundings::of(&range, body, &formulas);
                events.map_or(FAILED.into(), |events| writer.inline(index, &events, surroundings))
            } else {
                let previous = chunks[..index].iter().rfind(|other| !other.is_inline).unwrap_or(chunk);
                let own =
                    settings.of_chunk(chunk, previous, events.as_deref().unwrap_or_default(), writer.faults);
                let margin =
                    regions::continuation(regions::margin_before(body, range.start).unwrap_or_default());
                writer.block(index, &own, events.as_deref()).replace('\n', &format!("\n{margin}"))
            };
            texts.push((range, text));
        }

        let mut names = Names::default();
        for (language, result) in Language::ALL.into_iter().zip(results) {
            if result.is_none() && counts[language as usize] > 0 {
                names.set(FAILED, Variable::facts(&Node::Failed, inserts));
            }
            for variable in result.into_iter().flat_map(|result| result.1) {
                let origin = writer.origin(language, variable.step, variable.is_typed);
                let meaning = serde_json::json!(format!("La variable «{}» del código", variable.name));
                let json = format!(r#"{{"value":{},"meaning":{meaning}}}"#, variable.value);
                let name = format!("{}.{ROOT}.{}", address::stem(&page.address), variable.name);
                if let Ok(solution) = Solution::read(&name, origin, json) {
                    names.set(variable.name, Variable::solution(&Arc::new(solution), inserts));
                }
            }
        }
        Replaced { texts, variables: Some(Variable::group(names)) }
    }
}
