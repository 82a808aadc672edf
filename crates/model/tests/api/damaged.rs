//! A bundle of either kind that is not as it was written is refused, with the file and the cause.

use std::io::ErrorKind;

use corrigo_model::{Bundle, LanguageBundle, MANIFEST};
use serde_json::{Value, json};

use crate::{Files, LANGUAGE, TAGGER};

const SHARD: &str = "weights-00.zst";

/// The width that reading `files` gives as a tagger, and as a language model.
fn read(files: &Files) -> [Result<usize, String>; 2] {
    let open = |name: &str| Ok(files.get(name).ok_or(ErrorKind::NotFound)?.into());
    [Bundle::read(open).map(|b| b.encoder), LanguageBundle::read(open).map(|b| b.decoder)]
        .map(|sizes| Ok(sizes.map_err(|e| e.to_string())?.width))
}

#[track_caller]
fn check_refused(result: &Result<usize, String>, expected: &str) {
    assert!(result.as_ref().is_err_and(|message| message.starts_with(expected)), "{result:?}");
}

/// Damages one file of both kinds of bundle; `None` removes it.
#[track_caller]
fn check(name: &str, damage: impl Fn(Vec<u8>) -> Option<Vec<u8>>, expected: &str) {
    for (kind, mut files) in [TAGGER.clone(), LANGUAGE.clone()].into_iter().enumerate() {
        let damaged = damage(files.remove(name).unwrap());
        files.extend(damaged.map(|bytes| (name.into(), bytes)));
        check_refused(&read(&files)[kind], expected);
    }
}

#[track_caller]
fn check_manifest(pointer: &str, value: Value, expected: &str) {
    let change = |bytes: Vec<u8>| {
        let mut manifest: Value = serde_json::from_slice(&bytes).unwrap();
        *manifest.pointer_mut(pointer).unwrap() = value.clone();
        serde_json::to_vec(&manifest).ok()
    };
    check(MANIFEST, change, expected);
}

fn cut(bytes: Vec<u8>) -> Option<Vec<u8>> {
    Some(bytes[..20].into())
}

fn flip(mut bytes: Vec<u8>) -> Option<Vec<u8>> {
    bytes[20] ^= 1;
    Some(bytes)
}

#[test]
fn each_kind_reads_its_own_bundle_and_refuses_the_other() {
    let ([tagger, as_language], [as_tagger, language]) = (read(&TAGGER), read(&LANGUAGE));
    assert_eq!([tagger, language], [Ok(8), Ok(4)]);
    check_refused(&as_language, "bundle.json does not describe a language model");
    check_refused(&as_tagger, "bundle.json does not describe a tagger");
}

#[test]
fn a_cut_file_is_named() {
    check(SHARD, cut, "weights-00.zst is damaged: it has 20 bytes in place of");
    check(MANIFEST, cut, "bundle.json is damaged: EOF");
}

#[test]
fn a_flipped_bit_is_found() {
    check(SHARD, flip, "weights-00.zst is damaged: its checksum");
    check("tokenizer.json.zst", flip, "tokenizer.json.zst is damaged: its checksum");
}

#[test]
fn a_missing_file_is_named() {
    check(SHARD, |_| None, "cannot read weights-00.zst: entity not found");
    check(MANIFEST, |_| None, "cannot read bundle.json: entity not found");
}

#[test]
fn a_newer_format_asks_for_a_newer_program() {
    check_manifest("/format", json!(2), "bundle.json has format 2, which needs a newer Corrigo");
}

#[test]
fn a_manifest_cannot_reach_outside_or_claim_all_memory() {
    let expected = "bundle.json is damaged: it lists a file that is too large or outside";
    check_manifest("/files/0/name", json!("../tokenizer.json.zst"), expected);
    check_manifest("/files/0/unpacked_size", json!(1 << 30), expected);
}

#[test]
fn many_files_together_cannot_claim_all_memory() {
    let file = json!({ "name": SHARD, "size": 1, "sha256": "", "unpacked_size": 14 << 20 });
    let expected = "bundle.json is damaged: its files are too large together";
    check_manifest("/files", Value::Array(vec![file; 1000]), expected);
}
