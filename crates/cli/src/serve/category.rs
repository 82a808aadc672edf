//! LanguageTool's names for kinds of error, by which clients colour and filter.

use corrigo::{Correction, Kind};

pub struct Category {
    pub id: &'static str,
    pub name: &'static str,
    pub issue_type: &'static str,
    pub type_name: &'static str,
}

impl Category {
    pub fn of(correction: &Correction) -> Self {
        let (id, name, issue_type, type_name) = match correction.kinds[0] {
            Kind::Spelling => ("TYPOS", "Spelling", "misspelling", "UnknownWord"),
            Kind::Punctuation => ("PUNCTUATION", "Punctuation", "typographical", "Other"),
            Kind::Capitalization => ("CASING", "Capitalization", "typographical", "Other"),
            Kind::Grammar => ("GRAMMAR", "Grammar", "grammar", "Other"),
        };
        Self { id, name, issue_type, type_name }
    }
}

pub fn rule_id(correction: &Correction) -> String {
    correction.rule.to_uppercase().replace('-', "_")
}
