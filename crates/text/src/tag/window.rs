//! Cuts a paragraph into the pieces that the model reads at once.

use std::ops::Range;

use crate::Word;

/// The most words in a window, with long words counted more than once: about 96 subwords.
pub const WINDOW_SIZE: usize = 80;
/// The words read on each side of a piece of a sentence that is too long for one window.
const OVERLAP: usize = 10;

/// Ranges of a paragraph's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub read: Range<usize>,
    /// The part of `read` that this window corrects. These parts tile the paragraph.
    pub tagged: Range<usize>,
}

impl Window {
    pub fn whole(range: Range<usize>) -> Self {
        Self { read: range.clone(), tagged: range }
    }
}

fn size(word: &Word) -> usize {
    1 + word.text.len() / 12 + usize::from(word.starts_sentence)
}

/// Packs whole sentences into windows of at most `limit`; a limit of 0 gives each its own.
pub fn windows(words: &[Word], limit: usize) -> Vec<Window> {
    let mut windows: Vec<Window> = Vec::new();
    let (mut start, mut room) = (0, 0);
    for sentence in words.chunk_by(|_, next| !next.starts_sentence) {
        let end = start + sentence.len();
        let needed = sentence.iter().map(size).sum();
        match windows.last_mut() {
            Some(last) if needed <= room => *last = Window::whole(last.read.start..end),
            _ if needed <= WINDOW_SIZE => {
                windows.push(Window::whole(start..end));
                room = limit;
            }
            _ => windows.extend(overlapping(words, start..end)),
        }
        room = room.saturating_sub(needed);
        start = end;
    }
    windows
}

fn overlapping(words: &[Word], sentence: Range<usize>) -> impl Iterator<Item = Window> {
    let mut start = sentence.start;
    std::iter::from_fn(move || {
        let mut used = 0;
        let fitting = words[start..sentence.end].iter().take_while(|word| {
            let fits = used < WINDOW_SIZE - 2 * OVERLAP;
            used += size(word);
            fits
        });
        let tagged = start..start + fitting.count();
        start = tagged.end;
        let first = tagged.start.saturating_sub(OVERLAP).max(sentence.start);
        let read = first..sentence.end.min(tagged.end + OVERLAP);
        (!tagged.is_empty()).then_some(Window { read, tagged })
    })
}
