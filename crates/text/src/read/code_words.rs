//! The words of a text's code and link targets, which tell its names from its misspellings.

use std::collections::HashSet;

use super::Paragraph;

/// In lower case.
#[derive(Default)]
pub struct CodeWords(HashSet<String>);

impl CodeWords {
    pub fn add(&mut self, code: &str) {
        let words = code.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        self.0.extend(words.map(str::to_lowercase));
    }

    pub fn mark(&self, paragraphs: &mut [Paragraph]) {
        for word in paragraphs.iter_mut().flat_map(|paragraph| &mut paragraph.words) {
            let name = word.text.strip_suffix("'s").unwrap_or(&word.text);
            word.in_code = self.0.contains(&name.to_lowercase());
        }
    }
}
