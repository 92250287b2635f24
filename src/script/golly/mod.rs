//! The functions of `golly()`, in the groups of Golly's reference.

mod cells;
mod clipboard;
mod control;
mod dialogs;
mod files;
mod layers;
mod options;
mod parse;
mod selection;
mod viewing;

use num_bigint::{BigInt, Sign};

use super::{
    arrays::Text,
    fault::{Result, refuse},
    interpreter::Functions,
};
use crate::format::MAX_DIGITS;

const LEFT_OUT: [(&str, &str); 4] = [
    ("overlay", "the overlay"),
    ("ovtable", "the overlay"),
    ("sound", "sound"),
    ("geturl", "downloads"),
];

pub(super) fn register(g: &Functions) -> mlua::Result<()> {
    for (name, feature) in LEFT_OUT {
        g.add(name, move |_, ()| {
            refuse::<()>(format!("this script needs {feature}, which only Golly has"))
        })?;
    }
    let groups = [
        cells::register,
        clipboard::register,
        control::register,
        dialogs::register,
        files::register,
        layers::register,
        options::register,
        selection::register,
        viewing::register,
    ];
    groups.into_iter().try_for_each(|register| register(g))
}

/// With the first character of `separator` between groups of three digits.
fn grouped(number: &impl ToString, separator: Option<&Text>) -> String {
    let mut text = number.to_string();
    if let Some(separator) = separator.and_then(|Text(text)| text.chars().next()) {
        let first = usize::from(text.starts_with('-')) + 1;
        for place in (first..text.len().saturating_sub(2)).rev().step_by(3) {
            text.insert(place, separator);
        }
    }
    text
}

/// Punctuation is passed over, but for a leading minus, and a `.0` that Lua gives a whole float.
fn ungrouped(text: &str) -> Result<BigInt> {
    let whole = text.strip_suffix(".0").unwrap_or(text);
    let digits = Vec::from_iter(whole.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0'));
    if digits.len() > MAX_DIGITS || text.contains(char::is_alphabetic) {
        return refuse(format!(
            "expected a whole number in at most {MAX_DIGITS} digits, and no letters"
        ));
    }
    let sign = if text.trim_start().starts_with('-') { Sign::Minus } else { Sign::Plus };
    Ok(BigInt::from_radix_be(sign, &digits, 10).unwrap_or_default())
}

/// For an argument that is 0 or 1.
fn is_one(choice: i64, meanings: &str) -> Result<bool> {
    match choice {
        0 | 1 => Ok(choice == 1),
        _ => refuse(format!("expected {meanings}, and not {choice}")),
    }
}
