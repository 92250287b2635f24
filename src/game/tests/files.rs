//! Puzzles as people pass them round, and the gallery's and the collection's data.

use super::*;
use crate::{
    format::LoadOptions,
    source::{Source, link, puzzle::fragment},
};

fn text_of(key: &str) -> String {
    level(key).unwrap().puzzle.text()
}

#[test]
fn every_level_is_the_same_after_text_and_a_link() {
    for Level { key, puzzle } in levels() {
        let linked = link::parse(&fragment(&puzzle.text()).unwrap()).unwrap().source;
        assert_eq!(
            Puzzle::parse(&linked.puzzle().unwrap().unwrap()).as_ref(),
            Ok(&**puzzle),
            "{key}"
        );
    }
    let cut = fragment(&text_of("adder")).unwrap();
    assert!(link::parse(&cut[..cut.len() - 40]).err().unwrap().contains("cut short"));
}

#[test]
fn the_manuals_example_is_won_at_its_par() {
    let judge = judge_of(&Puzzle::parse(include_str!("../../../docs/puzzles.md")).unwrap());
    assert_eq!(judge.wins(&judge.solution()), Some(judge.puzzle.par));
}

#[test]
fn a_puzzle_opens_as_people_save_and_paste_it() {
    let (clean, folder) = (text_of("veto"), tempfile::tempdir().unwrap());
    let indented = String::from_iter(clean.lines().map(|line| format!("\u{a0}\u{a0}{line}  \n")));
    let texts = [
        clean.replace('\n', "\r\n"),
        indented,
        format!("Try this!\n\n[code]{clean}[/code]\nHave fun"),
        format!("```toml\n{clean}```\nThanks"),
    ];
    let mut sources = Vec::from_iter(texts.map(|text| Source::pasted(text.into())));
    let wide = Vec::from_iter(format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes));
    for (name, bytes) in [("a.puzzle", format!("\u{feff}{clean}").into_bytes()), ("B.PUZZLE", wide)]
    {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        sources.push(Source::File(folder.path().join(name)));
    }
    for source in sources {
        assert_eq!(
            Puzzle::parse(&source.puzzle().unwrap().unwrap()),
            Puzzle::parse(&clean),
            "{source:?}"
        );
    }
    assert_eq!(Source::pasted("#C puzzle = 1\n3o!".into()).puzzle().unwrap(), None);
}

#[test]
fn a_bad_puzzle_is_refused_with_its_cause() {
    let clean = text_of("corner");
    for (old, new, cause) in [
        ("puzzle = 1", "puzzle = 2", "needs a later hashlife"),
        ("generations = 170", "generations = 99999999999999", "generations"),
        ("generations = 170", "generations = -1", "line "),
        ("step = 1", "step = 0", "in a step"),
        ("step = 1", "steps = 1", "unknown field `steps`"),
        ("[10, 10, 10, 10]", "[10, 10, 0, 10]", "sides from 1"),
        ("[10, 10, 10, 10]", "[10, 10, 9999, 10]", "across its zones"),
        ("[10, 10, 10, 10]", "[9223372036854775807, 10, 10, 10]", "within 2^44"),
        ("boat = 1", "boat = 99", "pieces in its tray"),
        ("boat = 1", "yacht = 1", "no part \"yacht\""),
        ("boat = 1", "diode = 1", "not for the rule"),
        ("step = 1", "step = 1\nrule = \"../secret\"", "secret"),
    ] {
        assert!(clean.contains(old), "{old}");
        let fault = Puzzle::parse(&clean.replace(old, new)).unwrap_err();
        assert!(fault.contains(cause), "{new}: {fault}");
    }
    assert!(Puzzle::parse(&(clean + &"#".repeat(300_000))).unwrap_err().contains("256 KiB"));
}

#[test]
fn a_puzzle_with_any_one_number_changed_is_refused_or_judged() {
    let (universe, control) = (universe(), Control::default());
    for key in ["pull", "diode"] {
        let clean = text_of(key);
        let starts = clean.match_indices(|c: char| c.is_ascii_digit()).map(|(start, _)| start);
        for (start, number) in starts
            .zip(["0", "-3", "17592186044415", "9223372036854775807", "77"].into_iter().cycle())
        {
            let Ok(puzzle) =
                Puzzle::parse(&format!("{}{number}{}", &clean[..start], &clean[start + 1..]))
            else {
                continue;
            };
            let Ok(judge) = Judge::new(puzzle.into(), &universe, &control) else { continue };
            let solution = judge.puzzle.solution.assembly(&judge.kit).unwrap_or_default();
            let verdict = judge.verdict(&solution, &control).unwrap();
            assert_eq!(
                matches!(verdict.outcome, Outcome::Won { .. }),
                judge.wins(&solution).is_some()
            );
        }
    }
}

#[test]
fn each_card_has_a_scene_that_moves_and_stamps_that_last_under_its_rule() {
    let (universe, options) = (universe(), LoadOptions::default());
    for card in cards() {
        let scene = card.scene().load(&universe, &options).unwrap().pattern;
        assert_eq!(card_for(scene.rule()).map(|found| &found.name), Some(&card.name));
        let later = scene.advance(20u8).unwrap();
        assert!(
            !later.is_blank() && !later.advance(1u8).unwrap().has_same_cells(&later),
            "{}",
            card.name
        );
        for (name, stamp) in (0..).map_while(|slot| card.stamp(slot)) {
            let stamp = stamp.load(&universe, &options).unwrap().pattern;
            assert!(
                stamp.rule() == scene.rule() && !stamp.advance(20u8).unwrap().is_blank(),
                "{}: {name}",
                card.name
            );
        }
    }
    Card::others().for_each(|card| _ = card.scene().load(&universe, &options).unwrap());
    assert_eq!(
        ["/2/3", "B36/S23:T9,9", "B3/S2"].map(|rule| name_of_rule(&rule.parse().unwrap())),
        ["Brian's Brain", "HighLife:T9,9", "B3/S2"]
    );
    let [a, b] = [1, 2].map(|seed| surprise(seed, &universe, &Control::default()).unwrap().rule);
    assert_ne!(a, b);
}

#[test]
fn the_collection_finds_what_has_settled_and_not_what_is_about_to_be_hit() {
    let (universe, control) = (universe(), Control::default());
    let found = |pattern: &crate::Pattern| {
        Vec::from_iter(
            settled_objects(pattern, &control)
                .unwrap()
                .iter()
                .map(|code| Specimen::of(code).name()),
        )
    };
    let load = |name| crate::Document::from_library(&universe, name).unwrap().pattern;
    let ash = load("r-pentomino").advance(1200u32).unwrap();
    assert_eq!(found(&ash), ["blinker", "glider", "block", "boat", "ship", "beehive", "loaf"]);
    assert!(found(&load("boat-turner")).is_empty() && found(&load("r-pentomino")).is_empty());
    for specimen in specimens() {
        let source = Source::pasted(specimen.apgcode.as_str().into());
        let object = source.load(&universe, &LoadOptions::default()).unwrap().pattern;
        for phase in 0..3u8 {
            assert_eq!(found(&object.advance(phase).unwrap()), [specimen.name()]);
        }
        assert!(!specimen.name().contains(" of "), "{}", specimen.apgcode);
    }
}
