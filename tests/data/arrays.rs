use quantum_reservoir::data::import::{File, Options, Task};
use quantum_reservoir::data::{self, Shape, Values};

use crate::*;

/// `count` images of 2 × 3 whose pixels count up from `first`, and their labels.
fn images(count: u8, first: u8) -> [Vec<u8>; 2] {
    [
        idx(&[count.into(), 2, 3], first..first + 6 * count),
        idx(&[count.into()], (0..count).map(|i| 1 + i % 2)),
    ]
}

fn folder(path: &str) -> Vec<File> {
    let entries = std::fs::read_dir(format!("{}/assets/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let read = |entry: std::fs::DirEntry| {
        file(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap())
    };
    entries.map(Result::unwrap).map(read).collect()
}

#[test]
fn mnist_has_its_known_labels_and_ink() {
    let mnist = read(&folder("mnist"));
    assert_eq!((mnist.shape(), mnist.train_count(), mnist.test_count()), (&Shape::GLYPH, 60_000, 10_000));
    assert_eq!(
        (&mnist.labels()[..5], &mnist.labels()[60_000..60_005]),
        (&[5, 0, 4, 1, 9][..], &[7, 2, 1, 0, 4][..])
    );
    let Values::Bytes(pixels) = mnist.values() else { panic!("grey levels are kept as bytes") };
    assert_eq!(pixels[..784].iter().map(|&level| u32::from(level)).sum::<u32>(), 27_525);
}

#[test]
fn the_fashion_sample_has_named_classes() {
    let fashion = read(&folder("fashion-mnist"));
    assert_eq!((fashion.train_count(), fashion.test_count()), (10_000, 2_000));
    let names: Vec<_> =
        fashion.labels()[..4].iter().map(|&i| fashion.classes()[usize::from(i)].as_str()).collect();
    assert_eq!(names, ["Ankle boot", "T-shirt", "T-shirt", "Dress"]);
}

#[test]
fn idx_files_are_known_by_content_in_any_order() {
    let ([a, b], [c, d]) = (images(6, 0), images(4, 36));
    let expected =
        data::formats::idx::dataset([("a", &a), ("b", &gzip(&b)), ("c", &gzip(&c)), ("d", &d)]).unwrap();
    assert_eq!(expected.values(), &Values::Bytes((0..60).collect()));
    assert_eq!((expected.classes(), expected.train_count()), (&["1".to_string(), "2".into()][..], 6));
    assert_eq!(
        read(&[file("1.gz", &d), file("2.csv", gzip(&c)), file("3", gzip(&b)), file("4.npy", &a)]),
        expected
    );

    let mut both_ways = vec![file("README", "Digits, 2 by 3"), file("raw/.DS_Store", [0, 0, 0, 1])];
    for (name, bytes) in
        [("train-images", &a), ("train-labels", &b), ("t10k-images", &c), ("t10k-labels", &d)]
    {
        both_ways.extend([file(&format!("raw/{name}"), bytes), file(&format!("raw/{name}.gz"), gzip(bytes))]);
    }
    assert_eq!(read(&both_ways), expected);
}

#[test]
fn names_or_the_user_tell_equal_sets_apart() {
    let ([a, b], [c, _]) = (images(4, 0), images(4, 24));
    let d = idx(&[4], [2, 2, 1, 1]);
    let named = read(&[file("testY", &d), file("testX", &c), file("trainX", &a), file("trainY", &b)]);
    assert_eq!(
        (named.values(), named.labels()),
        (&Values::Bytes((0..48).collect()), &[0, 1, 0, 1, 1, 1, 0, 0][..])
    );
    let test = |name, bytes| File { test: true, ..file(name, bytes) };
    assert_eq!(read(&[test("p", &c), test("q", &d), file("r", &a), file("s", &b)]), named);
    assert_refused(&[file("p", &a), file("q", &b), file("r", &d)], "could take its labels from q or r");
}

#[test]
fn transposing_swaps_rows_and_columns() {
    let ([a, b], [c, d]) = (images(4, 0), images(2, 24));
    let options = Options { transpose: true, ..Options::default() };
    let (dataset, _) = read_with(&[file("a", a), file("b", b), file("c", c), file("d", d)], &options);
    assert_eq!(dataset.shape(), &Shape::Image { rows: 3, columns: 2 });
    assert_eq!(dataset.sample(1), data::Dataset::grey_levels(&[6, 9, 7, 10, 8, 11]));
}

#[test]
fn damaged_and_lying_files_are_refused_by_name() {
    let [pixels, labels] = images(6, 0);
    let refused = |bytes: &[u8], expected| assert_refused(&[file("x", bytes), file("y", &labels)], expected);
    refused(&pixels[..10], "x is cut short");
    refused(&pixels[..40], "x is cut short");
    refused(&gzip(&pixels)[..30], "x is cut short");
    refused(&[&pixels[..], &[0]].concat(), "x is too long");
    refused(&images(5, 0)[0], "x has 5 samples, but y has 6 labels");
    refused(&idx(&[u32::MAX, u32::MAX, u32::MAX], []), "larger than the limit");
    refused(&idx(&[800_000, 28, 28], []), "x is cut short");
    refused(&idx(&[6, 0, 28], []), "x holds no values");
    refused(&idx(&[6, 65, 65], [0; 6 * 65 * 65]), "x has 4225 numbers in a sample");
    let mut flipped = gzip(&pixels);
    *flipped.iter_mut().nth_back(5).unwrap() ^= 1;
    refused(&flipped, "x is damaged");
    refused(b"\x93NUMPY\x02\0\xff\xff\xff\xff", "x has a damaged NPY header");
    refused(&npy("nan"), "x has 12 samples");
    refused(&npy("complex"), "holds complex values");
    let gappy = read(&[file("x", npy("nan")), file("y", npy("labels"))]);
    assert!(gappy.sample(gappy.pool()[2])[1].is_nan());
    assert_refused(&[file("x", &pixels)], "x has no labels");
    assert_refused(&[file("y", &labels)], "y holds labels alone");
    assert_refused(&[file("x", &pixels), file("y", idx(&[6], [7; 6]))], "2 to 100 classes, and has 1");
    assert_refused(
        &[file("x", idx(&[101, 1, 2], 0..202)), file("y", idx(&[101], 0..101))],
        "more than 100 classes",
    );
    assert_refused(
        &[file("x.npz", &fixture("keras.npz")[..300])],
        "x.npz is a ZIP archive that is cut short",
    );
    let other = [
        file("a", &pixels),
        file("b", &labels),
        file("c", idx(&[2, 3, 2], 0..12)),
        file("d", idx(&[2], 1..3)),
    ];
    assert_refused(&other, "c has images of 3 × 2, but a has images of 2 × 3");
}

#[test]
fn keras_and_scikit_learn_archives_open() {
    let keras = read(&[file("mnist.npz", fixture("keras.npz"))]);
    assert_eq!((keras.shape(), keras.train_count()), (&Shape::Image { rows: 2, columns: 3 }, 9));
    assert_eq!(keras.values(), &Values::Bytes((0..72).map(|i| 3 * i).collect()));

    let sklearn = read(&[file("trees.npz", fixture("sklearn.npz"))]);
    assert_eq!(sklearn.shape(), &Shape::Table { columns: ["a", "b", "c", "d"].map(String::from).into() });
    assert!(rows(&sklearn).contains(&(vec![-0.5, -0.25, 0.0, 0.25], "élan".into())));
}

#[test]
fn every_type_and_order_gives_the_same_numbers() {
    let pair = |x: &str, y: &str| read(&[file("X.npy", npy(x)), file("y.npy", npy(y))]);
    let expected = pair("f8", "labels");
    assert_eq!(rows(&expected)[0], (vec![-6.0, -5.0, -4.0, -3.0], "0".into()));
    for x in ["i1", "i2", "i4", "i8", "f2", "f4", "fortran", "with-index"] {
        assert_eq!(substance(&pair(x, "labels")), substance(&expected), "{x}");
    }
    for y in ["column", "one-hot", "bytes"] {
        assert_eq!(pair("f8", y), expected, "{y}");
    }
    assert_eq!(rows(&pair("fortran-images", "labels")), rows(&read(&[file("k", fixture("keras.npz"))])));
    assert_eq!(rows(&pair("colour", "labels"))[0].0, data::Dataset::grey_levels(&[2, 5, 8, 11, 14, 17]));
    assert_eq!(pair("planes", "labels"), pair("colour", "labels"));
    assert_eq!(
        rows(&read(&[file("all.npy", npy("with-labels"))]))[0],
        (vec![-5.5, -4.5, -3.5, -2.5], "0".into())
    );
}

#[test]
fn an_array_of_labels_may_have_gaps_and_codes() {
    let labels = [0.1, -0.0, f64::NAN, 2e15].repeat(3);
    let files = [file("X.npy", npy("f8")), file("y.npy", common::npy("<f8", "12,", labels))];
    let (dataset, preview) = read_with(&files, &Options { task: Task::Classify, ..Options::default() });
    assert_eq!(dataset.classes(), ["0", "0.1", "2000000000000000"]);
    assert_eq!(preview.unlabelled, 3);
}

#[test]
fn the_columns_of_an_array_are_chosen_as_a_tables_are() {
    let names = |files: &[_], options| match read_with(files, &options).0.shape() {
        Shape::Table { columns } => columns.join(", "),
        shape => panic!("{shape} is no table"),
    };
    let named = [file("set.npz", fixture("sklearn.npz"))];
    let ignoring = Options { ignore: vec!["B".into(), "last".into()], ..Options::default() };
    assert_eq!(names(&named, ignoring.clone()), "a, c");
    let (all, some) = (read(&named), read_with(&named, &ignoring).0);
    assert!((0..12).all(|row| some.sample(row) == [all.sample(row)[0], all.sample(row)[2]]));

    let indexed = [file("x", npy("with-index")), file("y", npy("labels"))];
    let keeping = |name: &str| Options { keep: vec![name.into()], ..Options::default() };
    assert!(names(&indexed, keeping("first")).starts_with("column 1, "));
    assert!(names(&indexed, keeping("3")).starts_with("column 2, "));
}
