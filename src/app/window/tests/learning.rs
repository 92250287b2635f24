//! The title screen, the lessons and the challenges.

use super::*;
use crate::{
    app::window::game::Progress,
    game::{Outcome, build, challenges, lessons},
};

fn at_title(home: Option<&Path>) -> User {
    User::of(app_of(Launch { shows_title: true, ..launch("glider") }, home))
}

impl User {
    fn click_cells(&mut self, cells: &[(i64, i64)]) {
        cells.iter().for_each(|&cell| self.drag(&[cell]));
    }

    fn try_it(&mut self) -> Outcome {
        self.click("Try it");
        self.wait_for(|world| world.resource::<Attempt>().outcome.is_some());
        self.get::<Attempt>().outcome.clone().unwrap()
    }
}

#[test]
fn a_key_or_a_click_leaves_the_title_for_the_paused_glider_and_a_setting_skips_it() {
    let (home, glider) = (tempfile::tempdir().unwrap(), User::watching("glider").cells());
    let ways: [fn(&mut User); 4] = [
        |user| user.press("Enter"),
        |user| user.press("Q"),
        |user| user.click("Play"),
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
            let wanted = build(&step.wanted, &universe()).unwrap();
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
            assert!(user.shows(&step.after));
            let onward = ["Continue", "Next lesson", "On to the challenges"];
            user.click(onward.into_iter().find(|label| user.shows(label)).unwrap());
        }
    }
    assert_eq!(user.screen(), Screen::Challenges);
    assert_eq!(user.get::<Settings>().lessons_done.len(), 6);
}

#[test]
fn a_challenge_is_lost_then_won_and_leaves_the_users_board_alone() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::of(app_with("gun", Some(home.path())));
    user.drag(&[(0, 15), (9, 15)]);
    user.press("Space [");
    let own = (user.cells(), user.generation(), user.get::<View>().aim().clone());

    user.press("Ctrl+K");
    user.click("Three make four");
    user.click_cells(&[(0, 1), (1, 1), (2, 1), (6, 6)]);
    assert!(user.shows("3 of 3 cells placed"), "a cell outside the zone is not taken");
    assert!(matches!(user.try_it(), Outcome::Lost(reason) if reason.contains("linker")));
    user.click("Change my try");
    user.click_cells(&[(0, 1), (1, 2)]);
    assert_eq!(user.try_it(), Outcome::Won { score: 1 });

    user.press("Home");
    user.press("Enter");
    assert_eq!((user.cells(), user.generation(), user.get::<View>().aim().clone()), own);
    user.press("Ctrl+Z Ctrl+Z");
    assert_eq!(user.cells().len(), 36);
    drop(user);
    let next = app_with("glider", Some(home.path()));
    assert_eq!(next.world().resource::<Settings>().bests, [("block".into(), 1)].into());
    assert_eq!(next.world().resource::<Recovery>().offers.len(), 1, "only the user's drawing");
}

#[test]
fn stamps_are_handed_out_within_the_budget_and_a_shown_solution_scores_nothing() {
    let mut user = User::watching("glider");
    user.press("Ctrl+K");
    user.click("Demolition");
    user.click_cells(&[(-1, -2)]);
    user.click_cells(&[(2, 2)]);
    assert!(user.cells().len() == 9 && user.shows("1 of 1 glider placed"));
    assert!(matches!(user.try_it(), Outcome::Won { .. }));

    user.click("Next challenge");
    user.click("Hint");
    assert!(user.shows(&challenges()[user.get::<Attempt>().number].hint));
    user.click("Show a solution");
    assert!(matches!(user.try_it(), Outcome::Won { .. }));
    assert_eq!(Vec::from_iter(user.get::<Settings>().bests.keys()), ["demolition"]);
}

#[test]
fn a_try_at_a_challenge_outlives_a_visit_to_the_library_and_undo_takes_back_a_placement() {
    let number = challenges()
        .iter()
        .position(|it| matches!(it.budget, crate::game::Budget::Cells(2..)))
        .unwrap();
    let mut user = User::watching("glider");
    let enter = |user: &mut User| {
        user.press("Ctrl+K");
        user.click(&challenges()[number].title);
    };
    enter(&mut user);
    let zone = challenges()[number].zones[0].rect();
    let before = user.cells();
    let position = user.position_of(zone.min());
    user.drag_through(MouseButton::Left, &[position]);
    let placed = user.cells();
    user.click("Library");
    assert_eq!((user.screen(), user.cells().len()), (Screen::Board, 5));
    enter(&mut user);
    assert!(user.cells() == placed && placed != before);
    user.press("Space Ctrl+R Space Z");
    assert_eq!((user.generation(), user.cells()), (0, before));
}
