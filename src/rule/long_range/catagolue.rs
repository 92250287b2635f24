//! Catagolue's spellings of long-range rules: `r5b34t45s34t58`, `r2b1e7108s3e7c80`, and either
//! with `g3` before it.

/// The range, the births, the survivals and the states of a text in lower case.
fn parts_of(text: &str) -> Option<[&str; 4]> {
    let (states, rest) = match text.strip_prefix('g') {
        Some(rest) => rest.split_once('r')?,
        None => ("2", text.strip_prefix('r')?),
    };
    let (range, rest) = rest.split_once('b')?;
    let (births, survivals) = rest.split_once('s')?;
    let is_counts = |text: &str| {
        !text.is_empty() && text.bytes().all(|b| b.is_ascii_hexdigit() || b == b't' || b == b'z')
    };
    let is_meant = [range, states].into_iter().all(super::notation::is_number)
        && is_counts(births)
        && is_counts(survivals);
    is_meant.then_some([range, births, survivals, states])
}

pub(super) fn is_notation(text: &str) -> bool {
    text.starts_with(['r', 'R', 'g', 'G']) && parts_of(&text.to_ascii_lowercase()).is_some()
}

/// The same rule in the usual notation. `None` if the text is not one of Catagolue's.
pub(super) fn translated(text: &str) -> Option<Result<String, String>> {
    let text = text.to_ascii_lowercase();
    let [range, births, survivals, states] = parts_of(&text)?;
    if births.contains('t') {
        let [births, survivals] = [births, survivals].map(|span| span.replace('t', ".."));
        return Some(Ok(format!("R{range},C{states},M1,S{survivals},B{births},NM")));
    }
    let digits =
        range.parse().map_or(0, |range: u16| usize::from(range) * (usize::from(range) + 1));
    let counts = |number: &str, mut counts: Vec<String>| {
        let nibbles: Option<Vec<u32>> = number.chars().rev().map(|c| c.to_digit(16)).collect();
        let nibbles = nibbles.filter(|nibbles| nibbles.len() == digits)?;
        let bits = (0..4 * digits).filter(|bit| nibbles[bit / 4] >> (bit % 4) & 1 == 1);
        counts.extend(bits.map(|bit| (bit + 1).to_string()));
        Some(counts.join(","))
    };
    let survivals = match survivals.strip_suffix('z') {
        Some(number) => counts(number, vec!["0".into()]),
        None => counts(survivals, Vec::new()),
    };
    Some(match counts(births, Vec::new()).zip(survivals) {
        Some((births, survivals)) => Ok(format!("R{range},C{states},S{survivals},B{births}")),
        None => Err(format!("at this range, b and s each take {digits} hex digits")),
    })
}
