//! MNIST's test digits, saved as people save pictures.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgba, RgbaImage};
use quantum_reservoir::base::random;
use quantum_reservoir::data::picture::{Picture, Plane};
use quantum_reservoir::data::{Dataset, Glyph};
use rand::RngExt;

use crate::common::uniform;
use crate::{BEST, MNIST, read_glyph};

const DIGITS: usize = 100;
const WHITE: [f32; 4] = [255.0; 4];
const BLACK: [f32; 4] = [0.0, 0.0, 0.0, 255.0];

/// Where a digit is in a picture, and how it is coloured.
#[derive(Clone, Copy)]
struct Scene {
    size: [u32; 2],
    /// The top left corner and the side of the digit's 28 × 28 square.
    place: [f32; 3],
    paper: [f32; 4],
    ink: [f32; 4],
    /// Only the darkest middle of each stroke shows, as from a fine pen.
    fine: bool,
}

const PLAIN: Scene =
    Scene { size: [112, 112], place: [0.0, 0.0, 112.0], paper: WHITE, ink: BLACK, fine: false };

const DESK: Scene = Scene {
    size: [240, 180],
    place: [70.0, 25.0, 130.0],
    paper: [225.0, 215.0, 195.0, 255.0],
    ink: [40.0, 50.0, 120.0, 255.0],
    fine: false,
};

impl Scene {
    fn paint(self, index: usize) -> RgbaImage {
        let (digit, [left, top, side]) =
            (Plane { width: 28, height: 28, values: MNIST.sample(60_000 + index) }, self.place);
        let place = |pixel: u32, start: f32| (pixel as f32 + 0.5 - start) * 28.0 / side - 0.5;
        RgbaImage::from_fn(self.size[0], self.size[1], |x, y| {
            let level = digit.at(place(x, left), place(y, top));
            let level = if self.fine { (5.0 * level - 3.0).clamp(0.0, 1.0) } else { level };
            Rgba(std::array::from_fn(|c| (self.paper[c] + level * (self.ink[c] - self.paper[c])) as u8))
        })
    }
}

pub fn png(image: &RgbaImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

pub fn plain_digit(index: usize) -> RgbaImage {
    PLAIN.paint(index)
}

/// Light that falls off across the page and into the corners, a shadow's edge, specks and sensor
/// noise; stored on its side as a JPEG whose EXIF orientation sets it upright.
fn photograph(mut image: RgbaImage, index: usize) -> Vec<u8> {
    let (mut random, light) = (random::stream(0, "photo", index as u64), uniform(3, -1.0..1.0, index as u32));
    let (width, height) = (image.width() as f32, image.height() as f32);
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let (u, v) = (x as f32 / width - 0.5, y as f32 / height - 0.5);
        let shade = if u + light[2] * v > 0.1 { 0.65 } else { 1.0 };
        let lit = shade * (0.8 + 0.3 * light[0] * u + 0.3 * light[1] * v - 0.4 * (u * u + v * v));
        let speck = if (x / 2 * 31 + y / 2 * 17) % 4001 == 1000 { 0.3 } else { 1.0 };
        let noise = random.random_range(-12.0..12.0);
        pixel.0[..3].iter_mut().for_each(|c| *c = (f32::from(*c) * lit * speck + noise) as u8);
    }
    let image = DynamicImage::from(image);
    let (orientation, stored) = match index % 3 {
        0 => (6, image.rotate270()),
        1 => (8, image.rotate90()),
        _ => (3, image.rotate180()),
    };
    let exif =
        [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".as_slice(), &[orientation], &[0; 6]].concat();
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 75);
    encoder.set_exif_metadata(exif).unwrap();
    stored.into_rgb8().write_with_encoder(encoder).unwrap();
    file
}

fn assert_read(form: &str, count: usize, save: impl Fn(usize) -> Vec<u8>) {
    let is_read = |&index: &usize| {
        let glyph = Picture::decode(&save(index)).unwrap().glyph();
        glyph
            .is_ok_and(|glyph| read_glyph(&BEST, &glyph).label == usize::from(MNIST.labels()[60_000 + index]))
    };
    let right = (0..count).filter(is_read).count();
    println!("{form}: {right} of {count}");
    assert!(100 * right >= 95 * count, "{form}: {right} of {count}");
}

#[test]
fn clean_pictures_are_read() {
    let tiny = Scene { size: [28, 28], place: [0.0, 0.0, 28.0], ..PLAIN };
    for (form, scene) in [
        ("dark on white", PLAIN),
        ("light on dark", Scene { paper: [30.0, 60.0, 40.0, 255.0], ink: WHITE, ..PLAIN }),
        ("faint pencil", Scene { ink: [215.0, 215.0, 215.0, 255.0], ..PLAIN }),
        ("black on transparent", Scene { paper: [0.0; 4], ..PLAIN }),
        ("white on transparent", Scene { paper: [255.0, 255.0, 255.0, 0.0], ink: WHITE, ..PLAIN }),
        ("28 × 28", tiny),
        ("28 × 28 as in MNIST", Scene { paper: BLACK, ink: WHITE, ..tiny }),
        ("off-centre", Scene { size: [300, 160], place: [240.0, 100.0, 56.0], ..PLAIN }),
        ("cropped close", Scene { size: [88, 88], place: [-14.0, -14.0, 112.0], ..PLAIN }),
    ] {
        assert_read(form, DIGITS, |index| png(&scene.paint(index)));
    }
}

/// The glyphs of a digit that fills a square picture, dark on light and light on dark.
fn glyphs_of(index: usize, side: u32) -> [Glyph; 2] {
    let plain = Scene { size: [side; 2], place: [0.0, 0.0, side as f32], ..PLAIN };
    [plain, Scene { paper: BLACK, ink: WHITE, ..plain }]
        .map(|scene| Picture::decode(&png(&scene.paint(index))).unwrap().glyph().unwrap())
}

#[test]
fn the_hole_of_a_bold_digit_is_not_ink() {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    for index in [200, 894, 2462, 2649, 2817, 3768, 4604, 4804, 7898, 8023] {
        let digit = MNIST.sample(60_000 + index);
        for side in [28, 36, 64, 112] {
            for found in glyphs_of(index, side).map(|glyph| Dataset::grey_levels(&glyph)) {
                let cosine = dot(&found, &digit) / (dot(&found, &found) * dot(&digit, &digit)).sqrt();
                assert!(cosine > 0.85, "digit {index} in {side} pixels: {cosine}");
            }
        }
    }
}

#[test]
fn a_small_digit_of_broken_strokes_is_no_speck() {
    for (index, label) in [(6569, 3), (6572, 1)] {
        assert_eq!(glyphs_of(index, 28).map(|glyph| read_glyph(&BEST, &glyph).label), [label; 2]);
    }
}

#[test]
fn paper_with_a_transparent_margin_is_not_ink() {
    assert_read("card", DIGITS, |index| {
        let mut image = RgbaImage::new(140, 140);
        image::imageops::replace(&mut image, &PLAIN.paint(index), 14, 14);
        png(&image)
    });
}

#[test]
fn photographs_are_read() {
    let board = Scene { paper: [50.0, 70.0, 60.0, 255.0], ink: WHITE, ..DESK };
    for (form, scene) in [("photograph", DESK), ("fine pen", Scene { fine: true, ..DESK }), ("chalk", board)]
    {
        assert_read(form, DIGITS, |index| photograph(scene.paint(index), index));
    }
}

#[test]
fn ruled_paper_on_a_dark_desk_is_read() {
    assert_read("ruled", DIGITS, |index| {
        let mut image = DESK.paint(index);
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            let tone = if x + y / 8 < 35 {
                0.25
            } else if (y + x / 20) % 30 == 0 {
                0.7
            } else {
                1.0
            };
            pixel.0[..3].iter_mut().for_each(|c| *c = (f32::from(*c) * tone) as u8);
        }
        photograph(image, index)
    });
}

#[test]
fn a_small_digit_in_a_huge_photograph_is_read() {
    let scene = Scene { size: [3000, 2000], place: [2100.0, 300.0, 400.0], ..DESK };
    assert_read("huge", 2, |index| photograph(scene.paint(index), index));
}

#[test]
fn blank_and_damaged_pictures_are_refused() {
    let refusal =
        |file: &[u8]| Picture::decode(file).and_then(|picture| picture.glyph()).unwrap_err().to_string();
    for (width, height, colour) in [(1, 1, [9; 4]), (50, 1, [255; 4]), (64, 64, [255; 4]), (64, 64, [0; 4])] {
        assert!(refusal(&png(&RgbaImage::from_pixel(width, height, Rgba(colour)))).contains("no writing"));
    }
    assert!(refusal(&png(&plain_digit(0))[..200]).contains("cannot be decoded"));
    assert!(Picture { width: 3, height: 3, rgba: vec![0; 5] }.glyph().is_err());
}

#[test]
fn a_photograph_of_blank_paper_shows_no_writing() {
    for (index, size) in (0..12).zip([[120, 90], [240, 180], [640, 480]].into_iter().cycle()) {
        let photo = photograph(Scene { size, ink: DESK.paper, ..DESK }.paint(0), index);
        assert!(Picture::decode(&photo).unwrap().glyph().is_err(), "photograph {index}");
    }
}

#[test]
fn noise_of_any_size_gives_a_glyph_or_a_refusal() {
    for seed in 0..200 {
        let (width, height) = (1 + seed as usize % 23, 1 + seed as usize / 7);
        let rgba =
            uniform(4 * width * height, -300.0..300.0, seed).iter().map(|&value| value as u8).collect();
        match (Picture { width, height, rgba }).glyph() {
            Ok(glyph) => assert!(glyph.iter().any(|&ink| ink > 0)),
            Err(error) => assert!(error.to_string().contains("no writing")),
        }
    }
}
