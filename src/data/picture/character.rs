//! The patches of ink that make up the character, and their glyph.

use super::Plane;
use crate::base::order::quantile;
use crate::data::strokes::{self, BOX, PEN};
use crate::data::{Glyph, SIDE};

/// A patch belongs to the character if it has this share of the main patch's ink, and is no
/// further away than `GAP` times the character's size.
const PART: f32 = 0.02;
const GAP: f32 = 0.4;

/// What is fewer pixels across than this is a speck.
const SMALLEST: f32 = 7.0;

/// Strokes that would be thinner than this in the glyph, in its pixels, are drawn over with a pen.
const THIN: f32 = 1.6;

/// Connected pixels whose ink is at least `firm`.
struct Patch {
    pixels: Vec<[isize; 2]>,
    mass: f32,
    low: [isize; 2],
    high: [isize; 2],
}

impl Patch {
    fn all(ink: &Plane, firm: f32) -> Vec<Self> {
        let (mut left, mut patches) = (ink.clone(), Vec::new());
        for start in 0..ink.values.len() {
            let first = [start % ink.width, start / ink.width].map(|c| c as isize);
            if left.values[start] < firm {
                continue;
            }
            let mut patch = Self { pixels: Vec::new(), mass: 0.0, low: first, high: first };
            let mut frontier = vec![first];
            while let Some([x, y]) = frontier.pop() {
                if left.pixel(x, y) >= firm {
                    patch.mass +=
                        std::mem::take(&mut left.values[y as usize * ink.width + x as usize]).powi(2);
                    patch.pixels.push([x, y]);
                    patch.cover([x, y], [x, y]);
                    frontier.extend(around([x, y]));
                }
            }
            patches.push(patch);
        }
        patches
    }

    fn cover(&mut self, low: [isize; 2], high: [isize; 2]) {
        self.low = [0, 1].map(|axis| self.low[axis].min(low[axis]));
        self.high = [0, 1].map(|axis| self.high[axis].max(high[axis]));
    }

    fn size(&self) -> f32 {
        ((self.high[0] - self.low[0]).max(self.high[1] - self.low[1]) + 1) as f32
    }

    fn gap(&self, other: &Self) -> f32 {
        let along = |axis: usize| (other.low[axis] - self.high[axis]).max(self.low[axis] - other.high[axis]);
        along(0).max(along(1)) as f32
    }

    fn touches_edge(&self, ink: &Plane) -> bool {
        self.low.contains(&0)
            || self.high[0] + 1 == ink.width as isize
            || self.high[1] + 1 == ink.height as isize
    }
}

fn around([x, y]: [isize; 2]) -> impl Iterator<Item = [isize; 2]> {
    (0..9).map(move |i| [x + i % 3 - 1, y + i / 3 - 1])
}

pub struct Character {
    patch: Patch,
    /// The patch and its soft edge alone, from 0 to 1.
    ink: Plane,
    /// How much of the picture's ink it has.
    share: f32,
}

impl Character {
    /// The heaviest patch with its neighbours. Patches at the picture's edge count for less.
    pub fn find(ink: &Plane, firm: f32) -> Option<Self> {
        let mut patches = Patch::all(ink, firm);
        let all_ink: f32 = patches.iter().map(|patch| patch.mass).sum();
        let weight = |patch: &Patch| if patch.touches_edge(ink) { patch.mass / 8.0 } else { patch.mass };
        let main = (0..patches.len()).max_by(|&a, &b| weight(&patches[a]).total_cmp(&weight(&patches[b])))?;
        let mut patch = patches.swap_remove(main);
        let at_edge = patch.touches_edge(ink);
        patches.retain(|other| {
            other.mass > PART * patch.mass
                && (at_edge || !other.touches_edge(ink) || other.size() < patch.size())
        });
        while let Some(near) = patches.iter().position(|other| patch.gap(other) < GAP * patch.size()) {
            let other = patches.swap_remove(near);
            patch.cover(other.low, other.high);
            patch.mass += other.mass;
            patch.pixels.extend(other.pixels);
        }
        if patch.size() < SMALLEST {
            return None;
        }
        let mut own = Plane::from_fn(ink.width, ink.height, |_, _| 0.0);
        for [x, y] in patch.pixels.iter().flat_map(|&pixel| around(pixel)) {
            let level = (ink.pixel(x, y) - 0.1) / 0.8;
            if level > 0.0 {
                own.values[y as usize * ink.width + x as usize] = level.min(1.0);
            }
        }
        Some(Self { share: patch.mass / all_ink, patch, ink: own })
    }

    /// Whether it is no mere fragment, and paper lies all round it with room to spare.
    pub fn stands_clear(&self) -> bool {
        self.share > 0.3
            && !self.patch.touches_edge(&self.ink)
            && self.patch.size() < 0.8 * self.ink.width.max(self.ink.height) as f32
    }

    pub fn glyph(&self) -> Option<Glyph> {
        // The picture's pixels in one of the glyph's.
        let step = self.patch.size() / BOX;
        let width = self.stroke_width() / step;
        if width < THIN && step > 1.5 {
            let dots: Vec<_> = self.patch.pixels.iter().map(|pixel| vec![pixel.map(|c| c as f32)]).collect();
            return strokes::rasterise(&dots, PEN - width);
        }
        let moment = |arm: fn(f32, f32) -> f32| {
            self.ink.pixels().map(|(x, y, ink)| f64::from(arm(x, y) * ink)).sum::<f64>() as f32
        };
        let centre = [moment(|x, _| x), moment(|_, y| y)].map(|sum| sum / moment(|_, _| 1.0));
        let taps = step.round().max(1.0) as usize;
        let place = |axis: usize, pixel: usize, tap: usize| {
            centre[axis] + step * (pixel as f32 - (SIDE / 2) as f32 + (tap as f32 + 0.5) / taps as f32 - 0.5)
        };
        let small = Plane::from_fn(SIDE, SIDE, |x, y| {
            (0..taps * taps).map(|tap| self.ink.at(place(0, x, tap % taps), place(1, y, tap / taps))).sum()
        });
        let peak = quantile(&small.values, 1.0);
        Some(std::array::from_fn(|i| (255.0 * small.values[i] / peak + 0.5) as u8))
    }

    /// A long stroke's width is twice its area over its outline.
    fn stroke_width(&self) -> f32 {
        let slope = |(x, y, ink): (f32, f32, f32)| {
            let (x, y) = (x as isize, y as isize);
            ((self.ink.pixel(x + 1, y) - ink).powi(2) + (self.ink.pixel(x, y + 1) - ink).powi(2)).sqrt()
        };
        2.0 * self.ink.values.iter().sum::<f32>() / self.ink.pixels().map(slope).sum::<f32>()
    }
}
