//! A value in brackets, as `serde_json` reads it. A list of entries takes four bytes a number.

use std::fmt;
use std::io::BufReader;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::grid;
use super::input::Input;
use super::json::Json;
use super::list::List;
use super::options::{Format, Options, Result};
use super::words::{Entry, is_digits};
use crate::position::{Limit, MAX_LISTED};

/// The most strings, lists and fields in one board or one object.
const MAX_HELD: usize = 1 << 21;

/// A record's fields. Those of an object within it have names such as `result.board`.
pub type Fields = Vec<(String, Value)>;

pub enum Value {
    Entry(Entry),
    Text(String),
    /// A list of nothing but entries, of one kind.
    List(List),
    /// Any other list.
    Items(Vec<Value>),
    Record(Fields),
}

impl Value {
    /// What the value would be in a list.
    #[inline]
    pub fn entry(&self, options: &Options) -> Option<Entry> {
        let has_pairs = options.allows(Format::Pairs) || options.allows(Format::Csplib);
        match self {
            Self::Entry(entry) => Some(*entry),
            Self::Text(text) => Entry::parse(text.trim()),
            Self::List(list) if has_pairs => list.as_pair().map(Entry::Pair),
            _ => None,
        }
    }

    /// Whether this is a number in quotes that could be a row or a board, like `0100` or `2413`.
    pub fn is_digit_string(&self) -> bool {
        let is_bits = |text: &str| text.len() > 2 && text.bytes().all(|byte| b"01".contains(&byte));
        matches!(self, Self::Text(text) if is_bits(text) || is_digits(text))
    }
}

/// Takes the items of the outermost list as they arrive.
pub type Stream<'a> = &'a mut dyn FnMut(Value) -> Result;

/// Reads the value at the cursor. A list of lists or objects may be endless, so if there is a
/// `stream`, such a list's items go there, and the result is an empty list.
pub fn read<'a>(
    input: &mut Input,
    is_essence: bool,
    stream: Option<Stream<'a>>,
    options: &'a Options<'a>,
) -> Result<Value> {
    let json = BufReader::with_capacity(64, Json::new(input, is_essence));
    let mut parser = Parser { options, stream, depth: 0, held: 0 };
    let mut json = serde_json::Deserializer::from_reader(json);
    parser.deserialize(&mut json).and_then(|value| json.end().map(|()| value)).map_err(|error| {
        // The place is in the respelled text, which the user has not seen.
        let place = format!(" at line {} column {}", error.line(), error.column());
        error.to_string().trim_end_matches(&place).into()
    })
}

struct Parser<'a> {
    options: &'a Options<'a>,
    stream: Option<Stream<'a>>,
    depth: usize,
    held: usize,
}

impl Parser<'_> {
    fn hold<E: Error>(&mut self, values: usize) -> Result<(), E> {
        self.held += values;
        let refusal =
            || E::custom(format!("a board or an object may hold at most {MAX_HELD} values"));
        if self.held > MAX_HELD { Err(refusal()) } else { Ok(()) }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Parser<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Value, D::Error> {
        self.depth += 1;
        let value = json.deserialize_any(&mut *self);
        self.depth -= 1;
        value
    }
}

impl<'de> Visitor<'de> for &mut Parser<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a board")
    }

    /// [`Json`] quotes every number of more than nine digits.
    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Entry(Entry::Number(number as u32)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut json: A) -> Result<Value, A::Error> {
        // A list within a record need not be its board, so it may be longer than one.
        let least = if self.depth > 1 { MAX_LISTED as u32 } else { grid::LIMIT.max };
        let limit = Limit { max: self.options.limit.max.max(least), ..self.options.limit };
        let (mut list, mut items, mut is_streamed) = (List::default(), Vec::new(), false);
        while let Some(item) = json.next_element_seed(&mut *self)? {
            let may_list = items.is_empty() && !is_streamed;
            let is_first = list.format.is_none();
            let entry = item.entry(self.options).filter(|_| !(is_first && item.is_digit_string()));
            if let Some(entry) = entry.filter(|_| may_list) {
                list.push(entry, limit).map_err(Error::custom)?;
                continue;
            }
            self.hold(list.len() + 1)?;
            is_streamed |= self.depth == 1
                && self.stream.is_some()
                && !matches!(item, Value::Text(_) | Value::Entry(_));
            items.extend(std::mem::take(&mut list).entries().map(Value::Entry).chain([item]));
            if let Some(stream) = self.stream.as_mut().filter(|_| is_streamed) {
                items.drain(..).try_for_each(stream).map_err(Error::custom)?;
                self.held = 0;
            }
        }
        Ok(if list.format.is_some() { Value::List(list) } else { Value::Items(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut json: A) -> Result<Value, A::Error> {
        let mut fields = Fields::new();
        while let Some(name) = json.next_key::<String>()? {
            self.hold(1)?;
            match json.next_value_seed(&mut *self)? {
                Value::Record(inner) => fields.extend(
                    inner.into_iter().map(|(own, value)| (format!("{name:.40}.{own}"), value)),
                ),
                value => fields.push((name, value)),
            }
        }
        Ok(Value::Record(fields))
    }
}
