//! The functions that have a name or a sign of their own.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ratio {
    Sine,
    Cosine,
    Tangent,
    Cosecant,
    Secant,
    Cotangent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Remainder,
    Root,
    Factorial,
    Binomial,
    Percent,
    Degrees,
    Abs,
    Floor,
    Ceiling,
    Gcd,
    Lcm,
    Min,
    Max,
    Exp,
    Ln,
    Log,
    Circular(Ratio),
    Hyperbolic(Ratio),
    InverseCircular(Ratio),
    InverseHyperbolic(Ratio),
    Gamma,
    /// The distribution function of the standard normal, Φ.
    Normal,
    Conjugate,
    Determinant,
    Transpose,
    Trace,
    Rank,
    Norm,
    /// `⟨u, v⟩`.
    InnerProduct,
    /// `a × b`, which is the usual product unless both are vectors.
    Cross,
    Union,
    Intersection,
    Difference,
    Complement,
    IsPrime,
    And,
    Or,
    Not,
}

impl Function {
    /// Finds a function by its English or its Spanish name.
    pub fn named(name: &str) -> Option<Function> {
        let ratio = |name: &str| match name {
            "sin" | "sen" => Some(Ratio::Sine),
            "cos" => Some(Ratio::Cosine),
            "tan" | "tg" => Some(Ratio::Tangent),
            "csc" | "cosec" => Some(Ratio::Cosecant),
            "sec" => Some(Ratio::Secant),
            "cot" | "cotg" | "ctg" | "cotan" => Some(Ratio::Cotangent),
            _ => None,
        };
        let inverted = ["arc", "arg", "ar", "a"].iter().find_map(|prefix| name.strip_prefix(prefix));
        let circular = inverted.unwrap_or(name);
        Some(match (name, inverted, circular.strip_suffix('h')) {
            ("exp", ..) => Function::Exp,
            ("ln", ..) => Function::Ln,
            ("log" | "lg", ..) => Function::Log,
            ("mcd" | "gcd" | "MCD", ..) => Function::Gcd,
            ("mcm" | "lcm" | "MCM", ..) => Function::Lcm,
            ("min" | "mín", ..) => Function::Min,
            ("max" | "máx", ..) => Function::Max,
            ("det" | "Det", ..) => Function::Determinant,
            ("tr" | "Tr" | "traza" | "Traza", ..) => Function::Trace,
            ("rg" | "Rg" | "rang" | "rango" | "Rango" | "rank" | "ran", ..) => Function::Rank,
            ("card" | "Card", ..) => Function::Abs,
            (_, None, None) => Function::Circular(ratio(circular)?),
            (_, None, Some(stem)) => Function::Hyperbolic(ratio(stem)?),
            (_, Some(_), None) => Function::InverseCircular(ratio(circular)?),
            (_, Some(_), Some(stem)) => Function::InverseHyperbolic(ratio(stem)?),
        })
    }

    pub fn is_transcendental(self) -> bool {
        use Function::{Circular, Exp, Hyperbolic, InverseCircular, InverseHyperbolic, Ln, Log};
        matches!(
            self,
            Exp | Ln | Log | Circular(_) | Hyperbolic(_) | InverseCircular(_) | InverseHyperbolic(_)
        )
    }

    /// Whether its arguments are matrices, vectors or sets.
    pub fn takes_no_numbers(self) -> bool {
        use Function::{
            Complement, Determinant, Difference, InnerProduct, Intersection, Norm, Rank, Trace, Transpose,
            Union,
        };
        matches!(
            self,
            Determinant
                | Transpose
                | Trace
                | Rank
                | Norm
                | InnerProduct
                | Union
                | Intersection
                | Difference
                | Complement
        )
    }

    pub fn is_condition(self) -> bool {
        matches!(self, Function::IsPrime | Function::And | Function::Or | Function::Not)
    }
}
