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
    Remark,
    Algorithm,
    Tip,
    Note,
    Warning,
    Important,
    Caution,
}

/// Lists each kind with its class, the prefix of its ids in Quarto, and its Spanish name.
const NAMES: [(Counted, &str, &str, &str); 19] = [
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
    (Counted::Remark, "remark", "rem", "observación"),
    (Counted::Algorithm, "algorithm", "alg", "algoritmo"),
    (Counted::Tip, "tip", "tip", "consejo"),
    (Counted::Note, "note", "nte", "nota"),
    (Counted::Warning, "warning", "wrn", "advertencia"),
    (Counted::Important, "important", "imp", "aviso"),
    (Counted::Caution, "caution", "cau", "precaución"),
];

impl Counted {
    pub fn class(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub fn noun(self) -> &'static str {
        NAMES[self as usize].3
    }

    pub fn of_class(class: &str) -> Option<Counted> {
        NAMES.iter().find(|names| names.1 == class && !names.0.is_named_by_id()).map(|names| names.0)
    }

    /// Finds the kind from an id's prefix, as in `fig-mapa` and `fig:mapa`.
    pub fn of_id(id: &str) -> Option<Counted> {
        let prefix = id.split_once(['-', ':'])?.0;
        NAMES.iter().find(|names| names.2 == prefix).map(|names| names.0)
    }

    /// Whether it is numbered only if its id has the prefix. With the class alone, it has a title and no number.
    pub fn is_named_by_id(self) -> bool {
        self as usize >= Counted::Remark as usize
    }

    pub fn is_float(self) -> bool {
        matches!(self, Counted::Figure | Counted::Table)
    }
}
