//! Everything that Corrigo knows about text, with no tensors and no I/O.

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
