//! Everything that Corrigo knows about text, with no tensors and no I/O.
//!
//! In the order that a text meets them: [`read`] finds its words, [`tag`] edits them with the help
//! of the [`lexicon`], and [`explain`] says what each edit does.

pub mod case;
mod edit;
pub mod explain;
pub mod lexicon;
pub mod read;
mod span;
pub mod tag;

pub use edit::{Annotated, Edit, apply};
pub use lexicon::{Candidate, Dialect, Form, Lexicon};
pub use read::{Paragraph, Syntax, Word};
pub use span::{Byte, Span, Utf16, Utf16Cursor};
