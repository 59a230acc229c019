//! Attributes in braces, as Pandoc writes them: `{#id .class key="value"}`.

use std::sync::LazyLock;

use regex::Regex;

#[derive(Clone, Debug, Default)]
pub struct Attributes {
    pub id: Option<String>,
    pub classes: Vec<String>,
    pub pairs: Vec<(String, String)>,
    pub is_unnumbered: bool,
}

const ITEM: &str = concat!(
    r#"#(?<id>[^\s{}]+)|\.(?<class>\p{Alphabetic}[\w-]*)|"#,
    r#"(?<key>\p{Alphabetic}[\w-]*) ?=(?: ?"(?<double>[^"\n]*)"|'(?<single>[^'\n]*)'|(?<bare>[^\s{}"']+))|-"#,
);

impl Attributes {
    /// Parses the attributes that start a text, and returns them with their length.
    /// Kramdown's form, `{: …}`, is accepted too.
    pub fn starting(text: &str) -> Option<(Attributes, usize)> {
        static FIRST: LazyLock<Regex> = LazyLock::new(|| Regex::new(&format!(r"\A(?:{ITEM})")).unwrap());
        let inside = text.strip_prefix('{')?;
        let mut rest = inside.strip_prefix(':').unwrap_or(inside).trim_start_matches(' ');
        let mut attributes = Attributes::default();
        loop {
            let item = FIRST.captures(rest)?;
            let owned = |name: &str| item.name(name).map(|found| found.as_str().to_owned());
            attributes.id = owned("id").or(attributes.id);
            attributes.classes.extend(owned("class"));
            attributes.is_unnumbered |= ["-", ".unnumbered"].contains(&&item[0]);
            attributes.pairs.extend(owned("key").zip(owned("double").or(owned("single")).or(owned("bare"))));
            rest = rest[item[0].len()..].trim_start_matches([' ', ',']);
            if let Some(after) = rest.strip_prefix('}') {
                attributes.id =
                    attributes.id.take().or(attributes.get("id").map(Into::into)).filter(|id| !id.is_empty());
                return Some((attributes, text.len() - after.len()));
            }
        }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs.iter().find(|pair| pair.0 == key).map(|pair| pair.1.as_str())
    }

    pub fn has(&self, class: &str) -> bool {
        self.classes.iter().any(|own| own == class)
    }

    /// Braces with neither an id nor a class may be a mathematical set, such as `{x=1}` or `{-}`.
    pub fn has_id_or_class(&self) -> bool {
        self.id.is_some() || !self.classes.is_empty()
    }
}
