//! The drivers of a series, against the definition in bench/series.py.

use quantum_reservoir::reservoir::{Output, ReservoirKind};
use quantum_reservoir::series::{Driver, Memory, Protocol, SeriesSettings};
use serde_json::{Value, json};

use crate::common;

fn settings(changes: Value) -> SeriesSettings {
    SeriesSettings::melting().changed(json!({ "qubits": 4, "reads": 2 })).unwrap().changed(changes).unwrap()
}

fn signal(count: usize) -> Vec<f64> {
    common::uniform(count, 0.0..1.0, 3).into_iter().map(f64::from).collect()
}

fn features(settings: &SeriesSettings, inputs: &[f64]) -> Vec<f64> {
    let driver = settings.driver(1).unwrap();
    driver.run(&mut driver.start(), inputs)
}

fn distance(these: &[f64], those: &[f64]) -> f64 {
    assert_eq!(these.len(), those.len());
    assert!(these.iter().all(|value| value.is_finite()));
    these.iter().zip(those).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}

#[derive(serde::Deserialize)]
struct Case {
    settings: SeriesSettings,
    columns: usize,
    fields: Vec<f64>,
    inputs: Vec<f64>,
    last: Vec<f64>,
}

#[test]
fn features_match_the_definition_at_every_level_with_and_without_noise() {
    let cases: Vec<Case> = serde_json::from_str(include_str!("../fixtures/series.json")).unwrap();
    for Case { settings, columns, fields, inputs, last } in cases {
        let check = |driver: Memory, tolerance: f64| {
            let features = driver.run(&mut driver.start(), &inputs);
            let error = distance(&features[features.len() - driver.width()..], &last);
            assert!(error < tolerance, "off by {error} for {columns} inputs and {}", json!(settings));
        };
        let physics = settings.physics();
        if physics.reservoir.reservoir != ReservoirKind::Crystal {
            check(Memory::new(&settings, columns).unwrap(), 1e-5);
            continue;
        }
        let mut crystal = physics.reservoir.crystal(physics.encode.qubits, 0, 0);
        crystal.fields = fields;
        for level in common::levels() {
            check(Memory::of_crystal(level, &settings, columns, &crystal).unwrap(), 1e-9);
        }
    }
}

/// Any noise, however faint, takes the channel that steps the whole density matrix.
#[test]
fn every_channel_agrees_with_the_density_matrix_in_one_call_or_step_by_step() {
    let sizes = [(3, 1), (3, 3), (4, 1), (5, 1), (5, 3), (6, 2), (7, 4), (8, 5), (9, 6)];
    let crystals = [(0.2, 0), (0.0, 1), (1.0, 1), (0.2, 1), (0.7, 3), (0.03, 12)];
    for (qubits, columns) in sizes {
        for (epsilon, periods) in crystals.into_iter().filter(|&(_, periods)| qubits < 8 || periods == 1) {
            let given = settings(json!({ "qubits": qubits, "epsilon": epsilon, "periods": periods }));
            let inputs = signal(if qubits < 6 { 70 } else { 3 } * columns);
            let noisy = given.changed(json!({ "dephasing": 1e-300 })).unwrap().driver(columns).unwrap();
            let expected = noisy.run(&mut noisy.start(), &inputs);
            let crystal = given.physics().reservoir.crystal(qubits, 0, 0);
            for level in common::levels() {
                let driver = Memory::of_crystal(level, &given, columns, &crystal).unwrap();
                let whole = driver.run(&mut driver.start(), &inputs);
                assert!(distance(&whole, &expected) < 1e-10, "{columns} inputs and {}", json!(given));
                let mut state = driver.start();
                let steps: Vec<_> =
                    inputs.chunks(columns).flat_map(|row| driver.run(&mut state, row)).collect();
                assert_eq!(whole, steps);
            }
        }
    }
}

/// Exchange between neighbours spreads a steady input to every qubit, so the state ends with rank one.
#[test]
fn a_state_that_becomes_pure_stays_exact() {
    let bond = |l: usize| ["X", "Y", "Z"].map(|pauli| format!("1 {pauli}{l} {pauli}{}\n", l + 1)).concat();
    let paulis: String = (0..4).map(bond).collect();
    let chain =
        json!({ "reservoir": "pauli", "paulis": paulis, "qubits": 5, "time": 0.3, "observables": "z" });
    let features = features(&settings(chain), &[0.5; 1500]);
    let height = (0.4 * std::f64::consts::PI).cos();
    assert!(distance(&features[features.len() - 10..], &[height; 10]) < 1e-5);
}

#[test]
fn every_unitary_on_qubits_has_memory_and_the_rest_are_refused() {
    for &kind in ReservoirKind::ALL {
        let given = settings(json!({ "reservoir": kind, "observables": "all", "reads": 1, "input_gain": 1 }));
        let driver = given.driver(1);
        if !matches!(kind.description().output, Output::Qubits) {
            assert!(driver.err().unwrap().to_string().contains("window protocol"));
            continue;
        }
        // Those that need a file of the user's are refused without one.
        if given.physics().reservoir.build(8, 0).is_err() {
            continue;
        }
        // With every qubit replaced, a step is the classifier's evolution of one state.
        let inputs = [0.1, 0.7, 0.4, 0.9];
        let angles = inputs.map(|input| std::f32::consts::PI * (input - 0.1));
        let mut expected = [0.0; 16];
        let reservoir = given.physics().reservoir.build(8, 0).unwrap();
        reservoir.respond(&[angles, [0.0; 4]].concat(), 0, &mut expected);
        let driver = given.driver(4).unwrap();
        let probabilities = driver.run(&mut driver.start(), &inputs.map(f64::from));
        assert!(common::l1_distance(&expected, &probabilities) < 1e-5, "{kind:?}");
    }
}

#[test]
fn how_a_series_is_cut_changes_no_feature() {
    let inputs = signal(80);
    for &protocol in Protocol::ALL {
        let driver = settings(json!({ "protocol": protocol, "window": 3, "shots": 50 })).driver(2).unwrap();
        let whole = driver.run(&mut driver.start(), &inputs);
        assert_eq!(whole.len(), 40 * driver.width());
        let mut state = driver.start();
        let pieces: Vec<_> = inputs.chunks(6).flat_map(|piece| driver.run(&mut state, piece)).collect();
        assert_eq!(whole, pieces, "{protocol:?}");
    }
}

#[test]
fn shots_scatter_about_the_exact_features_and_misreading_shrinks_them() {
    let inputs = signal(400);
    let exact = features(&settings(json!({ "observables": "z" })), &inputs);
    let counted = features(&settings(json!({ "observables": "z", "shots": 1000 })), &inputs);
    let squares: f64 = exact.iter().zip(&counted).map(|(a, b)| (a - b).powi(2)).sum();
    let variances: f64 = exact.iter().map(|z| (1.0 - z * z) / 1000.0).sum();
    assert!((0.9..1.1).contains(&(squares / variances)), "{}", squares / variances);

    let misread = features(&settings(json!({ "observables": "z", "readout_error": 0.1 })), &inputs);
    assert!(distance(&misread, &exact.iter().map(|z| 0.8 * z).collect::<Vec<_>>()) < 1e-6);
}

#[test]
fn the_polynomial_control_has_every_product_once() {
    let rows =
        features(&settings(json!({ "protocol": "polynomial", "window": 2, "degree": 3 })), &[3.5, 2.5]);
    assert_eq!(rows[9..], [2.0, 3.0, 4.0, 6.0, 9.0, 8.0, 12.0, 18.0, 27.0]);
}

#[test]
fn what_cannot_be_built_is_refused_by_its_cause() {
    let refusal = |changes, columns| settings(changes).driver(columns).err().unwrap().to_string();
    assert!(refusal(json!({ "qubits": 11 }), 1).contains("at most 10 qubits"));
    assert!(refusal(json!({}), 5).contains("5 inputs need a qubit each"));
    assert!(
        refusal(json!({ "protocol": "polynomial", "window": 1000, "degree": 5 }), 1).contains("products")
    );
    assert!(refusal(json!({ "qubits": 10, "reservoir": "haar", "reads": 100 }), 1).contains("MB of memory"));
}
