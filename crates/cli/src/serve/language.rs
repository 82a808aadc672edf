//! The kinds of English that clients can name. One model serves them all.

use corrigo::Dialect;
use serde_json::{Value, json};

use super::Refusal;

#[derive(Clone, Copy)]
pub struct Language {
    pub code: &'static str,
    pub name: &'static str,
    /// Without one, a fix follows the text's own spelling.
    pub dialect: Option<Dialect>,
}

const ENGLISH: Language = Language { code: "en", name: "English", dialect: None };
const AMERICAN: Language =
    Language { code: "en-US", name: "English (US)", dialect: Some(Dialect::American) };
const LANGUAGES: &[Language] = &[
    ENGLISH,
    AMERICAN,
    Language { code: "en-GB", name: "English (GB)", dialect: Some(Dialect::British) },
    Language { code: "en-AU", name: "English (Australian)", dialect: Some(Dialect::British) },
    Language { code: "en-CA", name: "English (Canadian)", dialect: None },
    Language { code: "en-NZ", name: "English (New Zealand)", dialect: Some(Dialect::British) },
    Language { code: "en-ZA", name: "English (South African)", dialect: Some(Dialect::British) },
];

impl Language {
    /// `auto` stands for the first English among the `preferred` variants.
    pub fn choose<'a>(
        code: &str,
        mut preferred: impl Iterator<Item = &'a str>,
    ) -> Result<Self, Refusal> {
        if code.eq_ignore_ascii_case("auto") {
            return Ok(Self {
                dialect: None,
                ..preferred.find_map(Self::find).unwrap_or(AMERICAN)
            });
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_named_variant_sets_the_dialect() {
        let dialect = |code| Language::choose(code, ["en-GB"].into_iter()).unwrap().dialect;
        assert_eq!(
            ["en-US", "en_gb", "en-AU"].map(dialect),
            [Dialect::American, Dialect::British, Dialect::British].map(Some)
        );
        assert_eq!(["auto", "en", "en-CA"].map(dialect), [None; 3]);
    }
}
