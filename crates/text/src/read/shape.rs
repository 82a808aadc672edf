//! One byte for each grapheme, so that the splitting rules need not know about Unicode.
//!
//! An ASCII character is its own shape, and the shape of its typographic variants.

use unicode_normalization::UnicodeNormalization;

/// Latin letters beyond ASCII.
const LOWER: u8 = 0x80;
const UPPER: u8 = 0x81;
/// A letter or digit of another script.
pub const FOREIGN: u8 = 0x82;
/// An emoji, or any other sign that is not at home in prose.
pub const PICTURE: u8 = 0x83;
/// Punctuation beyond ASCII, a currency sign or the like.
const SIGN: u8 = 0x84;
/// A whole piece of markup that stands in a sentence, such as inline code.
pub const ATOM: u8 = 0x85;

/// The shape of a grapheme, unless it is invisible.
pub fn of(grapheme: &str) -> Option<u8> {
    let mut chars = grapheme.chars().filter(|&c| c.is_whitespace() || !is_invisible(c));
    let first = chars.next()?;
    let has_marks = chars.any(|c| !c.is_whitespace());
    Some(match first {
        _ if is_latin(first) && (has_marks || !first.is_ascii()) => {
            if first.is_uppercase() {
                UPPER
            } else {
                LOWER
            }
        }
        'ʼ' if !has_marks => b'\'',
        _ if !first.is_ascii() && first.is_alphanumeric() => FOREIGN,
        _ if has_marks => PICTURE,
        _ if first.is_whitespace() => b' ',
        _ if first.is_ascii() => first as u8,
        '‘' | '’' | '‚' | '‛' | '´' => b'\'',
        '“' | '”' | '„' | '‟' => b'"',
        '\u{2010}' | '\u{2011}' => b'-',
        '¡'..='÷' | '‒'..='⁞' | '₠'..='⃀' | '™' | '−' => SIGN,
        _ => PICTURE,
    })
}

/// The visible characters of `text`, composed.
pub fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !is_blank(c)).nfc()
}

/// White space, or something that takes no room at all.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{180E}' | '\u{FEFF}'
            | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
            | '\u{FE00}'..='\u{FE0F}' | '\u{E0000}'..='\u{E01EF}')
}

fn is_latin(c: char) -> bool {
    matches!(c, 'A'..='z' | 'À'..='ɏ' | 'Ḁ'..='ỿ') && c.is_alphabetic()
}

pub fn is_lower(shape: u8) -> bool {
    shape.is_ascii_lowercase() || shape == LOWER
}

pub fn is_upper(shape: u8) -> bool {
    shape.is_ascii_uppercase() || shape == UPPER
}

pub fn is_letter(shape: u8) -> bool {
    is_lower(shape) || is_upper(shape)
}

pub fn is_digit(shape: u8) -> bool {
    shape.is_ascii_digit()
}

pub fn is_alphanumeric(shape: u8) -> bool {
    is_letter(shape) || is_digit(shape) || shape == FOREIGN
}

/// The shape at `index`. Beyond either end there is space.
pub fn at(shapes: &[u8], index: usize) -> u8 {
    shapes.get(index).copied().unwrap_or(b' ')
}

/// The shape before `index`.
pub fn before(shapes: &[u8], index: usize) -> u8 {
    at(shapes, index.wrapping_sub(1))
}

/// Where the run of shapes that pass `test` from `start` on ends.
pub fn run_end(shapes: &[u8], start: usize, test: impl Fn(u8) -> bool) -> usize {
    start + shapes.iter().skip(start).take_while(|&&shape| test(shape)).count()
}
