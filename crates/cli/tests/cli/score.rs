use serde_json::{Value, json};

use crate::folder::Folder;
use crate::{RIGHT, WRONG};

/// A folder with these files, unless the build could not fetch the language model.
fn with_language_model(files: &[(&str, &str)]) -> Option<Folder> {
    let folder = Folder::with(files);
    if folder.run("score").stderr.contains("there is no language model") {
        eprintln!("skipped: ./build.sh has not made the language model");
        return None;
    }
    Some(folder)
}

fn perplexity(sentence: &Value) -> f64 {
    sentence["perplexity"].as_f64().unwrap()
}

fn place(item: &Value, key: &str) -> Value {
    json!([item["line"], item["column"], item[key]])
}

#[test]
fn a_misspelt_word_is_the_most_surprising() {
    let text = format!("```\ncode\n```\n\n{RIGHT} I left teh **keys** at home.\n\n{WRONG}\n");
    let Some(folder) = with_language_model(&[("a.md", &text)]) else { return };
    let scores = folder.run("score a.md --json").json(0);
    assert_eq!(scores.as_array().unwrap().len(), 3);
    assert_eq!(place(&scores[0], "sentence"), json!([5, 1, RIGHT]));
    assert!(perplexity(&scores[2]) > 2.0 * perplexity(&scores[0]), "{scores}");
    let words = scores[1]["words"].as_array().unwrap().iter();
    let rarest = words.max_by_key(|word| (word["surprisal"].as_f64().unwrap() * 1e4) as u64);
    assert_eq!(place(rarest.unwrap(), "word"), json!([5, 44, "teh"]));
}

#[test]
fn the_table_has_each_lines_sentence_and_words() {
    let Some(folder) = with_language_model(&[("a.txt", "Hello.\nThank you.\n")]) else { return };
    let scores = folder.run("score a.txt --lines --json").json(0);
    assert_eq!(place(&scores[1]["words"][1], "word"), json!([2, 7, "you"]));
    let table = folder.run("score a.txt --lines").expect(0);
    let lines: Vec<&str> = table.lines().collect();
    let you = scores[1]["words"][1]["surprisal"].as_f64().unwrap();
    assert_eq!(
        lines[3],
        format!("a.txt:2:1: perplexity {:.1}: Thank you.", perplexity(&scores[1]))
    );
    assert_eq!(lines[5], format!("{you:7.2}  you"));
}

#[test]
fn eval_gives_the_mean_and_median_perplexity() {
    let text = format!("{WRONG}\nThank you.\n{RIGHT}\n");
    let Some(folder) = with_language_model(&[("a.src", &text), ("a.ref0", &text)]) else { return };
    let scores = folder.run("score a.ref0 --lines --json").json(0);
    let [high, low, middle] = [0, 1, 2].map(|line| perplexity(&scores[line]));
    let report = folder.run("eval a.src --system a.ref0 --metric perplexity --json").json(0);
    for (key, expected) in [("mean", (high + low + middle) / 3.0), ("median", middle)] {
        assert!((report["perplexity"][key].as_f64().unwrap() - expected).abs() < 0.01, "{report}");
    }
}

#[test]
fn an_absent_language_model_comes_with_the_command_that_makes_it() {
    let folder = Folder::with(&[("a.src", RIGHT), ("a.ref0", RIGHT), ("cut/bundle.json", "{")]);
    let advice = "--bin language-model -- distilbert/distilgpt2 absent";
    folder.run("score --language-model absent").fails_with(advice);
    folder.run("eval a.src --metric perplexity --language-model absent").fails_with(advice);
    folder.run("score --language-model cut").fails_with("the model in cut cannot be used");
}
