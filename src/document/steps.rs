//! A run of pictures that a reader goes through one at a time.

use std::ops::Range;

use super::Reader;
use super::floats::is_picture;
use super::tree::{Block, Inline};
use crate::diagnostic::Code;
use crate::figures::figure::Figure;
use crate::marks::insert::Insert;
use crate::text::reserved::FAILED;

/// The class of the block that the component `steps` writes.
pub const CLASS: &str = "in-steps";
const MAX_STEPS: usize = 500;

fn starts_step(block: &Block) -> bool {
    match block {
        Block::Paragraph(line) if matches!(&line[..], [Inline::Text(only)] if only.text == FAILED) => true,
        Block::Paragraph(line) | Block::Bare(line) => is_picture(line),
        other => matches!(other, Block::Drawing(_) | Block::Table(_)),
    }
}

impl Reader<'_> {
    /// Each picture starts a step, and the text after it goes with it.
    pub(super) fn steps(&mut self, blocks: Vec<Block>, opening: &Range<usize>) -> Block {
        let (mut steps, mut has_picture) = (vec![Vec::new()], false);
        // If the run starts with a text, each text goes with the picture after it.
        let leads_with_text = blocks.first().is_some_and(|first| !starts_step(first));
        for mut block in blocks {
            let is_picture = starts_step(&block);
            if has_picture && (is_picture || leads_with_text) {
                steps.push(Vec::new());
                has_picture = false;
            }
            has_picture |= is_picture;
            if let Block::Drawing(drawing) = &mut block
                && let Some(figure) = drawing.figure.figure()
            {
                // A link to the data of every step would bury the caption.
                let (step, inserts) =
                    (Figure { is_step: true, csv: None, ..figure.clone() }, &self.registry.inserts);
                drawing.placeholder.text = inserts.placeholder(Insert::Drawing(step));
                drawing.figure = inserts.sole(&drawing.placeholder.text).expect("it has just been entered");
            }
            steps.last_mut().expect("there is a first step").push(block);
        }
        if steps.len() == 1 && !has_picture {
            self.refuse(Code::Markup, opening, "`steps` holds no drawing, image or table to show");
        } else if steps.len() > MAX_STEPS {
            self.refuse(
                Code::Markup,
                opening,
                format!("these are {} steps; the limit is {MAX_STEPS}", steps.len()),
            );
        }
        Block::Steps(steps)
    }
}
