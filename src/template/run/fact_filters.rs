//! The filters that make a fact, say how it is printed, or rest a statement on it.

use std::cell::Cell;
use std::sync::Arc;

use html_escape::encode_double_quoted_attribute as attribute;
use num_traits::{One, Signed, Zero};
use tera::Value;

use super::call::{Call, Outcome};
use super::lookup;
use super::operators::through_calc;
use super::text::Pass;
use super::text_filters::plain_arguments;
use crate::diagnostic::{Code, Refusal, unknown};
use crate::facts::calc::{self, Calculation, Operand};
use crate::facts::given::{self, Giving};
use crate::facts::printed::{NumberFormat, Printed};
use crate::facts::{Fact, Origin};
use crate::marks::insert::Insert;
use crate::marks::position;
use crate::maths::number::exact::{self, whole};
use crate::maths::syntax::literal::Literal;
use crate::maths::syntax::numerals::Dialect;
use crate::spanish::digits::Style;
use crate::spanish::words::{Agreement, SCALES, scale_word};
use crate::template::Variable;
use crate::template::value::{self, Meaning};
use crate::text::reserved::{self, FAILED};

const MAX_DECIMALS: i128 = 1000;
/// A calculation costs as much as this many prints.
const CALC_COST: usize = 20;

fn places(call: &Call, name: &str) -> Result<Option<i32>, Refusal> {
    match call.whole(name)? {
        Some(places) if places.abs() > MAX_DECIMALS => {
            Err(Refusal::template(format!("`{name}` is at most {MAX_DECIMALS}")))
        }
        places => Ok(places.map(|places| places as i32)),
    }
}

fn fact(call: &Call) -> Option<Printed> {
    match call.meaning() {
        Meaning::Fact(printed) => Some(printed),
        Meaning::Text(text) => value::fact_in(text, call.inserts()),
        _ => None,
    }
}

fn printed(call: &Call) -> Result<Printed, Refusal> {
    match (fact(call), call.meaning()) {
        (Some(printed), _) if !printed.fact.is_flag => Ok(printed),
        (_, Meaning::Typed(literal)) => {
            let message = format!(
                "{} is not a computed or given number; a typed number has no origin",
                literal.shown()
            );
            Err(Refusal::new(Code::NoOrigin, message).hint("if it is your choice, put `| chosen` first"))
        }
        _ => Err(call.needs("a computed or given number")),
    }
}

pub fn in_form(call: &Call, form: NumberFormat) -> Outcome {
    Ok(call.print(printed(call)?.with_form(form)))
}

fn rounded(call: &Call, printed: Printed, default_decimals: Option<i32>) -> Outcome {
    let decimals = places(call, "decimals")?.or(places(call, "precision")?);
    Ok(call.print(match (decimals, places(call, "digits")?) {
        (None, Some(digits @ 1..)) => printed.with_significant_digits(digits),
        (_, Some(_)) => {
            return Err(Refusal::template(
                "give `decimals`, or at least one significant digit as `digits`, not both",
            ));
        }
        (decimals, None) => match decimals.or(default_decimals) {
            Some(decimals) => printed.with_decimals(decimals),
            None => printed.short_of_all_or_nothing(),
        },
    }))
}

/// Rounds a number. A fact keeps its value and is only printed rounded; a typed number is replaced.
pub fn round(call: &Call) -> Outcome {
    let method = call.text("method")?;
    let Meaning::Typed(literal) = call.meaning() else {
        return if method.is_some() { Err(through_calc()) } else { rounded(call, printed(call)?, Some(0)) };
    };
    if call.argument("digits").is_some() {
        printed(call)?;
    }
    let scale = exact::power_of_ten(places(call, "decimals")?.or(places(call, "precision")?).unwrap_or(0));
    let scaled = literal.value * &scale;
    let rounded = match method.as_deref() {
        None => scaled.round(),
        Some("ceil") => scaled.ceil(),
        Some("floor") => scaled.floor(),
        Some(other) => return Err(Refusal::template(unknown("method", other, ["ceil", "floor"]))),
    };
    Ok(value::typed(Literal::computed(rounded / scale, true), call.inserts()))
}

pub fn percent(call: &Call) -> Outcome {
    rounded(call, printed(call)?.with_form(NumberFormat::Percent), None)
}

pub fn binary(call: &Call) -> Outcome {
    in_form(call, NumberFormat::Binary { width: places(call, "width")?.unwrap_or(0).max(0) as usize })
}

pub fn scale(call: &Call) -> Outcome {
    let printed = printed(call)?;
    let units: Vec<String> = (1..=SCALES.len()).map(|scale| scale_word(scale, false)).collect();
    let scale = match call.text("unit")? {
        Some(unit) => match units.iter().position(|known| *known == unit) {
            Some(index) => index + 1,
            None => return Err(Refusal::template(unknown("unit", &unit, &units))),
        },
        None => ((printed.fact.value.to_integer().magnitude().to_string().len() - 1) / 6).min(SCALES.len()),
    };
    rounded(
        call,
        printed.with_form(if scale == 0 { NumberFormat::Digits } else { NumberFormat::Scale(scale) }),
        None,
    )
}

pub fn words(call: &Call) -> Outcome {
    let agreement = match (call.text("gender")?.as_deref(), call.flag("apocope")?) {
        (Some("f"), _) => Some(Agreement::Feminine),
        (None | Some("m"), Some(true)) => Some(Agreement::Masculine),
        (None | Some("m"), Some(false)) => Some(Agreement::Alone),
        (None | Some("m"), None) => None,
        (Some(other), _) => {
            return Err(Refusal::template(format!("`gender` is \"m\" or \"f\", not \"{other}\"")));
        }
    };
    in_form(call, NumberFormat::Words { agreement, capital: false })
}

pub fn pluralize(call: &Call) -> Outcome {
    let number = value::number(call.value, call.inserts()).ok_or_else(|| call.needs("a number"))?;
    let (name, usual) = if number.abs().is_one() { ("singular", "") } else { ("plural", "s") };
    let Some(ending) = call.argument(name) else { return Ok(usual.into()) };
    // Tera escapes the ending even if it was safe.
    Ok(call.shown(ending)?.as_str().unwrap_or_default().into())
}

/// Runs `abs`, `int` or `float`. A fact goes through only if its value stays the same.
pub fn convert(call: &Call) -> Outcome {
    let (name, inserts) = (call.name(), call.inserts());
    let literal = match call.meaning() {
        Meaning::Fact(printed) if printed.fact.is_flag => return Err(call.needs("a number")),
        Meaning::Fact(printed) => {
            let number = &printed.fact.value;
            let is_same = (name == "abs" && !number.is_negative()) || (name == "int" && number.is_integer());
            return if is_same { Ok(call.value.clone()) } else { Err(through_calc()) };
        }
        Meaning::Typed(literal) => literal,
        Meaning::Text(text) if name != "abs" => {
            let plain = value::plain(text, inserts);
            if call.argument("base").is_some() {
                return call.delegate(&plain.into(), plain_arguments(call, Pass::Plain));
            }
            Literal::parse(plain.trim())
                .ok_or_else(|| Refusal::template(format!("`{name}` cannot read «{plain}» as a number")))?
        }
        _ => return Err(call.needs("a number")),
    };
    let converted = match name {
        "abs" => Literal::computed(literal.value.abs(), literal.is_decimal()),
        "int" if !literal.value.is_integer() => {
            return Err(Refusal::template(format!(
                "`int` needs a whole number, not {}; round it first",
                literal.shown()
            )));
        }
        _ => Literal::computed(literal.value, name == "float"),
    };
    Ok(value::typed(converted, inserts))
}

fn operand(value: &Value, call: &Call) -> Option<Operand> {
    match (value::meaning(value, call.inserts()), value::as_switch(value)) {
        (Meaning::Fact(printed), _) => Some(Operand::Fact(printed.fact)),
        (Meaning::Typed(literal), _) => Some(Operand::Typed(literal.value)),
        (Meaning::Flag(holds), _) | (_, Some(holds)) => Some(Operand::Typed(whole(u8::from(holds)))),
        (Meaning::List(items), _) => {
            call.rendering.spend(items.len());
            Some(Operand::List(items.iter().map(|item| operand(&value::unboxed(item), call)).collect()))
        }
        _ => None,
    }
}

/// Evaluates an expression, or gives `None` if a name in it has had its fault reported.
fn evaluate(call: &Call, expression: &Value) -> Result<Option<Calculation>, Refusal> {
    call.rendering.spend(CALC_COST);
    let (inserts, has_failed) = (call.inserts(), Cell::new(false));
    let resolve = |path: &str| {
        let mut parts = path.split('.').map(str::to_owned);
        let name = parts.next().unwrap_or_default();
        let variable = if inserts.sole(path).is_some() {
            Some(path.into())
        } else {
            call.state.get::<Value>(&name).ok().flatten()
        };
        let found = value::unboxed(&lookup::resolve(call, &name, variable, &parts.collect::<Vec<_>>())?);
        match value::meaning(&found, inserts) {
            Meaning::Failed => has_failed.set(true),
            Meaning::Nothing => return Err(Refusal::template(format!("`{path}` has no value"))),
            _ => {}
        }
        operand(&found, call).ok_or_else(|| Refusal::template(format!("`{path}` is not a number")))
    };
    let written = position::unmarked(call.shown(expression)?.as_str().unwrap_or_default());
    let style = match call.rendering.resources.dialect {
        Dialect::Site { decimal, group } => Style { decimal, group },
        Dialect::Unknown => Style::default(),
    };
    match calc::evaluate(&reserved::unquoted(&written), &resolve, &style) {
        Err(_) if has_failed.get() => Ok(None),
        result => result.map(Some),
    }
}

pub fn calculate(call: &Call) -> Outcome {
    match evaluate(call, call.value)? {
        Some(calculation) => Ok(call.print(calculation.into_fact()?)),
        None => Ok(FAILED.into()),
    }
}

/// Puts the value in a `<span>` that only Trebejo may write.
fn enclosed(call: &Call, span: String) -> Outcome {
    let [open, close] = [span, "</span>".into()].map(|tag| call.inserts().placeholder(Insert::Tag(tag)));
    Ok(Value::safe_string(&format!("{open}{}{close}", call.escaped(&call.shown(call.value)?)?.trim())))
}

pub fn wrong(call: &Call) -> Outcome {
    enclosed(call, r#"<span class="wrong" data-wrong="">"#.into())
}

/// Checks a claim, and gives its opening tag if it holds.
fn confirm(call: &Call) -> Result<Option<String>, Refusal> {
    let Some(condition) = call.argument("that") else {
        return Err(Refusal::template("a claim needs its condition, as in `claim(that=\"a == b\")`"));
    };
    let Some(Calculation { is_condition, value, text, explanation, facts, .. }) = evaluate(call, condition)?
    else {
        return Ok(None);
    };
    if !is_condition {
        return Err(Refusal::template(format!(
            "`{text}` is a number, not a condition; compare it with something"
        )));
    }
    if value.is_zero() {
        let values: String =
            facts.iter().map(|fact| format!("; `{}` is {}", fact.name, fact.plain())).collect();
        return Err(Refusal::new(
            Code::FalseStatement,
            format!("false claim: `{text}` does not hold{values}"),
        ));
    }
    Ok(Some(format!(r#"<span data-claim="{}" data-why="{}">"#, attribute(&text), attribute(&explanation))))
}

/// Marks a claim. If it fails its words are still written, since they may have faults of their own.
pub fn claim(call: &Call) -> Outcome {
    match confirm(call) {
        Ok(Some(tag)) => return enclosed(call, tag),
        Ok(None) => {}
        Err(refusal) => call.rendering.report(refusal),
    }
    Ok(call.value.clone())
}

pub fn give(call: &Call) -> Outcome {
    if fact(call).is_some() {
        return Err(Refusal::template("this number has an origin already"));
    }
    let resources = &call.rendering.resources;
    let page = call.rendering.position.get().and_then(|span| resources.registry.files.source(span));
    let citable = resources.bibliographies.of(page.as_ref().map_or("", |source| &source.name));
    let origin = given::origin(
        call.text("source")?.as_deref(),
        call.text("url")?.as_deref(),
        citable,
        Code::Template,
    )?;
    let meaning = call.meaning();
    let text =
        if let Meaning::Text(text) = meaning { value::plain(text, call.inserts()) } else { String::new() };
    // The same value from the same source is one fact, wherever it is written.
    let spelt = if let Meaning::Typed(literal) = &meaning {
        literal.shown()
    } else {
        serde_json::json!(text).to_string()
    };
    let name = format!("given.{}", &blake3::hash(format!("{spelt}{origin:?}").as_bytes()).to_hex()[..10]);
    let giving =
        Giving { name: &name, origin, dialect: call.rendering.resources.dialect, code: Code::Template };
    let node = match meaning {
        Meaning::Typed(literal) => giving.number(&literal)?,
        Meaning::Text(_) => giving.text(&text)?,
        other => return Err(giving.neither(other.sort())),
    };
    Ok(Variable::facts(&node, call.inserts()).0)
}

pub fn choose(call: &Call) -> Outcome {
    match call.meaning() {
        Meaning::Typed(literal) => match literal.ambiguous() {
            Some(ambiguous) => Err(Refusal::template(ambiguous.to_string())),
            None => Ok(call.print(Printed::exactly(Fact::chosen(literal.value)))),
        },
        Meaning::List(items) => {
            let chosen: Result<Vec<Value>, Refusal> =
                items.iter().map(|item| choose(&call.with_value(item))).collect();
            Ok(chosen?.into())
        }
        Meaning::Fact(printed) if *printed.fact.origin == Origin::Chosen => Ok(call.value.clone()),
        Meaning::Fact(_) => Err(Refusal::template("this number has an origin already")),
        _ => Err(call.needs("a typed number, or a list of them")),
    }
}

pub fn count(call: &Call) -> Outcome {
    let length = match call.value.as_map() {
        Some(members) => members.len(),
        None => call.items()?.len(),
    };
    let method = "Recuento de los elementos de una lista, que puede estar escrita a mano.".into();
    let origin = Arc::new(Origin::Solver { topic: "count".into(), method, second_proof: None });
    Ok(call.print(Fact::number(
        format!("count.{length}"),
        "Elementos de una lista".into(),
        whole(length),
        origin,
    )))
}
