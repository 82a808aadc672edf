//! Recognises what stands in prose without being prose: addresses, code, emoticons.

use super::shape::{
    self, at, before, is_alphanumeric, is_among, is_digit, is_letter, is_lower, is_upper, run_end,
};

/// How far a closing delimiter is looked for, which keeps the time linear.
const REACH: usize = 200;

/// Endings with no vowel need no entry in these two lists, and common words must have none.
const DOMAINS: &[&str] = &[
    "com", "org", "net", "edu", "gov", "mil", "int", "info", "biz", "io", "ai", "co", "uk", "eu",
    "de", "es", "ru", "ca", "au", "se", "app", "dev", "xyz",
];
const EXTENSIONS: &[&str] = &[
    "py",
    "json",
    "yaml",
    "yml",
    "toml",
    "ini",
    "conf",
    "config",
    "lock",
    "log",
    "doc",
    "docx",
    "odt",
    "exe",
    "zip",
    "tar",
    "rar",
    "gif",
    "jpeg",
    "webp",
    "wav",
    "avi",
    "mov",
    "java",
    "wasm",
    "vue",
    "bin",
    "bat",
    "bak",
    "dat",
    "iso",
    "tex",
    "epub",
    "ipynb",
    "env",
    "git",
    "gitignore",
    "github",
    "bashrc",
    "local",
    "cache",
];
const EMOTICONS: &[&str] = &[
    ":)", ":-)", ":(", ":-(", ";)", ";-)", ":D", ":-D", ";D", ":P", ":-P", ":p", ";P", ";p", ":O",
    ":o", ":/", ":-/", ":|", ":'(", ":*", "=)", "=(", "=D", "<3", "^_^", "^^", "-_-", ">_<", "xD",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opaque {
    Url,
    Email,
    Path,
    Code,
    Handle,
    /// A tag, a note's number or other markup.
    Tag,
    Placeholder,
    /// An emoji or an emoticon.
    Face,
}

impl Opaque {
    /// What the model reads in place of a long one.
    pub fn stand_in(self) -> &'static str {
        match self {
            Self::Url => "example.com",
            Self::Email => "name@example.com",
            Self::Path => "file.txt",
            Self::Code => "`code`",
            Self::Handle => "@name",
            Self::Tag => "<tag>",
            Self::Placeholder => "{name}",
            Self::Face => ":)",
        }
    }
}

pub struct Finder<'a> {
    shapes: &'a [u8],
    /// The end of the last run that proved to be prose, so that no run is examined twice.
    prose_until: usize,
}

impl<'a> Finder<'a> {
    pub fn new(shapes: &'a [u8]) -> Self {
        Self { shapes, prose_until: 0 }
    }

    /// The end and the kind of the opaque word at `start`, if there is one.
    pub fn find(&mut self, start: usize) -> Option<(usize, Opaque)> {
        let rest = &self.shapes[start..];
        let previous = before(self.shapes, start);
        let (len, kind) = emoticon(rest, previous)
            .or_else(|| list_label(rest).filter(|_| start == 0))
            .or_else(|| delimited(rest, previous))
            .or_else(|| prefixed(rest, previous))
            .or_else(|| self.technical(start))?;
        Some((start + len, kind))
    }

    /// A run of letters and joining marks that is an address, a path or an identifier.
    fn technical(&mut self, start: usize) -> Option<(usize, Opaque)> {
        let rest = &self.shapes[start..];
        let previous = before(self.shapes, start);
        let is_detached = is_opening(previous) || previous == b'*';
        let may_start = is_alphanumeric(rest[0]) || is_detached && b"./\\~_".contains(&rest[0]);
        if start < self.prose_until || !may_start {
            return None;
        }
        let joined = joined_run(rest);
        let run = trimmed(joined, b".@+-~=:");
        let arguments = arguments_len(&rest[run.len()..]);
        let is_call = is_alphanumeric(before(run, run.len())) && matches!(arguments, Some(2 | 3));
        match classify(run).or(is_call.then_some(Opaque::Code)) {
            Some(Opaque::Url) if run.contains(&b'/') => Some((url_len(rest), Opaque::Url)),
            Some(kind @ (Opaque::Code | Opaque::Path)) => {
                Some((run.len() + arguments.unwrap_or(0), kind))
            }
            Some(kind) => Some((run.len(), kind)),
            None => {
                self.prose_until = start + joined.len();
                None
            }
        }
    }
}

fn is_opening(shape: u8) -> bool {
    b" ([\"'".contains(&shape)
}

fn emoticon(rest: &[u8], previous: u8) -> Option<(usize, Opaque)> {
    if rest[0] == shape::PICTURE {
        return Some((1, Opaque::Face));
    }
    let face = EMOTICONS
        .iter()
        .find(|face| face.as_bytes()[0] == rest[0] && rest.starts_with(face.as_bytes()))?;
    let last = rest[face.len() - 1];
    let len = if b")(^".contains(&last) {
        run_end(rest, face.len(), |shape| shape == last)
    } else {
        face.len()
    };
    let stands_apart = previous == b' ' || last == b')';
    (stands_apart && b" .,!?".contains(&at(rest, len))).then_some((len, Opaque::Face))
}

/// The "a)" of a lettered list.
fn list_label(rest: &[u8]) -> Option<(usize, Opaque)> {
    matches!(rest, [letter, b')', b' ', ..] if is_letter(*letter)).then_some((2, Opaque::Tag))
}

fn delimited(rest: &[u8], previous: u8) -> Option<(usize, Opaque)> {
    let near = &rest[..rest.len().min(REACH)];
    match near {
        [shape::ATOM, ..] => Some((1, Opaque::Tag)),
        [b'`', ..] if !is_alphanumeric(previous) => Some((code_len(near)?, Opaque::Code)),
        [b'{', ..] => Some((balanced_len(near, b'{', b'}')?, Opaque::Placeholder)),
        [b'$', b'{', ..] => Some((1 + balanced_len(&near[1..], b'{', b'}')?, Opaque::Placeholder)),
        [b'<', next, ..] if is_letter(*next) || b"/!?".contains(next) => {
            Some((balanced_len(near, b'<', b'>')?, Opaque::Tag))
        }
        [b'[', next, ..] if is_digit(*next) || *next == b'^' => {
            let end = run_end(near, 2, is_alphanumeric);
            (at(near, end) == b']').then_some((end + 1, Opaque::Tag))
        }
        _ => None,
    }
}

fn code_len(near: &[u8]) -> Option<usize> {
    let fence = run_end(near, 0, |shape| shape == b'`');
    let mut end = fence;
    while end < near.len() {
        let start = run_end(near, end, |shape| shape != b'`');
        end = run_end(near, start, |shape| shape == b'`');
        if end - start == fence {
            // With a space before it alone, the backtick opens another `quotation'.
            return (near[start - 1] != b' ' || near[fence] == b' ').then_some(end);
        }
    }
    None
}

fn balanced_len(near: &[u8], open: u8, close: u8) -> Option<usize> {
    let mut depth = 0;
    let last = near.iter().position(|&shape| {
        depth += i32::from(shape == open) - i32::from(shape == close);
        depth == 0
    })?;
    Some(last + 1)
}

/// The length of the bracketed arguments that `rest` begins with, unless they read like an aside.
fn arguments_len(rest: &[u8]) -> Option<usize> {
    if at(rest, 0) != b'(' {
        return None;
    }
    let len = balanced_len(&rest[..rest.len().min(REACH)], b'(', b')')?;
    rest[..len].windows(2).all(|pair| pair[1] != b' ' || pair[0] == b',').then_some(len)
}

/// Whatever its first few shapes give away.
fn prefixed(rest: &[u8], previous: u8) -> Option<(usize, Opaque)> {
    let name_end = |start| {
        let end = run_end(rest, start, |shape| is_alphanumeric(shape) || b"_-".contains(&shape));
        trimmed(&rest[..end], b"-").len()
    };
    let word_end = run_end(rest, 0, is_letter);
    let is_detached = is_opening(previous);
    match rest {
        [b'@' | b'#', next, ..] if is_alphanumeric(*next) => {
            let mut end = name_end(1);
            while b"./@".contains(&at(rest, end)) && is_lower(at(rest, end + 1)) {
                end = name_end(end + 1);
            }
            Some((end, Opaque::Handle))
        }
        [b'$' | b'%', next, ..] if is_detached && is_letter(*next) => {
            Some((name_end(1), Opaque::Placeholder))
        }
        [b'-', b'-', next, ..] if is_detached && is_lower(*next) => {
            let end = name_end(2);
            Some((if at(rest, end) == b'=' { url_len(rest) } else { end }, Opaque::Code))
        }
        [b'-', next, ..]
            if is_detached && is_letter(*next) && is_short_flag(&rest[1..name_end(1)]) =>
        {
            Some((name_end(1), Opaque::Code))
        }
        [b'C', b'+', b'+', ..] => Some((name_end(3), Opaque::Code)),
        [b'C' | b'F', b'#', ..] => Some((name_end(2), Opaque::Code)),
        _ if word_end == 0 => None,
        _ if rest[word_end..].starts_with(b"://") => Some((url_len(rest), Opaque::Url)),
        _ if is_among(&rest[..word_end], &["www"]) && at(rest, word_end) == b'.' => {
            Some((url_len(rest), Opaque::Url))
        }
        _ => None,
    }
}

/// Tells "-v" and "-rf" from a dash before a word.
fn is_short_flag(name: &[u8]) -> bool {
    name.len() == 1 && name != b"I" || name.len() <= 4 && lacks_vowels(name)
}

fn lacks_vowels(word: &[u8]) -> bool {
    word.iter().all(|shape| shape.is_ascii_lowercase() && !b"aeiouy".contains(shape))
}

/// Up to the next space, less the sentence's own punctuation and brackets.
fn url_len(rest: &[u8]) -> usize {
    let mut depth = 0;
    let len = rest.iter().position(|&shape| {
        depth += i32::from(b"([".contains(&shape)) - i32::from(b")]".contains(&shape));
        depth < 0 || b" \"<>`".contains(&shape) || !shape.is_ascii() && !is_alphanumeric(shape)
    });
    trimmed(&rest[..len.unwrap_or(rest.len())], b".,;:!?'*").len()
}

/// `run` without any of `marks` at its end, but never empty.
fn trimmed<'a>(run: &'a [u8], marks: &[u8]) -> &'a [u8] {
    &run[..=run.iter().rposition(|shape| !marks.contains(shape)).unwrap_or(0)]
}

/// The letters, digits and joining marks that `rest` begins with.
fn joined_run(rest: &[u8]) -> &[u8] {
    let stops_at = |index: usize| {
        let (shape, ahead) = (rest[index], &rest[index..]);
        let is_apostrophe = shape == b'\'' && is_letter(rest[index - 1]) && is_letter(at(ahead, 1));
        !is_alphanumeric(shape)
            && !is_apostrophe
            && (!b"._/\\@+-~=:".contains(&shape)
                || ahead.starts_with(b"--")
                || ahead.starts_with(b"...")
                || ahead.starts_with(b"://"))
    };
    let len = (1..rest.len()).find(|&index| stops_at(index)).unwrap_or(rest.len());
    &rest[..len]
}

fn classify(run: &[u8]) -> Option<Opaque> {
    if !run.iter().any(|&shape| is_letter(shape)) || run.starts_with(b"...") {
        return None;
    }
    let count = |mark| run.iter().filter(|&&shape| shape == mark).count();
    let joins = |mark: &[u8]| {
        run.windows(mark.len() + 2).any(|window| {
            is_alphanumeric(window[0])
                && window[1..].starts_with(mark)
                && is_alphanumeric(window[mark.len() + 1])
        })
    };
    let is_rooted = [&b"/"[..], b"./", b"../", b"~/"].iter().any(|root| run.starts_with(root));
    if joins(b"@") {
        Some(Opaque::Email)
    } else if is_rooted || count(b'\\') > 0 {
        Some(Opaque::Path)
    } else if let Some(ending) = dotted_ending(run) {
        let is_site = is_among(ending, DOMAINS);
        Some(if is_site { Opaque::Url } else { Opaque::Path })
    } else if count(b'/') > 1 {
        Some(Opaque::Path)
    } else {
        let is_code = joins(b"_") || joins(b"::") || joins(b"=") || run.starts_with(b"__");
        (is_code || is_camel_case(run)).then_some(Opaque::Code)
    }
}

/// The part after a dot that shows `run` to be a domain or a file, and not two sentences.
fn dotted_ending(run: &[u8]) -> Option<&[u8]> {
    let mut small_parts = 0;
    (0..run.len()).filter(|&index| run[index] == b'.').find_map(|dot| {
        let end = run_end(run, dot + 1, is_alphanumeric);
        let ending = &run[dot + 1..end];
        let is_small = is_lower(at(ending, 0));
        small_parts += usize::from(is_small && ending.len() > 1);
        let is_listed = (is_among(ending, DOMAINS) || is_among(ending, EXTENSIONS))
            && (is_small || is_upper(at(ending, 1)));
        let is_clipped = match ending {
            [letter] => b"ch".contains(letter) && at(run, end) != b'.' && dot > 1,
            [.., last] => lacks_vowels(ending) || is_digit(*last),
            [] => false,
        };
        (is_listed || is_small && (is_clipped || small_parts > 1 || at(run, end) == b'/'))
            .then_some(ending)
    })
}

/// Like "getValue", but not like "McDonald" or "iPhone".
fn is_camel_case(run: &[u8]) -> bool {
    let hump = run_end(run, 0, is_lower);
    hump > 1 && is_upper(at(run, hump)) && is_lower(at(run, hump + 1))
}
