//! The numbers of sections, such as «2.1».

/// As in LaTeX, a deeper heading has no number.
const MAX_DEPTH: usize = 3;

/// The level and the count of each heading that the text is under.
#[derive(Default)]
pub struct Sections(Vec<(usize, usize)>);

impl Sections {
    /// Numbers the next heading. A page may start at any level, and skip some.
    pub fn next(&mut self, level: usize) -> Option<String> {
        let depth = self.0.partition_point(|outer| outer.0 < level);
        let count = self.0.get(depth).map_or(0, |previous| previous.1) + 1;
        self.0.truncate(depth);
        self.0.push((level, count));
        (depth < MAX_DEPTH)
            .then(|| Vec::from_iter(self.0.iter().map(|section| section.1.to_string())).join("."))
    }
}
