//! Finds the board among the fields of a sheet's row or of a JSON object.

use std::collections::BTreeMap;

use super::list::{List, is_permutation};
use super::options::{Options, Result, Text};
use super::title::is_size_name;
use super::value::{Fields, Value};
use super::words::{Entry, is_bracket, is_digits, is_number, quote, side_by_side};

/// A field, or a series of fields in their order, with the name that `--field` takes for it.
pub type Choice = (String, Vec<usize>);

/// A field's name without those of the objects around it.
fn own_name(name: &str) -> String {
    name.rsplit('.').next().unwrap_or(name).trim().to_lowercase()
}

/// The places of `row` and `col`, if the record has both.
pub fn pair(names: &[&str]) -> Option<[usize; 2]> {
    let place = |own: &[&str]| names.iter().position(|name| own.contains(&&*own_name(name)));
    Some([place(&["row"])?, place(&["col", "column"])?])
}

/// Each series of four or more names that count from 0 or 1, such as `q0, q1, …` or `A, B, …`.
pub fn series(names: &[&str]) -> Vec<Choice> {
    let mut stems = BTreeMap::<String, Vec<(u32, usize)>>::new();
    for (place, name) in names.iter().enumerate() {
        let name = name.trim_end_matches(']').to_lowercase();
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let (stem, number) = match name.as_bytes() {
            b"n" if !names.iter().any(|name| name.eq_ignore_ascii_case("m")) => continue,
            &[letter @ b'a'..=b'z'] => ("A", Some(u32::from(letter - b'a'))),
            _ => (stem.trim_end_matches([' ', '_', '[', '.']), name[stem.len()..].parse().ok()),
        };
        stems.entry(stem.into()).or_default().extend(number.map(|number| (number, place)));
    }
    stems.retain(|_, members| members.len() > 3 && is_permutation(members.iter().map(|m| &m.0)));
    let in_order = |(stem, mut members): (String, Vec<(u32, usize)>)| {
        members.sort_unstable();
        (stem, members.into_iter().map(|(_, place)| place).collect())
    };
    stems.into_iter().map(in_order).collect()
}

/// Whether the value could hold a board, sound or not.
pub fn could_be_board(value: &Value) -> bool {
    match value {
        Value::Entry(_) => false,
        Value::List(_) | Value::Record(_) => true,
        Value::Items(items) => {
            let is_part = |item: &Value| match item {
                Value::Text(text) => {
                    text.starts_with(['.', '#']) || is_digits(text) || item.is_digit_string()
                }
                _ => true,
            };
            items.is_empty() || items.iter().any(|item| is_part(item) || could_be_board(item))
        }
        Value::Text(text) => {
            let is_bracketed = text.starts_with('[') && text.ends_with(']');
            is_bracketed || side_by_side(text) > if text.contains(is_bracket) { 1 } else { 3 }
        }
    }
}

fn is_empty(value: &Value) -> bool {
    matches!(value, Value::Text(text) if text.is_empty() || Entry::parse(text).is_some_and(Entry::is_null))
}

/// The digits of a value that is a whole number.
fn digits(value: &Value) -> Option<String> {
    match value {
        Value::Entry(Entry::Number(number)) => Some(number.to_string()),
        Value::Text(text) if is_number(text) => Some(text.clone()),
        Value::Text(text) => digits(&Value::Entry(Entry::parse(text)?)),
        _ => None,
    }
}

/// The value that holds a record's board, or `None` if the record is just a size. `options` gets
/// what the record says about it. `usual` is the field that the records before it have used.
pub fn board(
    mut fields: Fields,
    usual: &mut Option<String>,
    options: &mut Options,
) -> Result<Option<Value>> {
    let names: Vec<&str> = fields.iter().map(|(name, _)| name.as_str()).collect();
    let series = series(&names);
    let mut others: Vec<usize> = (0..fields.len()).collect();
    others.retain(|place| !series.iter().any(|(_, places)| places.contains(place)));
    for place in others.clone() {
        let (name, value) = &fields[place];
        if let Some(n) = digits(value).filter(|_| is_size_name(&own_name(name))) {
            options.size = Some(options.admit(options.limit.parse(&n)?.into())?);
            others.retain(|&other| other != place);
        }
    }
    if others.is_empty() && series.is_empty() {
        return Ok(None);
    }
    let pair = pair(&names).map(|places| ("row".to_owned(), places.to_vec()));
    let is_pair = |places: &Vec<usize>| places.len() == 2;
    let singles = others.iter().map(|&place| (names[place].to_owned(), vec![place]));
    let all: Vec<Choice> = pair.into_iter().chain(series).chain(singles).collect();
    let is_named = options.field.is_some();
    let Some((name, places)) = choose(&all, &fields, usual, options)? else {
        return Ok(Some(Value::Text(String::new())));
    };
    let is_other = |(_, own): &&Choice| !own.iter().all(|place| places.contains(place));
    let other = all.iter().find(is_other).map(|(name, _)| name);
    if let Some(other) = other.filter(|_| options.text == Text::Refuse) {
        return Err(format!(
            "the field {} is no part of a board, and --strict takes none",
            quote(other)
        ));
    }
    options.has_words |= !is_named && (other.is_some() || !is_pair(places));
    *usual = Some(name.clone());

    let mut take = |place: usize| std::mem::replace(&mut fields[place].1, Value::Items(Vec::new()));
    let values: Vec<Value> = places.iter().map(|&place| take(place)).collect();
    if values.len() == 1 {
        let board = digits(&values[0]).filter(|digits| is_digits(digits)).map(Value::Text);
        return Ok(board.or(values.into_iter().next()));
    } else if values.iter().all(is_empty) {
        return Ok(Some(Value::Text(String::new())));
    }
    let mut list = List::default();
    for (value, &place) in values.iter().zip(places) {
        let refusal = || format!("the field {} holds no row or column", quote(&fields[place].0));
        list.push(value.entry(options).ok_or_else(refusal)?, options.limit)?;
    }
    if is_pair(places) {
        let pair = list.as_pair().ok_or("these are not a row and a column")?;
        return Ok(Some(Value::Entry(Entry::Pair(pair))));
    }
    Ok(Some(Value::List(list)))
}

/// The one choice that holds the board. There is none if the answer is missing.
fn choose<'a>(
    all: &'a [Choice],
    fields: &Fields,
    usual: &Option<String>,
    options: &mut Options,
) -> Result<Option<&'a Choice>> {
    let matching = |test: &dyn Fn(&str, &Value, usize) -> bool| -> Vec<&Choice> {
        all.iter().filter(|(name, places)| test(name, &fields[places[0]].1, places.len())).collect()
    };
    let is_usual = |name: &str| usual.as_deref() == Some(name);
    let mut found;
    if let Some(wanted) = options.field.map(str::to_lowercase) {
        found = matching(&|name, _, _| name.to_lowercase() == wanted || own_name(name) == wanted);
        if found.is_empty() {
            // The field may be in the records of a list within this one.
            let has_records = |items: &[Value]| matches!(items, [Value::Record(_), ..]);
            found = matching(&|_, value, _| matches!(value, Value::Items(own) if has_records(own)));
        } else {
            options.field = None;
        }
    } else {
        found = matching(&|name, value, count| {
            count > 1 || is_usual(name) && all[0].1.len() == 1 || could_be_board(value)
        });
        if found.is_empty() {
            found = matching(&|_, value, _| digits(value).is_some_and(|digits| is_digits(&digits)));
        }
    }
    let has_empty = options.field.is_none() && fields.iter().any(|(_, value)| is_empty(value));
    match (&found[..], options.field) {
        ([(name, _)], _) if usual.is_some() && !is_usual(name) => Ok(None),
        (&[choice], _) => Ok(Some(choice)),
        ([], _) if usual.is_some() || has_empty => Ok(None),
        ([], Some(name)) => Err(format!("there is no field named {}", quote(name))),
        ([], None) => Err("no field holds a board; name one with --field".into()),
        ([(first, _), (second, _), ..], _) => Err(format!(
            "both {} and {} could hold the board; say which with --field",
            quote(first),
            quote(second)
        )),
    }
}
