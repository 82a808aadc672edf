//! What a check returns.

use corrigo_text::explain::{Kind, explain};
use corrigo_text::tag::{Apostrophe, NetEdit, net_edits};
use corrigo_text::{Byte, Edit, Lexicon, Span};

use crate::job::Job;

/// One error and its fix. It can be applied with or without the others.
#[derive(Clone, Debug, PartialEq)]
pub struct Correction {
    pub edit: Edit,
    /// The main one first; never empty.
    pub kinds: Vec<Kind>,
    /// A stable name for this sort of edit.
    pub rule: &'static str,
    pub explanation: String,
    /// How likely the least likely step of the edit is to be right, from 0 to 1.
    pub confidence: f32,
    /// Other replacements for the same span, best first.
    pub alternatives: Vec<String>,
}

/// How likely a word is to be wrong, whether or not a fix is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detection {
    pub span: Span<Byte>,
    pub probability: f32,
}

/// `text` with `corrections` applied.
pub fn corrected(text: &str, corrections: &[Correction]) -> String {
    corrigo_text::apply(text, corrections.iter().map(|correction| &correction.edit))
}

/// The corrections of a text's jobs so far.
#[derive(Clone, Default)]
pub(crate) struct Found {
    pub corrections: Vec<Correction>,
    /// The end of the last edit, even one outside the range.
    reached: usize,
}

impl Found {
    pub fn add(&mut self, job: &Job, text: &str, lexicon: &Lexicon, confidence_power: f32) {
        for net in net_edits(&job.draft, &job.words, text, job.apostrophe) {
            // The overlapping windows of a long sentence can both reach for the words at their seam.
            if net.edit.span.start < self.reached {
                continue;
            }
            self.reached = net.edit.span.end;
            if !job.in_range {
                continue;
            }
            let explanation = explain(&net, &job.words, text, lexicon);
            let probability = net.tags.iter().map(|tag| tag.confidence).fold(1.0, f32::min);
            self.corrections.push(Correction {
                kinds: explanation.kinds,
                rule: explanation.rule,
                explanation: explanation.message,
                confidence: probability.powf(confidence_power),
                alternatives: alternatives(&net, job.apostrophe),
                edit: net.edit,
            });
        }
    }
}

/// A tag's rivals stand in for it only where the edit is nothing but that tag's text.
fn alternatives(net: &NetEdit, style: Apostrophe) -> Vec<String> {
    let [tag] = net.tags.as_slice() else { return Vec::new() };
    let (replacement, written) = (&net.edit.replacement, style.restyle(&tag.text));
    let rivals = tag.alternatives.iter().filter(|_| replacement.trim() == written);
    rivals.map(|rival| replacement.replace(&written, &style.restyle(rival))).collect()
}
