//! What a name that a page has not defined stands for, given others that it has: `z̄`, `Ā`, `P(Ā)`, `P(A|B)` and `AB⃗`.

use crate::maths::syntax::function::Function;
use crate::maths::syntax::tree::{ARROW, BAR, Expr, ExprKind};

/// `P(Ā)` for `P(A)` and the other way round, with the same condition if it has one.
fn opposite_event(probability: &str) -> Option<String> {
    let inside = probability.strip_prefix("P(")?.strip_suffix(')')?;
    let (event, condition) = inside.split_at(inside.find('|').unwrap_or(inside.len()));
    let opposite = event.strip_suffix(BAR).map_or_else(|| format!("{event}{BAR}"), str::to_owned);
    let is_simple = event.trim_end_matches(BAR).chars().all(|c| c.is_alphanumeric() || c == '_');
    is_simple.then(|| format!("P({opposite}{condition})"))
}

/// `P(A∪B)` and `P(A|B)`, from the probabilities of the two events and of both.
fn of_two_events(probability: &str) -> Option<Expr> {
    let inside = probability.strip_prefix("P(")?.strip_suffix(')')?;
    let (a, b) = inside.split_once(['∪', '|'])?;
    let of = |event: &str| Expr::symbol(format!("P({event})"));
    let both = of(&format!("{}∩{}", a.min(b), a.max(b)));
    Some(if inside.contains('|') { both.over(of(b)) } else { of(a).plus(of(b)).minus(both) })
}

/// `value_of` gives the value of a name that the page has defined.
pub fn value<'a>(name: &str, value_of: &dyn Fn(&str) -> Option<&'a Expr>) -> Option<Expr> {
    if let Some(formula) =
        of_two_events(name).filter(|formula| formula.symbols().iter().all(|part| value_of(part).is_some()))
    {
        return Some(formula);
    }
    if let Some(opposite) = opposite_event(name) {
        return value_of(&opposite).map(|_| Expr::whole(1).minus(Expr::symbol(opposite)));
    }
    if let Some(stem) = name.strip_suffix(BAR) {
        let function = match value_of(stem)? {
            Expr { kind: ExprKind::Set(_), .. } => Function::Complement,
            number if number.depends_on("i") => Function::Conjugate,
            _ => return None,
        };
        return Some(Expr::call(function, [Expr::symbol(stem)]));
    }
    let [from, to] = Vec::from_iter(name.strip_suffix(ARROW)?.chars().map(String::from)).try_into().ok()?;
    let are_points = value_of(&from)?.is_matrix() && value_of(&to)?.is_matrix();
    are_points.then(|| Expr::symbol(to).minus(Expr::symbol(from)))
}
