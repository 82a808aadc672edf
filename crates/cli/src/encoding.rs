//! Turns a file's bytes into text, and back into the same form.

use anyhow::{Result, bail};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::place::Places;

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    units: &'static encoding_rs::Encoding,
    /// The byte order mark, or nothing.
    pub mark: &'static str,
}

/// The text without its byte order mark. Nothing is guessed, because a wrong guess would be saved.
pub fn decode(bytes: &[u8]) -> Result<(String, Encoding)> {
    if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
        bail!("the text is UTF-32; save it as UTF-8");
    }
    let (units, skipped) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let (text, malformed) = units.decode_without_bom_handling(&bytes[skipped..]);
    if let Some(offset) = text.find('\0') {
        let place = Places::new(&text).at(offset);
        bail!("{place:#} holds a NUL: this is a binary file, or UTF-16 without a byte order mark");
    }
    if malformed {
        let place = Places::new(&text).at(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        bail!(
            "{place:#} is not valid {}: the file is damaged or has another encoding, \
             such as Windows-1252; save it as UTF-8",
            units.name()
        );
    }
    let mark = if skipped > 0 { BYTE_ORDER_MARK } else { "" };
    Ok((text.into_owned(), Encoding { units, mark }))
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = [self.mark, text].concat();
        // encoding_rs reads UTF-16 but does not write it.
        match self.units {
            units if units == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            units if units == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }
}
