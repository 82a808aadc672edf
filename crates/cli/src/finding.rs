//! What a model can find in a text.

use corrigo::{Byte, Correction, Detection, SentenceScore, Span};

pub trait Finding {
    fn shift(&mut self, offset: usize);
}

fn shift(span: &mut Span<Byte>, offset: usize) {
    *span = Span::new(span.start + offset, span.end + offset);
}

impl Finding for Correction {
    fn shift(&mut self, offset: usize) {
        shift(&mut self.edit.span, offset);
    }
}

impl Finding for Detection {
    fn shift(&mut self, offset: usize) {
        shift(&mut self.span, offset);
    }
}

impl Finding for SentenceScore {
    fn shift(&mut self, offset: usize) {
        shift(&mut self.span, offset);
        self.words.iter_mut().for_each(|word| shift(&mut word.span, offset));
    }
}
