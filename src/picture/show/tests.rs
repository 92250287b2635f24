use std::{sync::Arc, time::Duration};

use super::*;
use crate::{
    engine::{Control, Pattern, Point, Rect, tests::universe},
    format::{Document, LoadOptions, viewer::Show},
    library,
    picture::{Animation, Export, Look, Rgb, Shape, Staging, Theme, lens::Shot},
    rule::Rule,
};

const STAGE: Stage = Stage {
    size: [400.0; 2],
    shape: Shape::Square,
    first: Some([[0.0; 2], [2.0; 2]]),
    present: None,
};

/// A block, so `X` and `Y` count from (1, 1).
fn document(script: &str, rule: &str) -> Document {
    let text = format!("#C [[ {script} ]]\nx = 2, y = 2, rule = {rule}\n2o$2o!");
    Document::read(&universe(), text.as_bytes(), "", &LoadOptions::default()).unwrap()
}

fn show(script: &str) -> Arc<Show> {
    document(script, "Life").notes.show().unwrap().into()
}

fn export(Document { pattern, notes, .. }: Document) -> Export {
    let staging = notes.show().map(|show| Staging {
        show: show.into(),
        first_cells: pattern.full_bounds(),
        sets_view: true,
        sets_theme: true,
        sets_pace: true,
        sets_length: true,
    });
    let look = Look { theme: Theme::CLASSIC, ..Look::default() };
    Export {
        pattern,
        lead: 0u8.into(),
        region: None,
        size: Some([200; 2]),
        look,
        animation: None,
        staging,
    }
}

fn picture(export: &Export) -> impl Fn(usize, usize) -> Rgb + use<> {
    let (pixels, [width, _]) = export.first_frame(&Control::default()).unwrap();
    move |x, y| pixels[y * usize::from(width) + x]
}

#[test]
fn the_view_eases_between_waypoints_and_carries_settings_over() {
    let mut director = Director::new(show(
        r#"X -1 Y -1 ZOOM 2 "a" PAUSE 2 ZOOM 8 "b" T 100 X 99 GPS 5 PAUSE 1 "c""#,
    ));
    let mut at = |time, held| director.shot_at(Moment { time, held }, &STAGE, 1.0);
    assert_eq!(at(0, 0.0), Shot { centre: [0.0; 2], zoom: 2.0 });
    assert_eq!(at(0, 1.0), Shot { centre: [0.0; 2], zoom: 4.0 });
    // 3t² - 2t³ at a quarter of the way.
    assert_eq!(at(25, 0.0), Shot { centre: [15.625, 0.0], zoom: 8.0 });
    assert_eq!(at(500, 0.0), Shot { centre: [100.0, 0.0], zoom: 8.0 });
    let moments =
        [(0, 0.0), (0, 0.5), (50, 0.0), (100, 0.25)].map(|(time, held)| Moment { time, held });
    assert_eq!(
        moments.map(|now| director.caption_at(now)),
        [Some("a"), Some("b"), None, Some("c")]
    );
    assert_eq!(moments.map(|now| director.pause_left(now)), [2.0, 1.5, 0.0, 0.75]);
    assert_eq!(
        moments.map(|now| director.speed_at(now).unwrap().generations_per_second()),
        [60.0, 60.0, 5.0, 5.0]
    );
}

#[test]
fn a_tracked_view_moves_with_time_and_fits_what_is_unsaid() {
    let shot =
        Director::new(show("TRACK 1/4 -1/2")).shot_at(Moment { time: 40, held: 0.0 }, &STAGE, 1.0);
    assert_eq!(shot, Shot { centre: [11.0, -19.0], zoom: 32.0 });
}

#[test]
fn a_gif_takes_its_pace_and_its_length_from_the_script() {
    let takes = |script, sets_length| {
        let staging = Staging { sets_length, ..export(document(script, "Life")).staging.unwrap() };
        let takes = Animation { frames: 7, step: 1u8.into(), delay: Duration::ZERO }
            .takes(&0u8.into(), Some(&staging));
        Vec::from_iter(
            takes
                .into_iter()
                .map(|take| (u32::try_from(take.generation).unwrap(), take.delay.as_millis())),
        )
    };
    assert_eq!(takes("GPS 4 LOOP 3", true), [(0, 250), (1, 250), (2, 250)]);
    assert_eq!(
        takes("STEP 2 PAUSE 0.1 STOP 8", true),
        [(0, 50), (0, 50), (0, 50), (6, 50), (8, 2000)]
    );
    assert!(takes("GPS 4 LOOP 3", false).iter().map(|take| take.0).eq([0, 1, 2, 0, 1, 2, 0]));
    assert_eq!(takes("ZOOM 4", true).len(), 7);
}

#[test]
fn annotations_are_drawn_at_their_cells_times_and_zooms() {
    const RED: Rgb = [255, 0, 0];
    let marks = r#"COLOR POLY Red POLYT 0 5 0 POLYFILL 3 3 8 3 8 8 3 8 10 COLOR LABEL Red LABELSIZE 60 LABEL -5 -5 10 "H""#;
    let at = |zoom: u8, lead: u8| {
        picture(&Export {
            lead: lead.into(),
            ..export(document(&format!("X -1 Y -1 ZOOM {zoom} {marks}"), "Life"))
        })
    };
    let shown = at(10, 0);
    assert_eq!([shown(160, 160), shown(55, 55)], [RED; 2]);
    assert!(shown(130, 160) != RED && shown(55, 40) != RED && shown(105, 105)[1] > 200);
    assert_ne!(at(10, 6)(160, 160), RED);
    assert_ne!(at(2, 0)(112, 112), RED);
}

#[test]
fn a_region_of_a_picture_has_the_cells_that_are_pasted_later() {
    let region = Some(Rect::spanning(Point::new(50, 50), Point::new(51, 51)));
    let export = Export {
        region,
        lead: 90u8.into(),
        staging: None,
        look: Look::default(),
        ..export(document("PASTET 80 PASTE 2o$2o! 50 50", "Life"))
    };
    assert!(picture(&export)(80, 80)[0] > 200);
}

#[test]
fn triangles_and_hexagons_are_drawn_as_such() {
    let is_live = |rule: Rule| {
        let mut cell = document("X -1 Y -1 ZOOM 40", "Life");
        cell.pattern =
            Pattern::from_cells(cell.pattern.universe(), [(0, 0)]).unwrap().numbered_for(rule);
        let shown = picture(&export(cell));
        move |x, y| shown(x, y)[0] > 200
    };
    // The cell (0, 0) has its corner in the middle. Its triangle points down, from a base of 80 pixels.
    let triangle = is_live("B/S0123L".parse().unwrap());
    assert_eq!(
        [(88, 104), (152, 104), (120, 160), (102, 160), (138, 160)].map(|(x, y)| triangle(x, y)),
        [true, true, true, false, false]
    );
    let hexagon = is_live("B/S0123H".parse().unwrap());
    assert_eq!(
        [(110, 98), (93, 117), (127, 117), (92, 98), (128, 137)].map(|(x, y)| hexagon(x, y)),
        [true, true, true, false, false]
    );
}

#[test]
fn every_showpiece_plays_itself_within_a_minute() {
    let showpieces = library::entries()
        .iter()
        .filter(|entry| ["far-in-time", "machines"].contains(&entry.category));
    for entry in showpieces {
        let staging =
            export(entry.load(&universe(), &LoadOptions::default()).unwrap()).staging.unwrap();
        let show = &staging.show;
        assert!(show.starts_at_once && show.has_view() && show.remark().is_none(), "{}", entry.key);
        let takes = Animation { frames: 1, step: 1u8.into(), delay: Duration::ZERO }
            .takes(&0u8.into(), Some(&staging));
        let seconds = takes.iter().map(|take| take.delay.as_secs_f64()).sum::<f64>();
        assert!((10.0..60.0).contains(&seconds), "{}: {seconds}", entry.key);
    }
}
