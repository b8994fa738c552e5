//! The power-law fit against Python's `powerlaw` package, and its verdicts on samples of known law.

mod common;

use common::seeded;
use proptest::prelude::*;
use quantum_reservoir::base::random;
use quantum_reservoir::network::Histogram;
use quantum_reservoir::network::fit::{DegreeFit, Finding, PowerLaw, Rival};
use rand_distr::{Distribution, Geometric, Poisson, Zeta};
use serde_json::{Value, from_value};

fn sample(count: usize, seed: u32, law: impl Distribution<f64>) -> Histogram {
    let degrees: Vec<_> =
        law.sample_iter(random::stream(seed, "test", 0)).take(count).map(|k| k as u32).collect();
    Histogram::new(&degrees, 1)
}

fn finding(histogram: &Histogram) -> Finding {
    DegreeFit::new(histogram, 0).finding
}

#[test]
fn fits_agree_with_the_powerlaw_package() {
    let known: Value = serde_json::from_str(include_str!("fixtures/network.json")).unwrap();
    for case in known["fits"].as_array().unwrap() {
        let fit =
            DegreeFit::new(&Histogram { bins: from_value(case["bins"].clone()).unwrap(), copies: 1 }, 0);
        let (name, tail) = (case["name"].as_str().unwrap(), fit.tail.unwrap());
        for (key, ours, tolerance) in [
            ("k_min", tail.k_min.into(), 0.0),
            ("exponent", tail.exponent, 1e-3),
            ("distance", tail.distance, 1e-4),
            ("exponential", tail.rivals[Rival::Exponential as usize].ratio, 0.01),
            ("log_normal", tail.rivals[Rival::LogNormal as usize].ratio, 0.02),
        ] {
            let theirs = case[key].as_f64().unwrap();
            assert!((ours - theirs).abs() <= tolerance, "{name}: {key} is {ours}, not {theirs}");
        }
        let power_law = ["zipf", "barabasi-albert"].contains(&name);
        assert_eq!(fit.finding == Finding::ScaleFree, power_law, "{name}: {}", fit.verdict);
    }
}

#[test]
fn thin_tails_are_never_called_scale_free() {
    for (seed, mean) in (0..).zip([0.5, 1.0, 2.0, 4.0, 12.0, 50.0, 300.0]) {
        assert_eq!(finding(&sample(2048, seed, Poisson::new(mean).unwrap())), Finding::NotScaleFree);
        let geometric = Geometric::new(1.0 / (1.0 + mean / 10.0)).unwrap().map(|k| k as f64);
        assert_eq!(finding(&sample(2048, seed, geometric)), Finding::NotScaleFree);
    }
}

/// At the 0.1 level, one true power law in ten or so is turned down.
#[test]
fn most_power_laws_are_called_scale_free() {
    let found = |&seed: &u32| finding(&sample(2048, seed, Zeta::new(2.5).unwrap())) == Finding::ScaleFree;
    assert!((0..20).filter(found).count() >= 15);
}

#[test]
fn the_poisson_rival_recovers_a_poisson_law() {
    let histogram = sample(100_000, 0, Poisson::new(6.0).unwrap());
    let log_probability = Rival::Poisson.fit(histogram.tail(4));
    assert!((log_probability(6.0) - log_probability(5.0)).abs() < 0.01, "P(6) / P(5) = mean / 6");
}

#[test]
fn the_power_law_is_normalised_by_zeta() {
    let first = PowerLaw { exponent: 2.0, k_min: 1 }.log_probability()(1.0).exp();
    assert!((first - 6.0 / std::f64::consts::PI.powi(2)).abs() < 1e-10);
}

#[test]
fn copies_by_symmetry_add_no_evidence() {
    let single = sample(500, 0, Zeta::new(2.2).unwrap());
    let fourfold = Histogram::from_counts(single.bins.iter().map(|&(k, count)| (k, 4 * count)), 4);
    let [single, fourfold] = [single, fourfold].map(|histogram| DegreeFit::new(&histogram, 0).tail.unwrap());
    assert_eq!((single.p_value, single.rivals), (fourfold.p_value, fourfold.rivals));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_histogram_gives_finite_numbers(
        base in prop::sample::select(vec![0_u32, 1, 30, 2000]),
        spread in prop::sample::select(vec![1_u32, 7, 300]),
        counts in prop::collection::vec((0..7_u32, prop::sample::select(vec![1_u32, 4, 4000])), 0..8),
    ) {
        let histogram = Histogram::from_counts(counts.iter().map(|&(k, n)| (base + k * spread, n)), 1);
        let fit = DegreeFit::new(&histogram, 0);
        // JSON writes what is not finite as null.
        prop_assert!(fit.tail.is_none() || !serde_json::to_string(&fit).unwrap().contains("null"), "{fit:?}");
    }
}
