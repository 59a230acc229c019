//! The things that a page numbers.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Counted {
    Figure,
    Table,
    Equation,
    Theorem,
    Lemma,
    Proposition,
    Corollary,
    Conjecture,
    Definition,
    Example,
    Exercise,
    Solution,
}

/// Lists each kind with its class, the prefix of its ids in Quarto, and its Spanish name.
const NAMES: [(Counted, &str, &str, &str); 12] = [
    (Counted::Figure, "figure", "fig", "figura"),
    (Counted::Table, "table", "tbl", "tabla"),
    (Counted::Equation, "equation", "eq", "ecuación"),
    (Counted::Theorem, "theorem", "thm", "teorema"),
    (Counted::Lemma, "lemma", "lem", "lema"),
    (Counted::Proposition, "proposition", "prp", "proposición"),
    (Counted::Corollary, "corollary", "cor", "corolario"),
    (Counted::Conjecture, "conjecture", "cnj", "conjetura"),
    (Counted::Definition, "definition", "def", "definición"),
    (Counted::Example, "example", "exm", "ejemplo"),
    (Counted::Exercise, "exercise", "exr", "ejercicio"),
    (Counted::Solution, "solution", "sol", "solución"),
];

impl Counted {
    pub fn class(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub fn noun(self) -> &'static str {
        NAMES[self as usize].3
    }

    pub fn of_class(class: &str) -> Option<Counted> {
        NAMES.iter().find(|names| names.1 == class).map(|names| names.0)
    }

    /// Finds the kind from an id's prefix, as in `fig-mapa` and `fig:mapa`.
    pub fn of_id(id: &str) -> Option<Counted> {
        let prefix = id.split_once(['-', ':'])?.0;
        NAMES.iter().find(|names| names.2 == prefix).map(|names| names.0)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Counted::Figure | Counted::Table)
    }
}
