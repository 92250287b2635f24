//! The title screen and the lessons.

use super::*;
use crate::{
    app::window::lessons::Progress,
    engine::tests::naive::Naive,
    game::{build, lessons},
    rule::Rule,
};

fn at_title(home: Option<&Path>) -> User {
    User::of(app_of(Launch { shows_title: true, ..launch("glider") }, home))
}

#[test]
fn a_key_or_a_click_leaves_the_title_for_the_paused_glider_and_a_setting_skips_it() {
    let (home, glider) = (tempfile::tempdir().unwrap(), User::watching("glider").cells());
    let ways: [fn(&mut User); 3] = [
        |user| user.press("Enter"),
        |user| user.press("Q"),
        |user| user.drag_through(MouseButton::Left, &[Vec2::new(900.0, 300.0)]),
    ];
    for leave in ways {
        let mut user = at_title(None);
        user.wait_for(|world| *world.resource::<Simulation>().board().generation() > 2u8.into());
        assert!(user.screen() == Screen::Title && user.cells().len() > 100);
        leave(&mut user);
        user.settle();
        assert_eq!((user.screen(), user.generation()), (Screen::Board, 0));
        assert!(user.cells() == glider && user.shows("Simulate"));
    }
    at_title(Some(home.path())).click("Show this screen at the start");
    assert_eq!(at_title(Some(home.path())).screen(), Screen::Board);
}

#[test]
fn every_lesson_is_done_by_doing_what_it_asks() {
    let mut user = at_title(None);
    user.click("Learn");
    user.click("The rule");
    for (number, lesson) in lessons().iter().enumerate() {
        for (part, step) in lesson.steps.iter().enumerate() {
            let place = |progress: &Progress| (progress.lesson, progress.step, progress.is_done);
            assert_eq!(place(user.get()), (number, part, false));
            let wanted = build(&step.wanted, &universe(), &Rule::default()).unwrap();
            assert!(!user.shows("{"), "each control is named");
            for &cell in &step.questions {
                user.press("Space");
                assert!(user.generation() == 0 && user.shows("Answer the question first"));
                let is_alive = Naive::life().advance(&user.cells(), 1).contains(&cell);
                user.click("Alive");
                assert!(user.0.query_by_label(if is_alive { "Right" } else { "No" }).is_some());
                user.click("Go on");
            }
            // A stamp may miss its marks a little.
            let mut clicks = Vec::from_iter(cells_of(&wanted));
            if let Some(middle) = wanted.bounds().map(|b| b.centre()).filter(|_| step.by_stamp) {
                clicks = vec![(i64::try_from(middle.x).unwrap() - 2, middle.y.try_into().unwrap())];
            }
            user.click_cells(&clicks);
            match &step.leap {
                Some(button) => user.click(button),
                None => user.press("Enter"),
            }
            user.wait_for(|world| world.resource::<Progress>().is_done);
            assert!(user.shows(&step.after) && user.shows("in sight, of") == step.flight.is_some());
            let onward = ["Continue", "Next lesson", "On to the campaign"];
            user.click(onward.into_iter().find(|label| user.shows(label)).unwrap());
        }
    }
    assert_eq!(user.screen(), Screen::Campaign);
    assert_eq!(user.get::<Settings>().lessons_done.len(), 6);
}

#[test]
fn pointing_at_a_cell_in_a_lesson_gives_its_neighbours_and_its_fate() {
    let mut user = at_title(None);
    user.click("Learn");
    user.click("The rule");
    for (x, y, fate) in [
        (-4, 1, "0 live neighbours: it dies of loneliness"),
        (4, 1, "3 live neighbours: it lives on"),
        (3, 1, "2 live neighbours: it stays empty"),
    ] {
        user.point_at(user.position_of(&Point::new(x, y)));
        user.settle();
        assert!(user.shows(fate), "{fate}");
    }
}
