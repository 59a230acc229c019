//! Quarto's `content-visible` and `content-hidden`, which keep a part of a page for some formats or readers.

use super::attributes::Attributes;

impl Attributes {
    pub fn is_conditional(&self) -> bool {
        self.has("content-visible") || self.has("content-hidden") || self.names_profile()
    }

    fn names_profile(&self) -> bool {
        self.get("when-profile").or(self.get("unless-profile")).is_some()
    }

    /// A condition that is not read, such as `when-meta`.
    pub fn unread_condition(&self) -> Option<&str> {
        let is_unread = |key: &&str| {
            let subject = key.strip_prefix("when-").or(key.strip_prefix("unless-"));
            subject.is_some_and(|subject| !["format", "profile"].contains(&subject))
        };
        self.pairs.iter().map(|pair| pair.0.as_str()).find(is_unread).filter(|_| self.is_conditional())
    }

    /// Whether a part is kept off this site. With `None` for the profiles, every one counts as asked for.
    pub fn is_left_out(&self, profiles: Option<&[String]>) -> bool {
        if profiles.is_none() && self.names_profile() {
            return false;
        }
        let is_met = |(key, wanted): &(String, String)| {
            let mut names = wanted.split(',').map(str::trim);
            let holds = match key.split_once('-') {
                Some(("when" | "unless", "format")) => names.any(|format| format.starts_with("html")),
                Some(("when" | "unless", "profile")) => {
                    names.any(|name| profiles.unwrap_or_default().iter().any(|asked| asked == name))
                }
                // No metadata is known, so none is set.
                Some(("when" | "unless", _)) => false,
                _ => return true,
            };
            holds == key.starts_with("when")
        };
        let applies = self.pairs.iter().all(is_met);
        if self.has("content-hidden") { applies } else { self.is_conditional() && !applies }
    }
}
