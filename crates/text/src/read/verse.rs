//! Tells verse from prose by how its lines break.

use super::lines::Line;
use crate::case::is_capitalised;

/// Words that seldom open a statement in prose.
const CONTINUING_WORDS: [&str; 10] =
    ["And", "Or", "Nor", "Than", "Which", "Has", "Had", "Is", "Was", "Were"];
/// The widest line of free verse.
const WIDEST_FREE_VERSE: usize = 40;

/// Whether the lines of one paragraph each open with a capital in mid-sentence, or are short and
/// break where no margin forces them to. It takes two such breaks.
pub fn is_verse(lines: &[Line]) -> bool {
    let widest = lines.iter().map(Line::width).max().unwrap_or(0);
    let has_room = |pair: &[Line]| pair[0].width() + pair[1].first_word_width() < widest;
    let mut breaks = lines.windows(2).filter(|pair| runs_on(&pair[0]));
    breaks.clone().count() >= 2
        && (all_have_capitals(lines) || widest <= WIDEST_FREE_VERSE && breaks.any(has_room))
}

/// Whether the lines between two blank ones are verse, though each may pass for a paragraph. Notes
/// have a capital on each line too, so one line must plainly go on from the line before.
pub fn is_stanza(lines: &[Line]) -> bool {
    let goes_on = |pair: &[Line]| {
        let first = pair[1].text.split([' ', '\'', '’']).next().unwrap_or_default();
        pair[0].text.ends_with([',', ';']) && first != "I"
            || runs_on(&pair[0]) && CONTINUING_WORDS.contains(&first) && !pair[1].text.contains('?')
    };
    lines.len() >= 3
        && all_have_capitals(lines)
        && !lines.iter().any(Line::is_salutation)
        && lines.windows(2).any(goes_on)
}

/// A backslash is Markdown's hard break, and may follow the stop.
fn runs_on(line: &Line) -> bool {
    !line.ends_sentence()
        && !line.text.trim_end_matches(['\\', ' ']).ends_with(['.', '!', '?', ':'])
}

fn all_have_capitals(lines: &[Line]) -> bool {
    lines.iter().all(|line| is_capitalised(line.text))
}
