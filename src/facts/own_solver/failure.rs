//! Why a solver gave no facts.

use std::process::ExitStatus;

use crate::maths::number::exact;
use crate::source::escapes::BadEscape;

pub const MAX_OUTPUT_BYTES: u64 = 16 << 20;
pub const MAX_DEPTH: usize = 128;

pub enum Failure {
    Unstartable(std::io::Error),
    /// The process ended badly. The text is the end of its standard error.
    Ended(Ending, String),
    NotUtf8,
    NotJson(serde_json::Error),
    NumberTooLong,
    TooDeep,
    BadText(BadEscape),
}

pub enum Ending {
    Status(ExitStatus),
    TooMuchOutput,
    TimeLimit(f64),
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Failure {
        Failure::Unstartable(error)
    }
}

impl Failure {
    pub fn describe(&self, program: &str) -> String {
        match self {
            Failure::Unstartable(error) => format!("cannot be run as `{program}`: {error}"),
            Failure::Ended(ending, errors) => {
                let what = match ending {
                    Ending::Status(status) => format!("failed with {status}"),
                    Ending::TooMuchOutput => {
                        format!("wrote too much; the limit is {} MiB", MAX_OUTPUT_BYTES >> 20)
                    }
                    Ending::TimeLimit(seconds) => format!("passed its time limit of {seconds} s (`timeout`)"),
                };
                if errors.is_empty() { what } else { format!("{what}; its standard error:\n{errors}") }
            }
            Failure::NotUtf8 => "printed text that is not UTF-8".into(),
            Failure::NotJson(error) => format!("did not print one JSON value: {error}"),
            Failure::NumberTooLong => {
                format!("printed a number past the limit of {} digits", exact::MAX_DIGITS)
            }
            Failure::TooDeep => format!("printed JSON nested past the limit of {MAX_DEPTH} levels"),
            Failure::BadText(bad) => format!(
                "printed a text that cannot be published ({bad}); in JSON each backslash is written twice"
            ),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Failure {
        Failure::NotJson(error)
    }
}
