//! The names by which rules are known: our own short list, and LifeViewer's long one.

/// The best-known rules. Names match by their `name_key`.
pub(crate) const NAMED_RULES: [(&str, &str); 30] = [
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Morley", "B368/S245"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Anneal", "B4678/S35678"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Gnarl", "B1/S1"),
    ("HoneyLife", "B38/S238"),
    ("Just Friends", "B2-a/S12"),
    ("LeapLife", "B2n3/S23-q"),
    ("LongLife", "B345/S5"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Pedestrian Life", "B38/S23"),
    ("Replicator", "B1357/S1357"),
    ("Serviettes", "B234/S"),
    ("tlife", "B3/S2-i34q"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("AntiLife", "B0123478/S01234678"),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ("Rule 30", "W30"),
];

const OTHER_NAMES: [(&str, &str); 8] = [
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Move", "B368/S245"),
    ("Persian Rug", "B234/S"),
];

/// Each name with its rule, in LifeViewer's order.
pub(crate) fn viewer_names() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    include_str!("../../assets/rules/names.tsv").lines().filter_map(|line| line.split_once('\t'))
}

/// The names that hold some text, each with its rule, those that start with it first.
#[cfg(any(feature = "window", test))]
pub(crate) fn names_like(text: &str) -> Vec<(&'static str, &'static str)> {
    let wanted = name_key(text);
    let all = NAMED_RULES.into_iter().chain(viewer_names());
    let mut found = Vec::from_iter(all.filter_map(|(name, rule)| {
        let at = name_key(name).find(&wanted).filter(|_| !wanted.is_empty())?;
        // A name that has two meanings is offered with the one that typing it gives.
        (by_name(name) == Some(rule)).then_some((at > 0, name.len(), name, rule))
    }));
    found.sort_unstable();
    found.dedup();
    found.into_iter().map(|(.., name, rule)| (name, rule)).collect()
}

/// The notation that a name stands for.
pub(super) fn by_name(text: &str) -> Option<&'static str> {
    by_own_name(text).or_else(|| by_viewer_name(text))
}

pub(super) fn by_own_name(text: &str) -> Option<&'static str> {
    let (mut known, wanted) = (NAMED_RULES.iter().chain(&OTHER_NAMES), name_key(text));
    known.find(|(name, _)| has_key(name, &wanted)).map(|&(_, rule)| rule)
}

/// As in LifeViewer, the exact name comes first, and then any case. After those a name may be
/// written loosely, unless that leaves two rules, as `hex-life` does.
pub(super) fn by_viewer_name(text: &str) -> Option<&'static str> {
    let text = text.trim();
    let initial = text.bytes().next()?;
    let alike = Vec::from_iter(
        viewer_names().filter(|(name, _)| name.as_bytes()[0].eq_ignore_ascii_case(&initial)),
    );
    let first = |is_it: &dyn Fn(&str) -> bool| alike.iter().find(|(name, _)| is_it(name));
    let loose = || {
        let wanted = name_key(text);
        let mut found = alike.iter().filter(|(name, _)| has_key(name, &wanted));
        // `2_2k` is a notation, and not the name `22k`.
        let first = found.next().filter(|_| !initial.is_ascii_digit())?;
        found.all(|other| other.1 == first.1).then_some(first)
    };
    let found = first(&|name| name == text)
        .or_else(|| first(&|name| name.eq_ignore_ascii_case(text)))
        .or_else(loose);
    found.map(|&(_, rule)| rule)
}

fn has_key(name: &str, key: &str) -> bool {
    key.starts_with(name.as_bytes()[0].to_ascii_lowercase() as char) && name_key(name) == key
}

/// A name without its case, its blanks and the punctuation that joins its words. Any other
/// punctuation stays, since `Life-` and `Conway--` are the names of other rules.
pub(super) fn name_key(name: &str) -> String {
    let characters = Vec::from_iter(name.chars().filter(|c| !c.is_whitespace()));
    let is_letter = |at: usize| characters.get(at).is_some_and(|c| c.is_alphanumeric());
    let joins = |at: usize| {
        "'’&-_".contains(characters[at]) && at > 0 && is_letter(at - 1) && is_letter(at + 1)
    };
    (0..characters.len())
        .filter(|&at| !joins(at))
        .map(|at| characters[at].to_ascii_lowercase())
        .collect()
}
