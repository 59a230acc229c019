//! The nested parts of a page that each keep their own definitions: a section, a block in it, and items.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::{self, Block, Label, Request};
use super::{Binding, Premise, Scope, Trust};
use crate::maths::eval::resolve::Meaning;
use crate::maths::number::exact::Rational;
use crate::passages::{Boundary, Passage};

/// Frames that nest deeper than this share the one around them.
const MAX_FRAMES: usize = 32;
/// A longer paragraph is more than a title.
const TITLE_BYTES: usize = 20;
/// For how many passages a page may still be working in a finite field that it has named.
const FINITE_FIELD_REACH: usize = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    Section,
    Block(Block),
    Item(Option<Label>),
    /// A note or a figure, whose definitions end with it.
    Aside,
}

#[derive(Default)]
pub struct Frame {
    /// It tells frames apart. An item of a solution has that of its exercise's item.
    pub id: usize,
    pub part: Part,
    /// How many divisions were open when it started. It ends with the innermost of them.
    depth: usize,
    /// Whether it is a division of its own, which a heading inside does not end.
    is_division: bool,
    pub bindings: BTreeMap<String, Binding>,
    pub conditions: Vec<Premise>,
    /// The letters that statements have used with no value.
    pub variables: BTreeSet<String>,
    /// Its items that have ended, for those of its solution to carry on.
    items: BTreeMap<Label, Frame>,
    pub is_in_solution: bool,
    /// How many divisions were open when its solution started.
    solution_depth: usize,
    /// What its own words last asked.
    request: Option<Request>,
    /// The values that it has given as data, or reached by checked statements.
    values: BTreeMap<Rational, Standing>,
    /// The passage whose first word is its title, if nothing else marks where its statement ends.
    titled_in: Option<usize>,
    /// The letter of its last item.
    last_letter: Option<u8>,
}

impl Frame {
    /// Takes in what one of its items has defined.
    fn absorb(&mut self, item: &Frame) {
        self.values.extend(item.values.iter().map(|(value, standing)| (value.clone(), *standing)));
        for (name, binding) in &item.bindings {
            match self.bindings.get_mut(name) {
                None => {
                    _ = self.bindings.insert(
                        name.clone(),
                        Binding {
                            trust: binding.trust.min(Trust::OutsideItems),
                            item: Some(item.part),
                            ..binding.clone()
                        },
                    )
                }
                Some(known) if known.origin.raw == binding.origin.raw => {
                    known.trust = known.trust.min(binding.trust)
                }
                Some(known) if known.item.is_some() => {
                    (known.meaning, known.trust) = (Meaning::Unknown, Trust::None)
                }
                Some(own) if own.trust == Trust::Full => own.trust = Trust::InsideItems,
                Some(_) => {}
            }
        }
    }
}

/// How a value came to be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Datum,
    Result,
}

/// Where in a page's outline a statement is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub frame: usize,
    pub is_in_solution: bool,
}

impl Scope {
    pub fn position(&self) -> Position {
        let frame = self.frames.last().map_or(0, |last| last.id);
        Position { frame, is_in_solution: self.frames.iter().any(|frame| frame.is_in_solution) }
    }

    /// Notes what some words ask. In a section that lasts only up to its next words.
    pub fn hear(&mut self, text: &str) {
        let (request, frame) = (outline::request_in(text), self.innermost());
        if frame.part != Part::Section {
            frame.request = frame.request.max(request);
        } else if !text.starts_with('\n') {
            frame.request = request;
        }
    }

    /// What is asked of the equations here, if this is an exercise's statement or a list of them.
    pub fn request(&self) -> Option<Request> {
        let is_listed = self.frames.len() > 1 && !self.position().is_in_solution;
        self.frames
            .iter()
            .filter_map(|frame| frame.request)
            .max()
            .filter(|_| is_listed && !self.is_in_claim())
    }

    /// Whether the page has lately said that it works with remainders.
    pub fn may_be_modular(&self) -> bool {
        self.finite_field_at.is_some_and(|at| self.passages - at <= FINITE_FIELD_REACH)
    }

    pub fn is_within(&self, frame: usize) -> bool {
        self.frames.iter().any(|open| open.id == frame)
    }

    fn is_in_statement_of(&self, block: Block) -> bool {
        self.frames.iter().any(|frame| frame.part == Part::Block(block)) && !self.position().is_in_solution
    }

    /// Whether this is the statement of an exercise or an example, and not its solution.
    pub fn is_in_question(&self) -> bool {
        self.is_in_statement_of(Block::Exercise)
    }

    /// Whether the numbers here are an exercise's data. A title in a paragraph holds for that and for the lists after it.
    pub fn gives_data(&self) -> bool {
        let innermost = self.frames.last().and_then(|frame| frame.titled_in);
        self.is_in_question() && innermost.is_none_or(|at| at == self.passages)
    }

    pub fn note_value(&mut self, value: Rational, standing: Standing) {
        self.innermost().values.insert(value, standing);
    }

    pub fn standing_of(&self, value: &Rational) -> Option<Standing> {
        self.visible().find_map(|frame| frame.values.get(value).copied())
    }

    /// Whether this is the statement of a theorem, and not its proof.
    pub fn is_in_claim(&self) -> bool {
        self.is_in_statement_of(Block::Theorem)
    }

    pub(super) fn innermost(&mut self) -> &mut Frame {
        if self.frames.is_empty() {
            self.frames_made += 1;
            self.frames.push(Frame { id: self.frames_made, ..Frame::default() });
        }
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    /// Ends the innermost frames, for as long as they are of those that end.
    fn close(&mut self, ends: impl Fn(&Frame) -> bool) {
        while let Some(frame) = self.frames.pop_if(|frame| frame.part != Part::Section && ends(frame)) {
            let outer = self.innermost();
            match frame.part {
                Part::Item(label) => {
                    outer.absorb(&frame);
                    if let Some(label) = label {
                        // Two lists with the same labels leave it unclear which item a solution's goes with.
                        let is_repeated = outer.items.contains_key(&label) && !outer.is_in_solution;
                        outer.items.insert(label, if is_repeated { Frame::default() } else { frame });
                    }
                }
                Part::Block(_) => {
                    for name in frame.bindings.keys() {
                        outer.bindings.entry(name.clone()).and_modify(|own| own.trust = Trust::None);
                    }
                    self.last_block = Some(frame);
                }
                Part::Aside | Part::Section => {}
            }
        }
    }

    fn open(&mut self, frame: Frame, part: Part, is_division: bool) {
        self.innermost();
        if self.frames.len() < MAX_FRAMES {
            self.frames_made += 1;
            let id = if frame.id == 0 { self.frames_made } else { frame.id };
            self.frames.push(Frame { id, part, depth: self.depth, is_division, ..frame });
        }
    }

    fn open_item(&mut self, label: Option<Label>) {
        let outer = self.innermost();
        let earlier = label.filter(|_| outer.is_in_solution).and_then(|label| outer.items.remove(&label));
        let frame = earlier.map_or_else(Frame::default, |earlier| Frame {
            is_in_solution: true,
            last_letter: None,
            ..earlier
        });
        self.open(frame, Part::Item(label), false);
    }

    /// Starts the item that prose labels with a letter. Markdown lets every item be typed as `a.`.
    pub fn start_lettered_item(&mut self, typed: u8) {
        self.close(|frame| matches!(frame.part, Part::Item(Some(Label::Letter(_)))));
        let outer = self.innermost();
        let letter =
            outer.last_letter.filter(|last| typed <= *last).map_or(typed, |last| last.saturating_add(1));
        outer.last_letter = Some(letter);
        self.open_item(Some(Label::Letter(letter)));
    }

    fn start_block(&mut self, block: Block, is_division: bool) {
        let depth = self.depth;
        // A title may come first in a division that was opened for it.
        let is_division =
            is_division || self.frames.last().is_some_and(|last| last.is_division && last.depth == depth);
        if block != Block::Solution {
            self.close(|frame| frame.depth == depth || !frame.is_division);
            self.open(Frame::default(), Part::Block(block), is_division);
            return self.last_block = None;
        }
        let is_in_list = |frame: &Frame| matches!(frame.part, Part::Item(None | Some(Label::Number(_))));
        self.close(|frame| !is_in_list(frame) && !matches!(frame.part, Part::Block(_)));
        if self.innermost().part == Part::Section
            && let Some(block) = self.last_block.take()
        {
            let part = block.part;
            self.open(block, part, is_division);
        }
        let frame = self.innermost();
        (frame.is_in_solution, frame.last_letter, frame.solution_depth) = (true, None, depth);
    }

    fn cross(&mut self, boundary: &Boundary) {
        match boundary {
            Boundary::End => {
                let depth = self.depth;
                self.close(|frame| frame.depth >= depth);
                // An exercise with no title ends with the division that holds it and its solution.
                if matches!(&self.frames[..], [section] if section.is_in_solution && depth < section.solution_depth)
                {
                    self.frames.clear();
                }
                return self.depth = depth.saturating_sub(1);
            }
            Boundary::Heading => return,
            _ => self.depth += 1,
        }
        match boundary {
            Boundary::Item(number) => self.open_item(number.map(Label::Number)),
            Boundary::Division(classes)
                if let Some(block) = classes.split(' ').find_map(outline::block_named) =>
            {
                self.start_block(block, true)
            }
            Boundary::Division(classes) if !classes.starts_with("aside") && !classes.starts_with("note") => {}
            _ => self.open(Frame::default(), Part::Aside, true),
        }
    }

    /// Follows the page's structure up to the start of a passage.
    pub fn enter(&mut self, passage: &Passage) {
        self.passages += 1;
        self.has_own_product |= outline::defines_inner_product(&passage.text);
        passage.boundaries.iter().for_each(|boundary| self.cross(boundary));
        let title = outline::block_titled(&passage.text);
        let is_in_block = self.frames.iter().any(|frame| frame.is_division);
        if passage.boundaries.contains(&Boundary::Heading) && title != Some(Block::Solution) && !is_in_block {
            // A heading such as «Apartado b» may part the items of an exercise, but nothing says which those are.
            (self.frames, self.last_block) = (Vec::new(), None);
        }
        if let Some(block) = title {
            self.start_block(block, false);
            let (passages, frame) = (self.passages, self.innermost());
            if !frame.is_division
                && !passage.boundaries.contains(&Boundary::Heading)
                && passage.text.len() > TITLE_BYTES
            {
                frame.titled_in = Some(passages);
            }
        }
        self.innermost();
        if let Some(is_finite) = outline::names_finite_field(&passage.text) {
            self.finite_field_at = is_finite.then_some(self.passages);
        }
        // The words of a lettered item belong to it, and it has not started yet.
        if !outline::starts_with_letter(&passage.text) {
            self.hear(&passage.text);
        }
    }
}
