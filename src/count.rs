//! Counts of any size, as people write and read them.

use num_bigint::{BigInt, BigUint};

use crate::{
    engine::{Error, MAX_GENERATION_BITS, is_valid_generation},
    format::MAX_DIGITS,
};

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub(crate) enum CountError {
    #[error("expected a whole number such as 1000000, 1_000_000, 1,000,000, 1e6 or 2^20")]
    Malformed,
    #[error("{}", Error::TooLong)]
    TooLarge,
}

pub(crate) fn parse(text: &str) -> Result<BigUint, CountError> {
    let power = |base: BigUint, exponent: &str| match u32::try_from(digits(exponent)?) {
        Ok(exponent @ ..=MAX_GENERATION_BITS) => Ok(base.pow(exponent)),
        _ => Err(CountError::TooLarge),
    };
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(digits(base)?, exponent)?
    } else if let Some((factor, exponent)) = text.split_once(['e', 'E']) {
        digits(factor)? * power(10u8.into(), exponent)?
    } else {
        digits(text)?
    };
    is_valid_generation(&count).then_some(count).ok_or(CountError::TooLarge)
}

/// Commas must come every three digits, since `1,5` may be meant as a fraction.
fn digits(text: &str) -> Result<BigUint, CountError> {
    let separator = if text.contains(',') { ',' } else { '_' };
    let is_group = |(index, group): (usize, &str)| {
        let sized = separator == '_' || group.len() == 3 || (index == 0 && group.len() < 3);
        sized && !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    if !text.split(separator).enumerate().all(is_group) {
        return Err(CountError::Malformed);
    }
    let digits = text.replace(separator, "");
    if digits.len() > MAX_DIGITS {
        return Err(CountError::TooLarge);
    }
    digits.parse().map_err(|_| CountError::Malformed)
}

/// Coordinates, parted by commas.
pub(crate) fn parse_signed_list(text: &str) -> Option<Vec<BigInt>> {
    let number = |text: &str| {
        let magnitude = BigInt::from(parse(text.strip_prefix(['-', '+']).unwrap_or(text)).ok()?);
        Some(if text.starts_with('-') { -magnitude } else { magnitude })
    };
    text.split(',').map(str::trim).map(number).collect()
}

/// `1,234,567` up to 15 digits, and `1.2346e20` beyond. It takes any integer.
pub(crate) fn readable(number: &impl ToString) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    if digits.len() > 15 {
        return format!("{sign}{}.{}e{}", &digits[..1], &digits[1..5], digits.len() - 1);
    }
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    format!("{sign}{}", groups.collect::<Vec<_>>().join(","))
}

/// How much of `whole` is done, from 0 to 1.
pub(crate) fn share(done: &BigUint, whole: &BigUint) -> f64 {
    const PARTS: u32 = 1 << 20;
    let parts = (whole.bits() > 0).then(|| u32::try_from(done * PARTS / whole).ok()).flatten();
    f64::from(parts.unwrap_or(PARTS).min(PARTS)) / f64::from(PARTS)
}

/// A measured rate, to three figures: `12.5`, `3.20M`, `1.00e30`.
pub(crate) fn rounded(value: f64) -> String {
    let thousands = (value.max(1.0).log10() / 3.0) as usize;
    let Some(suffix) = ["", "k", "M", "G", "T"].get(thousands) else {
        return format!("{value:.2e}");
    };
    let scaled = value / 1000f64.powi(thousands as i32);
    let places = 2usize.saturating_sub(scaled.max(1.0).log10() as usize);
    format!("{scaled:.places$}{suffix}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_spelling_and_nothing_else() {
        for text in ["1000000", "1_000_000", "1,000,000", "1e6", "10^6", "100E4"] {
            assert_eq!(parse(text), Ok(1_000_000u32.into()), "{text}");
        }
        for text in [
            "", "-1", "+1", "1.5", "1,5", "1e", "e6", "2^", "_1", "1__0", "0x10", "1e-3", "1 000",
            "2^3^4",
        ] {
            assert_eq!(parse(text), Err(CountError::Malformed), "{text}");
        }
        assert_eq!(parse("2^1200").map(|count| count.bits()), Ok(1201));
        for text in ["2^1201", "1e999999999999", "999^1000", &"9".repeat(500)] {
            assert_eq!(parse(text), Err(CountError::TooLarge), "{text}");
        }
    }

    #[test]
    fn large_numbers_stay_readable() {
        assert_eq!(readable(&-1_234_567), "-1,234,567");
        assert_eq!(readable(&999), "999");
        assert_eq!(readable(&(1u128 << 100)), "1.2676e30");
        assert_eq!([0.5, 12.5, 3.2e6, 1e30].map(rounded), ["0.50", "12.5", "3.20M", "1.00e30"]);
    }
}
