//! Context as the literature gives it: one sentence tagged, with some sentences on each side.

use corrigo_text::Word;
use corrigo_text::tag::{Window, windows};

/// The sentences that are read, but not tagged, around each sentence of a paragraph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Neighbours {
    pub before: u8,
    pub after: u8,
}

impl Neighbours {
    /// A window for each sentence. Each piece of a very long sentence counts as one.
    pub fn windows(self, paragraph: &[Word]) -> Vec<Window> {
        let alone = windows(paragraph, 0);
        let widened = alone.iter().enumerate().map(|(n, window)| {
            let first = &alone[n.saturating_sub(self.before.into())];
            let last = &alone[(n + usize::from(self.after)).min(alone.len() - 1)];
            Window { read: first.read.start..last.read.end, tagged: window.tagged.clone() }
        });
        widened.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(before: u8, after: u8, expected: [std::ops::Range<usize>; 3]) {
        let windows =
            Neighbours { before, after }.windows(&corrigo_text::read::words("Go! Run! Stop!"));
        let (read, tagged): (Vec<_>, Vec<_>) =
            windows.into_iter().map(|w| (w.read, w.tagged)).unzip();
        assert_eq!((read, tagged), (expected.into(), vec![0..2, 2..4, 4..6]));
    }

    #[test]
    fn each_sentence_is_tagged_once_among_its_neighbours() {
        check(0, 0, [0..2, 2..4, 4..6]);
        check(1, 0, [0..2, 0..4, 2..6]);
        check(0, 1, [0..4, 2..6, 4..6]);
        check(1, 1, [0..4, 0..6, 2..6]);
        check(3, 0, [0..2, 0..4, 0..6]);
    }
}
