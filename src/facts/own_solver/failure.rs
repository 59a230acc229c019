//! Why a solver gave no facts.

use crate::compute::process::Stop;
use crate::maths::number::exact;
use crate::source::escapes::BadEscape;

pub const MAX_DEPTH: usize = 128;

pub enum Failure {
    Stopped(Stop),
    NotUtf8,
    NotJson(serde_json::Error),
    NumberTooLong,
    TooDeep,
    BadText(BadEscape),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Failure {
        Failure::Stopped(stop)
    }
}

impl Failure {
    pub fn describe(&self, program: &str) -> String {
        match self {
            Failure::Stopped(stop) => stop.describe(program),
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
