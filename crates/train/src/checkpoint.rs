//! A run's state in one file, which is replaced whole or not at all.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use corrigo_model::{MANIFEST, Tagger, Weights};
use serde::{Deserialize, Serialize};

use crate::data::corrections_beside;
use crate::{Recipe, files, parameters};

const INTERVAL: Duration = Duration::from_secs(240);

/// How far a run has come.
#[derive(Default, Serialize, Deserialize)]
pub struct Position {
    pub stage: usize,
    pub tokens: u64,
    pub seconds: f64,
    /// What the run started from and read, so that another run is never taken for it.
    inputs: BTreeMap<String, String>,
}

/// On disk: the position as a line of JSON, then the weights.
pub struct Checkpoint {
    pub position: Position,
    folder: PathBuf,
    saved: Instant,
    /// An experiment's runs are many and short, so only time calls for a checkpoint.
    after_stages: bool,
}

impl Checkpoint {
    /// Also gives the weights of an earlier run's checkpoint, if there is one.
    pub fn resume(recipe: &Recipe) -> Result<(Self, Option<Weights>)> {
        let folder = recipe.output.clone();
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
        let inputs = inputs(recipe);
        let position = Position { inputs: inputs.clone(), ..Position::default() };
        let after_stages = recipe.experiment.is_none();
        let mut checkpoint = Self { position, folder, saved: Instant::now(), after_stages };
        let name = checkpoint.path().display().to_string();
        let mut bytes = match std::fs::read(checkpoint.path()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok((checkpoint, None)),
            read => read.with_context(|| format!("cannot read {name}"))?,
        };
        let line = bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        checkpoint.position =
            serde_json::from_slice(&bytes[..line]).with_context(|| format!("{name} is damaged"))?;
        for (input, now) in inputs {
            if checkpoint
                .position
                .inputs
                .insert(input.clone(), now.clone())
                .is_some_and(|then| then != now)
            {
                bail!("{input} has changed since {name} was written; delete that or use --output");
            }
        }
        bytes.drain(..line);
        let weights = Weights::from_bytes(bytes, &name)?;
        let Position { stage, tokens, .. } = checkpoint.position;
        match stage < recipe.stages.len() {
            true => {
                eprintln!("resuming from {name}, after {stage} whole stages and {tokens} tokens")
            }
            false => eprintln!("{name} has done every stage; delete it to train again"),
        }
        Ok((checkpoint, Some(weights)))
    }

    pub fn save_if_due(&mut self, tagger: &Tagger) -> Result<()> {
        if self.saved.elapsed() > INTERVAL { self.save(tagger) } else { Ok(()) }
    }

    pub fn finish_stage(&mut self, tagger: &Tagger) -> Result<()> {
        self.position.stage += 1;
        (self.position.tokens, self.position.seconds) = (0, 0.0);
        if self.after_stages { self.save(tagger) } else { self.save_if_due(tagger) }
    }

    fn path(&self) -> PathBuf {
        self.folder.join("checkpoint")
    }

    fn save(&mut self, tagger: &Tagger) -> Result<()> {
        let (position, weights) =
            (serde_json::to_vec(&self.position)?, parameters::weights(tagger));
        files::replace(&self.path(), &[&position, b"\n", weights.as_bytes()])?;
        self.saved = Instant::now();
        Ok(())
    }
}

fn inputs(recipe: &Recipe) -> BTreeMap<String, String> {
    let corpus = |name: &String| {
        let paths = recipe.corpora.get(name).into_iter().flatten();
        let files = paths.flat_map(|path| [Some(path.clone()), corrections_beside(path)]).flatten();
        let sized = files.map(|path| (path.metadata().map_or(0, |file| file.len()), path));
        (format!("the corpus {name}"), format!("{:?}", Vec::from_iter(sized)))
    };
    // A manifest holds the checksums of its bundle's files.
    let manifest =
        |folder: &Option<PathBuf>| std::fs::read_to_string(folder.as_ref()?.join(MANIFEST)).ok();
    let start = manifest(&recipe.start.bundle).unwrap_or_else(|| recipe.start.encoder.clone());
    let teacher = manifest(&recipe.teacher).unwrap_or_default();
    let models = [("the start".into(), start), ("the teacher".into(), teacher)];
    recipe.corpora_used().map(corpus).chain(models).collect()
}
