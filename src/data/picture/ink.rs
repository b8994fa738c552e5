//! Ink is what is narrow and differs from its surroundings. Shadows and uneven light are wide.

use super::{Plane, quantile};

/// Differences in tone below this are not writing.
const FAINTEST: f32 = 0.02;

pub struct Ink {
    /// Turned, if need be, so that the ink is darker than the paper.
    tones: Plane,
    /// The tones with the ink filled in.
    paper: Plane,
    inverted: bool,
}

impl Ink {
    pub fn new(tones: Plane) -> Self {
        let negative = tones.zip(&tones, |tone, _| 1.0 - tone);
        let [dark, light] = [(tones, false), (negative, true)].map(|(tones, inverted)| Self {
            paper: tones.closed(reach(&tones), true),
            tones,
            inverted,
        });
        if light.evidence() > dark.evidence() { light } else { dark }
    }

    /// How much is both narrow and far darker than the local mean. The gaps between strokes are
    /// narrow too, but they are close to the mean.
    fn evidence(&self) -> f32 {
        let ground = self.paper.zip(&self.tones.blurred(reach(&self.tones)), f32::min);
        ground.zip(&self.tones, |ground, tone| (ground - tone).max(0.0).powi(3)).values.iter().sum()
    }

    /// 0 for paper and about 1 for the strongest ink. With `cropped`, ink may lie along the edge.
    pub fn strength(&self, cropped: bool) -> Plane {
        let paper = if cropped { &self.tones.closed(reach(&self.tones), false) } else { &self.paper };
        // Light multiplies, so dark ink takes the same share of the paper's tone in shade as in sun.
        let contrast = paper
            .zip(&self.tones, |paper, tone| (paper - tone) / if self.inverted { 1.0 } else { paper + 0.1 });
        let Plane { width, height, values } = &contrast;
        let (quiet, floor) = (quantile(values, 0.1), quantile(values, 0.35));
        // A speck has fewer pixels than this, and a stroke has more.
        let speck = (width.max(height) / 8) as f32;
        let peak = quantile(values, 1.0 - speck / values.len() as f32) - floor;
        let written = peak > FAINTEST.max(6.0 * (floor - quiet));
        contrast.zip(&contrast, |value, _| if written { (value - floor) / peak } else { 0.0 })
    }
}

/// Half the width of the widest stroke.
fn reach(tones: &Plane) -> usize {
    tones.width.max(tones.height).div_ceil(6)
}
