//! A picture of one handwritten character to a glyph: flatten it to tones, lift the ink from the
//! paper, pick the character out from specks and edges, and fit it as MNIST's digits were fitted.

mod character;
#[cfg(feature = "cli")]
mod decode;
mod ink;
mod plane;
mod tones;

pub use plane::{Plane, quantile};

use super::Glyph;
use crate::{Error, Result};
use character::Character;
use ink::Ink;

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
        // Dark at the edge is a shadow or the desk, unless the picture is cropped to the character.
        let inside = Character::find(&ink.strength(false)).filter(|character| !character.touches_edge());
        let character = inside.or_else(|| Character::find(&ink.strength(true)));
        character.and_then(|found| found.glyph()).ok_or(Error::Data("the picture shows no writing".into()))
    }
}
