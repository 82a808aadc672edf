//! The files that a model is shipped as. docs/bundle.md describes the format.

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use corrigo_text::Lexicon;
use corrigo_text::tag::Op;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::platform::{decompress_into, map_all};
use crate::{EncoderConfig, ModelError, Vocabulary, Weights};

pub const MANIFEST: &str = "bundle.json";
const FORMAT: u32 = 1;
const TOKENIZER: &str = "tokenizer.json.zst";
const TAG_WORDS: &str = "tag-words.txt.zst";
const LEXICON: &str = "lexicon.bin.zst";
const SHARD_PREFIX: &str = "weights-";
/// The most that a file holds unpacked. Packed, it then stays under 15 MiB whatever it holds.
const MAX_UNPACKED: usize = 14 << 20;

/// When a likely edit is made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thresholds {
    /// The least probability of an edit.
    pub edit: f32,
    /// How far an edit's probability must exceed that of keeping the word; it may be negative.
    pub keep_bias: f32,
    /// The least probability of error that some word of the sentence must have.
    pub sentence_error: f32,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self { edit: 0.45, keep_bias: 0.0, sentence_error: 0.0 }
    }
}

pub struct Bundle {
    pub encoder: EncoderConfig,
    pub thresholds: Thresholds,
    /// What [`Tagger::known_answer`](crate::Tagger::known_answer) gives on the CPU.
    pub known_answer: Vec<f32>,
    pub vocabulary: Arc<Vocabulary>,
    pub weights: Weights,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    encoder: EncoderConfig,
    operations: Vec<Op>,
    thresholds: Thresholds,
    known_answer: Vec<f32>,
    files: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    size: usize,
    sha256: String,
    unpacked_size: usize,
}

impl Bundle {
    /// Reads and verifies the bundle whose files `open` gives by name.
    pub fn read<'a>(
        open: impl Fn(&str) -> io::Result<Cow<'a, [u8]>> + Sync,
    ) -> Result<Self, ModelError> {
        let open = |name: &str| {
            open(name).map_err(|cause| ModelError::Unreadable { file: name.into(), cause })
        };
        let manifest = Manifest::parse(&open(MANIFEST)?)?;
        let unpack = |prefix: &str| {
            let entries = || manifest.files.iter().filter(|entry| entry.name.starts_with(prefix));
            if entries().next().is_none() {
                return Err(ModelError::damaged(MANIFEST, format!("it lists no {prefix}")));
            }
            let mut bytes = vec![0; entries().map(|entry| entry.unpacked_size).sum()];
            let mut rest = bytes.as_mut_slice();
            let part = |entry: &Entry| rest.split_off_mut(..entry.unpacked_size);
            let parts = entries().zip(entries().filter_map(part)).collect();
            map_all(parts, |(entry, part)| entry.unpack(&open(&entry.name)?, part))?;
            Ok(bytes)
        };
        let text =
            |name| String::from_utf8(unpack(name)?).map_err(|e| ModelError::damaged(name, e));
        let lexicon =
            Lexicon::from_bytes(unpack(LEXICON)?).map_err(|e| ModelError::damaged(LEXICON, e))?;
        let tag_words = text(TAG_WORDS)?.lines().map(String::from).collect();
        Ok(Self {
            vocabulary: Arc::new(Vocabulary::new(text(TOKENIZER)?, tag_words, lexicon)?),
            weights: Weights::from_bytes(unpack(SHARD_PREFIX)?, "the weights")?,
            encoder: manifest.encoder,
            thresholds: manifest.thresholds,
            known_answer: manifest.known_answer,
        })
    }

    /// The bundle's files by name, the manifest last.
    #[cfg(not(target_family = "wasm"))]
    pub fn to_files(&self) -> io::Result<Vec<(String, Vec<u8>)>> {
        let tag_words = self.vocabulary.tag_words().join("\n");
        let mut contents = vec![
            (TOKENIZER.to_owned(), self.vocabulary.tokenizer_json().as_bytes()),
            (TAG_WORDS.to_owned(), tag_words.as_bytes()),
            (LEXICON.to_owned(), self.vocabulary.lexicon.as_bytes()),
        ];
        let shards = self.weights.as_bytes().chunks(MAX_UNPACKED).enumerate();
        contents.extend(shards.map(|(n, shard)| (format!("{SHARD_PREFIX}{n:02}.zst"), shard)));
        let packed = map_all(contents, |(name, bytes)| {
            let packed = crate::platform::compress(bytes, !name.starts_with(SHARD_PREFIX))?;
            let (size, unpacked_size) = (packed.len(), bytes.len());
            let entry = Entry { name: name.clone(), size, sha256: sha256(&packed), unpacked_size };
            io::Result::Ok((entry, (name, packed)))
        })?;
        let (entries, mut files): (_, Vec<_>) = packed.into_iter().unzip();
        let manifest = Manifest {
            format: FORMAT,
            encoder: self.encoder.clone(),
            operations: Op::ALL.into(),
            thresholds: self.thresholds,
            known_answer: self.known_answer.clone(),
            files: entries,
        };
        files.push((MANIFEST.into(), serde_json::to_vec_pretty(&manifest)?));
        Ok(files)
    }
}

impl Manifest {
    fn parse(bytes: &[u8]) -> Result<Self, ModelError> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let damaged = |cause: serde_json::Error| ModelError::damaged(MANIFEST, cause);
        let Version { format } = serde_json::from_slice(bytes).map_err(damaged)?;
        if format > FORMAT {
            return Err(ModelError::NewerFormat(format));
        }
        let manifest: Self = serde_json::from_slice(bytes).map_err(damaged)?;
        let EncoderConfig { width, heads, positions, layers, .. } = manifest.encoder;
        let plain = |name: &str| !name.contains(['/', '\\']);
        let fault = if manifest.operations != Op::ALL {
            "its operations are not those of its format"
        } else if [width, heads, positions].contains(&0) || width % heads != 0 || layers > 1000 {
            "its encoder has impossible sizes"
        } else if !manifest.files.iter().all(|f| plain(&f.name) && f.unpacked_size <= MAX_UNPACKED)
        {
            "it lists a file that is too large or outside the bundle"
        } else {
            return Ok(manifest);
        };
        Err(ModelError::damaged(MANIFEST, fault))
    }
}

impl Entry {
    fn unpack(&self, packed: &[u8], output: &mut [u8]) -> Result<(), ModelError> {
        let damaged = |cause: String| Err(ModelError::damaged(&self.name, cause));
        if packed.len() != self.size {
            return damaged(format!("it has {} bytes in place of {}", packed.len(), self.size));
        }
        if sha256(packed) != self.sha256 {
            return damaged(format!("its checksum is not the one in {MANIFEST}"));
        }
        match decompress_into(packed, output) {
            Ok(size) if size == output.len() => Ok(()),
            Ok(size) => damaged(format!("it unpacks to {size} bytes in place of {}", output.len())),
            Err(cause) => damaged(cause.to_string()),
        }
    }
}

fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
