//! The shapes of what JavaScript sends and receives.

use corrigo::{Correction, Detection, Kind, Options, SentenceScore, Syntax, WordScore};
use corrigo_text::Utf16Cursor;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{Error, from_value, to_value};
use wasm_bindgen::JsValue;

#[derive(Deserialize)]
struct WireOptions {
    syntax: Option<Syntax>,
    dictionary: Option<Vec<String>>,
    caution: Option<f32>,
    fluent: Option<bool>,
    range: Option<[usize; 2]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WireCorrection<'a> {
    start_index: usize,
    end_index: usize,
    correction: &'a str,
    types: &'a [Kind],
    explanation: &'a str,
    confidence: f32,
    alternatives: &'a [String],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WireDetection {
    start_index: usize,
    end_index: usize,
    probability: f32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WireSentence {
    start_index: usize,
    end_index: usize,
    perplexity: f32,
    words: Vec<WireWord>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WireWord {
    start_index: usize,
    end_index: usize,
    surprisal: f32,
}

pub fn options(value: JsValue, text: &str) -> Result<Options, Error> {
    let WireOptions { syntax, dictionary, caution, fluent, range } = from_value(value)?;
    Ok(Options {
        syntax: syntax.unwrap_or_default(),
        dictionary: dictionary.into_iter().flatten().collect(),
        caution: caution.unwrap_or_default(),
        fluent: fluent.unwrap_or_default(),
        range: range.map(|[from, to]| byte_offset(text, from)..byte_offset(text, to)),
        ..Options::default()
    })
}

fn byte_offset(text: &str, units: usize) -> usize {
    let mut passed = 0;
    let reached = text.char_indices().find(|(_, c)| {
        passed += c.len_utf16();
        passed > units
    });
    reached.map_or(text.len(), |(offset, _)| offset)
}

pub fn corrections(corrections: &[Correction], text: &str) -> Result<JsValue, Error> {
    let mut cursor = Utf16Cursor::new(text);
    let converted = corrections.iter().map(|correction| {
        let span = cursor.span(correction.edit.span);
        WireCorrection {
            start_index: span.start,
            end_index: span.end,
            correction: &correction.edit.replacement,
            types: &correction.kinds,
            explanation: &correction.explanation,
            confidence: correction.confidence,
            alternatives: &correction.alternatives,
        }
    });
    to_value(&converted.collect::<Vec<_>>())
}

pub fn detections(detections: &[Detection], text: &str) -> Result<JsValue, Error> {
    let mut cursor = Utf16Cursor::new(text);
    let converted = detections.iter().map(|&Detection { span, probability }| {
        let span = cursor.span(span);
        WireDetection { start_index: span.start, end_index: span.end, probability }
    });
    to_value(&converted.collect::<Vec<_>>())
}

pub fn scores(scores: &[SentenceScore], text: &str) -> Result<JsValue, Error> {
    let mut cursor = Utf16Cursor::new(text);
    let converted = scores.iter().map(|&SentenceScore { span, perplexity, ref words }| {
        let start_index = cursor.offset(span.start);
        let word = |&WordScore { span, surprisal }| {
            let span = cursor.span(span);
            WireWord { start_index: span.start, end_index: span.end, surprisal }
        };
        let words = words.iter().map(word).collect();
        WireSentence { start_index, end_index: cursor.offset(span.end), perplexity, words }
    });
    to_value(&converted.collect::<Vec<_>>())
}
