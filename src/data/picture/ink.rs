//! Ink is what is narrow and differs from both its sides. Shadows and uneven light are wide.

use super::plane::{Plane, greater, lesser};
use crate::base::order::quantile;

/// Differences in tone below this are not writing.
const FAINTEST: f32 = 0.02;

/// Noise alone stands out by up to this many times the spread of the lightest paper.
const NOISE: f32 = 4.2;

/// What may be ink.
pub enum Reach {
    /// Lines as wide as those that are clearest, with paper on both sides.
    Inside,
    /// Those, and lines along the edge of a cropped picture.
    ToEdge,
    /// Also lines that are far bolder, as a digit's may be than its frame's.
    Widest,
}

pub struct Ink {
    /// Turned, if need be, so that the ink is darker than the paper.
    tones: Plane,
    inverted: bool,
    /// Half the width of the widest mark that counts as ink.
    reach: usize,
}

impl Ink {
    /// Looks for dark and for light lines at every scale. The clearest tell which is ink, and the
    /// widest that are nearly as clear tell how wide it may be.
    pub fn new(tones: Plane) -> Self {
        let mut level = tones.clone();
        let mut scales = vec![lines(&tones)];
        while level.width.max(level.height) >= 40 {
            level = level.halved();
            // A line has half the pixels at each halving. Making up a little less than that favours
            // strokes over the corners of the page, which are clearest at the coarsest scale.
            scales.push(lines(&level).map(|evidence| evidence * 1.6_f32.powi(scales.len() as i32)));
        }
        let [dark, light] = scales.iter().fold([0.0_f32; 2], |[a, b], [c, d]| [a.max(*c), b.max(*d)]);
        let inverted = light > dark;
        let widest = scales.iter().rposition(|scale| scale[usize::from(inverted)] >= 0.6 * dark.max(light));
        let reach = (3 << widest.unwrap_or(0)).max(4);
        Self { tones: tones.zip(&tones, |tone, _| if inverted { 1.0 - tone } else { tone }), inverted, reach }
    }

    /// The tones with the ink filled in.
    pub fn paper(&self, reach: Reach) -> Plane {
        match reach {
            Reach::Inside => self.tones.closed(self.reach, true),
            Reach::ToEdge => self.tones.closed(2 * self.reach, false),
            Reach::Widest => self.tones.closed(6 * self.reach, false),
        }
    }

    /// 0 for `paper` and about 1 for the strongest ink, or `None` if nothing stands out from the noise.
    pub fn strength(&self, paper: &Plane) -> Option<Plane> {
        // Light multiplies, so ink differs from paper by less in shade than in sun.
        let contrast = paper.zip(&self.tones, |paper, tone| {
            (paper - tone) / (0.3 + if self.inverted { 1.0 - paper } else { paper })
        });
        let Plane { width, height, values } = &contrast;
        // Noise lifts the paper's contrast above 0.
        let floor = quantile(values, 0.3);
        // A speck has fewer pixels than this, and a stroke has more.
        let speck = (width.max(height) / 8) as f32;
        let peak = quantile(values, 1.0 - speck / values.len() as f32) - floor;
        let is_written = peak > FAINTEST + NOISE * (floor - quantile(values, 0.03));
        is_written.then(|| contrast.zip(&contrast, |value, _| (value - floor) / peak))
    }
}

/// The evidence for dark and for light lines about two pixels wide: the fourth power of how far each
/// pixel stands out from both its sides.
fn lines(tones: &Plane) -> [f32; 2] {
    let Plane { width, height, values } = tones;
    let inner = width.saturating_sub(4);
    let mut evidence = [0.0; 2];
    for y in (2..height.saturating_sub(2)).filter(|_| inner > 0) {
        let row = |first: usize| &values[first..][..inner];
        let first = y * width + 2;
        let mut contrasts = vec![[0.0; 2]; inner];
        for offset in [2, 2 * width, 2 * width + 2, 2 * width - 2] {
            let sides = row(first - offset).iter().zip(row(first + offset));
            for (([dark, light], own), (&a, &b)) in contrasts.iter_mut().zip(row(first)).zip(sides) {
                *dark = greater(*dark, lesser(a, b) - own);
                *light = greater(*light, own - greater(a, b));
            }
        }
        for [dark, light] in contrasts {
            evidence = [evidence[0] + dark.powi(4), evidence[1] + light.powi(4)];
        }
    }
    evidence
}
