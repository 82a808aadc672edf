//! The kinds of English that clients can name. One model serves them all.

use serde_json::{Value, json};

use super::Refusal;

#[derive(Clone, Copy)]
pub struct Language {
    pub code: &'static str,
    pub name: &'static str,
}

const ENGLISH: Language = Language { code: "en", name: "English" };
const AMERICAN: Language = Language { code: "en-US", name: "English (US)" };
const LANGUAGES: &[Language] = &[
    ENGLISH,
    AMERICAN,
    Language { code: "en-GB", name: "English (GB)" },
    Language { code: "en-AU", name: "English (Australian)" },
    Language { code: "en-CA", name: "English (Canadian)" },
    Language { code: "en-NZ", name: "English (New Zealand)" },
    Language { code: "en-ZA", name: "English (South African)" },
];

impl Language {
    /// `auto` stands for the first English among the `preferred` variants.
    pub fn choose<'a>(
        code: &str,
        mut preferred: impl Iterator<Item = &'a str>,
    ) -> Result<Self, Refusal> {
        if code.eq_ignore_ascii_case("auto") {
            return Ok(preferred.find_map(Self::find).unwrap_or(AMERICAN));
        }
        Self::find(code).ok_or_else(|| {
            Refusal::bad_request(format!(
                "the language {code:?} is not supported: Corrigo checks only English (auto, en or en-*)"
            ))
        })
    }

    fn find(code: &str) -> Option<Self> {
        let code = code.replace('_', "-");
        let listed = LANGUAGES.iter().find(|language| language.code.eq_ignore_ascii_case(&code));
        listed.copied().or(code.to_lowercase().starts_with("en-").then_some(ENGLISH))
    }
}

pub fn list() -> Value {
    let entry = |it: &Language| json!({"name": it.name, "code": ENGLISH.code, "longCode": it.code});
    LANGUAGES.iter().map(entry).collect()
}
