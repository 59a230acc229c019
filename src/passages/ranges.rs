//! Ranges of a text that do not overlap, each with a value, searched by position.

use std::ops::Range;

pub struct Ranges<T>(Vec<(Range<usize>, T)>);

impl<T> Default for Ranges<T> {
    fn default() -> Ranges<T> {
        Ranges(Vec::new())
    }
}

impl<T> Ranges<T> {
    /// Where two ranges overlap, the earlier and wider one is kept.
    pub fn new(ranges: impl IntoIterator<Item = (Range<usize>, T)>) -> Ranges<T> {
        let mut ranges: Vec<_> = ranges.into_iter().collect();
        ranges.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        ranges.dedup_by(|later, earlier| later.0.start < earlier.0.end);
        Ranges(ranges)
    }

    pub fn overlapping(&self, range: &Range<usize>) -> Option<&(Range<usize>, T)> {
        let first = self.0.partition_point(|(other, _)| other.end <= range.start);
        self.0.get(first).filter(|(other, _)| other.start < range.end)
    }

    pub fn covers(&self, range: &Range<usize>) -> bool {
        self.overlapping(range).is_some_and(|(other, _)| other.start <= range.start && range.end <= other.end)
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Range<usize>, T)> {
        self.0.iter()
    }
}
