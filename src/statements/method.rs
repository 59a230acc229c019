//! How a link was tested, as the reader is told.

use crate::maths::syntax::function::Function;
use crate::maths::syntax::tree::{Expr, ExprKind};
use crate::spanish::words::{Agreement, spell};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Technique {
    /// Its letters and functions were replaced by their definitions, and its derivatives worked out.
    Substitution,
    /// Both sides were differentiated, since it holds up to a constant.
    Differentiation,
    Quadrature,
    Asymptotics,
    Summation,
    /// The terms that it shows were compared with the expansion of the other side.
    Expansion,
    /// Its left side was taken to count a smaller unit than the one that follows its right.
    Conversion,
    /// It is a step with the solutions of the one before.
    SameSolutions,
    /// It is a step that keeps the solutions of the one before, and has more.
    KeptSolutions,
    /// It is the first step of some that hold.
    FirstStep,
    /// It gives the solutions of an equation that was posed before.
    Answer,
    /// The solutions of the system that is being solved solve it too.
    OfSystem,
    /// The operations on its arrow were done on the matrix before.
    RowOperations,
    /// Its rows span what those of the matrix before do.
    RowSpace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    /// It agrees only if the numbers that it comes from were rounded.
    OfOperands,
    /// It agrees as far as its decimals go.
    Printed,
    Digits(u8),
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    pub technique: Technique,
    pub precision: Precision,
    /// At how many values of its letters it was tried. It is zero if none was free.
    pub samples: usize,
    pub uses_definitions: bool,
    pub uses_conditions: bool,
}

impl Technique {
    /// The technique that is least exact among those that some resolved trees need.
    pub fn of(sides: [&Expr; 2]) -> Technique {
        let has = |is_wanted: fn(&ExprKind) -> bool| sides.iter().any(|side| side.has(is_wanted));
        if has(|part| matches!(part, ExprKind::Integral { .. })) {
            Technique::Quadrature
        } else if has(|part| matches!(part, ExprKind::Series { to, .. } if to.kind == ExprKind::Infinity)) {
            Technique::Summation
        } else if has(|part| matches!(part, ExprKind::Limit { .. })) {
            Technique::Asymptotics
        } else {
            Technique::Substitution
        }
    }
}

/// Whether a tree has what only machine floats can evaluate.
pub fn needs_floats(tree: &Expr) -> bool {
    tree.has(|part| match part {
        ExprKind::Integral { .. } | ExprKind::Limit { .. } | ExprKind::Infinity => true,
        ExprKind::Call { function, .. } => matches!(function, Function::Gamma | Function::Normal),
        _ => false,
    })
}

impl Method {
    /// A technique that is exact, and needs no sample and nothing of the page.
    pub fn of(technique: Technique) -> Method {
        let precision = Precision::Exact;
        Method { technique, precision, samples: 0, uses_definitions: false, uses_conditions: false }
    }

    pub fn in_spanish(self) -> String {
        let in_words = |number: usize, agreement| spell(&number.into(), agreement).unwrap_or_default();
        let mut text = String::from(match self.technique {
            Technique::Substitution => "Se calcularon los dos lados",
            Technique::Differentiation => "Se derivaron los dos lados",
            Technique::Quadrature => "Se integró numéricamente",
            Technique::Asymptotics => "El límite se halló por desarrollo asintótico",
            Technique::Summation => "La serie se estudió por el orden de su término y se sumó numéricamente",
            Technique::Expansion => "Los términos escritos se compararon con el desarrollo del otro lado",
            Technique::Conversion => "Se cumple con un cambio de unidades",
            Technique::SameSolutions => {
                "Se buscaron numéricamente sus soluciones y las del paso anterior, y son las mismas"
            }
            Technique::KeptSolutions => {
                "Se buscaron numéricamente las soluciones del paso anterior, y este las conserva y gana otras"
            }
            Technique::FirstStep => "Su primera ecuación o condición es el punto de partida",
            Technique::Answer => {
                "Se buscaron numéricamente las soluciones de lo que se pide resolver, y son estas"
            }
            Technique::OfSystem => "Se buscaron numéricamente las soluciones del sistema, y la cumplen",
            Technique::RowOperations => "Se hicieron en la matriz anterior las operaciones que indica",
            Technique::RowSpace => "Las filas de cada matriz generan lo mismo que las de la anterior",
        });
        if self.uses_definitions {
            text += ", con las definiciones que da el texto";
        }
        if self.samples > 0 {
            text += &format!(", en {} puntos", in_words(self.samples, Agreement::Masculine));
            text += if self.uses_conditions { " que cumplen sus condiciones" } else { "" };
            text += if self.technique == Technique::Summation { ", allí donde converge" } else { "" };
        } else if self.uses_conditions {
            text += ", con las condiciones que da el texto";
        }
        match self.precision {
            Precision::Exact => text + ".",
            Precision::Digits(digits) => {
                format!("{text}; coinciden {} cifras.", in_words(digits.into(), Agreement::Feminine))
            }
            Precision::Printed => text + "; el resultado está bien redondeado.",
            Precision::OfOperands => {
                text + "; no coinciden del todo, pero lo explica el redondeo de los datos."
            }
        }
    }
}
