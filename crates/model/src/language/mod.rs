//! A GPT-2 language model, which says how surprising each token of a sentence is.

mod bundle;
mod decoder;

use std::cmp::Reverse;

use corrigo_text::{Byte, Span};

use crate::dense::read;
use crate::layout::LENGTH_STEP;
use crate::platform::map_all;
use crate::tokenizer::Tokenizer;
use crate::{Compute, ModelError, Precision};
pub use bundle::LanguageBundle;
use decoder::{Decoder, Window};

/// Rows in a batch. The CPU is fastest while a batch's activations stay in its cache.
const CPU_BATCH: usize = 256;
/// Without our shaders, attention stores its scores: 96 MiB for twelve heads and the longest windows.
const GPU_BATCH: usize = 2048;
const KNOWN_QUESTION: &str = "The answer to this question is known.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TokenSurprisal {
    /// With the space before it. Tokens that share a character each span the whole of it.
    pub span: Span<Byte>,
    /// Minus the natural logarithm of its probability.
    pub nats: f32,
}

/// The exponential of the mean surprisal, or 1 where there is no token.
pub fn perplexity(tokens: &[TokenSurprisal]) -> f32 {
    let total: f64 = tokens.iter().map(|token| f64::from(token.nats)).sum();
    (total / tokens.len().max(1) as f64).exp() as f32
}

pub struct LanguageModel {
    decoder: Decoder,
    tokenizer: Tokenizer,
    start: u32,
}

impl LanguageModel {
    pub fn new(bundle: &LanguageBundle, compute: Compute) -> Result<Self, ModelError> {
        let tokenizer = Tokenizer::new(bundle.tokenizer_json.clone())?;
        let start = tokenizer.special(&["<|endoftext|>"])?;
        Ok(Self { decoder: Decoder::new(bundle, tokenizer.size, compute)?, tokenizer, start })
    }

    /// The tokens of each sentence, which is read alone after `<|endoftext|>`.
    pub async fn surprisals(
        &self,
        sentences: &[&str],
    ) -> Result<Vec<Vec<TokenSurprisal>>, ModelError> {
        let ids = self.encode(sentences)?;
        let mut nats = self.run(self.windows(&ids)).await?.into_iter();
        let tokens = |(sentence, ids): (&&str, &Vec<u32>)| {
            let mut end = 0;
            let token = |(&id, nats)| {
                let start = sentence.floor_char_boundary(end);
                end += self.tokenizer.byte_length(id);
                TokenSurprisal { span: Span::new(start, sentence.ceil_char_boundary(end)), nats }
            };
            ids[1..].iter().zip(&mut nats).map(token).collect()
        };
        Ok(sentences.iter().zip(&ids).map(tokens).collect())
    }

    /// The [`perplexity`] of each sentence.
    pub async fn perplexities(&self, sentences: &[&str]) -> Result<Vec<f32>, ModelError> {
        Ok(self.surprisals(sentences).await?.iter().map(|tokens| perplexity(tokens)).collect())
    }

    /// The surprisals of a fixed sentence. A GPU can give wrong numbers without any error, so it
    /// must reproduce these before it is trusted.
    pub async fn known_answer(&self) -> Result<Vec<f32>, ModelError> {
        self.run(self.windows(&self.encode(&[KNOWN_QUESTION])?)).await
    }

    fn encode(&self, sentences: &[&str]) -> Result<Vec<Vec<u32>>, ModelError> {
        let one =
            |sentence: &&str| Ok([vec![self.start], self.tokenizer.encode(sentence)?].concat());
        sentences.iter().map(one).collect()
    }

    /// Windows that score each token once, in order. Where a sentence outruns the model's
    /// positions, the next window reads the second half of the last one again.
    fn windows<'a>(&self, sentences: &'a [Vec<u32>]) -> Vec<Window<'a>> {
        let positions = self.decoder.config.positions;
        let mut windows = Vec::new();
        for ids in sentences {
            let mut done = 1;
            while done < ids.len() {
                let context = done.min(positions.div_ceil(2));
                let first = done - context;
                done = ids.len().min(first + positions + 1);
                windows.push(Window { ids: &ids[first..done], context });
            }
        }
        windows
    }

    /// The windows' surprisals, one after another.
    async fn run(&self, windows: Vec<Window<'_>>) -> Result<Vec<f32>, ModelError> {
        let mut numbered: Vec<_> = windows.into_iter().enumerate().collect();
        numbered.sort_by_key(|(_, window)| Reverse(window.inputs()));
        let (order, windows): (Vec<usize>, Vec<Window>) = numbered.into_iter().unzip();

        let on_cpu = self.decoder.compute.precision == Precision::Int8;
        let size = if on_cpu { CPU_BATCH } else { GPU_BATCH };
        let mut rest = windows.as_slice();
        let batches = std::iter::from_fn(|| {
            let count = size / rest.first()?.inputs().next_multiple_of(LENGTH_STEP);
            rest.split_off(..count.clamp(1, rest.len()))
        });
        let mut nats = Vec::new();
        if on_cpu {
            let one = |batch| Ok::<_, ModelError>(self.decoder.surprisals(batch));
            for result in map_all(batches.collect(), one)? {
                nats.extend(read(result).await?);
            }
        } else {
            for batch in batches {
                nats.extend(read(self.decoder.surprisals(batch)).await?);
            }
        }

        let (mut rest, mut parts) = (nats.as_slice(), vec![&[][..]; windows.len()]);
        for (n, window) in order.into_iter().zip(&windows) {
            (parts[n], rest) = rest.split_at(window.ids.len() - window.context);
        }
        Ok(parts.concat())
    }
}
