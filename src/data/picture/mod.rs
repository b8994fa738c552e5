//! A picture of one handwritten character to a glyph: flatten it to tones, lift the ink from the
//! paper, pick the character out from specks and edges, and fit it as MNIST's digits were fitted.

mod character;
#[cfg(feature = "cli")]
mod decode;
mod ink;
mod plane;
mod tones;

pub use plane::Plane;

use crate::base::order::quantile;

use super::Glyph;
use crate::{Error, Result};
use character::Character;
use ink::Ink;

/// Strengths at which ink counts, tried in turn until ruled lines no longer join the character to the edge.
const FIRM: [f32; 3] = [0.4, 0.55, 0.7];

/// Paper whose tones differ by less than this is a plain background, with no shadows.
const EVEN: f32 = 0.02;

/// Decoded pixels, the right way up.
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Red, green, blue and straight alpha, row by row.
    pub rgba: Vec<u8>,
}

impl Picture {
    pub fn glyph(&self) -> Result<Glyph> {
        let Self { width, height, rgba } = self;
        if rgba.is_empty() || width.saturating_mul(*height).saturating_mul(4) != rgba.len() {
            return Err(Error::Data(format!("{} bytes are not {width} × {height} pixels", rgba.len())));
        }
        let ink = Ink::new(tones::of(self));
        let paper = ink.paper(true);
        let blank = || Error::Data("the picture shows no writing".into());
        let strength = ink.strength(&paper).ok_or_else(blank)?;
        let even = quantile(&paper.values, 0.98) - quantile(&paper.values, 0.02) < EVEN;
        // On uneven paper, what reaches the edge is most likely a shadow, the desk or a ruled line.
        let inside = (!even).then(|| ink.strength(&ink.paper(false))).flatten().and_then(|strength| {
            FIRM.iter().filter_map(|&firm| Character::find(&strength, firm)).find(Character::stands_clear)
        });
        let character = inside.or_else(|| Character::find(&strength, FIRM[0]));
        character.and_then(|found| found.glyph()).ok_or_else(blank)
    }
}
