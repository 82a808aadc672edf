//! What both kinds of bundle share: a manifest, and the compressed files that it lists.

use std::borrow::Cow;
use std::io;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::platform::{decompress_into, map_all};
use crate::{ModelError, Weights};

pub const MANIFEST: &str = "bundle.json";
pub(crate) const TOKENIZER: &str = "tokenizer.json.zst";
const FORMAT: u32 = 1;
const SHARD_PREFIX: &str = "weights-";
/// The most that a file holds unpacked. Packed, it then stays under 15 MiB whatever it holds.
const MAX_UNPACKED: usize = 14 << 20;
/// The most that all files hold unpacked: roberta-large in floats, with room to spare.
const MAX_TOTAL: u64 = 2000 << 20;

/// The part of a manifest that belongs to one kind of bundle.
pub(crate) trait Header: Serialize + DeserializeOwned {
    const KIND: &str;

    /// What makes it unusable, if anything does.
    fn fault(&self) -> Option<&'static str>;
}

#[derive(Serialize, Deserialize)]
struct Manifest<H> {
    format: u32,
    #[serde(flatten)]
    header: H,
    files: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    size: usize,
    sha256: String,
    unpacked_size: usize,
}

/// The files of a bundle, which `open` gives by name. Each is verified as it is read.
pub(crate) struct Archive<F> {
    open: F,
    files: Vec<Entry>,
    checksums: Checksums,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Checksums {
    Verify,
    Trust,
}

impl<'a, F: Fn(&str) -> io::Result<Cow<'a, [u8]>> + Sync> Archive<F> {
    pub fn open<H: Header>(open: F, checksums: Checksums) -> Result<(Self, H), ModelError> {
        let archive = Self { open, files: Vec::new(), checksums };
        let Manifest { header, files, .. } = Manifest::parse(&archive.packed(MANIFEST)?)?;
        Ok((Self { files, ..archive }, header))
    }

    /// The contents of the files whose names start with `prefix`, joined.
    pub fn bytes(&self, prefix: &str) -> Result<Vec<u8>, ModelError> {
        let entries = || self.files.iter().filter(|entry| entry.name.starts_with(prefix));
        if entries().next().is_none() {
            return Err(ModelError::damaged(MANIFEST, format!("it lists no {prefix}")));
        }
        let mut bytes = vec![0; entries().map(|entry| entry.unpacked_size).sum()];
        let mut rest = bytes.as_mut_slice();
        let part = |entry: &Entry| rest.split_off_mut(..entry.unpacked_size);
        let parts = entries().zip(entries().filter_map(part)).collect();
        map_all(parts, |(entry, part)| {
            entry.unpack(&self.packed(&entry.name)?, self.checksums, part)
        })?;
        Ok(bytes)
    }

    pub fn text(&self, name: &str) -> Result<String, ModelError> {
        String::from_utf8(self.bytes(name)?).map_err(|e| ModelError::damaged(name, e))
    }

    pub fn weights(&self) -> Result<Weights, ModelError> {
        Weights::from_bytes(self.bytes(SHARD_PREFIX)?, "the weights")
    }

    fn packed(&self, name: &str) -> Result<Cow<'a, [u8]>, ModelError> {
        (self.open)(name).map_err(|cause| ModelError::Unreadable { file: name.into(), cause })
    }
}

/// A bundle's files by name, the manifest last.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn pack(
    header: impl Header,
    contents: &[(&str, &[u8])],
    weights: &Weights,
) -> io::Result<Vec<(String, Vec<u8>)>> {
    let mut contents = Vec::from_iter(contents.iter().map(|&(name, bytes)| (name.into(), bytes)));
    let shards = weights.as_bytes().chunks(MAX_UNPACKED).enumerate();
    contents.extend(shards.map(|(n, shard)| (format!("{SHARD_PREFIX}{n:02}.zst"), shard)));
    let packed = map_all(contents, |(name, bytes)| {
        let packed = crate::platform::compress(bytes, !name.starts_with(SHARD_PREFIX))?;
        let (size, unpacked_size) = (packed.len(), bytes.len());
        let entry = Entry { name: name.clone(), size, sha256: sha256(&packed), unpacked_size };
        io::Result::Ok((entry, (name, packed)))
    })?;
    let (entries, mut files): (_, Vec<_>) = packed.into_iter().unzip();
    let manifest = Manifest { format: FORMAT, header, files: entries };
    files.push((MANIFEST.into(), serde_json::to_vec_pretty(&manifest)?));
    Ok(files)
}

impl<H: Header> Manifest<H> {
    fn parse(bytes: &[u8]) -> Result<Self, ModelError> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Version { format } =
            serde_json::from_slice(bytes).map_err(|e| ModelError::damaged(MANIFEST, e))?;
        if format > FORMAT {
            return Err(ModelError::NewerFormat(format));
        }
        let manifest: Self = serde_json::from_slice(bytes)
            .map_err(|e| ModelError::WrongKind { kind: H::KIND, cause: e.to_string() })?;
        let stray = |f: &Entry| f.name.contains(['/', '\\']) || f.unpacked_size > MAX_UNPACKED;
        let strays = manifest.files.iter().any(stray);
        let fault = strays.then_some("it lists a file that is too large or outside the bundle");
        let total = || manifest.files.iter().map(|file| file.unpacked_size as u64).sum::<u64>();
        let too_large = || (total() > MAX_TOTAL).then_some("its files are too large together");
        match manifest.header.fault().or(fault).or_else(too_large) {
            Some(fault) => Err(ModelError::damaged(MANIFEST, fault)),
            None => Ok(manifest),
        }
    }
}

impl Entry {
    fn unpack(
        &self,
        packed: &[u8],
        checksums: Checksums,
        output: &mut [u8],
    ) -> Result<(), ModelError> {
        let damaged = |cause: String| Err(ModelError::damaged(&self.name, cause));
        if packed.len() != self.size {
            return damaged(format!("it has {} bytes in place of {}", packed.len(), self.size));
        }
        if checksums == Checksums::Verify && sha256(packed) != self.sha256 {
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
