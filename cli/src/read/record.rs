//! Finds the board among the fields of a sheet's row or of a JSON object.

use std::collections::BTreeMap;

use super::list::{List, is_permutation};
use super::options::{Options, Result, Text};
use super::title::{is_size_name, lone_size};
use super::value::{Fields, Value};
use super::words::{BRACKETS, Entry, NULL, TEXT, is_digit_list, is_number, quote, side_by_side};

const PAIR: &str = "row,col";

/// The places of the fields that together hold a board, by the name that `--field` takes: the
/// pair, and each series of four or more that count from 0 or 1, such as `q0, q1, …` or `A, B, …`.
pub fn groups<'a>(names: impl Iterator<Item = &'a String>) -> BTreeMap<String, Vec<usize>> {
    let mut stems = BTreeMap::<String, Vec<(u32, usize)>>::new();
    for (place, name) in names.map(|name| name.trim_end_matches(']').to_lowercase()).enumerate() {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let (stem, number) = match *name.as_bytes() {
            _ if ["row", "col", "column"].contains(&&*name) => (PAIR, Some((name != "row").into())),
            [b'n'] if place < 13 => continue,
            [letter @ b'a'..=b'z'] => ("a", Some(u32::from(letter - b'a'))),
            _ => (stem.trim_end_matches([' ', '_', '[', '.']), name[stem.len()..].parse().ok()),
        };
        stems.entry(stem.into()).or_default().extend(number.map(|number| (number, place)));
    }
    let group = |(stem, mut members): (String, Vec<_>)| {
        members.sort_unstable();
        let (numbers, places): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        let is_enough = places.len() > if stem == PAIR { 1 } else { 3 };
        (is_enough && is_permutation(&numbers)).then_some((stem, places))
    };
    stems.into_iter().filter_map(group).collect()
}

/// A field's name without those of the objects around it.
fn own_name(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// Whether the value could hold a board, sound or not. A list of words or fractions could not.
fn could_be_board(value: &Value) -> bool {
    let is_drawn = |text: &str| text.contains(['Q', '♛']) || !text.contains(char::is_alphanumeric);
    let is_part = |item: &Value| match item {
        Value::Text(text) => is_number(text) || is_drawn(text) || could_be_board(item),
        _ => true,
    };
    match value {
        Value::Text(text) if text.contains(BRACKETS) => side_by_side(text) > 1 || text.len() < 4,
        Value::Text(text) => side_by_side(text) + usize::from(text.contains(' ')) > 3,
        Value::Items(items) => items.is_empty() || items.iter().any(is_part),
        _ => true,
    }
}

/// The fields without the sizes, which bind, and with each group as one field.
fn gather(fields: Fields, options: &mut Options) -> Result<Fields> {
    let (groups, mut rest) = (groups(fields.iter().map(|field| &field.0)), Fields::new());
    for (name, places) in &groups {
        let entry = |&place: &usize| fields[place].1.entry(true).unwrap_or(Entry::Mark(TEXT));
        let list = Some(List::of(places.iter().map(entry))?).filter(|list| !list.is_null());
        let name = if name.is_empty() { "0".into() } else { name.clone() };
        rest.push((name, list.map_or(Value::Text(String::new()), Value::List)));
    }
    let is_stated = |text: &str| is_number(text) || lone_size(text).is_some();
    for (place, (name, value)) in fields.into_iter().enumerate() {
        let is_size = is_size_name(own_name(&name));
        match (value.entry(true), value) {
            _ if groups.values().any(|places| places.contains(&place)) => {}
            (Some(Entry::Number(n)), _) if is_size => options.size = Some(options.admit(n.into())?),
            (_, Value::Text(text)) if is_size && is_stated(&text) => {
                let n = options.limit.parse(lone_size(&text).unwrap_or(&text))?;
                options.size = Some(options.admit(n.into())?);
            }
            (_, Value::Number(number)) => rest.push((name, Value::Text(number.to_string()))),
            (_, value) => rest.push((name, value)),
        }
    }
    Ok(rest)
}

/// The value that holds a record's board, or `None` if the record is just a size. `options` gets
/// what the record says about it. `usual` is the field that the records before it have used.
pub fn board(
    fields: Fields,
    usual: &mut Option<String>,
    options: &mut Options,
) -> Result<Option<Value>> {
    let mut fields = gather(fields, options)?;
    let find = |test: &dyn Fn(&str, &Value) -> bool| -> Vec<usize> {
        (0..fields.len()).filter(|&place| test(&fields[place].0, &fields[place].1)).collect()
    };
    let is_empty = |value: &Value| matches!(value.entry(true), Some(Entry::Mark(NULL | ' ')));
    // An empty field may be a missing answer if it is numbered, as `try2` is.
    let is_due = |name: &str, value: &Value| name.ends_with(char::is_numeric) && is_empty(value);
    let is_usual = |name: &str| usual.as_deref() == Some(name);
    let mut found = match options.field {
        Some(own) => find(&|name, _| name == own || own_name(name).eq_ignore_ascii_case(own)),
        None => find(&|name, own| is_usual(name) || is_due(name, own) || could_be_board(own)),
    };
    if found.is_empty() && options.field.is_none() {
        found = find(&|_, value| matches!(value, Value::Text(own) if is_digit_list(own)));
    }
    let names: Vec<_> = found.iter().take(2).map(|&place| quote(&fields[place].0)).collect();
    ensure!(names.len() < 2, "{} could hold the board; say which with --field", names.join(" or "));
    let Some(place) = found.pop().filter(|&own| usual.is_none() || is_usual(&fields[own].0)) else {
        let is_missing = usual.is_some() || fields.iter().any(|field| is_empty(&field.1));
        ensure!(usual.is_some() || options.field.is_none(), "no field has the name in --field");
        ensure!(is_missing || fields.is_empty(), "no field holds a board; name one with --field");
        return Ok((!fields.is_empty()).then(|| Value::Text(String::new())));
    };
    let (name, value) = fields.swap_remove(place);
    let other = fields.first().filter(|_| options.text == Text::Refuse).map(|own| quote(&own.0));
    other.map_or(Ok(()), |name| Err(format!("--strict takes no other field, such as {name}")))?;
    let is_bare = fields.is_empty() && name == PAIR && value.entry(true).is_some();
    options.has_words |= options.field.take().is_none() && !is_bare;
    *usual = Some(name);
    Ok(Some(value))
}
