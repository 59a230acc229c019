//! The ids that a page has given out.

use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Ids {
    taken: FxHashSet<String>,
    /// How many headings have asked for each id.
    requests: FxHashMap<String, usize>,
}

impl Ids {
    /// Takes an id that the author chose. False if it was taken already.
    pub fn claim(&mut self, id: &str) -> bool {
        self.taken.insert(id.to_owned())
    }

    /// Takes the wanted id, with a number after it if it is already taken.
    pub fn unique(&mut self, wanted: &str) -> String {
        let wanted = if wanted.is_empty() { "apartado" } else { wanted };
        if self.claim(wanted) {
            return wanted.into();
        }
        loop {
            let requests = self.requests.entry(wanted.into()).or_insert(1);
            *requests += 1;
            let id = format!("{wanted}-{requests}");
            if self.claim(&id) {
                return id;
            }
        }
    }
}
