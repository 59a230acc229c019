//! What pieces, families and symmetries are called in Spanish, and the ink of each family.

use crate::figures::palette::{self, Ink};
use crate::solvers::chess::symmetry::Family;

/// The pieces of the article's table.
pub const TABLE: [&str; 18] =
    ["W", "F", "N", "R", "B", "K", "Q", "WN", "FN", "RN", "BN", "QN", "RF", "BW", "KN", "RFN", "BWN", "NN"];
const NAMES: [&str; 18] = [
    "Visir",
    "Alferza",
    "Caballo",
    "Torre",
    "Alfil",
    "Rey",
    "Dama",
    "Caballo visir",
    "Caballo alferza",
    "Canciller",
    "Arzobispo",
    "Maharajá",
    "Rey dragón",
    "Caballo dragón",
    "Centauro",
    "Canciller coronado",
    "Arzobispo coronado",
    "Jinete nocturno",
];

/// A piece with no name goes by its notation.
pub fn piece(betza: &str) -> &str {
    TABLE.iter().position(|known| *known == betza).map_or(betza, |index| NAMES[index])
}

/// The names of the symmetries, in the order of `Symmetry::ALL`.
pub const SYMMETRIES: [&str; 8] = [
    "Identidad",
    "Giro a la izquierda",
    "Media vuelta",
    "Giro a la derecha",
    "Espejo vertical",
    "Espejo horizontal",
    "Espejo diagonal",
    "Espejo antidiagonal",
];

pub struct FamilyStyle {
    pub key: &'static str,
    /// The adjective that completes «la familia …».
    pub adjective: &'static str,
    /// The name of the family's basic move.
    pub noun: &'static str,
    pub ink: Ink,
}

pub fn family(family: Family) -> FamilyStyle {
    match family {
        Family::Straight => {
            FamilyStyle { key: "straight", adjective: "recta", noun: "línea", ink: palette::LINE }
        }
        Family::Diagonal => {
            FamilyStyle { key: "diagonal", adjective: "diagonal", noun: "diagonal", ink: palette::DIAGONAL }
        }
        Family::Oblique => {
            FamilyStyle { key: "oblique", adjective: "oblicua", noun: "salto", ink: palette::LEAP }
        }
    }
}
