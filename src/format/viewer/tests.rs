use super::*;
use crate::{
    analysis::{Behaviour, CensusError, census, identify},
    engine::{
        Control, Universe,
        tests::{Dice, cells_of, universe},
    },
    format::{Bounding, Document, Format, LoadError},
};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";
const FULL_SCRIPT: &str = r#"#CXRLE Pos=-4,7 Gen=100
#C Before [[ X 2 Y -1/2 ZOOM -4 GPS 12 THEME 2 GRID AUTOSTART STOP 90 STARS WIDTH 600 "Hello"
#C COLOR BACKGROUND Navy COLOR 1 #ff8000 LABELSIZE 12 FIXED LABELT 5 50 2 LABELTRACK 1/4 -1/4
#C LABEL 1 2 8 "two  \"quoted\" ]] lines\nof #G" COLOR ARROW 1 2 3 ARROWSIZE 3 0.4 ARROW 0 0 5 5 2 FIXED
#C POLYALPHA 0.5 POLYFILL 0 0 4 0 4 4 16 PAUSE 1.5 ZOOM 8 T 40 X 10 "There" T 80 AUTOFIT STEP 4
#C POI INITIAL Y 3 "Start" RLE eater 2o$obo$2bo$2b2o! PASTE eater 20 20 PASTET 12 30 PASTE 3o! -9 0 RCW
#C PASTET EVERY 14 3 70 PASTEDELTA 0 6 PASTEMODE COPY PASTE 2o2b$2o2$! 40 0 ]] and after
x = 3, y = 3
bo$2bo$3o!"#;

fn try_read(universe: &Universe, text: &str) -> Result<Document, LoadError> {
    Document::read(universe, text.as_bytes(), "test", &LoadOptions::default())
}

fn scripted(script: &str) -> Result<Document, LoadError> {
    try_read(&universe(), &format!("#C [[ {script} ]]\n{GLIDER}"))
}

fn show_of(script: &str) -> Show {
    scripted(script).unwrap().notes.show().unwrap()
}

fn written(document: &Document, format: Format) -> String {
    let mut text = Vec::new();
    document.write(format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// With its places counted from (0, 0), and no remainder of rounding.
fn normalised(show: &Show) -> Vec<String> {
    let mut writer = ScriptWriter::default();
    writer.show(show, &Anchor::default());
    writer.lines
}

#[test]
fn each_kind_of_command_is_read() {
    let Document { pattern, notes, warnings, .. } = try_read(&universe(), FULL_SCRIPT).unwrap();
    let show = notes.show().unwrap();
    assert_eq!(
        (&*notes.prose(), warnings),
        (&["Before".to_string(), "and after".into()][..], vec![])
    );
    // The body is 3 by 3, so the view counts from (1, 1).
    let opening = Scene {
        centre: [Some(3.0), Some(0.5)],
        zoom: Some(0.25),
        fits: false,
        speed: Some(Speed::GenerationsPerSecond(12)),
        theme: Some("Fire"),
        caption: Some("Hello".into()),
    };
    assert_eq!(
        (&show.opening, &show.origin, &show.start),
        (&opening, &Point::default(), &100u8.into())
    );
    assert_eq!(show.colours, [(0, [0, 0, 128]), (1, [255, 128, 0])]);
    assert_eq!(show.annotations[0].figure, Figure::Label("two  \"quoted\" ]] lines\nof #G".into()));
    assert_eq!(show.travel_of(&show.annotations[0], 13), [2.0, -2.0]);
    let Annotation { style, is_fixed, .. } = &show.annotations[1];
    assert_eq!((style.colour, style.size, style.head, *is_fixed), ([1, 2, 3], 3.0, 0.4, true));
    assert_eq!(show.annotations[2].points, [[0.0, 0.0], [4.0, 0.0], [4.0, 4.0]]);
    let arrivals = Vec::from_iter(show.waypoints.iter().map(|waypoint| waypoint.arrival));
    assert_eq!(arrivals, [Arrival::AfterSeconds(1.5), Arrival::AtTime(40), Arrival::AtTime(80)]);
    assert_eq!((show.first_bookmark, show.bookmarks[0].centre), (Some(0), [None, Some(4.0)]));
    assert_eq!(show.remark().unwrap(), "not followed in its script: STARS, WIDTH");
    assert!(
        pattern.is_alive(&Point::new(20, 20))
            && pattern.is_alive(&Point::new(-3, 7))
            && pattern.has_pastes()
    );
}

#[test]
fn a_save_in_mid_run_goes_on_the_same_and_pastes_nothing_twice() {
    let universe = universe();
    for rule in ["B3/S23", "B3/S23:T90,80", "Critters", "B45/S34L", "LifeHistory", "B3/S23|B36/S23"]
    {
        let text = FULL_SCRIPT
            .replace("y = 3", &format!("y = 3, rule = {rule}"))
            .replace("PASTE 3o!", "PASTEMODE XOR PASTE 3o!");
        let start = try_read(&universe, &text).unwrap();
        let end = start.pattern.advance(90u8).unwrap();
        for (generations, format) in [0u8, 3, 12, 45, 85]
            .into_iter()
            .flat_map(|n| [(n, Format::Rle), (n, Format::Macrocell)])
        {
            let saved =
                Document { pattern: start.pattern.advance(generations).unwrap(), ..start.clone() };
            let reopened = try_read(&universe, &written(&saved, format)).unwrap();
            let context = format!("{rule} at {generations} as {format}");
            assert!(reopened.pattern.has_same_cells(&saved.pattern), "{context}");
            assert!(
                reopened.pattern.advance(90 - generations).unwrap().has_same_cells(&end),
                "{context}"
            );
            let left = start.notes.show().unwrap().resumed_at(saved.pattern.generation());
            assert_eq!(normalised(&reopened.notes.show().unwrap()), normalised(&left), "{context}");
            assert_eq!(reopened.notes.prose(), start.notes.prose());
        }
    }
}

#[test]
fn what_is_left_of_a_show_has_its_times_and_places_brought_forward() {
    let show =
        try_read(&universe(), FULL_SCRIPT).unwrap().notes.show().unwrap().resumed_at(&145u8.into());
    assert_eq!(
        (show.stop, show.opening.centre[0], show.opening.zoom),
        (Some(45), Some(11.0), Some(8.0))
    );
    assert_eq!(
        show.waypoints.iter().map(|it| it.arrival).collect::<Vec<_>>(),
        [Arrival::AtTime(35)]
    );
    assert_eq!(
        (show.annotations[0].points[0], show.annotations[0].style.times),
        ([11.0, -8.0], Some([0, 5, 2]))
    );
    assert_eq!(show.resumed_at(&151u8.into()).annotations.len(), 2);
}

#[test]
fn a_post_without_a_position_keeps_labels_and_pastes_beside_their_cells() {
    let universe = universe();
    let start = try_read(&universe, FULL_SCRIPT).unwrap();
    let posted = try_read(
        &universe,
        &written(&Document { bounding: Bounding::Tight, ..start.clone() }, Format::Rle),
    )
    .unwrap();
    let offset = posted.pattern.bounds().unwrap().min() - start.pattern.bounds().unwrap().min();
    let expected = start.pattern.advance(80u8).unwrap().translate(&offset).unwrap();
    assert!(
        offset != Point::default()
            && posted.pattern.advance(80u8).unwrap().has_same_cells(&expected)
    );
    let moved = start.notes.show().unwrap().moved(crate::rule::Symmetry::ALL[0], &offset);
    assert_eq!(normalised(&posted.notes.show().unwrap()), normalised(&moved));
}

#[test]
fn comments_that_still_hold_are_saved_as_they_were_written() {
    let text = format!(
        "#CXRLE Pos=0,0\n#C Look:   [[ ZOOM  8  LABEL 1 1 8 \"a\" ]] [[Glider]]\n{GLIDER}\n"
    );
    let document = try_read(&universe(), &text).unwrap();
    assert_eq!(written(&document, Format::Rle), text.replace("y = 3", "y = 3, rule = B3/S23"));
}

#[test]
fn a_command_that_makes_no_sense_is_listed_once_and_costs_no_other() {
    let show = show_of(
        r#"ZOOM wide X 1 TITLE "no caption" FOO 1 2 OFF FOO T 9 T 4 COLOR DEAD Red GRAPH "caption" Y 2"#,
    );
    assert_eq!(
        show.remark().unwrap(),
        "not followed in its script: ZOOM, TITLE, FOO, T, COLOR, GRAPH"
    );
    assert_eq!((show.opening.centre[0], show.opening.caption), (Some(2.0), None));
    let Scene { centre, caption, .. } = &show.waypoints[0].scene;
    assert_eq!((centre[1], caption.as_deref()), (Some(3.0), Some("caption")));
}

#[test]
fn a_command_that_would_change_cells_is_an_error_unless_scripts_are_off() {
    let doubling = String::from_iter((1..60).map(|n| format!("RECIPE r{n} r{0} r{0} ", n - 1)));
    for (script, cause) in [
        ("KILLGLIDERS", "KILLGLIDERS would change the cells"),
        ("PASTE glider 1 1", "PASTE needs cells in RLE, or a name"),
        ("PASTEMODE SOMETIMES", "PASTEMODE needs a mode"),
        ("PASTE 3o! 5 GRID", "PASTE needs a position of two whole numbers"),
        ("PASTE 3o! 0.5 2", "PASTE needs a position of two whole numbers"),
        ("PASTET EVERY 0 PASTE o!", "a period of 1 or more"),
        ("PASTE 2C!", "state 3"),
        ("XT 1 1", "must follow a PASTE"),
        ("RANDOMIZE RANDWIDTH 99999 RANDHEIGHT 99999", "4096x4096"),
        ("RLE a o! PASTE a[9999999]", "100000 generations"),
        ("PASTET 999999999999999 999999999999999 PASTE o!", "10^15"),
        (&format!("RECIPE r0 1 {doubling}"), "200000 pastes"),
    ] {
        let error = scripted(script).unwrap_err();
        assert!(error.is_in_viewer_script() && error.to_string().contains(cause), "{error}");
        let text = format!("#C [[ {script} ]]\n{GLIDER}");
        let options = LoadOptions { ignores_viewer_script: true, ..LoadOptions::default() };
        let document = Document::read(&universe(), text.as_bytes(), "", &options).unwrap();
        assert_eq!((document.pattern.population(), document.notes.show()), (5u8.into(), None));
        assert!(written(&document, Format::Rle).contains(script));
    }
}

#[test]
fn cells_may_be_split_evolved_offset_or_random() {
    let cells = |script| {
        cells_of(
            &try_read(&universe(), &format!("#C [[ {script} ]]\nx = 0, y = 0\n!")).unwrap().pattern,
        )
    };
    assert_eq!(cells("PASTE 1 2o$ o! 5 5"), cells("PASTE 12o$o 5 5 IDENTITY"));
    assert_eq!(cells("RLE g bo$2bo$3o! PASTE g[8]"), cells("PASTE bo$2bo$3o! 2 2"));
    assert_eq!(cells("RANDFILL 100 PASTE RANDCELLS 3 1 4 0"), [(4, 0), (5, 0), (6, 0)].into());
    assert_ne!(cells("RANDOMIZE"), cells("RANDOMIZE"));
    assert!((900..1150).contains(&cells("RANDOMIZE RANDSEED a RANDFILL 25").len()));
    assert_eq!(
        scripted("XOFFSET 10 PASTE o! 0 0").unwrap().pattern.bounds().unwrap().max(),
        &Point::new(12, 2)
    );
}

#[test]
fn identify_and_census_wait_for_the_pastes() {
    let (limit, control) = (1000u32.into(), Control::default());
    let pattern = |script: &str| {
        try_read(&universe(), &format!("#C [[ {script} ]]\nx = 0, y = 0\n!")).unwrap().pattern
    };
    let later = pattern("PASTET 50 PASTE 3o! PASTET 70 PASTE 2o$2o! 9 9");
    assert_eq!(census(&later, &limit, &control).unwrap().objects.len(), 2);
    assert_eq!(identify(&later, &limit, &control).unwrap().since, Some(70u8.into()));

    let endless = pattern("PASTET EVERY 7 PASTE 2o!");
    assert!(matches!(
        identify(&endless, &limit, &control).unwrap().behaviour,
        Behaviour::Repeats { period: 7, .. }
    ));
    assert!(matches!(census(&endless, &limit, &control), Err(CensusError::Uncoded(_))));
    let distant = identify(&pattern("PASTET 5000 PASTE 3o!"), &limit, &control).unwrap();
    assert!(matches!(distant.behaviour, Behaviour::Unknown { .. }));
}

#[test]
fn mutated_scripts_are_refused_or_survive_a_save() {
    let (universe, mut dice, mut loaded) = (universe(), Dice::new(5), 0);
    let words = Vec::from_iter(FULL_SCRIPT.split(' '));
    let others = [
        "0",
        "-1",
        "1/0",
        "999999999999999",
        "\"",
        "\\",
        "]]",
        "[[",
        "OFF",
        "XT",
        "RECIPE",
        "é",
        "TRACK",
    ];
    for _ in 0..600 {
        let mut mutated = words.clone();
        for _ in 0..=dice.below(4) {
            let word = if dice.below(2) == 0 {
                others[dice.below(others.len())]
            } else {
                words[dice.below(words.len())]
            };
            let at = 3 + dice.below(mutated.len() - 10);
            drop(mutated.splice(at..at + dice.below(2), [word]));
        }
        let text = mutated.join(" ");
        let Ok(start) = try_read(&universe, &text) else { continue };
        let saved = Document { pattern: start.pattern.advance(5u8).unwrap(), ..start };
        let again = try_read(&universe, &written(&saved, Format::Macrocell))
            .unwrap_or_else(|error| panic!("{error}: {text}"));
        assert!(
            again
                .pattern
                .advance(40u8)
                .unwrap()
                .has_same_cells(&saved.pattern.advance(40u8).unwrap()),
            "{text}"
        );
        loaded += 1;
    }
    assert!((200..590).contains(&loaded), "{loaded}");
}
