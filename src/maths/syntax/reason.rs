//! Why a statement could not be checked.

use std::fmt;

use crate::maths::number::exact::ArithmeticError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It gives a name its meaning.
    Definition,
    /// It is supposed, or is to be solved.
    Condition,
    /// It asserts something of letters whose values the page gives in words, or not at all.
    UnknownLetters,
    /// It is a step that keeps only some solutions of the one before.
    LosesSolutions,
    /// It is said to be equivalent to the step before, and has more solutions.
    GainsSolutions,
    /// It is a step whose unknowns are not those of the one before.
    OtherUnknowns,
    /// It is a step, and no real solution was found of it or of the one before.
    NoSolutions,
    UnknownFunction,
    /// It has a limit, a derivative, an integral or a series that is not read, or that no method vouches for.
    Limit,
    NotNumbers,
    Notation,
    Words,
    Ambiguous,
    NoModulus,
    NoPrecision,
    Vacuous,
    /// It holds at some samples and not at others, so it may rest on a condition that the text leaves unsaid.
    Partial,
    /// It does not hold with what an earlier formula says of its letters, which may no longer be meant.
    UnsureMeaning,
    /// It does not hold, and the text says so.
    Rejected,
    /// It is for the reader to judge, or is shown as a mistake.
    Offered,
    Doubtful,
    /// The author marked it `{.unchecked}`.
    Exempt,
    Arithmetic(ArithmeticError),
}

impl From<ArithmeticError> for Reason {
    fn from(error: ArithmeticError) -> Reason {
        match error {
            ArithmeticError::Unknown => Reason::UnknownFunction,
            ArithmeticError::NoConvergence => Reason::Limit,
            _ => Reason::Arithmetic(error),
        }
    }
}

impl Reason {
    /// Its name for programs.
    pub fn key(self) -> &'static str {
        match self {
            Reason::Definition | Reason::Condition => "definition",
            Reason::UnknownLetters => "unknown-letters",
            Reason::LosesSolutions => "loses-solutions",
            Reason::GainsSolutions => "gains-solutions",
            Reason::OtherUnknowns => "other-unknowns",
            Reason::NoSolutions => "no-solutions",
            Reason::UnknownFunction => "unknown-function",
            Reason::Limit => "limit",
            Reason::NotNumbers => "not-numbers",
            Reason::Notation => "notation",
            Reason::Words => "words",
            Reason::Ambiguous => "ambiguous",
            Reason::NoModulus => "no-modulus",
            Reason::NoPrecision => "no-precision",
            Reason::Vacuous => "vacuous",
            Reason::Partial => "partial",
            Reason::UnsureMeaning => "unsure-meaning",
            Reason::Rejected => "rejected",
            Reason::Offered => "offered",
            Reason::Doubtful => "doubtful",
            Reason::Exempt => "exempt",
            Reason::Arithmetic(ArithmeticError::TooCostly | ArithmeticError::TooLarge) => "budget",
            Reason::Arithmetic(ArithmeticError::TooClose) => "too-close",
            Reason::Arithmetic(ArithmeticError::NoPattern) => "no-pattern",
            Reason::Arithmetic(_) => "undefined",
        }
    }

    /// What a reader is told.
    pub fn in_spanish(self) -> &'static str {
        match self {
            Reason::Definition => "Es una definición: no hay nada que comprobar.",
            Reason::Condition => "Es una condición o una ecuación que se plantea: no afirma nada.",
            Reason::UnknownLetters => "Depende de lo que significan sus letras, y el programa no lo sabe.",
            Reason::LosesSolutions => {
                "Sus soluciones lo son del paso anterior, pero pierde alguna de las de aquel."
            }
            Reason::GainsSolutions => {
                "Conserva las soluciones del paso anterior, pero gana alguna que aquel no tiene."
            }
            Reason::OtherUnknowns => "No tiene las mismas incógnitas que el paso anterior.",
            Reason::NoSolutions => {
                "El programa no halló soluciones reales con las que comparar los dos pasos."
            }
            Reason::UnknownFunction => "Usa una función o una sucesión que el programa no conoce.",
            Reason::Limit => {
                "Contiene un límite, una derivada, una integral o una serie que el \
                 programa no sabe evaluar con garantías."
            }
            Reason::NotNumbers => "Sus letras pueden ser matrices, vectores o conjuntos.",
            Reason::Notation => "Usa una notación que el programa no lee.",
            Reason::Words => "Una parte está dicha con palabras.",
            Reason::Ambiguous => "Admite más de una lectura.",
            Reason::NoModulus => "Es una congruencia cuyo módulo no se conoce.",
            Reason::NoPrecision => "Es una aproximación que no dice su precisión.",
            Reason::Vacuous => "Dice lo mismo a los dos lados.",
            Reason::Partial => "Se cumple solo para algunos valores de sus letras.",
            Reason::UnsureMeaning => "No es seguro qué significan aquí sus letras.",
            Reason::Rejected => "No se cumple, y el texto lo dice.",
            Reason::Offered => "El texto no lo afirma: lo pregunta, o lo pone como ejemplo de error.",
            Reason::Doubtful => "No se cumple para todos los valores: puede ser una ecuación por resolver.",
            Reason::Exempt => "Quien escribe pidió que no se comprobara.",
            Reason::Arithmetic(ArithmeticError::TooCostly | ArithmeticError::TooLarge) => {
                "Calcularla costaría demasiado."
            }
            Reason::Arithmetic(ArithmeticError::TooClose) => "Harían falta más cifras para decidirla.",
            Reason::Arithmetic(ArithmeticError::NoPattern) => {
                "Sus puntos suspensivos no siguen una pauta clara."
            }
            Reason::Arithmetic(_) => "Alguna de sus operaciones no está definida.",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Reason::Definition => "it is a definition",
            Reason::Condition => "it is a condition, or an equation to solve",
            Reason::UnknownLetters => "it depends on what its letters mean, which is not known",
            Reason::LosesSolutions => "it loses some solutions of the step before",
            Reason::GainsSolutions => "it gains some solutions that the step before lacks",
            Reason::OtherUnknowns => "its unknowns are not those of the step before",
            Reason::NoSolutions => "no real solutions were found to compare the two steps by",
            Reason::UnknownFunction => "it has an unknown function or sequence",
            Reason::Limit => {
                "it has a limit, a derivative, an integral or a series that cannot be worked out"
            }
            Reason::NotNumbers => "its letters may be matrices, vectors or sets",
            Reason::Notation => "it has notation that is not read",
            Reason::Words => "part of it is in words",
            Reason::Ambiguous => "it can be read in more than one way",
            Reason::NoModulus => "it is a congruence with no known modulus",
            Reason::NoPrecision => "it is an approximation that states no precision",
            Reason::Vacuous => "both sides say the same",
            Reason::Partial => "it holds only for some values of its letters",
            Reason::UnsureMeaning => "what its letters mean here is not certain",
            Reason::Rejected => "it does not hold, as the text says",
            Reason::Offered => "the text asks about it, or shows it as a mistake",
            Reason::Doubtful => "it does not hold for all values",
            Reason::Exempt => "it is marked `{.unchecked}`",
            Reason::Arithmetic(error) => return error.fmt(f),
        })
    }
}
