use std::io::Write;

use serde_json::json;

use crate::cli::{Outcome, conclude, progress, table};
use crate::diagnostic::{Faults, Refusal};
use crate::maths::number::exact::{fixed, whole};
use crate::solvers::chess::betza;
use crate::solvers::chess::board::{Board, Square};
use crate::solvers::chess::census::{self, Entry};
use crate::solvers::chess::ending::{self, Ending};
use crate::solvers::chess::mobility::Mobility;

#[derive(clap::Args)]
pub struct Pieces {
    /// Pieces in Betza notation, such as QN or R2
    #[arg(required = true, value_name = "BETZA")]
    pieces: Vec<String>,
    /// The side of the board, from 3 to 10
    #[arg(
        long,
        value_name = "N",
        default_value = "8",
        value_parser = Board::parse,
        allow_hyphen_values = true
    )]
    board: Board,
    /// Print one JSON object a piece
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Moves {
    /// A piece in Betza notation
    betza: String,
    /// Its square
    #[arg(long, value_name = "SQUARE", default_value = "d4")]
    from: String,
    /// Squares of other white pieces, separated by commas
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    own: Vec<String>,
    /// Squares of black pieces, separated by commas
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    enemy: Vec<String>,
    /// The side of the board, from 3 to 10
    #[arg(
        long,
        value_name = "N",
        default_value = "8",
        value_parser = Board::parse,
        allow_hyphen_values = true
    )]
    board: Board,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

fn headings(names: &str) -> Vec<String> {
    names.split(',').map(String::from).collect()
}

pub fn pieces(Pieces { pieces, board, json }: &Pieces, out: &mut dyn Write) -> Outcome {
    let mut rows =
        vec![headings("piece,mean,min,max,diameter,connected,legal,wins,longest mate,mates,stalemates")];
    let (mut lines, mut faults) = (String::new(), Faults::new());
    for name in pieces {
        let Ok(piece) = betza::parse(name).map_err(|error| faults.push(Refusal::argument(error).at(None)))
        else {
            continue;
        };
        let (mobility, solved) =
            (Mobility::of(&piece, *board), piece.orbits().map(|orbits| ending::solve(&orbits, *board)));
        let ending = solved.as_ref().ok();
        let (legal, wins, longest) =
            (ending.map(|e| e.legal), ending.map(Ending::wins), ending.and_then(Ending::longest_mate));
        let (mates, stalemates) = (ending.map(|e| e.mates), ending.map(|e| e.stalemates));
        if *json {
            let object = json!({
                "betza": name,
                "board": board.side(),
                "mobility_total": mobility.total(),
                "mobility_min": mobility.min(),
                "mobility_max": mobility.max(),
                "diameter": mobility.diameter,
                "connected": mobility.connected,
                "legal": legal,
                "wins": wins,
                "longest_mate": longest,
                "histogram": ending.map(|e| &e.histogram),
                "mates": mates,
                "stalemates": stalemates,
            });
            lines += &format!("{object}\n");
            continue;
        }
        let mut row = vec![name.clone(), fixed(&(whole(mobility.total()) / whole(board.area())), 2)];
        row.extend([mobility.min(), mobility.max(), mobility.diameter].map(|count| count.to_string()));
        row.extend([
            if mobility.connected { "yes" } else { "no" }.into(),
            or_dash(legal),
            or_dash(wins),
            or_dash(longest),
            or_dash(mates),
            or_dash(stalemates),
        ]);
        rows.push(row);
        lines.extend(solved.err().map(|why| format!("{name}: the ending is not solved, because {why}.\n")));
    }
    let rows = if rows.len() > 1 { rows.as_slice() } else { &[] };
    conclude(table(out, rows, 1..usize::MAX).and_then(|()| write!(out, "{lines}")), faults)
}

pub fn moves(arguments: &Moves, out: &mut dyn Write) -> Outcome {
    let (board, piece) = (arguments.board, betza::parse(&arguments.betza).map_err(Refusal::argument)?);
    let squares = |names: &[String]| {
        names
            .iter()
            .filter(|name| !name.trim().is_empty())
            .map(|name| board.named(name))
            .collect::<Result<Vec<_>, _>>()
    };
    let (from, own, enemy) =
        (board.named(&arguments.from)?, squares(&arguments.own)?, squares(&arguments.enemy)?);
    board.ensure_distinct(&[&[from][..], &own, &enemy].concat())?;
    let reached = piece.destinations(board, from, &own, &enemy);
    let mut names: Vec<String> = reached.iter().map(Square::to_string).collect();
    names.sort();
    if arguments.json {
        return Ok(writeln!(
            out,
            "{}",
            json!({ "betza": arguments.betza, "from": from.to_string(), "squares": names })
        )?);
    }
    let sign = |square: Square| match (reached.contains(&square), enemy.contains(&square)) {
        _ if square == from => " @",
        _ if own.contains(&square) => " w",
        (true, true) => " x",
        (true, false) => " *",
        (false, true) => " b",
        (false, false) => " .",
    };
    for rank in (0..board.side()).rev() {
        writeln!(
            out,
            "{:>2}{}",
            rank + 1,
            (0..board.side()).map(|file| sign(Square { file, rank })).collect::<String>()
        )?;
    }
    let files: String =
        (0..board.side()).flat_map(|file| [' ', Square { file, rank: 0 }.file_letter()]).collect();
    writeln!(out, "  {files}\n\n@ the piece, * a move, x a capture, w white, b black")?;
    Ok(writeln!(out, "{}: {}", crate::cli::counted(names.len(), "square"), names.join(" "))?)
}

pub fn census(json: bool, out: &mut dyn Write) -> Outcome {
    let bar = progress(census::PIECES, "Solving");
    let entries = census::run(&|| bar.inc(1));
    bar.finish_and_clear();
    if json {
        // The JSON is formatted directly: Betza letters need no escapes, and building 19,682 objects would be
        // noticeably slower.
        for Entry { description, legal, wins, longest_mate, mates, .. } in entries {
            let (betza, longest) = (description.betza(), json!(longest_mate));
            writeln!(
                out,
                "{{\"betza\":\"{betza}\",\"legal\":{legal},\"wins\":{wins},\
                 \"longest_mate\":{longest},\"mates\":{mates}}}"
            )?;
        }
        return Ok(());
    }
    let row = |entry: &Entry| {
        vec![
            entry.description.betza(),
            entry.legal.to_string(),
            entry.wins.to_string(),
            or_dash(entry.longest_mate),
            entry.mates.to_string(),
        ]
    };
    let rows: Vec<_> = [headings("piece,legal,wins,longest mate,mates")]
        .into_iter()
        .chain(entries.iter().map(row))
        .collect();
    Ok(table(out, &rows, 1..usize::MAX)?)
}
