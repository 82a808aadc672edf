//! States corrections as LanguageTool's matches.

use std::cell::LazyCell;

use corrigo::{Correction, Syntax};
use corrigo_text::Utf16Cursor;
use serde_json::{Value, json};

use super::category::{Category, rule_id};
use super::excerpt::{context, sentence, sentences};
use super::request::Request;
use super::underline::{Underline, underlines};
use crate::output::rounded;

/// A match takes over 500 bytes, so the answer could otherwise be thirty times its request.
const MAX_MATCHES: usize = 10_000;

/// The JSON that answers `request`. The `corrections` are to its prose.
pub fn answer(request: &Request, corrections: &[Correction], syntax: Syntax) -> String {
    let Request { text, language, filter, .. } = request;
    let wanted = corrections.iter().filter(|it| filter.allows(&rule_id(it), Category::of(it).id));
    let mut underlines = underlines(text, wanted);
    let sentences = LazyCell::new(|| sentences(&text.prose, syntax));
    let mut cursor = Utf16Cursor::new(&text.whole);
    let to_match = |Underline { correction, span, replacements }| {
        let (units, category) = (cursor.span(span), Category::of(correction));
        json!({
            "message": correction.explanation,
            "shortMessage": category.name,
            "replacements": replacements.iter().map(|new| json!({"value": new})).collect::<Value>(),
            "offset": units.start,
            "length": units.len(),
            "context": context(&text.whole, span),
            "sentence": sentence(&text.prose, &sentences, correction.edit.span),
            "type": {"typeName": category.type_name},
            "rule": {
                "id": rule_id(correction),
                "description": category.name,
                "issueType": category.issue_type,
                "category": {"id": category.id, "name": category.name},
                "confidence": rounded(correction.confidence),
            },
            "ignoreForIncompleteSentence": false,
            "contextForSureMatch": 0,
        })
    };
    let matches = underlines.by_ref().take(MAX_MATCHES).map(to_match).collect();
    let mut answer = json!({
        "software": {
            "name": "Corrigo",
            "version": env!("CARGO_PKG_VERSION"),
            "buildDate": "",
            "apiVersion": 1,
            "premium": false,
            "status": "",
        },
        "warnings": {"incompleteResults": underlines.next().is_some()},
        "language": {
            "name": language.name,
            "code": language.code,
            "detectedLanguage": {"name": language.name, "code": language.code, "confidence": 1.0},
        },
    });
    answer["matches"] = matches;
    answer.to_string()
}

#[cfg(test)]
mod tests {
    use corrigo::Edit;

    use super::*;
    use crate::serve::fuzz::correction;

    #[test]
    fn an_answer_says_when_it_leaves_matches_out() {
        let form = format!("language=en&text={}", "a+".repeat(MAX_MATCHES + 1));
        let request = Request::parse(form.as_bytes()).unwrap();
        for (errors, incomplete) in [(MAX_MATCHES, false), (MAX_MATCHES + 1, true)] {
            let edits = (0..errors).map(|n| Edit::new(2 * n, 2 * n + 1, "b"));
            let corrections: Vec<_> = edits.map(correction).collect();
            let answer: Value = answer(&request, &corrections, Syntax::Plain).parse().unwrap();
            assert_eq!(answer["matches"].as_array().unwrap().len(), MAX_MATCHES);
            assert_eq!(answer["warnings"]["incompleteResults"], incomplete);
        }
    }
}
