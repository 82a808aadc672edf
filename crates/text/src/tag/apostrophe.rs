//! Inserted apostrophes match the writer's.

/// The apostrophe that a writer types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Apostrophe {
    Straight,
    Curly,
}

impl Apostrophe {
    /// The commoner apostrophe of `text`, or else the style of its quotation marks.
    pub fn of(text: &str) -> Self {
        let count = |marks: &[char]| text.matches(marks).count();
        let curly = (count(&['’']), count(&['“', '”'])) > (count(&['\'']), count(&['"']));
        if curly { Self::Curly } else { Self::Straight }
    }

    pub fn restyle(self, text: &str) -> String {
        match self {
            Self::Straight => text.to_owned(),
            Self::Curly => text.replace('\'', "’"),
        }
    }
}
