//! One call from a template: its value, its arguments and its place.

use tera::{ErrorKind, Kwargs, State, Value};

use super::rendering::Rendering;
use crate::diagnostic::{Refusal, unknown};
use crate::facts::printed::Printed;
use crate::marks::insert::{Insert, Inserts};
use crate::marks::position::Span;
use crate::template::value::{self, Meaning};
use crate::text::reserved::FAILED;

pub type Outcome = Result<Value, Refusal>;

/// `compile` adds these to the author's own arguments: the call's span, and the name of what is called.
const AT: &str = "_at";
const NAME: &str = "_name";

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub rendering: &'a Rendering,
    /// This is the value before the `|` of a filter.
    pub value: &'a Value,
    arguments: &'a Kwargs,
    pub state: &'a State<'a>,
    pub span: Option<Span>,
}

/// Translates Tera's name for a type into the words of our messages.
fn sort_named(name: &str) -> &'static str {
    match name {
        "string" | "&str" => "a text",
        "array" | "&[Value]" => "a list",
        "Map" | "map/struct" => "a group",
        "bool" => "true or false",
        "none" | "undefined" => "nothing",
        "usize" | "u32" => "a whole number",
        _ => "a number",
    }
}

impl<'a> Call<'a> {
    pub fn new(
        rendering: &'a Rendering,
        value: &'a Value,
        arguments: &'a Kwargs,
        state: &'a State<'a>,
    ) -> Call<'a> {
        let mut call = Call { rendering, value, arguments, state, span: None };
        call.span = call.argument(AT).and_then(Value::as_str).and_then(Span::parse);
        if call.span.is_some() {
            rendering.position.set(call.span);
        }
        call
    }

    pub fn with_value(&self, value: &'a Value) -> Call<'a> {
        Call { value, ..*self }
    }

    pub fn inserts(&self) -> &'a Inserts {
        &self.rendering.resources.registry.inserts
    }

    /// Reports a fault, and gives what stands for the missing value.
    pub fn fail(&self, refusal: Refusal) -> Value {
        self.rendering.report(refusal);
        FAILED.into()
    }

    pub fn name(&self) -> &'a str {
        self.argument(NAME).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn meaning(&self) -> Meaning<'a> {
        value::meaning(self.value, self.inserts())
    }

    pub fn argument(&self, name: &str) -> Option<&'a Value> {
        self.arguments.iter().find(|(key, _)| key.as_str() == Some(name)).map(|(_, value)| value)
    }

    /// Gives the arguments that the author wrote, without those that `compile` added.
    pub fn arguments(&self) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
        let named = self.arguments.iter().filter_map(|(key, value)| Some((key.as_str()?, value)));
        named.filter(|(name, _)| *name != AT && *name != NAME)
    }

    pub fn accept_only(&self, parameters: &[&str]) -> Result<(), Refusal> {
        match self.arguments().find(|(name, _)| !parameters.contains(name)) {
            Some((stray, _)) => {
                Err(Refusal::template(unknown(&format!("argument of `{}`", self.name()), stray, parameters)))
            }
            None => Ok(()),
        }
    }

    pub fn required(&self, name: &str) -> Result<&'a Value, Refusal> {
        self.argument(name).ok_or_else(|| self.missing(name))
    }

    pub fn missing(&self, name: &str) -> Refusal {
        Refusal::template(format!("`{}` needs the argument `{name}`", self.name()))
    }

    fn read<T>(
        &self,
        name: &str,
        wanted: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, Refusal> {
        let Some(value) = self.argument(name) else { return Ok(None) };
        read(value).map(Some).ok_or_else(|| Refusal::template(format!("`{name}` is {wanted}")))
    }

    /// Reads an argument as a text with no marks or placeholders.
    pub fn text(&self, name: &str) -> Result<Option<String>, Refusal> {
        self.read(name, "a text in quotes", |value| match value::meaning(value, self.inserts()) {
            Meaning::Text(text) => Some(value::plain(text, self.inserts())),
            _ => None,
        })
    }

    pub fn whole(&self, name: &str) -> Result<Option<i128>, Refusal> {
        self.read(name, "a whole number", |value| value::whole(value, self.inserts()))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, Refusal> {
        self.read(name, "true or false", |value| match value::meaning(value, self.inserts()) {
            Meaning::Flag(holds) => Some(holds),
            Meaning::Fact(printed) if printed.fact.is_flag => Some(printed.fact.is_true()),
            _ => value::as_switch(value),
        })
    }

    /// The refusal of a value of the wrong sort.
    pub fn needs(&self, wanted: &str) -> Refusal {
        Refusal::template(format!("`{}` needs {wanted}, not {}", self.name(), self.meaning().sort()))
    }

    pub fn items(&self) -> Result<&'a [Value], Refusal> {
        self.value.as_array().ok_or_else(|| self.needs("a list"))
    }

    pub fn shown(&self, value: &Value) -> Outcome {
        value::shown(value, self.inserts())
    }

    /// Turns the result of `shown` into HTML.
    pub fn escaped(&self, shown: &Value) -> Result<String, Refusal> {
        match shown.as_str() {
            Some(html) if shown.is_safe() => Ok(html.into()),
            _ => self.state.escape_if_needed(shown).map_err(|error| self.reworded(&error)),
        }
    }

    pub fn print(&self, printed: impl Into<Printed>) -> Value {
        self.inserts().placeholder(Insert::Number(printed.into())).into()
    }

    /// Runs Tera's own filter of the name that was called.
    pub fn delegate(&self, value: &Value, arguments: impl IntoIterator<Item = (&'a str, Value)>) -> Outcome {
        let arguments: tera::Map =
            arguments.into_iter().map(|(name, value)| (name.to_owned().into(), value)).collect();
        self.state
            .call_filter(self.name(), value, Kwargs::new(arguments.into()))
            .map_err(|error| self.reworded(&error))
    }

    fn reworded(&self, error: &tera::Error) -> Refusal {
        let name = self.name();
        Refusal::template(match error.kind() {
            ErrorKind::InvalidArgument { expected_type, actual_type } => {
                format!(
                    "`{name}` was given {} where it needs {}",
                    sort_named(actual_type),
                    sort_named(expected_type)
                )
            }
            ErrorKind::MissingArgument { arg_name } => return self.missing(arg_name),
            ErrorKind::OutOfRangeArgument { value, .. } => format!("`{name}` cannot take the number {value}"),
            _ => format!("`{name}`: {error}"),
        })
    }
}
