//! Units of measure. In a tree, one is a symbol that no author can write.

use super::function::Function;
use super::tree::{Expr, ExprKind, Fold};
use crate::maths::number::Number;
use crate::maths::number::exact::{Rational, power_of_ten, whole};

const MARK: char = '§';

/// The powers of length, mass, time and money.
pub type Dimension = [i32; 4];
const BASES: [&str; 4] = ["m", "kg", "s", "€"];

/// The names of each unit, its size as a number and a power of ten, and its dimension.
const UNITS: [(&str, u32, i32, Dimension); 27] = [
    ("km kilómetro kilómetros", 1, 3, [1, 0, 0, 0]),
    ("hm", 1, 2, [1, 0, 0, 0]),
    ("dam", 1, 1, [1, 0, 0, 0]),
    ("m metro metros", 1, 0, [1, 0, 0, 0]),
    ("dm", 1, -1, [1, 0, 0, 0]),
    ("cm centímetro centímetros", 1, -2, [1, 0, 0, 0]),
    ("mm milímetro milímetros", 1, -3, [1, 0, 0, 0]),
    ("ha hectárea hectáreas", 1, 4, [2, 0, 0, 0]),
    ("l L litro litros", 1, -3, [3, 0, 0, 0]),
    ("cl cL", 1, -5, [3, 0, 0, 0]),
    ("ml mL", 1, -6, [3, 0, 0, 0]),
    ("kg Kg kilo kilos", 1, 0, [0, 1, 0, 0]),
    ("g gramo gramos", 1, -3, [0, 1, 0, 0]),
    ("mg", 1, -6, [0, 1, 0, 0]),
    ("día días", 86_400, 0, [0, 0, 1, 0]),
    ("h hora horas", 3_600, 0, [0, 0, 1, 0]),
    ("min minuto minutos", 60, 0, [0, 0, 1, 0]),
    ("s seg segundo segundos", 1, 0, [0, 0, 1, 0]),
    ("ms", 1, -3, [0, 0, 1, 0]),
    ("Hz", 1, 0, [0, 0, -1, 0]),
    ("N", 1, 0, [1, 1, -2, 0]),
    ("J", 1, 0, [2, 1, -2, 0]),
    ("kJ", 1, 3, [2, 1, -2, 0]),
    ("W", 1, 0, [2, 1, -3, 0]),
    ("kW", 1, 3, [2, 1, -3, 0]),
    ("Pa", 1, 0, [-1, 1, -2, 0]),
    ("euro euros", 1, 0, [0, 0, 0, 1]),
];

pub fn named(name: &str) -> Option<Expr> {
    let (names, ..) = UNITS.iter().find(|(names, ..)| names.split(' ').any(|known| known == name))?;
    Some(Expr::symbol(format!("{MARK}{names}")))
}

/// The size and the dimension of a tree that is one unit.
fn of(tree: &Expr) -> Option<(Rational, Dimension)> {
    let names = tree.name()?.strip_prefix(MARK)?;
    let (_, size, power, dimension) = UNITS.iter().find(|unit| unit.0 == names)?;
    Some((whole(*size) * power_of_ten(*power), *dimension))
}

/// A tree with each unit as a number: its size in the base units.
pub fn in_base_units(tree: &Expr) -> Expr {
    let mut converted = of(tree).map_or_else(|| tree.clone(), |(size, _)| Number::Exact(size).into());
    converted.change_children(|child| *child = in_base_units(child));
    Expr { span: tree.span.clone(), ..converted }
}

/// The dimension of a quantity. It is `None` if that cannot be told, as when it adds metres to a bare number.
pub fn dimension(tree: &Expr) -> Option<Dimension> {
    let scaled = |base: &Expr, above: i32, below: i32| {
        let powers = dimension(base)?.map(|power| power.saturating_mul(above));
        powers.iter().all(|power| power % below == 0).then(|| powers.map(|power| power / below))
    };
    match &tree.kind {
        _ if let Some((_, dimension)) = of(tree) => Some(dimension),
        _ if !tree.parts().any(|part| of(part).is_some()) => Some(Dimension::default()),
        ExprKind::Fold { fold: Fold::Product, terms } => {
            terms.iter().try_fold(Dimension::default(), |total, term| {
                let powers = dimension(term)?;
                Some(std::array::from_fn(|at| total[at].saturating_add(powers[at])))
            })
        }
        ExprKind::Fold { terms, .. } => {
            let first = dimension(&terms[0])?;
            terms[1..].iter().all(|term| dimension(term) == Some(first)).then_some(first)
        }
        ExprKind::Negative { operand } => dimension(operand),
        ExprKind::Call { function: Function::Abs, arguments } => dimension(arguments.first()?),
        ExprKind::Reciprocal { operand } => scaled(operand, -1, 1),
        ExprKind::Root { radicand, index: None } => scaled(radicand, 1, 2),
        ExprKind::Power { base, exponent } => scaled(
            base,
            exponent.fraction().filter(|power| power.is_integer())?.to_integer().try_into().ok()?,
            1,
        ),
        _ => None,
    }
}

/// A dimension in base units: `m^2·s^-1`.
pub fn written(dimension: Dimension) -> String {
    let powers = BASES.iter().zip(dimension).filter(|(_, power)| *power != 0);
    let factors = Vec::from_iter(
        powers.map(|(base, power)| if power == 1 { base.to_string() } else { format!("{base}^{power}") }),
    );
    if factors.is_empty() { "no unit".into() } else { factors.join("·") }
}
