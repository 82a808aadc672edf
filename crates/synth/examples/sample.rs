//! Prints the paragraphs on standard input with synthetic errors, as `[wrong>right]`.
//!
//! `sample LEXICON RATE FILE...` learns from the `.json` files and reads the others as misspellings.

use std::{error::Error, path::PathBuf, sync::Arc, time::Instant};

use corrigo_eval::corpus::read_annotated;
use corrigo_synth::{Corrupter, Misspellings};
use corrigo_text::{Edit, Lexicon, apply};
use rand::{SeedableRng, rngs::StdRng};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [lexicon, rate, files @ ..] = &arguments[..] else {
        return Err("usage: sample LEXICON RATE FILE... (a rate of 0 shows varied text)".into());
    };
    let (lexicon, rate) = (Lexicon::from_bytes(std::fs::read(lexicon)?)?, rate.parse::<f32>()?);
    let (corpora, lists): (Vec<_>, Vec<_>) = (files.iter().map(PathBuf::from))
        .partition(|path| path.extension().is_some_and(|extension| extension == "json"));
    let mut real = Vec::new();
    for path in &corpora {
        real.extend(read_annotated(path)?);
    }
    let started = Instant::now();
    let corrupter = Corrupter::new(Arc::new(lexicon), &real, &Misspellings::read(&lists)?);
    eprintln!("learned in {:.1?}", started.elapsed());

    let mut rng = StdRng::seed_from_u64(0);
    for line in std::io::stdin().lines() {
        let line = if rate == 0.0 { corrupter.vary(&line?, &mut rng) } else { line? };
        let sample = corrupter.corrupt(&line, rate, &mut rng);
        let show = |edit: &Edit| Edit {
            span: edit.span,
            replacement: format!("[{}>{}]", edit.span.of(&sample.text), edit.replacement),
        };
        println!("{}", apply(&sample.text, &sample.edits.iter().map(show).collect::<Vec<_>>()));
    }
    Ok(())
}
