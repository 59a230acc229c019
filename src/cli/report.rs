//! Faults and warnings, for people and for programs.

use serde_json::{Value, json};

use super::counted;
use crate::diagnostic::{Fault, Place, WrongNumber};

/// Past this many, faults are counted and not shown.
const MAX_SHOWN: usize = 500;

pub fn has_faults(faults: &[Fault]) -> bool {
    faults.iter().any(|fault| !fault.is_warning())
}

/// Warnings come first, so that the faults are what is left on the screen.
pub fn text(all: &[Fault]) -> String {
    let (warnings, faults): (Vec<&Fault>, Vec<&Fault>) = all.iter().partition(|fault| fault.is_warning());
    let (mut text, mut totals) = (String::new(), Vec::new());
    for (group, noun) in [(warnings, "warning"), (faults, "fault")] {
        text.extend(group.iter().take(MAX_SHOWN).map(|fault| fault.render() + "\n\n"));
        match group.len() {
            0 => {}
            1..=MAX_SHOWN => totals.push(counted(group.len(), noun)),
            many => totals.push(format!("{}, of which the first {MAX_SHOWN} are shown", counted(many, noun))),
        }
    }
    if totals.is_empty() { text } else { format!("{text}{}\n", totals.join("; ")) }
}

pub fn json(fault: &Fault) -> Value {
    let mut object = json!({
        "code": fault.code,
        "file": fault.file,
        "line": fault.line(),
        "column": fault.column(),
        "message": fault.message,
    });
    if let Some(hint) = &fault.hint {
        object["hint"] = json!(hint);
    }
    if !fault.premises.is_empty() {
        let place = |place: &Place| json!({ "file": place.source.name, "line": place.line(), "column": place.column(), "text": place.text() });
        object["given"] = fault.premises.iter().map(place).collect();
    }
    if let Some(WrongNumber { fact, printed, expected }) = fault.wrong_number.as_deref() {
        (object["fact"], object["printed"], object["expected"]) =
            (json!(fact), json!(printed), json!(expected));
    }
    object
}

/// Adds `faults` and `warnings` to an object.
pub fn add_json(object: &mut Value, all: &[Fault]) {
    for (name, are_warnings) in [("faults", false), ("warnings", true)] {
        object[name] = all.iter().filter(|fault| fault.is_warning() == are_warnings).map(json).collect();
    }
}
