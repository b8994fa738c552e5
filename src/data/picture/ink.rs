//! Ink is what is narrow and differs from both its sides. Shadows and uneven light are wide.

use super::plane::{Plane, greater, lesser};
use crate::base::order::quantile;
use crate::data::handwriting::Mark;

/// Differences in tone below this are not writing.
const FAINTEST: f32 = 0.02;

/// Noise alone stands out by up to this many times the spread of the lightest paper.
const NOISE: f32 = 4.2;

/// The strokes round a hole have at least this share of its evidence, at twice its width.
const ROUND_HOLE: f32 = 0.25;

/// What fills this share of its bounds is a card, and no character.
const CARD: f32 = 0.85;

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
        let mut levels = vec![tones.halved()];
        while let Some(level) = levels.last().filter(|level| level.width.max(level.height) >= 20) {
            levels.push(level.halved());
        }
        levels.insert(0, tones);
        let tones = &levels[0];
        // A line has half the pixels at each halving. Making up a little less than that favours
        // strokes over the corners of the page, which are clearest at the coarsest scale.
        let weighted = |(level, halvings)| lines(level).map(|evidence| evidence * 1.6_f32.powi(halvings));
        let scales: Vec<_> = levels.iter().zip(0..).map(weighted).collect();
        // The last scale is too coarse for writing, and only shows what is round a hole.
        let of_writing = &scales[..scales.len() - 1];
        let best = of_writing.iter().fold([0.0_f32; 2], |[a, b], [c, d]| [a.max(*c), b.max(*d)]);
        let are_light = best[1] > best[0];
        let [own, opposite] = [are_light, !are_light].map(usize::from);
        let clearest = of_writing.iter().position(|scale| scale[own] == best[own]).unwrap_or(0);
        // In a bold character, the clearest line may be the hole.
        let is_hole = scales[clearest + 1][opposite] > ROUND_HOLE * best[own]
            && is_character_on(tones, &levels[clearest + 1], are_light);
        let inverted = are_light != is_hole;
        let ink = usize::from(inverted);
        let widest = of_writing.iter().rposition(|scale| scale[ink] >= 0.6 * best[ink]);
        let reach = (3 << widest.unwrap_or(0)).max(4);
        Self { tones: tones.zip(tones, |tone, _| if inverted { 1.0 - tone } else { tone }), inverted, reach }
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

/// Whether `tones` show something other than a card on a background that is light, or else dark. The
/// background is the border of the `coarse` copy, in which a thin frame is lost.
fn is_character_on(tones: &Plane, coarse: &Plane, is_light: bool) -> bool {
    let [darkest, lightest] = [0.0, 1.0].map(|share| quantile(&tones.values, share));
    let extreme = if is_light { lightest } else { darkest };
    let is_card = |content: &Mark| content.pixels.len() as f32 >= CARD * content.width() * content.height();
    (coarse.border() - extreme).abs() < (lightest - darkest) / 3.0
        && tones.content().is_some_and(|content| !is_card(&content))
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
