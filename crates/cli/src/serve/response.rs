//! States corrections as LanguageTool's matches.

use std::iter::once;
use std::ops::Range;

use corrigo::{Byte, Correction, Kind, Span, Syntax};
use corrigo_text::{Utf16Cursor, read};
use serde_json::{Value, json};

use super::request::Request;
use crate::{output::rounded, place::around};

/// The characters on each side of a match in its `context`, and at most in its `sentence`.
const CONTEXT_REACH: usize = 40;
const SENTENCE_REACH: usize = 300;

/// LanguageTool's names for a kind of error, by which clients colour and filter.
struct Category {
    id: &'static str,
    name: &'static str,
    issue_type: &'static str,
    type_name: &'static str,
}

impl From<Kind> for Category {
    fn from(kind: Kind) -> Self {
        let (id, name, issue_type, type_name) = match kind {
            Kind::Spelling => ("TYPOS", "Spelling", "misspelling", "UnknownWord"),
            Kind::Punctuation => ("PUNCTUATION", "Punctuation", "typographical", "Other"),
            Kind::Capitalization => ("CASING", "Capitalization", "typographical", "Other"),
            Kind::Grammar => ("GRAMMAR", "Grammar", "grammar", "Other"),
        };
        Self { id, name, issue_type, type_name }
    }
}

/// The JSON that answers `request`. The `corrections` are to its prose.
pub fn answer(request: &Request, corrections: &[Correction], syntax: Syntax) -> String {
    let Request { text, language, filter, .. } = request;
    let wanted = |it: &&Correction| filter.allows(&rule_id(it), Category::from(it.kinds[0]).id);
    let located: Vec<_> = corrections
        .iter()
        .filter(wanted)
        .filter_map(|correction| Some((correction, text.locate(correction.edit.span)?)))
        .collect();
    let sentences = if located.is_empty() { Vec::new() } else { sentences(&text.prose, syntax) };

    let mut cursor = Utf16Cursor::new(&text.whole);
    let mut reached = 0;
    let matches = located.iter().enumerate().map(|(index, (correction, (span, run)))| {
        let next = located.get(index + 1).map_or(run.end, |(_, (next, _))| next.start);
        let shown = underline(&text.whole, *span, run.start.max(reached)..run.end.min(next));
        reached = shown.end;
        let (before, after) =
            (&text.whole[shown.start..span.start], &text.whole[span.end..shown.end]);
        let replacements = once(&correction.edit.replacement).chain(&correction.alternatives);
        let replacements =
            replacements.map(|new| json!({"value": format!("{before}{new}{after}")}));
        let (units, category) = (cursor.span(shown), Category::from(correction.kinds[0]));
        json!({
            "message": correction.explanation,
            "shortMessage": category.name,
            "replacements": replacements.collect::<Value>(),
            "offset": units.start,
            "length": units.len(),
            "context": context(&text.whole, shown),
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
    });
    let mut answer = json!({
        "software": {
            "name": "Corrigo",
            "version": env!("CARGO_PKG_VERSION"),
            "buildDate": "",
            "apiVersion": 1,
            "premium": false,
            "status": "",
        },
        "warnings": {"incompleteResults": false},
        "language": {
            "name": language.name,
            "code": language.code,
            "detectedLanguage": {"name": language.name, "code": language.code, "confidence": 1.0},
        },
    });
    answer["matches"] = matches.collect();
    answer.to_string()
}

fn rule_id(correction: &Correction) -> String {
    correction.rule.to_uppercase().replace('-', "_")
}

/// Editors cannot show an empty span, so an insertion takes in a neighbouring word from `room`.
fn underline(text: &str, span: Span<Byte>, room: Range<usize>) -> Span<Byte> {
    if !span.is_empty() {
        return span;
    }
    let (before, after) = (&text[room.start..span.start], &text[span.end..room.end]);
    let touches_word_before = before.ends_with(|c: char| !c.is_whitespace());
    if touches_word_before || after.trim_start().is_empty() {
        Span::new(span.start - first_word_length(before.chars().rev()), span.end)
    } else {
        Span::new(span.start, span.end + first_word_length(after.chars()))
    }
}

/// The bytes up to the end of the first word.
fn first_word_length(characters: impl Iterator<Item = char>) -> usize {
    let mut in_word = false;
    let word = characters.take(CONTEXT_REACH).take_while(|c| {
        in_word |= !c.is_whitespace();
        !(in_word && c.is_whitespace())
    });
    word.map(char::len_utf8).sum()
}

fn context(text: &str, span: Span<Byte>) -> Value {
    let near = around(text, span, CONTEXT_REACH);
    let dots = |cut| if cut { "..." } else { "" };
    let (opening, closing) = (dots(near.start > 0), dots(near.end < text.len()));
    let units = |range: Range<usize>| text[range].encode_utf16().count();
    json!({
        "offset": opening.len() + units(near.start..span.start),
        "length": units(span.range()),
        "text": format!("{opening}{}{closing}", text[near].replace('\n', " ")),
    })
}

fn sentences(text: &str, syntax: Syntax) -> Vec<Range<usize>> {
    let paragraphs = read::paragraphs(text, syntax);
    let sentences = paragraphs.iter().flat_map(|it| it.words.chunk_by(|_, b| !b.starts_sentence));
    sentences.map(|words| words[0].outer.start..words[words.len() - 1].outer.end).collect()
}

fn sentence<'a>(text: &'a str, sentences: &[Range<usize>], span: Span<Byte>) -> &'a str {
    let near = around(text, span, SENTENCE_REACH);
    let found = sentences.get(sentences.partition_point(|sentence| sentence.end < span.end));
    found
        .and_then(|it| text.get(it.start.max(near.start)..it.end.min(near.end)))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use corrigo::Edit;

    use super::*;

    /// Each edit is a place in the prose and what to insert there; each match is (old, new).
    #[track_caller]
    fn check_insertions(form: &str, edits: &[(usize, &str)], expected: &[(&str, &str)]) {
        let request = Request::parse(b"language=en", form.as_bytes()).unwrap();
        let correction = |&(at, new): &(usize, &str)| Correction {
            edit: Edit::new(at, at, new),
            kinds: vec![Kind::Grammar],
            rule: "missing-word",
            explanation: String::new(),
            confidence: 1.0,
            alternatives: Vec::new(),
        };
        let corrections: Vec<_> = edits.iter().map(correction).collect();
        let answer: Value = answer(&request, &corrections, Syntax::Plain).parse().unwrap();
        let pairs = answer["matches"].as_array().unwrap().iter().map(|found| {
            let [offset, length] = ["offset", "length"].map(|key| found[key].as_u64().unwrap());
            let old = &request.text.whole[offset as usize..][..length as usize];
            (old, found["replacements"][0]["value"].as_str().unwrap())
        });
        assert_eq!(pairs.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn an_insertion_underlines_the_word_that_it_touches() {
        check_insertions("text=Oh well we go", &[(7, ",")], &[("well", "well,")]);
        check_insertions("text=I saw dog there", &[(6, "a ")], &[("dog", "a dog")]);
    }

    #[test]
    fn insertions_around_one_word_do_not_overlap() {
        check_insertions(
            "text=dog ran",
            &[(0, "A "), (3, ",")],
            &[("dog", "A dog"), (" ran", ", ran")],
        );
    }

    #[test]
    fn an_insertion_takes_in_no_markup() {
        let data = r#"data={"annotation":[{"markup":"<b>"},{"text":"Yes"},{"markup":"</b>"}]}"#;
        check_insertions(data, &[(3, ".")], &[("Yes", "Yes.")]);
    }
}
