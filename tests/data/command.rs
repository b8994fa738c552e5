//! `qrc` on files on disk.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

/// The command's JSON, or its message if it refuses.
fn qrc(folder: &Path, args: &str) -> Result<Value, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qrc"));
    let output = command.current_dir(folder).args(args.split(' ')).arg("--json").output().unwrap();
    match output.status.code() {
        Some(0) => Ok(serde_json::from_slice(&output.stdout).unwrap()),
        Some(1 | 2) => Err(String::from_utf8_lossy(&output.stderr).into()),
        _ => panic!("qrc {args} crashed: {output:?}"),
    }
}

#[test]
fn flags_choose_the_label_the_test_file_and_the_split() {
    let folder = tempfile::tempdir().unwrap();
    let rows: String =
        (0..40).map(|i| format!("{}.5,{},{},{}\n", i * 7 % 11, i % 2, i * 5 % 13, i % 4)).collect();
    std::fs::write(folder.path().join("a.csv"), format!("BMI,sex,age,class\n{rows}")).unwrap();
    std::fs::write(folder.path().join("b.csv"), "1,0,1,3\n").unwrap();
    let qrc = |args| qrc(folder.path(), args);

    let chosen = qrc("data --data a.csv --test-data b.csv --label sex --ignore last").unwrap();
    assert_eq!((&chosen["shape"]["columns"], &chosen["test_count"]), (&json!(["BMI", "age"]), &json!(1)));
    assert_eq!(qrc("data --data a.csv --test-share 0.5").unwrap()["test_count"], 20);
    let refusal = qrc("train --data a.csv --seed 5 --samples 1").unwrap_err();
    assert!(refusal.contains("picked by seed 5"), "{refusal}");
    assert!(refusal.contains("32 training and 8 test rows"), "{refusal}");
    let refusal = qrc("train --data a.csv --folds 41").unwrap_err();
    assert!(refusal.starts_with("40 rows of 3 numbers"), "{refusal}");
    assert!(qrc("train --data a.csv --label height").unwrap_err().contains("it has BMI, sex, age, class"));
    assert!(qrc("train --data c.csv").unwrap_err().contains("cannot read c.csv"));
}

#[test]
fn a_folder_of_pictures_trains() {
    let folder = tempfile::tempdir().unwrap();
    for (class, extension) in [("across", "png"), ("down", "jpg")] {
        let path = folder.path().join(class);
        std::fs::create_dir(&path).unwrap();
        for i in 0..10 {
            let picture = image::GrayImage::from_fn(64, 64, |x, y| {
                let (along, off) = if class == "across" { (x, y) } else { (y, x) };
                [if (10..54).contains(&along) && off.abs_diff(20 + i * along / 40) < 3 { 20 } else { 240 }]
                    .into()
            });
            picture.save(path.join(format!("{i}.{extension}"))).unwrap();
        }
    }
    assert_eq!(qrc(folder.path(), "train --data . --qubits 5 --epochs 50").unwrap()["test_accuracy"], 1.0);
    std::fs::write(folder.path().join("down/cut.png"), b"\x89PNG\r\n\x1a\n\0\0").unwrap();
    assert!(
        qrc(folder.path(), "train --data .")
            .unwrap_err()
            .contains("down/cut.png: the picture cannot be decoded")
    );
}

#[test]
fn a_model_of_values_predicts_and_points_to_the_right_command() {
    let folder = tempfile::tempdir().unwrap();
    let row =
        |i: usize| format!("{}.5,{},{}.25", i % 20, ["town", "village"][i % 2], 3 * (i % 20) + 10 * (i % 2));
    std::fs::write(folder.path().join("a.csv"), crate::columns::lines("area,place,price", 200, row)).unwrap();
    let qrc = |args| qrc(folder.path(), args);

    assert!(qrc("train --data a.csv").unwrap_err().contains("--label with one of: area, place, price"));
    qrc("train --data a.csv --label price --preset fast --qubits 4 --rate 0.02 --epochs 200 --out m")
        .unwrap();
    for _ in 0..2 {
        let answer = qrc("predict --model m a.csv --csv rows.csv --out copy.csv").unwrap();
        let values: Vec<f64> = serde_json::from_value(answer["values"].clone()).unwrap();
        let truth = |i: usize| (3 * (i % 20) + 10 * (i % 2)) as f64 + 0.25;
        let squares: f64 = values.iter().enumerate().map(|(i, value)| (value - truth(i)).powi(2)).sum();
        assert!((answer["rmse"].as_f64().unwrap() - (squares / 200.0).sqrt()).abs() < 1e-4);
        assert!(answer["r2"].as_f64().unwrap() > 0.9, "{}", answer["r2"]);
    }
    let copy = std::fs::read_to_string(folder.path().join("copy.csv")).unwrap();
    assert!(copy.starts_with("area,place,price,predicted,sure\n0.5,town,0.25,"), "{copy}");
    assert!(qrc("predict --model m copy.csv --out a.csv").unwrap_err().contains("not an earlier output"));
    assert!(qrc("classify --model m a.csv").unwrap_err().contains("use qrc predict"));
    assert!(qrc("predict --model best a.csv").unwrap_err().contains("use qrc classify"));
}
