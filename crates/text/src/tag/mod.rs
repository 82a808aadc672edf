//! Correction by tagging, in the order that a text meets it:
//! [`windows`] cuts a paragraph up, a [`Draft`] holds one window, [`Draft::apply`] carries out one
//! pass of [`Tag`]s, and [`net_edits`] states the outcome against the original.
//! [`labels`] goes the other way, from a corrected text to the tags that training needs.

mod align;
mod apply;
pub mod class;
mod draft;
mod label;
mod net;
mod op;
mod window;

pub use draft::{Change, Draft, Lock, Slot, Token};
pub use label::{Label, labels};
pub use net::{Apostrophe, NetEdit, net_edits};
pub use op::{Language, Op, OpSet, Tag};
pub use window::{WINDOW_SIZE, Window, windows};
