//! A bundle that is damaged behind its checksums is refused or runs, and never panics.

use std::io::ErrorKind;

use corrigo_model::{Bundle, Compute, LanguageBundle, LanguageModel, MANIFEST, ModelError, Tagger};
use corrigo_text::read::words;
use corrigo_text::tag::{Draft, Op, Window};
use pollster::block_on;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::random::{language_model, sizes};
use crate::{Files, LANGUAGE, TAGGER};

const TEXT: &str = "The cat sat on a mat, and then it slept. Où?";

/// Replaces the end of a number, some bytes, or everything from a place on.
#[derive(Clone, Debug)]
enum Damage {
    Digit(Index, &'static str),
    Bytes(Index, Vec<u8>),
    Cut(Index),
}

impl Damage {
    fn any() -> impl Strategy<Value = Self> {
        let digits = select(&["0", "1", "3", "9", "00000", "0000000000000000000", ""]);
        let bytes = prop::collection::vec(any::<u8>(), 1..4);
        prop_oneof![
            4 => (any::<Index>(), digits).prop_map(|(at, new)| Self::Digit(at, new)),
            2 => (any::<Index>(), bytes).prop_map(|(at, new)| Self::Bytes(at, new)),
            1 => any::<Index>().prop_map(Self::Cut),
        ]
    }

    fn apply(self, bytes: &mut Vec<u8>) {
        let digits = Vec::from_iter((0..bytes.len()).filter(|&n| bytes[n].is_ascii_digit()));
        match self {
            Self::Digit(at, new) if !digits.is_empty() => {
                bytes.splice(*at.get(&digits)..=*at.get(&digits), new.bytes());
            }
            Self::Digit(..) => {}
            Self::Bytes(at, new) => {
                let start = at.index(bytes.len() + 1);
                bytes[start..].iter_mut().zip(new).for_each(|(old, new)| *old = new);
            }
            Self::Cut(at) => bytes.truncate(at.index(bytes.len() + 1)),
        }
    }
}

/// `files` with one of them damaged inside its compression, and a manifest that vouches for it.
/// The lexicon has a fuzz test of its own.
fn damaged(files: &Files, which: Index, damage: Damage) -> Files {
    let names = Vec::from_iter(files.keys().filter(|name| !name.starts_with("lexicon")));
    let (name, mut files) = (*which.get(&names), files.clone());
    if name == MANIFEST {
        damage.apply(files.get_mut(name).unwrap());
        return files;
    }
    let mut bytes = zstd::decode_all(&files[name][..]).unwrap();
    damage.apply(&mut bytes);
    let packed = zstd::encode_all(&bytes[..], 1).unwrap();
    let sha256 = String::from_iter(Sha256::digest(&packed).iter().map(|b| format!("{b:02x}")));
    let mut manifest: Value = serde_json::from_slice(&files[MANIFEST]).unwrap();
    let entries = manifest["files"].as_array_mut().unwrap();
    *entries.iter_mut().find(|entry| entry["name"] == **name).unwrap() = json!({ "name": name, "size": packed.len(), "sha256": sha256, "unpacked_size": bytes.len() });
    files.extend([(name.clone(), packed), (MANIFEST.into(), manifest.to_string().into())]);
    files
}

/// The number of slots that the model answers for.
fn tag(files: &Files) -> Result<usize, ModelError> {
    let bundle = Bundle::read(|name| Ok(files.get(name).ok_or(ErrorKind::NotFound)?.into()))?;
    let (tagger, words) = (Tagger::new(&bundle, Compute::cpu())?, words(TEXT));
    block_on(tagger.known_answer())?;
    let draft = Draft::new(&words, &Window::whole(0..words.len()), false);
    let slots = tagger.encode(&[&tagger.vocabulary.sequence(&draft, draft.all())?], 0.0);
    block_on(Tagger::read(tagger.words(&slots, &[0], Op::Replace, &[])?))?;
    Ok(block_on(Tagger::read(tagger.decide(slots).wrong))?.len())
}

/// The number of texts that the model answers for.
fn score(files: &Files) -> Result<usize, ModelError> {
    let open = |name: &str| Ok(files.get(name).ok_or(ErrorKind::NotFound)?.into());
    let model = LanguageModel::new(&LanguageBundle::read(open)?, Compute::cpu())?;
    block_on(model.known_answer())?;
    Ok(block_on(model.surprisals(&[TEXT]))?.len())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_tagger_is_refused_or_runs(which: Index, damage in Damage::any()) {
        prop_assert!(matches!(tag(&damaged(&TAGGER, which, damage)), Ok(16) | Err(_)));
    }

    #[test]
    fn a_damaged_language_model_is_refused_or_runs(which: Index, damage in Damage::any()) {
        prop_assert!(matches!(score(&damaged(&LANGUAGE, which, damage)), Ok(1) | Err(_)));
    }
}

#[test]
fn the_undamaged_bundles_run() {
    assert_eq!((tag(&TAGGER).unwrap(), score(&LANGUAGE).unwrap()), (16, 1));
}

#[test]
fn a_wild_token_id_is_refused() {
    let mut bundle = language_model(sizes(4, 2, 4));
    bundle.tokenizer_json = bundle.tokenizer_json.replacen(r#""id":0"#, r#""id":2000000000"#, 1);
    let refusal = LanguageModel::new(&bundle, Compute::cpu()).err().map(|error| error.to_string());
    assert_eq!(refusal.as_deref(), Some("the tokenizer failed: its ids have gaps"));
}
