//! Hard to break: bad files, extreme settings, and output that cannot be finished.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

#[cfg(target_os = "linux")]
mod corpus;
mod extremes;
mod fuzz;
#[cfg(target_os = "linux")]
mod output;

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageFormat};

const PICTURES: [ImageFormat; 6] = {
    use ImageFormat::*;
    [Png, Jpeg, Gif, Bmp, WebP, Tiff]
};

const STROKES: &str =
    r#"[{"label": 1, "strokes": [[[5, 0], [4, 9.5]]]}, {"strokes": [[[0, 0], [6, 0]], [[3, 9]]]}]"#;
const COUNTS: &str = r#"[{"name": "a", "label": 7, "counts": {"0101": 12, "0x3": 5}}, {"1111": 0.5}]"#;
const TABLE: &str = "id,a,b,class\n1,1.5,2,x\n2,2.5,3,x\n3,3.5,4,y\n4,4.5,5,y\n";

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A slanted stroke, 64 pixels each way.
fn picture(format: ImageFormat) -> Vec<u8> {
    let tone = |x: u32, y: u32| if (8..56).contains(&y) && x.abs_diff(40 - y / 4) < 3 { 20 } else { 240 };
    let (image, mut file) = (GrayImage::from_fn(64, 64, |x, y| [tone(x, y)].into()), Cursor::new(Vec::new()));
    DynamicImage::from(image).into_rgb8().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// `qrc` in `folder`, after the shell has run `setup`.
#[cfg(target_os = "linux")]
fn qrc(folder: &std::path::Path, setup: &str, arguments: &str) -> std::process::Command {
    let mut command = std::process::Command::new("sh");
    let script = format!("ulimit -c 0; {setup}\nexec \"$0\" {arguments}");
    command.current_dir(folder).env("RAYON_NUM_THREADS", "2").args([
        "-c",
        &script,
        env!("CARGO_BIN_EXE_qrc"),
    ]);
    command
}
