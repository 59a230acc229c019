use std::io::Write;

use num_bigint::BigUint;
use serde_json::json;

use crate::cli::Outcome;
use crate::diagnostic::Refusal;
use crate::solvers::hanoi::{self, Move, peg_letter};

#[derive(clap::Args)]
pub struct Arguments {
    /// How many discs, up to 10000
    #[arg(value_parser = hanoi::parse_discs, allow_negative_numbers = true)]
    discs: usize,
    /// How many pegs
    #[arg(
        long,
        value_name = "P",
        default_value = "3",
        value_parser = hanoi::parse_pegs,
        allow_negative_numbers = true
    )]
    pegs: usize,
    /// Print every move, from peg A to peg C (three pegs only)
    #[arg(long, conflicts_with = "after")]
    list: bool,
    /// Print the position after move K (three pegs only)
    #[arg(long, value_name = "K", value_parser = parse_move_number, allow_negative_numbers = true)]
    after: Option<BigUint>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn parse_move_number(text: &str) -> Result<BigUint, String> {
    text.trim().parse().map_err(|_| "a move's number is a whole number from 0 to 2^DISCS − 1".into())
}

pub fn run(&Arguments { discs, pegs, list, ref after, json }: &Arguments, out: &mut dyn Write) -> Outcome {
    let (count, proved) = (hanoi::count(discs, pegs), hanoi::is_proved(discs, pegs));
    if pegs != 3 && (list || after.is_some()) {
        return Err(Refusal::argument(
            "--list and --after need exactly 3 pegs; with more, only the count is computed",
        )
        .into());
    }
    if list {
        for (Move { disc, from, to }, number) in hanoi::moves(discs).zip(1u128..) {
            let (from, to) = (peg_letter(from), peg_letter(to));
            if json {
                writeln!(out, r#"{{"disc":{disc},"from":"{from}","to":"{to}"}}"#)
            } else {
                writeln!(out, "{number:>6}. disc {disc} from {from} to {to}")
            }?;
        }
        return Ok(());
    }
    let position = after.as_ref().map(|done| {
        hanoi::position_after(discs, done)
            .ok_or_else(|| Refusal::argument(format!("--after goes from 0 to {count}, the last move")))
    });
    let stacks = position.transpose()?.map(|position| hanoi::stacks(&position));
    match (json, stacks) {
        (true, None) => {
            writeln!(out, "{}", json!({ "discs": discs, "moves": count.to_string(), "proved": proved }))
        }
        (true, Some(stacks)) => {
            writeln!(out, "{}", json!({ "discs": discs, "moves": count.to_string(), "pegs": stacks }))
        }
        (false, None) => {
            let standing = if proved {
                "proved to be the fewest"
            } else {
                "by Frame–Stewart: the best known, only conjectured to be the fewest"
            };
            writeln!(out, "{count} {} ({standing})", if discs == 1 { "move" } else { "moves" })
        }
        (false, Some(stacks)) => stacks.iter().enumerate().try_for_each(|(peg, stack)| {
            writeln!(
                out,
                "{} |{}",
                peg_letter(peg),
                stack.iter().map(|disc| format!(" {disc}")).collect::<String>()
            )
        }),
    }?;
    Ok(())
}
