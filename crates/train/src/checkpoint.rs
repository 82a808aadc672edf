//! A run's state in one file, which is replaced whole or not at all.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use corrigo_model::{Tagger, Weights};
use serde::{Deserialize, Serialize};

use crate::{Recipe, parameters};

const INTERVAL: Duration = Duration::from_secs(240);

/// How far a run has come.
#[derive(Default, Serialize, Deserialize)]
pub struct Position {
    pub stage: usize,
    pub tokens: u64,
    pub seconds: f64,
    /// What the run started from and read, so that another run is never taken for it.
    inputs: String,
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
        ensure!(
            checkpoint.position.inputs == inputs,
            "{name} is from a run with another start or other corpora; delete it or use --output"
        );
        bytes.drain(..line);
        let weights = Weights::from_bytes(bytes, &name)?;
        let Position { stage, tokens, .. } = checkpoint.position;
        eprintln!("resuming from {name}, after {stage} whole stages and {tokens} tokens");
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
        let write = || -> Result<()> {
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            writeln!(file, "{}", serde_json::to_string(&self.position)?)?;
            file.write_all(parameters::weights(tagger).as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(self.path())?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", self.path().display()))?;
        self.saved = Instant::now();
        Ok(())
    }
}

fn inputs(recipe: &Recipe) -> String {
    let sized = |path: &PathBuf| (path.clone(), path.metadata().map_or(0, |file| file.len()));
    let files: Vec<_> = recipe.corpora.values().flatten().map(sized).collect();
    format!("{:?} {} {files:?}", recipe.start.bundle, recipe.start.encoder)
}
