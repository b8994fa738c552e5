//! `qrc classify`, from a folder of its own.

use std::process::{Command, Output};

use quantum_reservoir::experiment::teach::Taught;
use serde_json::{Value, json};

use crate::pictures::{plain_digit, png};
use crate::{BEST, checkout};

const DRAWINGS: &str =
    r#"[{"label": 1, "strokes": [[[5, 0], [4, 9]]]}, {"label": 2, "strokes": [[[0, 0], [6, 0], [3, 9]]]}]"#;

fn classify(files: &[(&str, &[u8])], arguments: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let arguments = ["classify", "--json"].into_iter().chain(arguments.split(' '));
    Command::new(env!("CARGO_BIN_EXE_qrc")).current_dir(&folder).args(arguments).output().unwrap()
}

fn answer(files: &[(&str, &[u8])], arguments: &str) -> Value {
    let output = classify(files, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn files_are_known_by_content_and_answered_in_order() {
    let (picture, drawings) = (png(&plain_digit(1)), format!("\u{feff}{DRAWINGS}"));
    for model in ["", "--model paper "] {
        let answer =
            answer(&[("a.json", &picture), ("b.png", drawings.as_bytes())], &format!("{model}b.png a.json"));
        assert_eq!(answer["labels"], json!([1, 7, 2]));
        assert_eq!(answer["accuracy"], 0.5);
        assert_eq!(answer["sure"][2], true);
        assert!(answer["scores"][2][2].as_f64().unwrap() > 0.9);
    }
}

#[test]
fn named_classes_are_answered_by_name() {
    let taught =
        Taught::from_json(std::str::from_utf8(&checkout("tests/fixtures/examples-v1.json")).unwrap());
    let model = BEST.teach(&taught.unwrap()).unwrap().to_bytes();
    let tick = br#"{"strokes": [[[0, 6], [3, 10], [10, 0]]]}"#;
    assert_eq!(answer(&[("m", &model), ("d", tick)], "--model m d")["labels"], json!(["tick"]));
}

#[test]
fn refusals_name_the_file_and_the_cause() {
    let files = [("good", DRAWINGS.as_bytes()), ("table", b"a,b\n1,2"), ("none", b"[]")];
    for (arguments, cause) in [
        ("good table", "table: this is neither a picture"),
        ("none", "none: it holds no drawings"),
        ("missing", "cannot read missing"),
        ("--model table good", "table: cannot open the model"),
    ] {
        let output = classify(&files, arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && output.stdout.is_empty() && message.contains(cause),
            "{message}"
        );
    }
}
