//! Identify and census, against published facts.

use super::{
    Behaviour, DEFAULT_MAX_GENERATIONS, Identity, census, identify, names::NAMES,
    populations::Populations, stride::outline_without_rhythm,
};
use crate::{
    count,
    engine::{Control, Error, Pattern, Point, tests::universe},
    format::LoadOptions,
    library,
    rule::Symmetry,
    source::Source,
};

fn load(text: &str) -> Pattern {
    let source = match library::find(text) {
        Some(_) => Source::Library(text.into()),
        None => Source::Text { origin: "test".into(), text: text.into() },
    };
    source.load(&universe(), &LoadOptions::default()).unwrap().pattern
}

fn identity(pattern: &Pattern) -> Identity {
    identify(pattern, &DEFAULT_MAX_GENERATIONS.into(), &Control::default()).unwrap()
}

fn objects(pattern: &Pattern) -> String {
    let census = census(pattern, &DEFAULT_MAX_GENERATIONS.into(), &Control::default()).unwrap();
    let rows = census
        .objects
        .iter()
        .map(|tally| format!("{} {}", tally.count, tally.name.unwrap_or(&tally.apgcode)));
    rows.collect::<Vec<_>>().join(", ")
}

#[test]
fn every_library_pattern_does_what_its_description_says() {
    assert!(library::entries().len() >= 80);
    // What a machine computes has a test of its own.
    for entry in library::entries().iter().filter(|entry| entry.category != "machines") {
        // These are known by their populations, since most settle too late to be identified, or never.
        if let Some((_, generation)) = entry.description.rsplit_once(" cells at generation ") {
            let later =
                load(entry.key).advance(count::parse(generation.trim_end_matches('.')).unwrap());
            let claim = format!(": {} cells at", count::readable(&later.unwrap().population()));
            assert!(entry.description.contains(&claim), "{}{claim}", entry.key);
            continue;
        }
        let found = identity(&load(entry.key));
        let since = found.lifespan.clone().or(found.since.clone()).unwrap();
        let claims = match (&found.behaviour, found.behaviour.kind()) {
            (Behaviour::Repeats { .. }, _) if since.bits() > 0 => {
                vec![format!("at generation {since} as")]
            }
            (_, "still-life") => vec!["still life".into()],
            (Behaviour::Repeats { period, .. }, "oscillator") => {
                vec![format!(": period {period}.")]
            }
            (Behaviour::Repeats { period, .. }, _) => {
                vec![format!(
                    ": {}, period {period}.",
                    found.to_string().rsplit(", ").next().unwrap()
                )]
            }
            (Behaviour::Dies, _) => vec![format!("vanish at generation {since}.")],
            (Behaviour::Settles { .. }, _) => {
                ["settle", "settles"].map(|verb| format!("{verb} at generation {since}.")).into()
            }
            (Behaviour::Grows { period, gain }, _) => {
                let product = match gain {
                    3 => "a blinker".into(),
                    5 => "a glider".into(),
                    cells => format!("{cells} cells"),
                };
                vec![format!("{product} every {period} generations.")]
            }
            (Behaviour::Unknown { .. }, _) => vec![],
        };
        assert!(
            claims.iter().any(|claim| entry.description.contains(claim)),
            "{}: {found}",
            entry.key
        );
    }
}

#[test]
fn the_sieve_lets_through_the_primes() {
    // Number n reaches the end of the sieve at generation 6(n - 2).
    let (sieve, exit) = (load("prime-sieve"), Point::new(47, 1));
    let passes = |n: &u32| sieve.advance(6 * (n - 2)).unwrap().state(&exit) == 1;
    let is_prime = |n: &u32| (2..*n).all(|factor| !n.is_multiple_of(factor));
    assert!((2..=120).filter(passes).eq((2..=120).filter(is_prime)));
}

#[test]
fn the_billiard_gate_sends_a_ball_to_its_output_only_for_both_inputs() {
    // The three trials are 40 generations apart, and each passes here at its 34th.
    let output = Point::new(80 + 30, 80 + 11);
    let has_ball =
        |trial: u32| load("billiard-gate").advance(40 * trial + 34).unwrap().is_alive(&output);
    assert_eq!([0, 1, 2].map(has_ball), [false, false, true]);
}

#[test]
fn still_lifes_and_ships_under_two_steps_have_their_least_period() {
    for (rule, cells, expected) in [
        ("B3/S23|B36/S23", "2o$2o!", "still life"),
        ("B3/S23|B36/S23", "3o!", "oscillator of period 2"),
        ("BBM", "o!", "spaceship of period 1, c diagonal"),
        ("Critters", "$bo$2bo$2bo$bo!", "spaceship of period 4, c/2 orthogonal"),
    ] {
        let text = format!("x = 0, y = 0, rule = {rule}\n{cells}");
        let read = crate::format::Document::read(
            &crate::engine::tests::universe(),
            text.as_bytes(),
            "",
            &Default::default(),
        );
        let found = identity(&read.unwrap().pattern).to_string();
        assert!(found.starts_with(expected), "{rule}: {found}");
    }
}

#[test]
fn the_glider_has_its_code_and_its_direction() {
    let glider = identity(&load("glider"));
    assert_eq!(glider.behaviour, Behaviour::Repeats { period: 4, shift: Point::new(1, 1) });
    assert_eq!((glider.apgcode.as_deref(), glider.name), (Some("xq4_153"), Some("glider")));
}

#[test]
fn every_named_code_is_canonical() {
    for (code, _) in NAMES {
        assert_eq!(identity(&load(code)).apgcode.as_deref(), Some(*code));
    }
}

#[test]
fn objects_are_counted_as_lifewiki_counts_them() {
    for (pattern, expected) in [
        ("r-pentomino", "8 block, 6 glider, 4 beehive, 4 blinker, 1 boat, 1 loaf, 1 ship"),
        ("bo$3o!", "4 blinker"),
        ("7o!", "4 beehive"),
        ("2ob2o$2ob2o!", "2 block"),
        ("pulsar", "1 pulsar"),
        ("beacon", "1 beacon"),
        ("xs6_39c", "1 aircraft carrier"),
        ("hwss", "1 heavyweight spaceship"),
        ("pentadecathlon", "1 pentadecathlon"),
        ("diehard", ""),
    ] {
        assert_eq!(objects(&load(pattern)), expected, "{pattern}");
    }
}

#[test]
fn a_collision_still_to_come_is_not_called_settled() {
    let (glider, block) = (load("glider"), [(900, 900), (901, 900), (900, 901), (901, 901)]);
    let doomed = glider.union(&Pattern::from_cells(glider.universe(), block).unwrap()).unwrap();
    let early = identify(&doomed, &2000u32.into(), &Control::default()).unwrap();
    assert_eq!(
        (early.behaviour, early.since),
        (Behaviour::Unknown { searched: 2000, is_quadratic: false }, None)
    );
    assert!(identity(&doomed).since.unwrap() > 3500u32.into());
}

#[test]
fn a_gun_whose_gliders_are_eaten_far_away_is_not_said_to_grow() {
    let gun = load("gun");
    let eater = Pattern::from_cells(
        gun.universe(),
        [(0, 0), (1, 0), (0, 1), (2, 1), (2, 2), (2, 3), (3, 3)],
    )
    .unwrap();
    let kinds: Vec<_> = (212..216)
        .map(|x| {
            let pattern = gun.union(&eater.translate(&Point::new(x, 200)).unwrap()).unwrap();
            identify(&pattern, &1500u32.into(), &Control::default()).unwrap().behaviour
        })
        .collect();
    assert!(
        kinds.contains(&Behaviour::Repeats { period: 30, shift: Point::default() }),
        "{kinds:?}"
    );
}

#[test]
fn a_search_can_be_cancelled() {
    let control = Control::default();
    control.cancel();
    let outcome = identify(&load("acorn"), &100_000u32.into(), &control);
    assert_eq!(outcome.err(), Some(Error::Cancelled));
}

#[test]
fn a_hexagonal_object_has_one_code_however_it_is_turned() {
    let rule = "x = 0, y = 0, rule = B2/S34H\n";
    let read = |cells: &str| load(&format!("{rule}{cells}"));
    for domino in ["2o!", "o$o!", "o$bo!"] {
        assert_eq!(identity(&read(domino)).apgcode.as_deref(), Some("xp2_3"), "{domino}");
    }
    let all = census(&read("2o8bo9bo$10bo10bo!"), &1000u32.into(), &Control::default()).unwrap();
    assert_eq!(
        Vec::from_iter(all.objects.iter().map(|tally| (tally.count, &*tally.apgcode))),
        [(3, "xp2_3")]
    );
}

#[test]
fn each_eater_swallows_gliders_on_as_many_lanes_as_it_is_said_to() {
    for (name, lanes) in [("eater", 1), ("eater-2", 4), ("eater-3", 2), ("eater-5", 2)] {
        let eater = load(name);
        let glider =
            Pattern::from_cells(eater.universe(), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
                .unwrap();
        let is_eaten = |&(lane, turn): &(i64, Symmetry)| {
            let glider =
                glider.translate(&Point::new(lane - 20, -20)).unwrap().transform(turn).unwrap();
            eater.union(&glider).unwrap().advance(160u8).unwrap().has_same_cells(&eater)
        };
        let ways =
            (-20..20).flat_map(|lane| Symmetry::ALL[..4].iter().map(move |&turn| (lane, turn)));
        assert_eq!(ways.filter(is_eaten).count(), lanes, "{name}");
    }
}

#[test]
#[cfg(feature = "window")]
fn the_object_at_a_cell_is_named_in_any_phase_and_beside_others() {
    let named = |pattern: &Pattern, x, y| {
        super::sighting_at(pattern, &Point::new(x, y), &Control::default())
            .unwrap()
            .map(|seen| seen.name)
    };
    let scene = load("2ob2o4bo$2ob2o5bo$8b3o9$21b2o$20b2o$21bo!");
    assert_eq!(
        [(0, 0), (9, 2), (21, 12), (40, 40)].map(|(x, y)| named(&scene, x, y)),
        [Some("block"), Some("glider"), None, None]
    );
    for generation in 0..3u8 {
        assert_eq!(named(&load("pulsar").advance(generation).unwrap(), 4, 5), Some("pulsar"));
    }
    assert_eq!(named(&load("queen-bee-shuttle"), 0, 3), Some("queen bee shuttle"));
}

#[test]
fn history_is_identified_by_its_live_cells_and_other_states_have_no_codes() {
    let marked = load("x = 3, y = 3, rule = LifeHistory\n.CD$2.E$3A!");
    assert_eq!((identity(&marked).name, objects(&marked)), (Some("glider"), "1 glider".into()));
    let walled = load("x = 9, y = 9, rule = LifeHistory\n.A$2.A$3A5$12F!");
    assert!(identity(&walled).since.is_some() && identity(&walled).behaviour.kind() != "spaceship");
    let fenced = load("x = 9, y = 9, rule = LifeHistory\n3A5$3F!");
    assert_eq!(
        (identity(&fenced).to_string(), objects(&fenced)),
        ("oscillator of period 2".into(), "1 blinker".into())
    );

    let clock = load("x = 4, y = 3, rule = WireWorld\n.BA$C2.C$.2C!");
    assert_eq!((identity(&clock).apgcode, identity(&clock).caveat().is_some()), (None, true));
    let refusal = census(&clock, &9u8.into(), &Control::default()).unwrap_err();
    assert!(refusal.to_string().contains("two states"));
    assert_eq!(identity(&load("langtons-ant")).since, Some(9977u32.into()));
}

#[test]
fn edges_and_backgrounds_are_part_of_what_repeats() {
    let glider = |rule: &str| load(&format!("x = 3, y = 3, rule = {rule}\nbo$2bo$3o!"));
    for (rule, expected) in [
        ("Life:T10,15", "oscillator of period 120"),
        ("Life:T0,10", "spaceship of period 40, c/4 orthogonal"),
        ("B0123478/S01234678", "glider: spaceship of period 4, c/4 diagonal"),
        ("R1,C2,S2-3,B3", "spaceship of period 4, c/4 diagonal"),
    ] {
        assert_eq!(identity(&glider(rule)).to_string(), expected, "{rule}");
    }
    assert_eq!(identity(&glider("Life:P20")).behaviour.kind(), "still-life");
    let cell = identity(&load("x = 1, y = 1, rule = B0/S\no!"));
    assert_eq!(cell.to_string(), "oscillator of period 2");
    assert!(cell.caveat().unwrap().contains("strobes"));
}

#[test]
fn a_cycles_figures_are_the_published_ones() {
    for (name, expected) in [
        ("block", "population 4, mod 1, heat 0.00, volatility 0.00"),
        ("blinker", "population 3, mod 1, heat 4.00, volatility 0.80"),
        ("beacon", "population 6 to 8, mod 2, heat 2.00, volatility 0.25"),
        ("pentadecathlon", "population 12 to 40, mod 15, heat 22.40, volatility 1.00"),
        ("glider", "population 5, mod 2, heat 4.00"),
        (
            "x = 3, y = 1, rule = LifeHistory\nCAC2$.D!",
            "population 3, mod 1, heat 4.00, volatility 0.80",
        ),
        ("x = 2, y = 1, rule = B2/S34H\n2o!", "population 2, mod 2, heat 4.00, volatility 1.00"),
    ] {
        assert_eq!(identity(&load(name)).cycle.unwrap().to_string(), expected, "{name}");
    }
}

#[test]
fn the_lifespan_is_when_only_the_final_objects_are_left() {
    for (name, lifespan) in
        [("r-pentomino", 1103u32), ("acorn", 5206), ("diehard", 130), ("7o!", 14)]
    {
        assert_eq!(identity(&load(name)).lifespan, Some(lifespan.into()), "{name}");
    }
    // Three cells that become a block, and one that dies, leave the population as it was.
    let late = identity(&load("bo$2bo$3o20$40b2o$40bo2$60bo!"));
    assert_eq!((late.since, late.lifespan), (Some(0u8.into()), Some(1u8.into())));
    assert_eq!(identity(&load("gun")).lifespan, None);
}

#[test]
fn gains_that_differ_from_phase_to_phase_are_a_rhythm() {
    // A ship of 9 or 12 cells every 46 generations, after 100 generations of something else.
    let population = |time: u64| match time {
        0..100 => time * time % 37,
        _ => 60 + time % 46 * 3 % 11 + time / 46 * (9 + time % 2 * 3),
    };
    let mut record = Populations::default();
    (0..1000).for_each(|time| record.push(&population(time).into()));
    let rhythm = record.rhythm(500).unwrap();
    assert_eq!((rhythm.period, rhythm.gain, rhythm.is_even), (46, 9, false));
    assert_eq!(record.start_of(46), 100);
    assert!((1000..1100).all(|time| record.predict(46, time) == population(time as u64)));
    assert!(record.rhythm(950).is_none());
}

#[test]
fn looking_ahead_rules_out_only_what_has_no_rhythm() {
    let is_ruled_out = |text: &str, limit| {
        outline_without_rhythm(&load(text), limit, &Control::default()).unwrap().is_some()
    };
    // The glider comes back after 12,180 generations, just within the limit.
    let slow_cycle = "x = 3, y = 3, rule = Life:T105,87\nbo$2bo$3o!";
    assert!(["acorn", "gun", "diehard", slow_cycle].iter().all(|text| !is_ruled_out(text, 12_288)));
    assert!(is_ruled_out("spacefiller", 12_288));

    let growth = |name| identify(&load(name), &20_000u32.into(), &Control::default());
    assert_eq!(growth("spacefiller").unwrap().behaviour.growth(), Some("quadratic"));
    assert_eq!(growth("acorn").unwrap().behaviour.growth(), None);
}

#[test]
fn an_oscillator_whose_population_repeats_before_it_does_is_counted_beside_a_glider() {
    // Its mod is 80, and its period 160.
    let pattern = load("x = 63, y = 63, rule = B3/S2-i34q\n2o$2o$bo$bo$bo56$61bo$62bo$60b3o!");
    assert!(objects(&pattern).contains("1 xp160_"), "{}", objects(&pattern));
}

#[test]
fn a_cell_that_changes_state_is_rotor_even_if_it_is_never_empty() {
    // A pulse goes round a ring of six, beside a wire that it never reaches.
    let clock = identity(&load("x = 4, y = 5, rule = WireWorld\n.BA$C2.C$.2C2$2C!"));
    assert_eq!(clock.cycle.unwrap().volatility(), Some(6.0 / 8.0));
}

#[test]
fn growth_in_which_each_phase_has_its_own_gain_is_seen_from_few_generations() {
    let rhythm = |pattern: &Pattern| {
        let from = pattern.advance(10_000u32).unwrap();
        super::straight::may_have_rhythm(&from, 6_000, 16_000, &Control::default()).unwrap()
    };
    assert!(rhythm(&load("new-gun")) && rhythm(&load("space-rake")));
    assert!(!rhythm(&load("spacefiller")));
}

#[test]
fn a_generations_object_has_a_layered_code_that_opens_under_its_rule() {
    // State 2 of 4 has the value 6, and state 3 the value 2.
    let photon = load("x = 3, y = 2, rule = 345/2/4\nCBA$CBA!");
    assert_eq!(identity(&photon).apgcode.as_deref(), Some("xq1_11_66_22"));
    let code = Source::Text { origin: "test".into(), text: "xq1_11_66_22".into() };
    let under = |rule: &str| {
        Source::Under { rule: rule.into(), source: code.clone().into() }
            .load(&universe(), &LoadOptions::default())
    };
    assert_eq!(objects(&under("345/2/4").unwrap().pattern), "1 xq1_11_66_22");
    assert!(under("/2/3").unwrap_err().to_string().contains("3 states"));
    assert!(under("Life").unwrap_err().to_string().contains("--rule"));
    assert_eq!(
        objects(&load("x = 9, y = 2, rule = 345/2/4\nABC3.CBA$ABC3.CBA!")),
        "2 xq1_11_66_22"
    );
}

#[test]
fn a_pattern_that_grows_has_a_census_and_a_true_period_and_speed() {
    assert!(
        objects(&load("gun")).starts_with("1 yl30_1_5_") && !objects(&load("gun")).contains(',')
    );
    let engine = load("x = 8, y = 6\n6bo$4bob2o$4bobo$4bo$2bo$obo!");
    assert!(objects(&engine).contains("1 block-laying switch engine"));
    for (pattern, expected) in [
        (load("gun"), "a gun of period 30"),
        (load("new-gun"), "a gun of period 46"),
        (load("space-rake"), "a puffer of period 20, c/2 orthogonal"),
        (engine, "a puffer of period 288, c/12 diagonal"),
    ] {
        assert_eq!(identity(&pattern).emitter.unwrap().to_string(), expected);
    }
}

#[test]
fn an_object_evolves_the_same_at_both_ends_of_its_range_of_rules() {
    assert_eq!(
        identity(&load("block")).rules().unwrap(),
        "rules from B/S3a to B1e2-a345678/S012345678"
    );
    for name in ["glider", "pulsar", "lwss"] {
        let object = load(name);
        for rule in identity(&object).rule_range.unwrap() {
            let later = object.with_rule(rule).unwrap().advance(11u8).unwrap();
            assert!(later.has_same_cells(&object.advance(11u8).unwrap()), "{name}");
        }
    }
    assert!(identity(&load("x = 2, y = 1, rule = B2/S34H\n2o!")).rule_range.is_none());
}

#[test]
fn strict_volatility_leaves_out_the_cells_of_a_shorter_period() {
    let strict = |pattern: &Pattern| identity(pattern).cycle.unwrap().strict_volatility().unwrap();
    let blinker = load("blinker");
    let far = Pattern::from_cells(
        blinker.universe(),
        load("pulsar").spots().unwrap().iter().map(|spot| (spot.x + 30, spot.y)),
    );
    assert_eq!([strict(&blinker), strict(&blinker.union(&far.unwrap()).unwrap())], [0.8, 0.0]);
    for name in ["figure-eight", "mold", "unix", "pentadecathlon"] {
        let (object, mut histories) = (load(name), std::collections::BTreeMap::<_, u32>::new());
        let Behaviour::Repeats { period, .. } = identity(&object).behaviour else {
            panic!("{name}")
        };
        for generation in 0..2 * period {
            for (cell, _) in object.advance(generation).unwrap().cells().unwrap() {
                *histories.entry((cell.x, cell.y)).or_default() |= 1 << generation;
            }
        }
        let is_strict = |&&history: &&u32| {
            (1..period).all(|shift| (history ^ history >> shift) % (1 << period) != 0)
        };
        assert_eq!(
            strict(&object),
            histories.values().filter(is_strict).count() as f64 / histories.len() as f64,
            "{name}"
        );
    }
}
