//! Which array holds samples, and which their labels.

use super::unpack::{Body, MAX_TEXT, Text};
use super::{Column, Options, Role, listed, skipped};
use crate::data::Shape;
use crate::data::fault::fault;
use crate::data::formats::array::{Array, Cells};
use crate::data::names::{Part, file_name, words};
use crate::data::numbers::Numbers;
use crate::data::samples::Samples;
use crate::data::table::{Kind, Numbering, ask_about_id, keep_and_ignore, label_rank, numbering};
use crate::{Error, Result};

fn has_word(array: &Array, is: impl Fn(&str) -> bool) -> bool {
    words(file_name(&array.name)).iter().any(|word| is(word))
}

/// Whether a file or an array is named as labels are.
pub fn names_labels(path: &str) -> bool {
    let name = file_name(path);
    let known = ["label", "labels", "target", "targets", "y", "ytrain", "ytest", "yval"];
    words(name).iter().any(|word| known.contains(&word.as_str())) || label_rank(name).is_some()
}

fn named_labels(array: &Array) -> bool {
    names_labels(&array.name)
}

fn holds_samples(array: &Array) -> bool {
    match array.cells {
        Cells::Numbers(_) => array.sizes.len() > 2 || !named_labels(array),
        Cells::List(_) | Cells::Text(_) => {
            !array.sizes.is_empty() && words(file_name(&array.name)).first().is_some_and(|word| word == "x")
        }
    }
}

/// Pairs arrays of equal length, with names as the tie-break.
pub fn pair(
    mut arrays: Vec<(Part, Array)>,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Vec<(Part, Samples)>> {
    drop_copies(&mut arrays);
    let class_names = take_names(&mut arrays, &["target", "class", "label"]);
    let column_names = take_names(&mut arrays, &["feature", "column"]);
    let (inputs, mut lists): (Vec<_>, Vec<_>) =
        arrays.into_iter().partition(|(_, array)| holds_samples(array));
    if let (true, Some((_, list))) = (inputs.is_empty(), lists.first()) {
        return Err(fault(&list.name, "holds labels alone: give the file of samples with it"));
    }
    let is_chosen = |list: &Array| options.label.as_deref() == Some(file_name(&list.name));
    if let Some(label) = &options.label
        && !lists.iter().any(|(_, list)| is_chosen(list))
    {
        let names = listed(lists.iter().map(|(_, list)| file_name(&list.name))).unwrap_or("none".into());
        return Err(Error::Data(format!("the label “{label}” is not among the arrays of labels: {names}")));
    }
    let mut sets = Vec::new();
    for (part, array) in inputs {
        let likeness = |index: &usize| {
            let (list_part, list) = &lists[*index];
            let shared = words(&list.name).iter().filter(|word| words(&array.name).contains(word)).count();
            let prefix = list.name.bytes().zip(array.name.bytes()).take_while(|(a, b)| a == b).count();
            let digits =
                |name: &str| name.replace("idx1", "idx3").matches(char::is_numeric).collect::<String>();
            let named = (named_labels(list), shared, digits(&list.name) == digits(&array.name), prefix);
            (*list_part == part, list.sizes.first() == array.sizes.first(), is_chosen(list), named)
        };
        let best = (0..lists.len()).max_by_key(likeness);
        let Some(best) = best else {
            if !options.labels_are_optional {
                return Err(fault(&array.name, "has no labels: give the file of labels with it"));
            }
            sets.push((part, Samples::from_arrays(array, None, notes)?));
            continue;
        };
        if let Some(rival) = (0..best).find(|rival| likeness(rival) == likeness(&best) && likeness(rival).1) {
            let one = &lists[rival].1.name;
            let other = &lists[best].1.name;
            return Err(fault(
                &array.name,
                &format!("could take its labels from {one} or {other}: rename one to labels"),
            ));
        }
        let mut samples = Samples::from_arrays(array, Some(&lists.remove(best).1), notes)?;
        if let (Shape::Table { columns }, Some(names)) = (&mut samples.shape, &column_names)
            && names.len() == columns.len()
        {
            columns.clone_from(names);
        }
        class_names.iter().for_each(|names| samples.labels.name(names));
        sets.push((part, samples));
    }
    if let Some((_, list)) = lists.iter().find(|(part, list)| *part != Part::Unknown && named_labels(list)) {
        return Err(fault(
            &list.name,
            "holds labels that belong to no samples: give the file of samples with it",
        ));
    }
    notes.extend(skipped(lists.iter().map(|(_, list)| list.name.as_str())));
    drop_columns(&mut sets, options, notes)?;
    Ok(sets)
}

/// Download folders often hold a file both packed and unpacked.
fn drop_copies(arrays: &mut Vec<(Part, Array)>) {
    let stem = |array: &Array| words(file_name(&array.name).trim_end_matches(".gz"));
    for index in (0..arrays.len()).rev() {
        let (part, array) = &arrays[index];
        let same = |(other_part, other): &(Part, Array)| {
            other_part == part
                && other.name.len() != array.name.len()
                && stem(other) == stem(array)
                && other.cells == array.cells
        };
        if arrays[..index].iter().any(same) {
            arrays.remove(index);
        }
    }
}

/// A list such as scikit-learn's `target_names`.
fn take_names(arrays: &mut Vec<(Part, Array)>, kinds: &[&str]) -> Option<Vec<String>> {
    let lists_names = |(_, array): &(Part, Array)| {
        has_word(array, |word| word == "names") && has_word(array, |word| kinds.contains(&word))
    };
    match arrays.remove(arrays.iter().position(lists_names)?).1.cells {
        Cells::Text(names) => Some(names),
        Cells::List(numbers) => Some(numbers.iter().map(f64::to_string).collect()),
        Cells::Numbers(_) => None,
    }
}

/// Leaves out the columns that the user ignores, and a first one that numbers the rows, as a data
/// frame's index does.
fn drop_columns(sets: &mut [(Part, Samples)], options: &Options, notes: &mut Vec<String>) -> Result<()> {
    let Some((_, first)) = sets.first() else { return Ok(()) };
    let Shape::Table { columns: names } = &first.shape else {
        return options.check_without_columns("images");
    };
    let width = names.len();
    let whole =
        |row: usize| Some(first.numbers.get(row * width)).filter(|n| n.fract() == 0.0).map(|n| n as i64);
    let serials: Option<Vec<_>> = (0..first.count()).map(whole).collect();
    let mut columns: Vec<_> = names
        .iter()
        .map(|name| Column {
            name: name.clone(),
            role: Role::Feature,
            kind: Kind::Number,
            categories: 0,
            missing: 0,
        })
        .collect();
    let numbering = serials.filter(|_| width > 1).and_then(|serials| numbering(&serials));
    if matches!(numbering, Some(Numbering::Certain | Numbering::Run)) {
        columns[0].role = Role::Id;
    }
    keep_and_ignore(&first.name, &mut columns, options)?;
    if columns[0].role == Role::Id && numbering == Some(Numbering::Run) {
        return Err(ask_about_id(&first.name, &columns[0].name));
    }
    let ids = columns.iter().filter(|column| column.role == Role::Id);
    notes.extend(ids.map(|column| format!("Left out as an id or index: “{}”.", column.name)));

    let kept: Vec<_> = (0..width).filter(|&place| columns[place].role == Role::Feature).collect();
    if kept.is_empty() {
        return Err(fault(&first.name, "has no column left to learn from"));
    }
    for (_, set) in sets.iter_mut().filter(|_| kept.len() < width) {
        if let Shape::Table { columns } = &mut set.shape
            && columns.len() == width
        {
            *columns = kept.iter().map(|&place| columns[place].clone()).collect();
            let source = |index: usize| index / kept.len() * width + kept[index % kept.len()];
            set.numbers = Numbers::from_fn(set.count() * kept.len(), |index| set.numbers.get(source(index)))?;
        }
    }
    Ok(())
}

/// Whether `array` is a table by itself, with its labels in one of its columns.
pub fn is_table(array: &Array) -> bool {
    array.sizes.len() == 2 && matches!(array.cells, Cells::Numbers(_))
}

/// A table as text, so that its columns are judged as any other table's are.
pub fn as_text(array: Array) -> Result<Text<'static>> {
    let too_long =
        |name| fault(name, "is too large to search for labels: give them as an array of their own");
    // Each number takes at least a digit and a separator.
    if 2 * array.sizes[0] * array.sizes[1] > MAX_TEXT {
        return Err(too_long(&array.name));
    }
    let mut text = String::new();
    if let Cells::Numbers(numbers) = &array.cells {
        let mut digits = zmij::Buffer::new();
        for index in 0..numbers.len() {
            let number = digits.format(numbers.get(index));
            text += number.strip_suffix(".0").unwrap_or(number);
            text.push(if (index + 1) % array.sizes[1] == 0 { '\n' } else { ',' });
            if text.len() > MAX_TEXT {
                return Err(too_long(&array.name));
            }
        }
    }
    Ok(Text { name: array.name, body: Body::Bytes(text.into_bytes().into()) })
}
