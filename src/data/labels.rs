//! Targets as files spell them, to classes in a fixed order or to values.

use super::options::Task;
use super::{MAX_CLASSES, Targets, spelling};

/// The most whole numbers that are taken for classes if nothing else says that they are.
const GRADES: usize = 20;

/// A number of this size or more is a code, and names a class as a word does.
const CODE: f64 = 1e15;

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Number(f64),
    /// An index into the words.
    Word(usize),
    Gap,
}

/// A target for each sample, before it is settled whether they are classes or values.
#[derive(Default)]
pub struct Labels {
    each: Vec<Label>,
    words: Vec<String>,
    /// The samples have no targets at all.
    unknown: bool,
}

/// Whether `label` is how a program writes that there is no value.
fn is_null(label: &str) -> bool {
    ["", "nan", "n/a", "#n/a", "<na>", "null"].iter().any(|mark| mark.eq_ignore_ascii_case(label))
}

/// Whether a table's `cell` is one of the usual ways to write that there is no value.
pub fn is_missing(cell: &str) -> bool {
    is_null(cell) || ["NA", "?", "NaT", "\\N", "#DIV/0!", "#VALUE!"].contains(&cell)
}

impl Labels {
    /// For `count` samples that have none.
    pub fn unknown(count: usize) -> Self {
        Self { each: vec![Label::Gap; count], words: Vec::new(), unknown: true }
    }

    pub fn are_unknown(&self) -> bool {
        self.unknown
    }

    pub fn len(&self) -> usize {
        self.each.len()
    }

    /// Adds a sample's label, or says what is wrong with it. 1, 1.0 and 1e0 are one class.
    pub fn push(&mut self, label: &str) -> Result<(), String> {
        let label = label.trim();
        match label.parse::<f64>() {
            _ if is_null(label) => self.push_gap(),
            Ok(number) if number.abs() < CODE => self.push_number(number),
            _ => self.push_word(label)?,
        }
        Ok(())
    }

    /// As [`Self::push`] for the number written out, so NaN is a gap.
    pub fn push_any_number(&mut self, number: f64) -> Result<(), String> {
        if number.abs() < CODE {
            self.push_number(number);
            return Ok(());
        }
        self.push(&format!("{number:.0}"))
    }

    pub fn push_number(&mut self, number: f64) {
        self.each.push(Label::Number(number + 0.0));
    }

    pub fn push_gap(&mut self) {
        self.each.push(Label::Gap);
    }

    /// Adds a label that names a class, whatever it looks like.
    pub fn push_word(&mut self, word: &str) -> Result<(), String> {
        let index = self.words.iter().position(|known| known == word).unwrap_or(self.words.len());
        if index == MAX_CLASSES {
            return Err(format!("“{word}” is one class more than the limit of {MAX_CLASSES}"));
        } else if index == self.words.len() {
            self.words.push(word.into());
        }
        self.each.push(Label::Word(index));
        Ok(())
    }

    pub fn append(&mut self, other: &Self) -> Result<(), String> {
        self.unknown |= other.unknown;
        for &label in &other.each {
            match label {
                Label::Word(index) => self.push_word(&other.words[index])?,
                label => self.each.push(label),
            }
        }
        Ok(())
    }

    /// Whether all samples have the same label.
    pub fn are_alike(&self) -> bool {
        !self.unknown && self.each.iter().all(|label| *label == self.each[0])
    }

    /// Takes each label for the index of one of `names`, if all of them are one.
    pub fn name(&mut self, names: &[String]) {
        let mut named = Self::default();
        let name = |label: &Label| match *label {
            Label::Number(number) if number >= 0.0 && number.fract() == 0.0 => names.get(number as usize),
            _ => None,
        };
        if self.each.iter().all(|label| name(label).is_some_and(|name| named.push_word(name).is_ok())) {
            *self = named;
        }
    }

    /// Among numbers, makes gaps of the words if they all are `is_gap`.
    pub fn clear_among_numbers(&mut self, is_gap: impl Fn(&str) -> bool) {
        let is_word = |label: &Label| matches!(label, Label::Word(_));
        if self.words.iter().all(|word| is_gap(word))
            && self.each.iter().any(|label| matches!(label, Label::Number(_)))
        {
            self.each.iter_mut().filter(|label| is_word(label)).for_each(|label| *label = Label::Gap);
            self.words.clear();
        }
    }

    /// Removes the gaps, and gives the indices of the other samples if there were any gaps.
    pub fn drop_gaps(&mut self) -> Option<Vec<usize>> {
        if self.unknown || !self.each.contains(&Label::Gap) {
            return None;
        }
        let kept = (0..self.len()).filter(|&index| self.each[index] != Label::Gap).collect();
        self.each.retain(|&label| label != Label::Gap);
        Some(kept)
    }

    /// Takes a rare spelling for the usual one.
    pub fn merge_slips(&mut self, notes: &mut Vec<String>) {
        let count = |word| self.each.iter().filter(|&&label| label == Label::Word(word)).count();
        let tally: Vec<_> = self.words.iter().zip((0..self.words.len()).map(count)).collect();
        for (rare, name) in self.words.iter().enumerate() {
            if let Some(usual) = spelling::usual(&tally, rare) {
                notes.push(format!("The label “{name}” is read as “{}”.", self.words[usual]));
                let slips = self.each.iter_mut().filter(|label| **label == Label::Word(rare));
                slips.for_each(|label| *label = Label::Word(usual));
            }
        }
    }

    fn numbers(&self) -> impl Iterator<Item = f64> + Clone {
        self.each
            .iter()
            .filter_map(|label| if let Label::Number(number) = *label { Some(number) } else { None })
    }

    /// The different labels, up to one more than there may be classes.
    fn distinct(&self) -> Vec<Label> {
        let mut distinct = Vec::new();
        for label in &self.each {
            if distinct.len() <= MAX_CLASSES && !distinct.contains(label) {
                distinct.push(*label);
            }
        }
        distinct
    }

    /// The task that the labels show, and why. With `likely_classes`, any whole numbers are classes.
    pub fn task(&self, likely_classes: bool) -> (Task, String) {
        let distinct = self.distinct().len();
        let are_grades = distinct <= GRADES && 2 * distinct <= self.len();
        if 2 * self.numbers().count() <= self.len() {
            (Task::Classify, "words".into())
        } else if distinct > 2 && self.numbers().any(|number| number.fract() != 0.0) {
            (Task::Regress, "numbers with fractions".into())
        } else if distinct > MAX_CLASSES && !likely_classes {
            (Task::Regress, format!("over {MAX_CLASSES} different whole numbers"))
        } else {
            let task =
                if distinct <= 2 || are_grades || likely_classes { Task::Classify } else { Task::Regress };
            (task, format!("{distinct} different numbers"))
        }
    }

    pub fn values(&self) -> Result<Targets, String> {
        match self.words.first() {
            Some(word) => Err(format!(
                "the label “{word}” is no number, as a regression needs: correct it, or give --task classify"
            )),
            None => Ok(Targets::Values(self.numbers().map(|number| number as f32).collect())),
        }
    }

    /// The classes in use: numbers by size, then words by alphabet.
    pub fn classes(&self) -> Result<Targets, String> {
        let mut classes = self.distinct();
        if classes.contains(&Label::Gap) {
            return Err("a label is missing".into());
        } else if classes.len() > MAX_CLASSES {
            return Err(format!(
                "there are more than {MAX_CLASSES} classes: to predict them as values, give --task regress"
            ));
        }
        let name = |label: &Label| match *label {
            Label::Number(number) => number.to_string(),
            Label::Word(index) => self.words[index].clone(),
            Label::Gap => String::new(),
        };
        let size = |label: &Label| {
            name(label).parse().ok().filter(|size: &f64| size.is_finite()).unwrap_or(f64::INFINITY)
        };
        classes.sort_by(|a, b| size(a).total_cmp(&size(b)).then_with(|| name(a).cmp(&name(b))));
        let index = |label: &Label| classes.iter().position(|class| class == label).unwrap_or(0) as u8;
        Ok(Targets::Classes {
            names: classes.iter().map(name).collect(),
            labels: self.each.iter().map(index).collect(),
        })
    }
}
