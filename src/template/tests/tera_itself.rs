//! Our layer, given facts, against plain Tera, given the same numbers as integers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use fastrand::Rng;
use regex::Regex;

use crate::diagnostic::{Faults, Source};
use crate::facts::Origin;
use crate::facts::node::Draft;
use crate::marks::position;
use crate::source::Sources;
use crate::template::{Names, Scope, Templates, Variable, run};

const DATA: &str = r#"{
    "a": 35, "b": -3, "zero": 0, "two": 2, "yes": true, "no": false, "nothing": null,
    "s": "hola mundo", "odd": "a*b_c | <d>", "empty": "",
    "l": [5, 3, 35, 3], "words": ["nim", "damas", "go"], "pairs": [[2, "b"], [1, "a"]],
    "m": {"a": 1, "b": 2}, "rows": [{"n": 2, "t": "x"}, {"n": 1, "t": "y"}, {"n": 2, "t": "z"}]
}"#;
const PRELUDE: &str = "{% set block %} Hola <i>{{ s }}</i>\n y {{ a }} más{% endset %}\
    {% component c(x, n=3, ...others) %}[{{ x }}{{ n }}{{ others | length }}]{% endcomponent %}";
const PRINT_RESULT: &str = "{% if r is array %}{% for x in r %}\
    {% if x is iterable and x is not string %}{{ x | length }}{{ x | first if x is array else x.t }}\
    {% else %}{{ x }}{% endif %},{% endfor %}{% else %}{{ r }}{% endif %}";

const NUMBERS: &str = "a;b;zero;two;l[1];m.b;rows[0].n;0;1;3;35;-2;0.5;2.25";
const TEXTS: &str = r#"s;odd;empty;block;words[0];"o";"35";" a b ";"<b>";"*";("son " ~ a);(s ~ b ~ "!")"#;
const LISTS: &str = r#"l;words;pairs;rows;[a, 35, b];[];[s, "a"];[...l, a]"#;
const OTHERS: &str = r#"m;yes;no;nothing;true;none;{"a": a, "z": s}"#;

/// In these, `N`, `T`, `L` and `X` stand for a number, a text, a list and any value.
const FORMS: &str = r#"X | safe;X | default(value=X);X | default(value=X, boolean=true)
    nada | default(value=X);T | upper;T | lower;T | wordcount;T | escape;T | escape_html;T | escape_xml
    T | newlines_to_br;N | pluralize;N | pluralize(singular=T, plural="es");T | trim;T | trim(pat=T)
    T | trim_start;T | trim_end(pat=T);T | replace(from=T, to=T);T | capitalize;T | title
    T | truncate(length=N);T | truncate(length=N, end=T);T | indent(width=N, first=true);N | str;T | str
    X | int;"11" | int(base=N);X | float;X | length;T | reverse;L | reverse;T | split(pat=T);N | abs
    N | round(method="floor");0.25 | round(precision=1);L | first;L | last;L | nth(n=N);L | join(sep=T)
    L | join(sep="<br>") | safe;l | sort;words | sort;pairs | sort(attribute="0")
    rows | sort(attribute="n");L | unique;m | get(key="a");m | get(key=T, default=X);m | values;m | keys
    m | pairs;(rows | group_by(attribute="n"))[N];X is string;X is number;X is map;X is bool;X is array
    X is integer;X is float;X is none;X is iterable;X is defined;m.z is undefined;N is odd;N is not even
    N is divisible_by(divisor=N);T is starting_with(pat=T);T is ending_with(pat=T);T is containing(pat=T)
    L is containing(pat=X);m is containing(pat=T);range(end=N);range(start=N, end=N, step_by=N);N + N
    N - N;N * N;N / 4;N // N;N % N;N ** 2;-(N);1 + 2 * N - 3;T ~ X;X == X;X != X;N < N;N <= N;T > T
    L >= L;X in L;X not in L;T in T;T in m;X and X;X or X;X and X or X;not X;not X == X;X if X else X
    T[N];L[N];T[N:N];L[N:];L[:N];T[::-1];L[N:N:N];L[1:][0];m["a"];m?["a"];nothing?.a is defined
    m?.z | default(value=X);[x for x in L if x];[k ~ v for k, v in m];[x for x in T];{...m, "c": X}["c"]
    <c x={N} />;<c x={T} n={N} z="" />;<c {...m} x={T} />
    X or throw(message=T);1 | pluralize(singular=block)"#;

/// Why we may refuse what Tera accepts, in the words of our messages and of the manual.
const REASONS: [&str; 6] = [
    "not on a fact",
    "cannot compare a",
    "cut apart or respelt",
    "has no value",
    "not a value",
    "unknown name",
];

/// What we accept on purpose although Tera refuses it, in the words of Tera's messages.
const EXTENSIONS: [&str; 2] = [
    // A decimal takes the plural, as in «2,5 metros».
    "pluralize filter requires an integer, got `f64`",
    // `not -2` can mean only one thing.
    "`-` and `not` cannot be used consecutively",
];

fn pick(random: &mut Rng, choices: &'static str) -> &'static str {
    random.choice(choices.split(';').collect::<Vec<_>>()).unwrap()
}

fn fill(form: &str, random: &mut Rng) -> String {
    let mut filled = String::new();
    for letter in form.chars() {
        let choices = match letter {
            'N' => NUMBERS,
            'T' => TEXTS,
            'L' => LISTS,
            'X' => random.choice([NUMBERS, TEXTS, LISTS, OTHERS]).unwrap(),
            other => {
                filled.push(other);
                continue;
            }
        };
        filled.push_str(pick(random, choices));
    }
    filled
}

fn draft(json: &serde_json::Value) -> Draft {
    match json {
        serde_json::Value::Null => Draft::Absent,
        serde_json::Value::Bool(holds) => Draft::flag(*holds, ""),
        serde_json::Value::Number(number) => Draft::count(number.as_i64().unwrap(), ""),
        serde_json::Value::String(text) => Draft::text(text),
        serde_json::Value::Array(items) => Draft::list(items.iter().map(draft)),
        serde_json::Value::Object(members) => {
            Draft::group(members.iter().map(|(key, member)| (key, draft(member))))
        }
    }
}

fn integers(json: &serde_json::Value) -> tera::Value {
    match json {
        serde_json::Value::Number(number) => number.as_i64().into(),
        serde_json::Value::Array(items) => items.iter().map(integers).collect::<Vec<_>>().into(),
        serde_json::Value::Object(members) => members
            .iter()
            .map(|(key, member)| (key.clone().into(), integers(member)))
            .collect::<tera::Map>()
            .into(),
        other => tera::Value::from_serializable(other),
    }
}

struct Engines {
    templates: Templates,
    facts: Names,
    integers: tera::Context,
}

impl Engines {
    fn new() -> Engines {
        let templates =
            Templates::compile(&Sources::default(), &[], &Arc::default(), &mut Faults::new()).unwrap();
        let origin = Arc::new(Origin::Calc { reads_facts: false, is_confirmed: false, error: None });
        let (mut facts, mut context) = (Names::default(), tera::Context::new());
        for (name, json) in serde_json::from_str::<BTreeMap<String, serde_json::Value>>(DATA).unwrap() {
            facts.set(
                name.clone(),
                Variable::facts(
                    &draft(&json).named(&name, &|_| origin.clone()),
                    &templates.registry().inserts,
                ),
            );
            context.insert_value(name, integers(&json));
        }
        Engines { templates, facts, integers: context }
    }

    fn ours(&self, template: &str) -> Result<String, Faults> {
        let (registry, mut faults) = (self.templates.registry(), Faults::new());
        let span = registry.files.add(&Source::new("", template));
        let scope = Scope { globals: &Arc::default(), locals: &self.facts };
        let woven = self.templates.weave(template, span, &scope, &mut faults);
        if faults.is_empty() {
            Ok(registry.inserts.for_template(&position::unmarked(&woven.text)))
        } else {
            Err(faults)
        }
    }
}

#[test]
fn every_filter_test_function_and_operator_agrees_with_tera() {
    let forms: Vec<&str> = FORMS.split([';', '\n']).map(str::trim).collect();
    let (engines, tera, mut random) = (Engines::new(), tera::Tera::new(), Rng::with_seed(10));
    let (mut disagreements, mut extensions_seen) = (Vec::new(), BTreeSet::new());
    for form in forms {
        let mut agreed = 0;
        for _ in 0..40 {
            let expression = fill(form, &mut random);
            let template = format!("{PRELUDE}{{% set r = {expression} %}}{PRINT_RESULT}");
            match (engines.ours(&template), tera.render_str(&template, &engines.integers, true)) {
                // A float has a zero with a sign, and a number has not.
                (Ok(ours), Ok(theirs)) if ours == theirs.replace("-0.0", "0.0") => agreed += 1,
                (Err(faults), Ok(_)) if REASONS.iter().any(|reason| faults[0].message.contains(reason)) => {}
                (Err(_), Err(_)) => {}
                (Ok(ours), Err(error)) => {
                    let error = error.to_string();
                    match EXTENSIONS.iter().find(|extension| error.contains(**extension)) {
                        Some(extension) => _ = extensions_seen.insert(extension),
                        None => disagreements.push(format!("{expression}: {ours:?}, but Tera says {error}")),
                    }
                }
                (ours, Ok(theirs)) => {
                    let ours = ours.map_err(|faults| faults[0].message.clone());
                    disagreements.push(format!("{expression}: {ours:?}, but Tera gives {theirs:?}"));
                }
            }
        }
        if agreed == 0 {
            disagreements.push(format!("{form} was never compared"));
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    assert_eq!(extensions_seen.len(), EXTENSIONS.len(), "only {extensions_seen:?} are still needed");
}

/// Tera does not list its names, but its `Debug` output counts them. If it knows as many of ours as it has in
/// all, we lack none.
fn assert_has_all_of_teras(kind: &str, ours: Vec<&str>, usage: fn(&str) -> String) -> Vec<String> {
    let description = format!("{:?}", tera::Tera::new());
    let count = Regex::new(&format!(r"\b{kind}: (\d+)")).unwrap();
    let count: usize = count.captures(&description).unwrap()[1].parse().unwrap();
    let is_known = |name: &&str| {
        let template = format!("{{% if false %}}{{{{ {} }}}}{{% endif %}}", usage(name));
        tera::Tera::one_off(&template, &tera::Context::new(), true).is_ok()
    };
    assert!(!is_known(&"unheard_of"));
    let shared: BTreeSet<&str> = ours.into_iter().filter(is_known).collect();
    assert_eq!(shared.len(), count, "Tera has {kind} besides {shared:?}");
    shared.into_iter().map(String::from).collect()
}

#[test]
fn we_have_every_filter_test_and_function_of_tera_and_the_forms_use_them() {
    let assert_used = |pattern: String| assert!(Regex::new(&pattern).unwrap().is_match(FORMS), "{pattern}");
    for name in
        assert_has_all_of_teras("filters", run::filter_names().collect(), |name| format!("0 | {name}"))
    {
        assert_used(format!(r"\| {name}\b"));
    }
    for name in assert_has_all_of_teras("tests", run::TEST_NAMES.to_vec(), |name| format!("0 is {name}")) {
        assert_used(format!(r" is (not )?{name}\b"));
    }
    let functions = run::function_names(&[]).collect();
    for name in assert_has_all_of_teras("functions", functions, |name| format!("{name}()")) {
        assert_used(format!(r"\b{name}\("));
    }
}

#[test]
fn the_manual_lists_the_reasons() {
    assert!(REASONS.iter().all(|reason| include_str!("../../../docs/reference.md").contains(reason)));
}
