//! Random requests and corrections, from the form's bytes to the answer's offsets.
//! `PROPTEST_CASES` lengthens the run.

use axum::http::StatusCode;
use corrigo::{Correction, Edit, Kind, Syntax, corrected};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{request::Request, response::answer};

/// Markup is made of these characters, and text never holds one.
const MARKUP: [char; 3] = ['<', '«', '🏷'];
const TEXT: &[&str] = &[
    "a", "The", "é", "e\u{301}", "🎉", "語", " ", "\u{A0}", "\t", "\n", "\r\n", "\n\n", ". ", "*",
    "`", "\"", "\\", "&", "=", "+", "%41", "\0", "\u{FEFF}",
];
const DAMAGE: &[&[u8]] = &[
    b"",
    b"{",
    b"}",
    b"[",
    b"]",
    b",",
    b":",
    b"\"",
    b"\\",
    b"\\ud83c",
    b"null",
    b"1e999",
    b"\xFF",
    b"%",
    b"%C3",
    b"&",
    b"=",
    b"&text=a",
    b"&enabledOnly=true",
    b"\"text\":\"a\",",
    b"{},",
    b"\"markup\":null,",
    b"\"interpretAs\":\"\\n\",",
];

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    Markup(String, Option<String>),
}

/// Where each edit starts, how many characters it replaces, and with what.
type Edits = Vec<(Index, usize, String)>;

fn text() -> impl Strategy<Value = String> {
    prop_oneof![20 => vec(select(TEXT), 0..5), 1 => vec(select(TEXT), 60)]
        .prop_map(|it| it.concat())
}

fn parts() -> impl Strategy<Value = Vec<Part>> {
    let markup = (vec(select(&MARKUP[..]), 0..3), prop::option::of(text()));
    let markup = markup.prop_map(|(tag, shown)| Part::Markup(String::from_iter(tag), shown));
    vec(prop_oneof![text().prop_map(Part::Text), markup], 0..8)
}

fn edits() -> impl Strategy<Value = Edits> {
    vec((any::<Index>(), 0..3usize, text()), 0..6)
}

fn data(parts: &[Part]) -> String {
    let part = |part: &Part| match part {
        Part::Text(text) => json!({"text": text}),
        Part::Markup(markup, None) => json!({"markup": markup}),
        Part::Markup(markup, shown) => json!({"markup": markup, "interpretAs": shown}),
    };
    json!({"annotation": parts.iter().map(part).collect::<Value>()}).to_string()
}

fn parse(parts: &[Part]) -> Request {
    let mut form = form_urlencoded::Serializer::new(String::new());
    let form = form.append_pair("language", "en").append_pair("data", &data(parts)).finish();
    Request::parse(form.as_bytes()).unwrap()
}

pub fn correction(edit: Edit) -> Correction {
    Correction {
        edit,
        kinds: vec![Kind::Grammar],
        rule: "missing-word",
        explanation: String::new(),
        confidence: 1.0,
        alternatives: Vec::new(),
    }
}

/// Ordered and disjoint, as the corrector's are.
fn corrections(prose: &str, edits: Edits) -> Vec<Correction> {
    let edges: Vec<_> = (0..=prose.len()).filter(|&at| prose.is_char_boundary(at)).collect();
    let place = |(start, length, new): (Index, usize, String)| {
        let start = start.index(edges.len());
        correction(Edit::new(edges[start], edges[(start + length).min(edges.len() - 1)], new))
    };
    let mut all: Vec<_> = edits.into_iter().map(place).collect();
    all.sort_by_key(|it| it.edit.span);
    all.dedup_by(|next, last| next.edit.span.start < last.edit.span.end);
    all
}

/// What a client that accepts every match ends with.
fn accept_all(request: &Request, corrections: &[Correction], syntax: Syntax) -> String {
    let answer: Value = answer(request, corrections, syntax).parse().unwrap();
    let units = |text: &str| text.encode_utf16().collect::<Vec<_>>();
    let range = |it: &Value| {
        let [offset, length] = ["offset", "length"].map(|key| it[key].as_u64().unwrap() as usize);
        offset..offset + length
    };
    let decode = |units: &[u16]| String::from_utf16(units).unwrap();
    let (whole, mut result, mut reached) = (units(&request.text.whole), String::new(), 0);
    for found in answer["matches"].as_array().unwrap() {
        let (span, context) = (range(found), &found["context"]);
        let shown = decode(&units(context["text"].as_str().unwrap())[range(context)]);
        assert_eq!(shown, decode(&whole[span.clone()]).replace('\n', " "));
        result += &decode(&whole[reached..span.start]);
        result += found["replacements"][0]["value"].as_str().unwrap();
        reached = span.end;
    }
    result + &decode(&whole[reached..])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn accepted_matches_keep_the_markup(parts in parts(), edits in edits()) {
        let request = parse(&parts);
        let (mut whole, mut prose) = (String::new(), String::new());
        for part in &parts {
            let (written, read) = match part {
                Part::Text(text) => (text, text.as_str()),
                Part::Markup(markup, shown) => (markup, shown.as_deref().unwrap_or("")),
            };
            whole += written;
            prose += read;
        }
        prop_assert_eq!([&request.text.whole, &request.text.prose], [&whole, &prose]);

        let mut corrections = corrections(&prose, edits);
        let result = accept_all(&request, &corrections, Syntax::Plain);
        prop_assert!(result.matches(MARKUP).eq(whole.matches(MARKUP)));

        corrections.retain_mut(|Correction { edit, .. }| {
            let Some((span, _)) = request.text.locate(edit.span) else { return false };
            assert_eq!(span.of(&whole), edit.span.of(&prose));
            edit.span = span;
            true
        });
        prop_assert_eq!(result, corrected(&whole, &corrections));
    }

    #[test]
    fn without_markup_no_correction_is_lost(texts in vec(text(), 1..6), edits in edits()) {
        let prose = texts.concat();
        let request = parse(&texts.into_iter().map(Part::Text).collect::<Vec<_>>());
        let corrections = if prose.is_empty() { Vec::new() } else { corrections(&prose, edits) };
        let result = accept_all(&request, &corrections, Syntax::Markdown);
        prop_assert_eq!(result, corrected(&prose, &corrections));
    }

    #[test]
    fn a_damaged_form_is_answered_or_refused(
        parts in parts(),
        damage in vec((any::<Index>(), 0..4usize, select(DAMAGE)), 0..3),
        edits in edits(),
    ) {
        let mut form = format!("language=en&data={}", data(&parts).replace('&', "%26")).into_bytes();
        for (at, length, bytes) in damage {
            let at = at.index(form.len());
            form.splice(at..form.len().min(at + length), bytes.iter().copied());
        }
        match Request::parse(&form) {
            Ok(it) => _ = accept_all(&it, &corrections(&it.text.prose, edits), Syntax::Plain),
            Err(refusal) => prop_assert_eq!(refusal.0, StatusCode::BAD_REQUEST),
        }
    }
}
