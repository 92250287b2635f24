//! Spellings, names and refusals. That the rules run rightly is tested with the engine, and
//! against bgolly in `tests/it/golly.rs`.

use super::{NAMED_RULES, Rule, RuleError, hensel};
use crate::engine::tests::Dice;

fn name(text: &str) -> String {
    text.parse::<Rule>().unwrap_or_else(|error| panic!("{error}")).to_string()
}

#[test]
fn every_spelling_gives_the_canonical_name() {
    let life_map =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for text in
        ["b3/s23", "23/3", "s23/b3", "B3S23", "S23B3", "B3_S32", " B3 / S23 ", "life", life_map]
    {
        assert_eq!(name(text), "B3/S23", "{text}");
    }
    for (text, canonical) in [
        ("/2", "B2/S"),
        ("b3s23history", "LifeHistory"),
        ("bsvhistory", "B/SVHistory"),
        ("LifeHHistory", "B3/S23HHistory"),
        ("Day_and_Night", "B3678/S34678"),
        ("HighLife Super", "B36/S23Super"),
        ("B2/S34HInvestigator", "B2/S34HInvestigator"),
        ("B2/S345/C4", "345/2/4"),
        ("s345/b2/4", "345/2/4"),
        ("B2S345/G4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("B2e3/S12-a/5", "12-a/2e3/5"),
        ("B2/S12H/5", "12/2/5H"),
        ("MAPQAAAAA/7", "MAPQAAAAA/7"),
        ("modjvn-32", "Hutton32"),
        ("wireworld", "WireWorld"),
        ("Langton's ant", "Langtons-Ant"),
        ("B234", "B234/S"),
        ("day & night", "B3678/S34678"),
        ("b2nic/s", "B2cin/S"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2aceikn3/S", "B23/S"),
        ("B2-3/S", "B23/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("B2a2c/S2-a2c", "B2ac/S2-a"),
        ("b3/2a34", "B3/S2a34"),
        ("012/13v", "B13/S012V"),
        ("b245/s3h", "B245/S3H"),
        ("MAPQAAAAA==", "MAPQAAAAA"),
        ("23/03", "B03/S23"),
        ("w110", "W110"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r5,c2,m1,s34..58,b34..45,nm:t0", "R5,C0,M1,S34..58,B34..45,NM"),
        ("Bosco:t7,0", "R5,C0,M1,S34..58,B34..45,NM:T10,10"),
        ("life:t0,0", "B3/S23"),
        ("life : p30", "B3/S23:P30,30"),
        ("Life:T8-11,6", "B3/S23:T8-3,6"),
        ("Life:K8,6", "B3/S23:K8,6*"),
        ("Life:K8*+3,6", "B3/S23:K8*+1,6"),
        ("Life:K7*+3,6", "B3/S23:K7*,6"),
        ("wireworld:s9", "WireWorld:S9"),
    ] {
        assert_eq!(name(text), canonical);
    }
    NAMED_RULES.iter().for_each(|(title, spelled)| assert_eq!(name(title), *spelled));
}

#[test]
fn other_families_are_refused_by_name() {
    for (text, family) in [
        ("Life-", "not known"),
        ("Conway---", "not known"),
        ("WireWorld_", "not known"),
        ("23/03/3", "B0"),
        ("Codd", "not known"),
        ("3D5..7/6", "three-dimensional"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert!(
            matches!(error, RuleError::Unsupported { .. }) && error.to_string().contains(family),
            "{error}"
        );
    }
    for text in [
        "",
        "B9/S",
        "B5/SV",
        "B1a/S",
        "B2a/SH",
        "23",
        "23/3/1",
        "23/3/257",
        "23/3/3History",
        "MAPabc",
        "B3/B3",
        "B2-a2-c",
        "B22-a",
        "B3/S2a2-a",
        "W256",
        "R0,C2,S,B1",
        "R501,C2,S,B1",
        "R1,C2,S,B9",
        "R1,C0,M1,S0..2,B3..3,NM",
        "R2,C2,S,B1,N@5A",
        "Bosco:K40,40",
        "Life:",
        "Life:T8+1,6+1",
        "Life:K8*,6*",
        "Life:T8+1,0",
        "Life:P8+1,6",
        "Life:K8*,6+1",
        "Life:C0,6",
        "Life:S8,8",
        "Life:T2000000001",
    ] {
        assert!(matches!(text.parse::<Rule>(), Err(RuleError::Malformed { .. })), "{text}");
    }
}

#[test]
fn hensel_letters_cover_every_arrangement() {
    assert_eq!(
        (0..=8).map(|count| hensel::letters(count).count()).collect::<Vec<_>>(),
        [0, 2, 6, 10, 13, 10, 6, 2, 0]
    );
    assert_eq!((0..512).filter(|&square| hensel::letter_of(square).is_none()).count(), 4);
}

#[test]
fn random_strings_are_refused_or_keep_their_meaning_when_named() {
    let (mut dice, mut accepted) = (Dice::new(1), 0);
    let pieces: Vec<char> = "12233445678/-_aceikntSVHé,".chars().collect();
    for _ in 0..3000 {
        let text: String = ['B']
            .into_iter()
            .chain((0..dice.below(7)).map(|_| pieces[dice.below(pieces.len())]))
            .collect();
        if let Ok(rule) = text.parse::<Rule>() {
            assert_eq!(rule.to_string().parse(), Ok(rule), "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 300);
}

#[test]
fn a_rule_has_the_symmetries_of_its_own_grid() {
    for (text, count) in [
        ("Life", 8),
        ("B2-a/S12", 8),
        ("B2/S013V", 8),
        ("B2/S34H", 12),
        ("MAPIAAAAAAAAAAAAAAAAAAAAA", 2),
    ] {
        assert_eq!(text.parse::<Rule>().unwrap().grid().symmetries().count(), count, "{text}");
    }
}
