use quantum_reservoir::Error;
use quantum_reservoir::data::import::{Content, File};

use crate::*;

fn picture(path: &str, level: u8) -> File {
    File { name: path.into(), content: Content::Picture(Ok(Box::new([level; 784]))), test: false }
}

#[test]
fn folders_name_the_classes_and_the_parts() {
    let paths =
        ["set/test/train/1.png", "set/train/car/test.png", "set/train/car/3.png", "set/train/train/4.png"];
    let mut files: Vec<_> = paths.into_iter().zip(101..).map(|(path, level)| picture(path, level)).collect();
    files.extend([file("set/README.md", "1,2,3"), picture("set/__MACOSX/car/._3.png", 9)]);
    let dataset = read(&files);
    assert_eq!((dataset.classes(), dataset.train_count()), (&["car".to_string(), "train".into()][..], 3));
    assert_eq!((dataset.labels(), dataset.sample(3)[0]), (&[0, 0, 1, 1][..], 101.0 * (1.0 / 255.0)));
}

#[test]
fn a_bad_picture_matters_only_if_the_pictures_are_the_data() {
    let bad = || File {
        content: Content::Picture(Err(Error::Data("it is blank".into()))),
        ..picture("set/b/2.png", 0)
    };
    assert_refused(&[picture("set/a/1.png", 1), bad()], "set/b/2.png: it is blank");
    assert_refused(&[picture("1.png", 1), picture("2.png", 2)], "1.png is in no folder");
    assert_eq!(read(&[file("set/t.csv", "1.5,a\n2.5,a\n3.5,b\n"), bad()]).labels().len(), 3);
}
