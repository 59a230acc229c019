//! Finds the statements of a page and gives each link of each a verdict.
//!
//! It takes three steps. `read` turns a passage into chains of relations, `purpose` decides what each link is for, and
//! `judge` compares its sides. `steps` follows a worked solution through them, and `scope` keeps what the page has defined, from one passage to the next.

mod follower;
mod judge;
pub mod method;
mod purpose;
pub mod read;
mod rows;
pub mod scope;
mod steps;
mod text;
pub mod verdict;

#[cfg(test)]
mod tests;

use std::ops::Range;

use follower::{Follower, Item};
use judge::{Knowledge, readings, sentence};
use read::cues::{self, Cue, Setting};
use read::runs::{self, Run};
use read::{Context, PageSettings, conditions, points};
use scope::{Premise, Scope, outline};
use steps::{Work, phrases};
use text::Text;
use verdict::{Statement, Verdict};

use crate::maths::syntax::numerals::Dialect;
use crate::passages::{Boundary, Medium, Passage};

/// A sentence lends a statement at most so many conditions.
const MAX_NEAR_CONDITIONS: usize = 6;

/// Gives the ways to judge the statement at a place. The best verdict stands.
pub type SettingsAt<'a> = &'a dyn Fn(&Range<usize>) -> Vec<PageSettings>;

/// Goes through the passages of one page in order.
#[derive(Default)]
pub struct Checker {
    scope: Scope,
    work: Work,
    /// The conditions of a sentence that the last passage left unfinished, as before a display.
    open_conditions: Vec<Premise>,
}

/// The statements of a text that has no formulas and belongs to no page.
pub fn in_plain_text(text: &str, dialect: Dialect, settings_at: SettingsAt) -> Vec<Statement> {
    Checker::default().read(&Text::plain(text), Vec::new(), dialect, settings_at)
}

impl Checker {
    /// The statements of the next passage. `unread` are its parts that mean nothing to arithmetic.
    pub fn passage(
        &mut self,
        passage: &Passage,
        unread: Vec<Range<usize>>,
        dialect: Dialect,
        settings_at: SettingsAt,
    ) -> Vec<Statement> {
        if passage.medium == Medium::Plain {
            return Text::of(passage, unread, false)
                .map(|text| Checker::default().read(&text, Vec::new(), dialect, settings_at))
                .unwrap_or_default();
        }
        self.scope.enter(passage);
        self.work.follow(&self.scope);
        let text = Text::of(passage, unread, self.work.awaits_answer() && !passage.formulas.is_empty());
        if text.is_none()
            || passage
                .boundaries
                .iter()
                .any(|boundary| matches!(boundary, Boundary::Item(_) | Boundary::Heading))
        {
            self.open_conditions.clear();
        }
        let (letters, mut statements) = (outline::letters_in(passage), Vec::new());
        match text {
            Some(text) => statements = self.read(&text, letters, dialect, settings_at),
            None => {
                self.work.lead.read_text(&passage.text);
                letters.into_iter().for_each(|(_, letter)| self.scope.start_lettered_item(letter));
            }
        }
        self.leave(&passage.text, statements.last().map_or(0, |last| last.range.end));
        statements
    }

    /// What the page has said up to the end of the last passage.
    pub fn scope(&mut self) -> &mut Scope {
        &mut self.scope
    }

    /// Keeps the cue of a sentence that goes on in the next passage. `done` is where the last statement ends.
    fn leave(&mut self, text: &str, done: usize) {
        let text = text.trim_end();
        let start = cues::sentence_start(text, text.len());
        if start > done.min(text.len()) || (start == text.len() && start > 0) {
            self.scope.end_sentence();
        }
        let cue = cues::last_in(&text[start.max(done.min(text.len()))..]);
        // The cue before a list holds for each of its items.
        self.scope.open_cue =
            cue.unwrap_or(if done > 0 && start == 0 { self.scope.open_cue } else { Cue::None });
    }

    fn judge(
        text: &Text,
        run: &Run,
        knowledge: &Knowledge,
        dialect: Dialect,
        settings_at: SettingsAt,
    ) -> Vec<Statement> {
        let annotation = text.annotation_at(&run.range());
        let judged = settings_at(&run.range()).into_iter().map(|page| {
            readings::judge(run, &Context { text: &text.masked, dialect, annotation, page }, knowledge)
        });
        judged.min_by_key(|found| Vec::from_iter(found.iter().map(Statement::badness))).unwrap_or_default()
    }

    /// Adds to the scope what a statement says of its letters.
    fn learn(&mut self, statement: &mut Statement, text: &Text, setting: &Setting) {
        let (definition, variables) = (statement.definition.take(), std::mem::take(&mut statement.variables));
        if let (Some(definition), Some(origin)) = (definition, text.excerpt(&statement.range)) {
            statement.gives_datum =
                matches!(setting.cue, Cue::Introduction | Cue::Supposition) && !definition.is_result;
            let (name, first) = (definition.name.clone(), &statement.links[0]);
            self.scope.define(
                definition,
                setting,
                origin,
                first.verdict.holds() && first.is_sure && setting.cue != Cue::Introduction,
            );
            // `n = 1, 2, 3` lists cases, and a value that a slip led to is reported once.
            let after = text.masked[statement.range.end..].trim_start_matches([',', ' ', '\u{2009}']);
            let is_list = text.masked[statement.range.end..].starts_with(',')
                && after.starts_with(|c: char| c.is_ascii_digit() || "….".contains(c))
                && !after.split_whitespace().next().is_some_and(|next| next.contains('='));
            if is_list || !statement.objections().is_empty() {
                self.scope.distrust_name(&name);
            }
        } else if setting.cue == Cue::Equation {
            variables
                .iter()
                .filter(|name| ["x", "y", "z", "t"].contains(&name.as_str()))
                .for_each(|name| self.scope.distrust_name(name));
        }
        self.scope.use_as_variables(&variables);
    }

    /// `letters` are the places where the text starts an item.
    fn read(
        &mut self,
        text: &Text,
        letters: Vec<(usize, u8)>,
        dialect: Dialect,
        settings_at: SettingsAt,
    ) -> Vec<Statement> {
        let (tokens, masked) = (text.tokens(dialect), text.masked.as_str());
        let mut statements = sentence::find(&tokens, masked);
        let conditions = Vec::from_iter(conditions::find(&tokens, masked).into_iter().filter_map(|found| {
            let is_stipulated =
                cues::stipulates(&masked[cues::sentence_start(masked, found.range.start)..found.range.start]);
            Some((
                found.range.clone(),
                Premise { origin: text.excerpt(&found.range)?, test: found.test, is_stipulated },
            ))
        }));
        let mut items = Vec::from_iter(runs::split(&tokens, masked, dialect).into_iter().map(Item::Run));
        items.extend(phrases::find(&tokens, masked).into_iter().map(Item::Phrase));
        items.extend(rows::find(&tokens, masked).into_iter().map(Item::Rows));
        items.extend(points::on_graph(&tokens, masked).into_iter().map(Item::Point));
        items.sort_by_key(|item| item.range().start);
        let mut follower = Follower::new(text, &tokens, &items);
        let (mut letters, mut assumed) = (letters.into_iter().peekable(), 0);
        let (mut previous, carried) = ((0, self.scope.open_cue), std::mem::take(&mut self.open_conditions));
        for item in &items {
            let range = item.range();
            let mut setting = cues::setting(masked, &range, previous);
            if setting.sentence.start > previous.0 {
                self.scope.end_sentence();
            }
            while let Some((_, premise)) =
                conditions.get(assumed).filter(|condition| condition.0.end <= setting.sentence.start)
            {
                self.scope.assume(premise.clone());
                assumed += 1;
            }
            while let Some((at, letter)) = letters.next_if(|letter| letter.0 < range.start) {
                follower.read_to(at, &mut self.work);
                self.scope.start_lettered_item(letter);
                self.scope.hear(&masked[at..range.start]);
                self.work.follow(&self.scope);
                setting.sentence.start = setting.sentence.start.max(at);
            }
            let end = setting.sentence.end.min(letters.peek().map_or(usize::MAX, |next| next.0));
            let in_sentence = conditions[assumed..].iter().take_while(|condition| condition.0.start < end);
            // What an arrow leads to is a consequence, and no premise.
            let is_consequence = |own: &Range<usize>| setting.leads_on && own.start >= range.end;
            let near = in_sentence.filter(|(own, _)| {
                own.start >= setting.sentence.start && *own != range && !is_consequence(own)
            });
            let carried = carried.iter().filter(|_| setting.sentence.start == 0);
            let near =
                Vec::from_iter(carried.chain(near.map(|condition| &condition.1)).take(MAX_NEAR_CONDITIONS));
            let knowledge = Knowledge { scope: &self.scope, setting: &setting, conditions: &near };
            let run = match item {
                Item::Run(run) => run,
                Item::Phrase(phrase) => {
                    follower.take_phrase(phrase, &knowledge, &mut self.work);
                    continue;
                }
                Item::Point(point) => {
                    let setting = Setting { cue: Cue::Consequence, ..setting.clone() };
                    let knowledge = Knowledge { setting: &setting, ..knowledge };
                    let judge = |run: Run| Checker::judge(text, &run, &knowledge, dialect, settings_at);
                    if let Some((function, _)) = self.scope.only_function()
                        && judge(point.is_stationary(function))
                            .iter()
                            .flat_map(Statement::verdicts)
                            .any(Verdict::holds)
                    {
                        statements.extend(judge(point.is_on_graph(function)));
                    }
                    continue;
                }
                Item::Rows(step) => {
                    let judged = settings_at(&range)
                        .into_iter()
                        .filter_map(|page| step.judge(text, &self.scope, page.modulus.as_ref()));
                    statements.extend(judged.min_by_key(Statement::badness));
                    continue;
                }
            };
            let judged = Checker::judge(text, run, &knowledge, dialect, settings_at);
            judged.iter().for_each(|statement| follower.take(statement, &knowledge, &mut self.work));
            for mut statement in judged {
                self.learn(&mut statement, text, &setting);
                statements.push(statement);
            }
            previous = (range.end, setting.cue);
        }
        follower.finish(&mut statements, &mut self.work, settings_at);
        letters.for_each(|(_, letter)| self.scope.start_lettered_item(letter));
        let last_sentence = cues::sentence_start(masked, masked.trim_end().len());
        let unfinished = conditions.iter().filter(|condition| {
            condition.0.start >= last_sentence && masked.trim_end().len() > condition.0.end
        });
        self.open_conditions =
            unfinished.map(|condition| condition.1.clone()).take(MAX_NEAR_CONDITIONS).collect();
        conditions.into_iter().skip(assumed).for_each(|(_, premise)| self.scope.assume(premise));
        statements.sort_by_key(|statement| statement.range.start);
        statements
    }
}
