//! What a line, a cell or a pair of brackets holds.

use std::{fmt, io::BufReader};

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::input::Input;
use super::json::{Json, RUN_BYTES};
use super::list::List;
use super::options::{Format, Result};
use super::words::{Entry, is_digits};
use crate::position::{Limit, MAX_LISTED};

/// A record's fields. Those of an object within it have names such as `result.board`.
pub type Fields = Vec<(String, Value)>;

pub enum Value {
    Number(u32),
    Text(String),
    /// A list of nothing but entries, which takes four bytes a number.
    List(List),
    /// Any other list.
    Items(Vec<Value>),
    Record(Fields),
    /// A list that can be no board, for this cause. In another field, that does no harm.
    Fault(String),
}

impl Value {
    /// What the value would be in a list. `2413` and `0100` start none.
    #[inline(always)]
    pub fn entry(&self, has_begun: bool) -> Option<Entry> {
        match self {
            Self::Number(number) => Some(Entry::Number(*number)),
            Self::Text(text) if has_begun || !is_digits(text) => Entry::parse(text.trim()),
            Self::List(own) if own.format == Some(Format::Columns) && own.len() == 2 => {
                own.marks().next().is_none().then(|| Entry::Pair([own.numbers[0], own.numbers[1]]))
            }
            _ => None,
        }
    }
}

/// Reads the value at the cursor. A list of lists or objects may be endless, so if there is a
/// `stream`, the items of the outermost go there as they arrive, and it comes back empty.
pub fn read(input: &mut Input, stream: Option<Stream>, limit: Limit) -> Result<Value> {
    let text = BufReader::with_capacity(RUN_BYTES, Json::new(input));
    let mut json = serde_json::Deserializer::from_reader(text);
    let value = Parser { stream, limit, held: &mut 0 }.deserialize(&mut json);
    value.and_then(|value| json.end().map(|()| value)).map_err(|error| {
        // The place is in the respelled text, which the user has not seen.
        let place = format!(" at line {} column {}", error.line(), error.column());
        error.to_string().trim_end_matches(&place).into()
    })
}

type Stream<'a> = &'a mut dyn FnMut(Value) -> Result;

struct Parser<'a, 'b> {
    stream: Option<Stream<'a>>,
    limit: Limit,
    /// The strings, lists and fields that are in memory.
    held: &'b mut usize,
}

impl Parser<'_, '_> {
    fn inner(&mut self) -> Parser<'_, '_> {
        // A list within an object need not be its board, so it may be longer than one.
        let limit = Limit { max: self.limit.max.max(MAX_LISTED as u32), ..self.limit };
        Parser { stream: None, limit, held: self.held }
    }

    fn hold<E: Error>(&mut self) -> Result<(), E> {
        *self.held += 1;
        let refusal = || E::custom(format!("one value may hold at most {MAX_LISTED} others"));
        if *self.held > MAX_LISTED { Err(refusal()) } else { Ok(()) }
    }
}

impl<'de> DeserializeSeed<'de> for Parser<'_, '_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Parser<'_, '_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a board")
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        let text = |_| Value::Text(number.to_string());
        Ok(i32::try_from(number).map_or_else(text, |number| Value::Number(number as u32)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut json: A) -> Result<Value, A::Error> {
        let (mut list, mut items, mut has_items) = (List::default(), Vec::new(), false);
        while let Some(item) = json.next_element_seed(self.inner())? {
            let pushed = match item.entry(list.len() > 0).filter(|_| !has_items) {
                Some(entry) => Some(list.push(entry, self.limit)),
                None => (!list.is_null()).then(|| Err("the list mixes kinds of items".into())),
            };
            match pushed {
                Some(Ok(())) => continue,
                Some(Err(cause)) if self.stream.is_some() || list.len() >= MAX_LISTED => {
                    return Err(Error::custom(cause));
                }
                Some(Err(cause)) => return IgnoredAny.visit_seq(json).map(|_| Value::Fault(cause)),
                None => {}
            }
            has_items = self.hold().map(|()| true)?;
            items.extend(list.format.map(|_| Value::List(std::mem::take(&mut list))));
            items.push(item);
            if let Some(stream) = &mut self.stream {
                items.drain(..).try_for_each(stream).map_err(Error::custom)?;
                *self.held = 0;
            }
        }
        Ok(if list.format.is_some() { Value::List(list) } else { Value::Items(items) })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut json: A) -> Result<Value, A::Error> {
        let mut fields = Fields::new();
        while let Some(name) = json.next_key::<String>()? {
            let within = |(own, value)| (format!("{name:.40}.{own}"), value);
            match self.hold().and_then(|()| json.next_value_seed(self.inner()))? {
                Value::Record(inner) => fields.extend(inner.into_iter().map(within)),
                value => fields.push((name, value)),
            }
        }
        Ok(Value::Record(fields))
    }
}
