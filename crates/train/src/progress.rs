//! A stage's progress: a bar on a terminal, and a line now and then in a log.

use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

const BAR_STEPS: f64 = 1000.0;
const LOG_INTERVAL: Duration = Duration::from_secs(15);

pub struct Progress {
    name: String,
    bar: ProgressBar,
    started: Instant,
    done_at_start: f64,
    tokens: u64,
    /// A moving average.
    loss: Option<f32>,
    logged: Instant,
}

impl Progress {
    pub fn new(name: &str, done: f64) -> Self {
        let style = ProgressStyle::with_template("{bar:24} {msg}").expect("a valid template");
        Self {
            name: name.into(),
            bar: ProgressBar::new(BAR_STEPS as u64).with_style(style),
            started: Instant::now(),
            done_at_start: done,
            tokens: 0,
            loss: None,
            logged: Instant::now(),
        }
    }

    pub fn step(&mut self, tokens: u64, loss: f32, done: f64) {
        self.tokens += tokens;
        self.loss = Some(self.loss.map_or(loss, |mean| 0.95 * mean + 0.05 * loss));
        let left = (1.0 - done).max(0.0) / (done - self.done_at_start).max(1e-6);
        let left = HumanDuration(self.started.elapsed().mul_f64(left));
        let line =
            format!("{}: {:.0}%, {}, {left} left", self.name, 100.0 * done.min(1.0), self.rates());
        if self.bar.is_hidden() && self.logged.elapsed() > LOG_INTERVAL {
            self.logged = Instant::now();
            eprintln!("{line}");
        }
        self.bar.set_position((done * BAR_STEPS) as u64);
        self.bar.set_message(line);
    }

    pub fn finish(self, stage_tokens: u64) {
        self.bar.finish_and_clear();
        eprintln!(
            "{}: done after {} tokens, {}",
            self.name,
            HumanCount(stage_tokens),
            self.rates()
        );
    }

    fn rates(&self) -> String {
        let speed = HumanCount((self.tokens as f64 / self.started.elapsed().as_secs_f64()) as u64);
        format!("loss {:.4}, {speed} tokens/s", self.loss.unwrap_or(f32::NAN))
    }
}
