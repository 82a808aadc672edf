//! Makes a language bundle, in floats, from a GPT-2 checkpoint in the Hugging Face layout.

use anyhow::{Context, Result, ensure};
use corrigo_model::{Array, EncoderConfig, LanguageBundle, SUBWORDS, Weights, transposed};
use serde::Deserialize;

use crate::start::hub;

/// Our names for the parts of a layer, and the checkpoint's.
const LINEAR: [(&str, &str); 4] = [
    ("qkv", "attn.c_attn"),
    ("attention_out", "attn.c_proj"),
    ("up", "mlp.c_fc"),
    ("down", "mlp.c_proj"),
];
const NORMS: [(&str, &str); 4] = [
    ("attention_norm.gamma", "ln_1.weight"),
    ("attention_norm.beta", "ln_1.bias"),
    ("norm.gamma", "ln_2.weight"),
    ("norm.beta", "ln_2.bias"),
];

type Arrays = Vec<(String, Array<'static>)>;

#[derive(Deserialize)]
struct Config {
    model_type: String,
    activation_function: String,
    layer_norm_epsilon: f64,
    n_embd: usize,
    n_head: usize,
    n_inner: Option<usize>,
    n_layer: usize,
    n_positions: usize,
    vocab_size: usize,
}

/// `model` is a folder, or a name on the Hugging Face Hub.
pub fn open(model: &str) -> Result<LanguageBundle> {
    let config: Config = serde_json::from_slice(&hub::read(model, "config.json")?)
        .context("config.json is not that of a GPT-2 model")?;
    let (kind, activation) = (&config.model_type, &config.activation_function);
    ensure!(kind == "gpt2" && activation == "gelu_new", "{kind} with {activation} is not GPT-2");
    let decoder = EncoderConfig {
        layers: config.n_layer,
        width: config.n_embd,
        heads: config.n_head,
        feed_forward: config.n_inner.unwrap_or(4 * config.n_embd),
        positions: config.n_positions,
        epsilon: config.layer_norm_epsilon,
    };
    ensure!(decoder.is_possible(), "config.json has impossible sizes");
    let tokenizer_json = String::from_utf8(hub::read(model, "tokenizer.json")?);
    let tokenizer_json = tokenizer_json.context("tokenizer.json is damaged")?;
    let file = "model.safetensors";
    let checkpoint = Checkpoint::new(Weights::from_bytes(hub::read(model, file)?, file)?);
    let mut arrays = checkpoint.ends(&config)?;
    for n in 0..decoder.layers {
        arrays.extend(checkpoint.layer(n)?);
    }
    let weights = Weights::new(arrays);
    Ok(LanguageBundle { decoder, known_answer: Vec::new(), tokenizer_json, weights })
}

struct Checkpoint {
    weights: Weights,
    prefix: &'static str,
}

impl Checkpoint {
    fn new(weights: Weights) -> Self {
        let prefixed = weights.names().any(|name| name.starts_with("transformer."));
        Self { weights, prefix: if prefixed { "transformer." } else { "" } }
    }

    fn layer(&self, n: usize) -> Result<Arrays> {
        let get = |name: &str| self.weights.get(&format!("{}h.{n}.{name}", self.prefix));
        let mut arrays = Vec::new();
        let mut add = |name: &str, array: Array| {
            arrays.push((format!("layers.{n}.{name}"), array.into_owned()));
        };
        for (ours, theirs) in LINEAR {
            // The checkpoint has a row for each input.
            let weight = get(&format!("{theirs}.weight"))?;
            let [inputs, outputs] =
                weight.shape[..].try_into().with_context(|| format!("{theirs} is no matrix"))?;
            let values = transposed(&weight.into_floats(), inputs, outputs);
            add(&format!("{ours}.weight"), Array::float(&[outputs, inputs], values));
            add(&format!("{ours}.bias"), get(&format!("{theirs}.bias"))?);
        }
        for (ours, theirs) in NORMS {
            add(ours, get(theirs)?);
        }
        Ok(arrays)
    }

    /// The embeddings and the last norm, rearranged so that they round well and compute the same.
    ///
    /// The last norm makes a few columns hundreds of times larger than the rest, which would
    /// multiply the embeddings' rounding errors. So those columns of the embeddings are stretched,
    /// and the norm shrinks them by as much. Stretching needs small values, so the mean row, which
    /// no softmax notices, first moves to the positions.
    fn ends(&self, config: &Config) -> Result<Arrays> {
        let &Config { n_embd: width, n_positions, vocab_size, .. } = config;
        let floats = |name: &str, shape: &[usize]| {
            self.weights.shaped(&format!("{}{name}", self.prefix), shape).map(Array::into_floats)
        };
        let mut subwords = floats("wte.weight", &[vocab_size, width])?;
        let mut positions = floats("wpe.weight", &[n_positions, width])?;
        let (gamma, beta) = (floats("ln_f.weight", &[width])?, floats("ln_f.bias", &[width])?);

        let mut sizes: Vec<f32> = gamma.iter().map(|gain| gain.abs()).collect();
        let usual = *sizes.select_nth_unstable_by(width / 2, f32::total_cmp).1;
        let stretch: Vec<f32> = gamma.iter().map(|gain| (gain.abs() / usual).max(1.0)).collect();
        let mut mean = vec![0.0; width];
        for row in subwords.chunks(width) {
            mean.iter_mut().zip(row).for_each(|(sum, x)| *sum += x / vocab_size as f32);
        }
        for (x, (mean, stretch)) in subwords.iter_mut().zip(mean.iter().zip(&stretch).cycle()) {
            *x = (*x - mean) * stretch;
        }
        positions.iter_mut().zip(mean.iter().cycle()).for_each(|(x, mean)| *x += mean);
        let shrunk = |values: Vec<f32>| {
            Array::float(&[width], values.iter().zip(&stretch).map(|(x, by)| x / by).collect())
        };
        Ok(vec![
            (SUBWORDS.into(), Array::float(&[vocab_size, width], subwords)),
            ("positions".into(), Array::float(&[n_positions, width], positions)),
            ("input_gain".into(), shrunk(vec![1.0; width])),
            ("norm.gamma".into(), shrunk(gamma)),
            ("norm.beta".into(), shrunk(beta)),
        ])
    }
}
