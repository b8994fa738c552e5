//! JSON that keeps its order, and keeps counts small: a general tree would take five times the file.

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

pub enum Node {
    Nothing,
    Number(f64),
    Text(String),
    List(Vec<Node>),
    /// The members that map an outcome to a number, and the others.
    Object(Vec<Tally>, Vec<(String, Node)>),
}

pub struct Tally {
    /// Saturates, as no register is that wide.
    pub outcome: u32,
    /// How many bits were written, or 0 for hexadecimal, which does not say.
    pub bits: u32,
    pub count: f64,
}

impl Tally {
    /// Qiskit writes outcomes as `0x1f`, or as bits with a space between registers.
    fn new(key: &str, count: f64) -> Option<Self> {
        let (digits, radix) =
            key.strip_prefix("0x").map_or((key.trim_start_matches("0b"), 2), |hex| (hex, 16));
        let (mut outcome, mut length) = (0_u32, 0);
        for digit in digits.chars().filter(|c| !" _".contains(*c)) {
            outcome = outcome.saturating_mul(radix).saturating_add(digit.to_digit(radix)?);
            length += 1;
        }
        (length > 0).then_some(Self { outcome, bits: if radix == 2 { length } else { 0 }, count })
    }
}

impl Node {
    /// An object's member called `name`, in either letter case.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Object(_, members) = self else { return None };
        members.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, node)| node)
    }

    pub fn at(&self, path: &[&str]) -> Option<&Self> {
        path.iter().try_fold(self, |node, name| node.get(name))
    }

    pub fn text(&self) -> Option<String> {
        match self {
            Self::Number(number) => Some(number.to_string()),
            Self::Text(text) => Some(text.trim().into()),
            _ => None,
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Nodes)
    }
}

struct Nodes;

impl<'de> Visitor<'de> for Nodes {
    type Value = Node;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E: Error>(self) -> Result<Node, E> {
        Ok(Node::Nothing)
    }

    fn visit_bool<E: Error>(self, _: bool) -> Result<Node, E> {
        Ok(Node::Nothing)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Node, E> {
        Ok(Node::Number(value as f64))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Node, E> {
        Ok(Node::Number(value as f64))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Node, E> {
        Ok(Node::Number(value))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Node, E> {
        Ok(Node::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let (mut tallies, mut members) = (Vec::new(), Vec::new());
        while let Some((key, node)) = map.next_entry::<String, Node>()? {
            let count = match &node {
                Node::Number(count) => Some(*count),
                Node::Text(count) => count.trim().parse().ok(),
                _ => None,
            };
            match count.and_then(|count| Tally::new(&key, count)) {
                Some(tally) => tallies.push(tally),
                None => members.push((key, node)),
            }
        }
        Ok(Node::Object(tallies, members))
    }
}
