//! Runs of letters and joining marks that are addresses, paths or identifiers.

use super::{Finder, Opaque, delimited::arguments_len, is_opening, lacks_vowels, trimmed, url_len};
use crate::case::is_among;
use crate::read::shape::{
    at, before, is_alphanumeric, is_digit, is_letter, is_lower, is_upper, run_end,
};

/// Endings with no vowel need no entry in these two lists, and common words must have none.
const DOMAINS: &[&str] = &[
    "com", "org", "net", "edu", "gov", "mil", "int", "info", "biz", "io", "ai", "co", "uk", "eu",
    "de", "es", "ru", "ca", "au", "se", "app", "dev", "xyz",
];
#[rustfmt::skip]
const EXTENSIONS: &[&str] = &[
    "py", "json", "yaml", "yml", "toml", "ini", "conf", "config", "lock", "log", "doc", "docx",
    "odt", "exe", "zip", "tar", "rar", "gif", "jpeg", "webp", "wav", "avi", "mov", "java", "wasm",
    "vue", "bin", "bat", "bak", "dat", "iso", "tex", "epub", "ipynb", "env", "git", "gitignore",
    "github", "bashrc", "local", "cache",
];

impl Finder<'_> {
    pub(super) fn technical(&mut self, start: usize) -> Option<(usize, Opaque)> {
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
        let has_hump = run.split(|&shape| shape == b'.').any(is_camel_case);
        (is_code || has_hump || is_version_range(run)).then_some(Opaque::Code)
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

/// Like "3.x" or "v1.2.x".
fn is_version_range(run: &[u8]) -> bool {
    let number = run.strip_prefix(b"v").unwrap_or(run);
    is_digit(at(number, 0))
        && number.ends_with(b".x")
        && number.iter().all(|&shape| is_digit(shape) || b".x".contains(&shape))
}
