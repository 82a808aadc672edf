//! Where a person types a space.

const CLITICS: [&str; 7] = ["n't", "'s", "'m", "'re", "'ve", "'ll", "'d"];

/// The typewriter form of a quotation mark or apostrophe, which is what gold tokens hold.
pub fn straighten(c: char) -> char {
    match c {
        '’' | '‘' | '´' => '\'',
        '“' | '”' => '"',
        _ => c,
    }
}

/// Whether `text` opens with the second half of a contraction, such as `n't` or `’s`.
pub fn starts_with_clitic(text: &str) -> bool {
    CLITICS.iter().any(|clitic| {
        let mut chars = text.chars().map(|c| straighten(c).to_ascii_lowercase());
        clitic.chars().all(|c| chars.next() == Some(c))
            && !chars.next().is_some_and(char::is_alphanumeric)
    })
}

/// Whether a space belongs between two pieces of a line, or `None` where both are usual, as around
/// hyphens. `left` is everything so far, because it decides whether a quotation mark opens.
pub fn wants_space(left: &str, right: &str) -> Option<bool> {
    let (last, first) = (left.chars().next_back()?, right.chars().next()?);
    let before = &left[..left.len() - last.len_utf8()];
    let after = &right[first.len_utf8()..];
    let is_digit = |c: char| c.is_ascii_digit();
    let in_number = (".,:".contains(first) && after.starts_with(is_digit))
        || (".,:".contains(last) && before.ends_with(is_digit) && is_digit(first));
    if in_number {
        return None;
    }
    if ".,;:!?%)]}”…".contains(first) || starts_with_clitic(right) {
        return Some(false);
    }
    let opens_quote = "\"'".contains(last) && is_word_start(before);
    if "([{“‘".contains(last) || opens_quote || ("$£€".contains(last) && is_digit(first)) {
        return Some(false);
    }
    if "\"'".contains(first) {
        if after.starts_with(char::is_alphanumeric) {
            return (first == '"').then_some(true);
        }
        let plural_possessive = first == '\'' && last == 's';
        let ends_clause = after.starts_with(['.', ',', ';', ':', '!', '?']);
        return Some(!(plural_possessive || ends_clause || is_quote_open(left, first)));
    }
    let ends_word = last.is_alphanumeric() || ".,;:!?%)]}\"”".contains(last);
    let starts_word = first.is_alphanumeric() || "([“$£€".contains(first);
    (ends_word && starts_word).then_some(true)
}

fn is_word_start(before: &str) -> bool {
    before.chars().next_back().is_none_or(|c| c.is_whitespace() || "([".contains(c))
}

/// Whether the line's last `quote` opened a quotation. Apostrophes inside words do not count.
fn is_quote_open(left: &str, quote: char) -> bool {
    let is_apostrophe = |at: usize| {
        left[..at].ends_with(char::is_alphanumeric)
            && left[at + 1..].starts_with(char::is_alphabetic)
    };
    let mut marks = left.rmatch_indices([quote, '\n']);
    let last = marks.find(|&(at, mark)| mark != "'" || !is_apostrophe(at));
    last.is_some_and(|(at, mark)| {
        let leads_word = left[at + 1..].starts_with(char::is_alphanumeric);
        mark != "\n" && (leads_word || is_word_start(&left[..at]))
    })
}
