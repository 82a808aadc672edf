//! What a model can find in a text.

use corrigo::{Byte, Correction, Detection, SentenceScore, Span};

pub trait Finding {
    fn span(&mut self) -> &mut Span<Byte>;

    fn shift(&mut self, offset: usize) {
        shift(self.span(), offset);
    }
}

fn shift(span: &mut Span<Byte>, offset: usize) {
    *span = Span::new(span.start + offset, span.end + offset);
}

impl Finding for Correction {
    fn span(&mut self) -> &mut Span<Byte> {
        &mut self.edit.span
    }
}

impl Finding for Detection {
    fn span(&mut self) -> &mut Span<Byte> {
        &mut self.span
    }
}

impl Finding for SentenceScore {
    fn span(&mut self) -> &mut Span<Byte> {
        &mut self.span
    }

    fn shift(&mut self, offset: usize) {
        shift(&mut self.span, offset);
        self.words.iter_mut().for_each(|word| shift(&mut word.span, offset));
    }
}
