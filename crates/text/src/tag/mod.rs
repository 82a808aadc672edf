//! Correction by tagging, in the order that a text meets it:
//! [`windows`] cuts a paragraph up, a [`Draft`] holds one window, [`Draft::tag`] says which
//! [`Tag`]s it allows, [`Draft::apply`] carries out one pass of them,
//! and [`net_edits`] states the outcome against the original.
//! [`labels`] goes the other way, from a corrected text to the tags that training needs.

mod align;
mod allow;
mod apostrophe;
mod apply;
pub mod class;
mod draft;
mod label;
mod markup;
mod meaning;
mod moves;
mod net;
mod op;
mod window;

pub use apostrophe::Apostrophe;
pub use draft::{Change, Draft, Lock, Slot, Token};
pub use label::{Label, labels};
pub use net::{NetEdit, net_edits};
pub use op::{Language, Op, OpSet, Tag};
pub use window::{WINDOW_SIZE, Window, windows};
