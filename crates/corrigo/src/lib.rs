//! An English grammar corrector that runs on the user's device.
//!
//! A [`Corrector`] reads a text (`prose`), cuts it into windows (`job`, `spared`), asks the model
//! what it would do to each (`propose`), applies what passes the thresholds (`accept`), asks again
//! about the changed sentences (`passes`), and states the outcome against the original
//! (`correction`).
//!
//! ```no_run
//! # async fn example() -> Result<(), corrigo::Error> {
//! use corrigo::{Backend, Corrector, Options};
//!
//! let bundle = corrigo::read_folder("models/corrigo".as_ref())?;
//! let corrector = Corrector::new(&bundle, Backend::Auto).await?;
//! let text = "These batteries lasts a week.";
//! let corrections = corrector.check(text, &Options::default()).await?;
//! assert_eq!(corrigo::corrected(text, &corrections), "These batteries last a week.");
//! # Ok(())
//! # }
//! ```

mod accept;
mod correction;
mod corrector;
mod device;
mod job;
mod neighbours;
mod options;
mod passes;
mod propose;
mod prose;
mod readings;
mod score;
mod spared;

pub use correction::{Correction, Detection, corrected};
pub use corrector::Corrector;
pub use corrigo_model::{Backend, Bundle, LanguageBundle, ModelError, Thresholds};
pub use corrigo_text::explain::Kind;
pub use corrigo_text::{Byte, Dialect, Edit, Span, Syntax};
pub use neighbours::Neighbours;
pub use options::{Dictionary, Options};
pub use passes::MAX_PASSES;
#[cfg(not(target_family = "wasm"))]
pub use score::read_language_folder;
pub use score::{Scorer, SentenceScore, WordScore};

/// The longest text, in UTF-16 units: several long novels.
pub const MAX_TEXT_LENGTH: usize = 5_000_000;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error("the model in {folder} cannot be used: {cause}")]
    Folder { folder: String, cause: ModelError },
    #[error("the GPU gave a wrong answer to the start-up check")]
    WrongAnswer,
    #[error("this model has no fluent setting; use the minimal one, or a model with a fluent head")]
    NoFluentHead,
    #[error("the text has {0} characters, over the limit of {MAX_TEXT_LENGTH}; check it in parts")]
    TooLong(usize),
}

fn check_length(text: &str) -> Result<(), Error> {
    match text.encode_utf16().count() {
        length if length > MAX_TEXT_LENGTH => Err(Error::TooLong(length)),
        _ => Ok(()),
    }
}

/// Reads the bundle in a folder.
#[cfg(not(target_family = "wasm"))]
pub fn read_folder(folder: &std::path::Path) -> Result<Bundle, Error> {
    Bundle::read(|name| std::fs::read(folder.join(name)).map(Into::into))
        .map_err(|cause| Error::Folder { folder: folder.display().to_string(), cause })
}
