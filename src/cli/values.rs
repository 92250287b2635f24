//! Sizes, regions and counts as people spell them.

use std::{num::NonZeroUsize, time::Duration};

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use crate::{
    count::{self, CountError},
    engine::{Point, Rect},
};

/// A count past the limit is well-formed, so it is a failure later and not a usage error now.
#[derive(Clone, Debug)]
pub(super) struct Count(Result<BigUint, CountError>);

impl Count {
    pub fn get(&self) -> Result<BigUint, CountError> {
        self.0.clone()
    }
}

pub(super) fn folder(text: &str) -> Result<std::path::PathBuf, &'static str> {
    Some(text.into())
        .filter(|path: &std::path::PathBuf| path.is_dir())
        .ok_or("there is no such folder")
}

pub(super) fn count(text: &str) -> Result<Count, CountError> {
    match count::parse(text) {
        Err(CountError::Malformed) => Err(CountError::Malformed),
        other => Ok(Count(other)),
    }
}

pub(super) fn positive_count(text: &str) -> Result<Count, String> {
    match count(text).map_err(|error| error.to_string())? {
        Count(Ok(zero)) if zero.is_zero() => Err("it must be at least 1".into()),
        count => Ok(count),
    }
}

fn bounded<T: TryFrom<BigUint>>(text: &str, most: u64) -> Option<T> {
    let number =
        count::parse(text.trim()).ok().filter(|number| !number.is_zero() && *number <= most.into());
    T::try_from(number?).ok()
}

fn size<T: TryFrom<BigUint>>(text: &str, most: u64) -> Result<[T; 2], String> {
    let sides = text.split_once(['x', 'X', '×']);
    sides
        .and_then(|(width, height)| Some([bounded(width, most)?, bounded(height, most)?]))
        .ok_or_else(|| format!("expected WIDTHxHEIGHT, each from 1 to {most}"))
}

pub(super) fn view_size(text: &str) -> Result<[u16; 2], String> {
    size(text, 8192)
}

pub(super) fn soup_size(text: &str) -> Result<[u32; 2], String> {
    size(text, 1 << 24)
}

pub(super) fn frames(text: &str) -> Result<u32, String> {
    bounded(text, 100_000).ok_or_else(|| "expected a number from 1 to 100000".into())
}

pub(super) fn threads(text: &str) -> Result<NonZeroUsize, String> {
    text.parse().map_err(|_| "expected a whole number, at least 1".into())
}

pub(super) fn milliseconds(text: &str) -> Result<Duration, String> {
    let milliseconds =
        text.parse::<u32>().map_err(|_| "expected a whole number of milliseconds")?;
    Ok(Duration::from_millis(milliseconds.into()))
}

pub(super) fn density(text: &str) -> Result<f64, String> {
    let share = match text.strip_suffix('%') {
        Some(percentage) => percentage.parse::<f64>().map(|percentage| percentage / 100.0),
        None => text.parse(),
    };
    share
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| "expected a share from 0 to 1, or a percentage".into())
}

/// `256M` is 256 MiB, as it is to Golly and to `ulimit`.
pub(super) fn memory(text: &str) -> Result<usize, String> {
    let upper = text.to_ascii_uppercase();
    let number = upper.trim_end_matches('B').trim_end_matches('I');
    let unit = number.chars().last().and_then(|letter| "KMGT".find(letter));
    let (number, shift) =
        unit.map_or((number, 0), |unit| (&number[..number.len() - 1], 10 * (unit as i32 + 1)));
    let bytes = number.trim().parse::<f64>().map(|number| number * 2f64.powi(shift));
    match bytes {
        Ok(bytes) if (2f64.powi(20)..=2f64.powi(44)).contains(&bytes) => Ok(bytes as usize),
        _ => Err("expected a size from 1M to 16T, such as 256M or 4G".into()),
    }
}

pub(super) fn point(text: &str) -> Result<Point, &'static str> {
    match count::parse_signed_list(text).as_deref() {
        Some([x, y]) => Ok(Point::new(x.clone(), y.clone())),
        _ => Err("expected two whole numbers, such as 10,-4"),
    }
}

pub(super) fn region(text: &str) -> Result<Rect, String> {
    match count::parse_signed_list(text).as_deref() {
        Some([x, y, width, height]) if *width > BigInt::ZERO && *height > BigInt::ZERO => {
            Ok(Rect::spanning(
                Point::new(x.clone(), y.clone()),
                Point::new(x + width - 1, y + height - 1),
            ))
        }
        _ => Err("expected X,Y,WIDTH,HEIGHT, with a width and a height of at least 1".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_sizes_are_binary() {
        for text in ["256M", "256m", "256MB", "256MiB", "0.25G", "262144K", "268435456"] {
            assert_eq!(memory(text), Ok(256 << 20), "{text}");
        }
        for text in ["", "M", "256", "-1G", "NaN", "infG", "12X"] {
            assert!(memory(text).is_err(), "{text}");
        }
    }

    #[test]
    fn regions_take_negative_and_huge_corners() {
        let rect = region("-2^70,5,3,1e1").unwrap();
        assert_eq!(*rect.min(), Point::new(-(1i128 << 70), 5));
        assert_eq!((rect.width(), rect.height()), (3u8.into(), 10u8.into()));
        assert!(
            ["1,2,3", "0,0,0,1", "0,0,1,-1", "a,b,c,d"].iter().all(|text| region(text).is_err())
        );
    }
}
