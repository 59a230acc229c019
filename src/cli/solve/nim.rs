use std::io::Write;

use serde_json::json;

use crate::cli::{Outcome, table};
use crate::solvers::nim::{self, Move, Play};

#[derive(clap::Args)]
pub struct Arguments {
    /// The matches in each row, up to 2^64 − 1
    #[arg(
        required = true,
        value_name = "HEAP",
        value_parser = nim::parse_heap,
        allow_negative_numbers = true
    )]
    heaps: Vec<u64>,
    /// Whoever takes the last match loses
    #[arg(long)]
    misere: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { heaps, misere, json }: &Arguments, out: &mut dyn Write) -> Outcome {
    let play = if *misere { Play::Misere } else { Play::Normal };
    let (winning, moves, sum, columns) = (
        nim::is_winning(heaps, play),
        nim::winning_moves(heaps, play),
        nim::nim_sum(heaps),
        nim::column_counts(heaps),
    );
    if *json {
        let moves: Vec<_> = moves
            .iter()
            .map(|Move { heap, take }| json!({ "heap": heap + 1, "take": take.to_string() }))
            .collect();
        let object = json!({
            "winning": winning,
            "moves": moves,
            "nim_sum": sum.to_string(),
            "columns": columns,
            "misere": misere,
        });
        return Ok(writeln!(out, "{object}")?);
    }
    let width = columns.iter().map(|count| count.to_string().len()).max().unwrap_or(1);
    let spaced = |digits: &mut dyn Iterator<Item = usize>| {
        digits.map(|digit| format!("{digit:>width$}")).collect::<Vec<_>>().join(" ")
    };
    let bits = |size: u64| spaced(&mut (0..columns.len()).rev().map(|bit| (size >> bit & 1) as usize));
    let mut rows: Vec<_> = heaps
        .iter()
        .zip(1..)
        .map(|(&size, heap)| vec![format!("heap {heap}"), size.to_string(), bits(size)])
        .collect();
    rows.push(vec!["ones".into(), String::new(), spaced(&mut columns.iter().copied())]);
    rows.push(vec!["nim-sum".into(), sum.to_string(), bits(sum)]);
    table(out, &rows, 1..2)?;
    writeln!(
        out,
        "\nThe player to move {} (the last match {}).",
        if winning { "wins" } else { "loses" },
        if *misere { "loses" } else { "wins" }
    )?;
    Ok(moves.iter().try_for_each(|&Move { heap, take }| {
        writeln!(out, "Take {take} from heap {}, leaving {}.", heap + 1, heaps[heap] - take)
    })?)
}
