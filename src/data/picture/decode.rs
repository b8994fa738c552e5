//! Picture files, natively. In the page the browser decodes them.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

use super::Picture;
use crate::{Error, Result};

/// Above the largest phone camera's.
const MAX_PIXELS: u64 = 250_000_000;

impl Picture {
    /// Whether `bytes` begin as a file that [`Self::decode`] reads.
    pub fn is_picture(bytes: &[u8]) -> bool {
        image::guess_format(bytes).is_ok_and(|format| format.reading_enabled())
    }

    /// Reads PNG, JPEG, WebP, GIF, BMP or TIFF, and turns it as its EXIF orientation says.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let unreadable = |error: ImageError| Error::Data(format!("the picture cannot be decoded ({error})"));
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
        let mut decoder =
            reader.map_err(ImageError::from).and_then(ImageReader::into_decoder).map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(Error::Data(format!(
                "the picture has {width} × {height} pixels, and the limit is {} million",
                MAX_PIXELS / 1_000_000
            )));
        }
        let orientation = decoder.orientation().map_err(unreadable)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        image.apply_orientation(orientation);
        let (width, height) = (image.width() as usize, image.height() as usize);
        Ok(Self { width, height, rgba: image.into_rgba8().into_raw() })
    }
}
