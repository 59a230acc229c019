//! Calls and definitions of components.

use std::fmt::Write;
use std::ops::Range;

use super::Problem;
use super::parser::Parser;
use crate::diagnostic::unknown;

const TYPES: [&str; 8] = ["string", "bool", "integer", "float", "number", "bytes", "array", "map"];

/// One parameter of a definition.
struct Parameter {
    name: String,
    /// `@name` is taken from the caller's variables.
    is_implicit: bool,
    /// `...name` collects the other arguments.
    is_rest: bool,
    /// This holds the type and the default, written as arguments for the hook `parameter`.
    details: String,
}

impl Parser<'_, '_> {
    pub fn inline_component(&mut self) -> Result<String, Problem> {
        let call = self.component_call()?;
        self.expect("/")?;
        self.expect(">")?;
        Ok(call)
    }

    pub fn dotted_name(&mut self) -> Result<(String, Range<usize>), Problem> {
        let start = self.next_start();
        let mut name = self.name()?.text.to_owned();
        while self.eat(".") {
            name = format!("{name}.{}", self.name()?.text);
        }
        Ok((name, start..self.last.end))
    }

    /// Compiles a component's call, from `<` to the last attribute.
    pub fn component_call(&mut self) -> Result<String, Problem> {
        let start = self.next_start();
        self.expect("<")?;
        let (name, range) = self.dotted_name()?;
        let mut code = format!("<{}", self.compiler.component_named(&name, &range)?);
        while !self.sees("/") && !self.sees(">") {
            if self.sees("{") {
                let _ = write!(code, " {{{}}}", self.inside("{", |parser| parser.spread(true))?);
                continue;
            }
            let attribute = self.name()?;
            let value = if !self.eat("=") {
                format!("lookup({}, _name=\"{1}\", root={1})", self.at(attribute.range.start), attribute.text)
            } else if self.sees("{") {
                self.inside("{", Self::expression)?
            } else {
                self.text().map_err(|_| self.expected("a text in quotes, or an expression in braces"))?
            };
            let _ = write!(code, " {}={{{value}}}", attribute.text);
        }
        Ok(format!("{code} {{...enter({})}}", self.at(start)))
    }

    fn parameter(&mut self) -> Result<Parameter, Problem> {
        let (is_rest, is_implicit) = (self.eat("..."), self.eat("@"));
        let (name, mut details) = (self.name()?, String::new());
        if name.is("body") {
            return Err(Problem::new(
                &name.range,
                "`body` is what stands between a component's tags; choose another name",
            ));
        }
        if self.eat(":") {
            let sort = self.name()?;
            if !TYPES.contains(&sort.text) {
                return Err(Problem::new(&sort.range, unknown("type", sort.text, TYPES)));
            }
            let _ = write!(details, ", sort=\"{}\"", sort.text);
        }
        if self.eat("=") {
            let _ = write!(details, ", default={}", self.expression()?);
        }
        Ok(Parameter { name: name.text.into(), is_implicit, is_rest, details })
    }

    /// Compiles what follows `component` into a definition that takes any arguments, and statements that sort
    /// them out.
    pub fn definition(&mut self) -> Result<Vec<String>, Problem> {
        let (name, range) = self.dotted_name()?;
        let parameters = self.inside("(", |parser| parser.separated(Self::parameter))?;
        // A definition may end in metadata, which is skipped.
        self.eat("{");
        let (mut implicit, mut known, mut others) = (String::new(), String::new(), None);
        let mut statements = Vec::new();
        for Parameter { name: parameter, is_implicit, is_rest, mut details } in parameters {
            if is_rest {
                others = Some(parameter);
                continue;
            }
            if is_implicit {
                let _ = write!(implicit, "@{parameter}=none, ");
                let _ = write!(details, ", implicit={parameter}");
            }
            let _ = write!(known, "{parameter} ");
            statements.push(format!(
                "set {parameter} = _passed | parameter(_name=\"{name}\", parameter=\"{parameter}\"{details})"
            ));
            self.compiler.variables.push(parameter);
        }
        let (variable, collects) =
            others.as_ref().map_or(("_others", ""), |others| (others, ", collects=true"));
        statements.push(format!(
            "set {variable} = _passed | other_arguments(_name=\"{name}\", known=\"{known}\"{collects})"
        ));
        statements.insert(
            0,
            format!("component {}({implicit}..._passed)", self.compiler.define_component(&name, &range)),
        );
        Ok(statements)
    }
}
