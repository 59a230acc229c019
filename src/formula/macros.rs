//! Defines and expands macros. Those of `prelude.tex` stand for the commands that the converter lacks.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::tokens::{Stream, Token, bad, is_named_command, tokenize};
use crate::diagnostic::Refusal;

/// The most tokens that the macros of one formula may give.
const MAX_TOKENS: usize = 50_000;
const ACCENTED_OPERATORS: [(&str, &str); 6] = [
    ("\\lim", "lím"),
    ("\\max", "máx"),
    ("\\min", "mín"),
    ("\\inf", "ínf"),
    ("\\limsup", "lím\\,sup"),
    ("\\liminf", "lím\\,inf"),
];

#[derive(Default)]
struct Macro {
    parameters: usize,
    /// A macro with a default value takes its first parameter in square brackets, or not at all.
    default: Option<Vec<Token>>,
    /// A pair of delimiters takes a star, which changes only their size.
    takes_star: bool,
    body: Vec<Token>,
}

#[derive(Clone)]
pub struct Macros {
    defined: FxHashMap<Token, Arc<Macro>>,
    outer: Option<Arc<Macros>>,
}

static PRELUDE: LazyLock<Arc<Macros>> = LazyLock::new(|| {
    let mut macros = Macros { defined: FxHashMap::default(), outer: None };
    macros.expand(&tokenize(include_str!("prelude.tex"))).expect("the prelude is valid");
    Arc::new(macros)
});

fn name(stream: &mut Stream, command: &str) -> Result<Token, Refusal> {
    let name = stream.word(command)?;
    let is_one_command = name.starts_with('\\') && tokenize(&name).len() == 1;
    if is_one_command {
        Ok(name)
    } else {
        Err(bad(format!("`{command}` cannot define `{name}`, which is not one command")))
    }
}

fn parameter_number(token: &str) -> Option<usize> {
    token.parse().ok().filter(|number| (1..=9).contains(number))
}

impl Macro {
    fn apply(&self, name: &str, stream: &mut Stream) -> Result<Vec<Token>, Refusal> {
        let mut arguments = Vec::new();
        if self.takes_star {
            stream.eat("*");
        }
        if let Some(default) = &self.default {
            arguments.push(stream.optional()?.unwrap_or_else(|| default.clone()));
        }
        while arguments.len() < self.parameters {
            arguments.push(stream.argument(name)?);
        }
        let (mut result, mut body) = (Vec::new(), self.body.iter().peekable());
        while let Some(token) = body.next() {
            let number = body.peek().filter(|_| token == "#").and_then(|next| parameter_number(next));
            match number.and_then(|number| arguments.get(number - 1)) {
                Some(argument) => {
                    result.extend_from_slice(argument);
                    body.next();
                }
                None => result.push(token.clone()),
            }
            if result.len() > MAX_TOKENS {
                break;
            }
        }
        Ok(result)
    }
}

/// Every formula has the macros of the prelude.
impl Default for Macros {
    fn default() -> Macros {
        Macros::inside(&PRELUDE)
    }
}

/// Whether a text has a word by which a macro is defined.
pub fn may_define(text: &str) -> bool {
    ["command", "def\\", "def \\", "\\let", "\\Declare"].iter().any(|word| text.contains(word))
}

impl Macros {
    /// Starts a scope, such as a page, that sees the outer macros and adds its own.
    pub fn inside(outer: &Arc<Macros>) -> Macros {
        Macros { defined: FxHashMap::default(), outer: Some(outer.clone()) }
    }

    /// Defines a macro of the settings, which has as many parameters as its body uses.
    pub fn set(&mut self, name: &str, body: &str) -> Result<(), Refusal> {
        let (name, body) = (format!("\\{}", name.trim_start_matches('\\')), tokenize(body));
        if !is_named_command(&name) || tokenize(&name).len() > 1 {
            return Err(bad(format!("`{name}` cannot name a macro, whose name is letters alone")));
        }
        let used =
            body.windows(2).filter(|pair| pair[0] == "#").filter_map(|pair| parameter_number(&pair[1]));
        self.defined
            .insert(name, Arc::new(Macro { parameters: used.max().unwrap_or(0), body, ..Macro::default() }));
        Ok(())
    }

    /// Spells «lím», «máx» and their kin as Spanish does.
    pub fn accent_operators(&mut self) {
        for (name, spelling) in ACCENTED_OPERATORS {
            let body = tokenize(&format!("\\operatorname*{{{spelling}}}"));
            self.defined.insert(name.into(), Arc::new(Macro { body, ..Macro::default() }));
        }
    }

    fn get(&self, name: &str) -> Option<Arc<Macro>> {
        self.defined.get(name).cloned().or_else(|| self.outer.as_ref()?.get(name))
    }

    fn new_command(&mut self, command: &str, stream: &mut Stream) -> Result<(), Refusal> {
        stream.eat("*");
        let name = name(stream, command)?;
        stream.eat(" ");
        let count = stream.optional()?.map_or("0".into(), |count| count.concat());
        let parameters = count.trim().parse().ok().filter(|count| *count <= 9);
        let parameters = parameters.ok_or_else(|| bad("a macro has from 0 to 9 parameters"))?;
        let defined = Macro {
            parameters,
            default: stream.optional()?,
            takes_star: false,
            body: stream.argument(command)?,
        };
        if command != "\\providecommand" || self.get(&name).is_none() {
            self.defined.insert(name, Arc::new(defined));
        }
        Ok(())
    }

    fn def(&mut self, command: &str, stream: &mut Stream, budget: &mut usize) -> Result<(), Refusal> {
        let (name, mut parameters) = (name(stream, command)?, 0);
        while stream.eat("#") {
            parameters += 1;
            stream.take();
        }
        stream.eat(" ");
        if !stream.sees("{") {
            return Err(bad(format!("the parameters of `{name}` may be only #1, #2 and so on")));
        }
        let mut body = stream.argument(command)?;
        if matches!(command, "\\edef" | "\\xdef") {
            if body.iter().any(|token| token.ends_with("def")) {
                return Err(bad(format!("`{command}` cannot hold another definition")));
            }
            body = self.expand_within(&body, budget)?;
        }
        self.defined.insert(name, Arc::new(Macro { parameters, body, ..Macro::default() }));
        Ok(())
    }

    fn alias(&mut self, stream: &mut Stream) -> Result<(), Refusal> {
        let name = name(stream, "\\let")?;
        stream.eat("=");
        let other = stream.word("\\let")?;
        // With a space after it, the converter's own command is no macro's name, whatever is defined later.
        let own = || Arc::new(Macro { body: vec![format!("{other} ")], ..Macro::default() });
        self.defined.insert(name, self.get(&other).unwrap_or_else(own));
        Ok(())
    }

    fn operator(&mut self, command: &str, stream: &mut Stream) -> Result<(), Refusal> {
        let star = if stream.eat("*") { "*" } else { "" };
        let name = name(stream, command)?;
        let body =
            [tokenize(&format!("\\operatorname{star}{{")), stream.argument(command)?, tokenize("}")].concat();
        self.defined.insert(name, Arc::new(Macro { body, ..Macro::default() }));
        Ok(())
    }

    /// The optional argument of such a pair is a size, and they always stretch here.
    fn delimiters(&mut self, command: &str, stream: &mut Stream) -> Result<(), Refusal> {
        let (name, left, right) =
            (name(stream, command)?, stream.argument(command)?, stream.argument(command)?);
        let body = [tokenize("\\left"), left, tokenize("#2\\right"), right].concat();
        self.defined.insert(
            name,
            Arc::new(Macro { parameters: 2, default: Some(Vec::new()), takes_star: true, body }),
        );
        Ok(())
    }

    /// Takes in the definitions, which hold from then on, and gives the rest with no macro left.
    pub fn expand(&mut self, tokens: &[Token]) -> Result<Vec<Token>, Refusal> {
        let mut budget = MAX_TOKENS;
        self.expand_within(tokens, &mut budget)
    }

    fn expand_within(&mut self, tokens: &[Token], budget: &mut usize) -> Result<Vec<Token>, Refusal> {
        let (mut stream, mut expanded) = (Stream::new(tokens), Vec::new());
        while let Some(token) = stream.take() {
            match token.as_str() {
                _ if !token.starts_with('\\') => expanded.push(token),
                "\\newcommand" | "\\renewcommand" | "\\providecommand" => {
                    self.new_command(&token, &mut stream)?
                }
                "\\def" | "\\gdef" | "\\edef" | "\\xdef" => self.def(&token, &mut stream, budget)?,
                "\\let" => self.alias(&mut stream)?,
                "\\DeclareMathOperator" => self.operator(&token, &mut stream)?,
                "\\DeclarePairedDelimiter" => self.delimiters(&token, &mut stream)?,
                _ if let Some(found) = self.get(&token) => {
                    let result = found.apply(&token, &mut stream)?;
                    *budget = budget.checked_sub(result.len() + 1).ok_or_else(|| {
                        bad(format!("`{token}` never stops growing; the limit is {MAX_TOKENS} tokens"))
                    })?;
                    stream.put_back(result);
                }
                _ if is_named_command(&token) => expanded.push(token.trim_end().into()),
                _ => expanded.push(token),
            }
        }
        Ok(expanded)
    }
}
