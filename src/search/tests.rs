//! Searches against the general census, and hauls against each other.

use std::collections::BTreeMap;

use super::*;
use crate::{
    analysis::{census, is_unsettled},
    engine::{Kernel, Options, tests::universe_with},
};

fn search(rule: &str, symmetry: &str, root: &str, soups: Range<u64>) -> Search {
    Search::new(&rule.parse().unwrap(), symmetry.parse().unwrap(), root.into(), soups).unwrap()
}

fn haul_in(universe: &Universe, search: &Search) -> Haul {
    let mut haul = search.empty_haul();
    search.run(universe, &mut haul, &Control::default(), |_, _| ());
    haul
}

fn haul_of(search: &Search) -> Haul {
    haul_in(&universe_with(256 << 20, 2), search)
}

fn life(root: &str, soups: Range<u64>) -> Haul {
    haul_of(&search("Life", "C1", root, soups))
}

fn merged(hauls: impl IntoIterator<Item = Haul>) -> Result<Haul, String> {
    let mut merger = Merger::default();
    hauls.into_iter().zip('a'..).try_for_each(|(haul, name)| merger.add(name.into(), haul))?;
    merger.finish()
}

fn text_of(haul: &Haul) -> String {
    let mut text = Vec::new();
    haul.write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// One counter takes each run of soups, so that it lifts the ships which it has learnt.
fn assert_agrees_with_census(cases: &[(&str, &str, Range<u64>)]) {
    let (universe, control) = (universe_with(256 << 20, 1), Control::default());
    for (rule, symmetry, soups) in cases {
        let Search { rule, symmetry, .. } = search(rule, symmetry, "", 0..0);
        let (mut counter, mut compared) = (SoupCounter::new(&universe, &rule, symmetry), 0);
        for seed in soups.clone().map(|index| format!("k_shared{index}")) {
            let mut fast = BTreeMap::<String, u64>::new();
            for number in counter.count(&seed, &control).unwrap().to_vec() {
                *fast.entry(counter.code(number).to_string()).or_default() += 1;
            }
            if fast.keys().any(|code| is_unsettled(code) || code.starts_with("yl")) {
                continue;
            }
            fast.retain(|code, _| !code.starts_with("me"));
            let soup = symmetry.soup(&universe, &seed).unwrap().with_rule(rule.clone()).unwrap();
            let general = census(&soup, &100_000u32.into(), &control).unwrap().objects;
            assert_eq!(
                fast,
                BTreeMap::from_iter(general.into_iter().map(|it| (it.apgcode, it.count))),
                "{seed} of {rule} in {symmetry}"
            );
            compared += 1;
        }
        assert!(2 * compared > soups.end - soups.start, "{rule}");
    }
}

#[test]
fn the_fast_path_agrees_with_the_general_census() {
    assert_agrees_with_census(&[
        // Two of the gliders of soup 13600 meet long after the rest has settled.
        ("Life", "C1", 13_560..13_610),
        ("Life", "D8_1", 0..8),
        ("Life", "1x256", 0..3),
        ("HighLife", "C2_4", 0..10),
        ("B3/S2-i34q", "C1", 0..30),
        ("B3678/S34678", "D4_x1", 0..10),
        ("B2/S34H", "C1", 0..20),
        ("B36/S125", "C1", 0..10),
        ("23/3/4", "C1", 0..20),
    ]);
}

#[test]
#[ignore = "takes minutes unless it is optimised"]
fn the_fast_path_agrees_with_the_general_census_on_thousands_of_soups() {
    let symmetries = SoupSymmetry::ALL.map(|symmetry| symmetry.to_string());
    assert_agrees_with_census(
        &symmetries.each_ref().map(|symmetry| ("Life", symmetry.as_str(), 100..160)),
    );
    let rules = [
        "Life",
        "HighLife",
        "B3/S2-i34q",
        "B38/S238",
        "B368/S245",
        "B3/S12",
        "23/3/4",
        "B0123478/S01234678",
    ];
    assert_agrees_with_census(&rules.map(|rule| (rule, "C1", 1000..1300)));
}

#[test]
fn a_haul_is_the_same_on_any_kernel_any_threads_and_in_any_shards() {
    for rule in ["Life", "HighLife", "B3/S2-i34q"] {
        let whole = haul_of(&search(rule, "C1", "k_same", 0..120));
        for kernel in [Kernel::Portable, Kernel::Avx2] {
            let options = Options { kernel, threads: 1.try_into().ok(), ..Options::default() };
            let Ok(universe) = Universe::with_options(&options) else { continue };
            let shards = [70..120, 0..9, 9..70]
                .map(|soups| haul_in(&universe, &search(rule, "C1", "k_same", soups)));
            assert_eq!(merged(shards), Ok(whole.clone()), "{rule}");
        }
    }
}

#[test]
fn a_soup_that_does_not_settle_is_counted_under_catagolues_code_with_its_seed() {
    for (rule, root, index, code) in [
        ("Life", "k_rare", 96_292, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
        ("HighLife", "k_shared", 908, "zz_REPLICATOR"),
        ("B2/S", "k_shared", 0, "zz_EXPLOSIVE"),
        ("B45678/S2345", "k_shared", 0, "PATHOLOGICAL"),
    ] {
        let haul = haul_of(&search(rule, "C1", root, index..index + 1));
        let find = Find { count: 1, samples: vec![Seed { root: root.into(), index }] };
        assert_eq!(haul.finds.get(code), Some(&find), "{:?}", haul.table());
    }
    assert!(
        haul_of(&search("B2/S", "C1", "k", 0..8)).futility().is_some()
            && life("k", 0..8).futility().is_none()
    );
}

#[test]
fn a_cancelled_search_has_just_the_soups_that_it_says() {
    let (search, control) = (search("Life", "C1", "k_stop", 5..MAX_SOUPS), Control::default());
    let mut haul = search.empty_haul();
    search.run(&universe_with(64 << 20, 2), &mut haul, &control, |haul, _| {
        if haul.soups() > 100 {
            control.cancel();
        }
    });
    assert_eq!(haul, life("k_stop", 5..5 + haul.soups()));
}

#[test]
fn merging_refuses_what_differs_or_overlaps_and_names_the_gaps() {
    let refusal = |other| merged([life("k_a", 5..20), other]).unwrap_err();
    assert_eq!(refusal(life("k_a", 19..21)), "a and b overlap: both have the seed k_a19");
    assert_eq!(refusal(life("k_a1", 7..12)), "a and b overlap: both have the seed k_a17");
    assert_eq!(
        refusal(haul_of(&search("HighLife", "C1", "k_b", 0..1))),
        "a and b have different rules, b3s23 and b36s23"
    );
    assert!(
        refusal(haul_of(&search("Life", "C2_1", "k_b", 0..1))).ends_with("symmetries, C1 and C2_1")
    );

    let planned = vec![Stretch { root: "k_a".into(), soups: 2..30 }];
    let parts = [
        Haul { planned, ..life("k_a", 5..10) },
        life("k_a", 11..20),
        life("k_a0", 0..9),
        life("k_a", 31..31),
    ];
    let sum = merged(parts).unwrap();
    let gaps = Vec::from_iter(sum.gaps().iter().map(ToString::to_string));
    assert_eq!(gaps, ["the seeds k_a2 to k_a4", "the seed k_a10", "the seeds k_a20 to k_a30"]);
    assert_eq!((sum.soups(), Haul::read(text_of(&sum).as_bytes())), (23, Ok(sum)));
}

#[test]
fn a_haul_reads_alike_however_it_was_saved_and_a_damaged_one_is_refused() {
    let haul = life("k_é", 0..9);
    let text = text_of(&haul);
    let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let apgsearchs = String::from_iter(
        text.lines().filter(|line| !line.starts_with("@SEARCHED")).map(|line| format!("{line}\n")),
    );
    let variants = [
        format!("\u{feff}{text}"),
        text.replace('\n', " \r\n"),
        text.replace(' ', "\t"),
        text.trim().into(),
        text.replace('\n', "\r"),
        apgsearchs,
    ];
    for bytes in variants.map(String::into_bytes).into_iter().chain([wide]) {
        assert_eq!(Haul::read(&bytes[..]).as_ref(), Ok(&haul));
    }
    for (damaged, cause) in [
        (text[..text.find("xp2_7").unwrap()].to_owned(), "no @SAMPLE_SOUPIDS line"),
        (text.replacen("xs4_33 ", "xs4_33 1", 1), "its @NUM_OBJECTS is"),
        (text.replacen("xs4_33 ", "xs4_33 x", 1), "expected a whole number"),
        (
            text.replace("k_é 0 9", "k_é 18446744073709551615 9"),
            "line 9: these seeds pass the limit",
        ),
        (text.repeat(2), "a second haul starts here"),
        ("x = 3, y = 1\n3o!".into(), "no @ROOT line"),
        ("0\n".repeat(999), "line 101: this is not a whole haul"),
    ] {
        let refusal = Haul::read(damaged.as_bytes()).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_haul_with_any_one_word_changed_is_refused_or_merged_whole() {
    let (clean, other) = (text_of(&life("k_a", 0..3)), life("k_a", 3..5));
    let mut accepted = 0;
    for word in clean.split_whitespace() {
        for changed in ["", "0", "18446744073709551615", "7@", "@ROOT", "PATHOLOGICAL", "\x1b[2J"] {
            let start = word.as_ptr().addr() - clean.as_ptr().addr();
            let text = format!("{}{changed}{}", &clean[..start], &clean[start + word.len()..]);
            let Ok(haul) = Haul::read(text.as_bytes()) else { continue };
            let objects = haul.objects().saturating_add(other.objects());
            let Ok(sum) = merged([haul, other.clone()]) else { continue };
            assert_eq!(sum.objects(), objects);
            assert_eq!(Haul::read(text_of(&sum).as_bytes()), Ok(sum), "{word} as {changed:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 0);
}

#[test]
fn a_rules_name_in_a_haul_is_catagolues_and_is_read_back() {
    let map = format!("MAP{}", "AQ".repeat(43));
    for (rule, name) in [
        ("LifeHistory", "b3s23"),
        ("345/2/4", "g4b2s345"),
        ("B3/S2-i34q", "b3s2-i34q"),
        ("B2/S34H", "b2s34h"),
        ("12/2/5V", "g5b2s12v"),
        (&map, &map),
    ] {
        let search = search(rule, "C1", "k", 0..0);
        let haul = search.empty_haul();
        assert_eq!((haul.rule.as_str(), haul.known_rule()), (name, Some(search.rule)));
    }
}
