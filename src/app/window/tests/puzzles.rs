//! The campaign, played with the pointer and the keys.

use super::*;
use crate::{
    app::window::puzzles::{Attempt, Origin},
    game::{Judge, Outcome, level, levels},
    rule::Symmetry,
    workspace::{Assembler, Assembly},
};

impl User {
    pub(super) fn attempt(&self) -> &Attempt {
        self.get::<Playing>().0.as_ref().unwrap()
    }

    fn assembler(&self) -> &Assembler {
        self.get::<Simulation>().assembler().unwrap()
    }

    pub(super) fn assembly(&self) -> Assembly {
        self.assembler().assembly().clone()
    }

    fn judge(&self) -> std::sync::Arc<Judge> {
        self.attempt().judge.clone().unwrap()
    }

    /// Whatever is locked.
    pub(super) fn enter_level(&mut self, key: &str) {
        crate::app::window::puzzles::play(
            self.0.state_mut().world_mut(),
            Attempt::level(level(key).unwrap()),
        );
        self.settle();
    }

    fn hover_cell(&mut self, x: i64, y: i64) {
        self.point_at(self.position_of(&Point::new(x, y)));
        self.settle();
    }

    /// Runs the try, and skips to its verdict if that is far off.
    pub(super) fn run_try(&mut self) -> Outcome {
        self.click("Run");
        if self.shows("Skip to the end") {
            self.click("Skip to the end");
        }
        self.wait_for(|world| world.resource::<Playing>().0.as_ref().unwrap().seen.is_some());
        self.attempt().seen.as_ref().unwrap().outcome.clone()
    }

    fn lay_out(&mut self, wanted: &Assembly) {
        if self.assembler().in_hand().is_some() {
            self.press("Esc");
        }
        for piece in &wanted.pieces {
            self.press(&(piece.part + 1).to_string());
            // Its keys for each way round, in the order of `Symmetry::ALL`.
            let ways = ["X X", "X", "Y", "X Y", "R X", "R", "R X Y", "R Y"];
            let (turned, _) =
                ways.into_iter().zip(Symmetry::ALL).find(|way| way.1 == piece.pose.turn).unwrap();
            let phased = " Ctrl+Space".repeat(piece.pose.phase);
            self.press(&format!("{turned}{phased}"));
            self.drag(&[piece.pose.at]);
        }
        for &(x, y) in &wanted.drawn {
            self.send_drag(MouseButton::Left, &[self.position_of(&Point::new(x, y))]);
        }
        self.settle();
    }
}

#[test]
fn every_level_is_won_in_order_with_the_pointer_and_the_keys() {
    let mut user = User::watching("glider");
    user.press("Ctrl+K");
    user.click("Three make four");
    for level in levels() {
        if user.screen() == Screen::Campaign {
            user.enter_level(&level.key);
        }
        assert_eq!(user.attempt().key, level.key);
        let solution = level.puzzle.solution.assembly(&user.judge().kit).unwrap();
        user.lay_out(&solution);
        assert_eq!(user.assembly(), solution, "{}", level.key);
        assert_eq!(user.run_try(), Outcome::Won { score: level.puzzle.par }, "{}", level.key);
        assert!(user.shows("Gold!") && user.shows(&level.puzzle.moral), "{}", level.key);
        user.0.run_steps(12);
        user.click("Onward");
    }
    assert!(user.shows("53 of 53 won  ·  159 of 159 medals"));
}

#[test]
fn skipping_to_the_end_of_a_flight_shows_where_it_is_won() {
    let mut user = User::watching("glider");
    user.enter_level("echo");
    let judge = user.judge();
    user.lay_out(&judge.puzzle.solution.assembly(&judge.kit).unwrap());
    user.click("Run");
    user.wait_for(|world| *world.resource::<Simulation>().board().generation() > 1000u32.into());
    user.click("Skip to the end");
    user.wait_for(|world| world.resource::<Playing>().0.as_ref().unwrap().seen.is_some());
    user.0.run_steps(2);
    let view = user.get::<View>();
    assert!(view.can_draw() && view.visible_cells().contains(&Point::new(42, -45)));
}

#[test]
fn a_level_is_lost_then_won_and_leaves_the_users_board_alone() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::of(app_with("gun", Some(home.path())));
    user.drag(&[(0, 15), (9, 15)]);
    user.press("Space [");
    let own = (user.cells(), user.generation(), user.get::<View>().aim().clone());

    user.press("Ctrl+K");
    user.click("Demolition");
    assert!(
        user.screen() == Screen::Campaign && user.shows("Win “Special delivery” to get the glider")
    );
    user.click("Three make four");
    user.click_cells(&[(0, 1), (1, 1), (5, 5), (2, 1), (3, 3)]);
    assert!(user.cells().len() == 3 && user.shows("No cells are left") && !user.shows("Simulate"));
    assert!(matches!(user.run_try(), Outcome::Lost { .. }) && user.shows("a blinker will stay"));
    user.click("Edit");
    user.click_cells(&[(0, 1), (1, 2)]);
    assert_eq!(user.run_try(), Outcome::Won { score: 1 });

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
fn a_placed_piece_stays_a_piece_and_its_outcome_follows_the_pointer() {
    let mut user = User::watching("glider");
    user.enter_level("demolition");
    for (x, words) in [(-7, "Misses by two lanes"), (-5, "Leaves a block"), (0, "Leaves nothing")] {
        user.hover_cell(x, 0);
        assert!(user.shows(words) && user.cells().len() == 4, "{words}");
    }
    user.drag(&[(0, 0)]);
    let placed = user.cells();
    user.drag(&[(1, 1), (-3, -4)]);
    let moved = user.cells();
    assert_eq!(user.assembly().pieces[0].pose.at, (-4, -5));
    user.press("R X Left Ctrl+Space");
    assert_ne!(user.cells(), moved);
    user.press("Z Z Z Z");
    assert_eq!(user.cells(), moved);
    user.press("Space Space Z");
    assert_eq!((user.generation(), user.cells()), (0, placed));
    user.drag(&[(1, 1), (15, 0)]);
    assert_eq!(user.assembly().pieces[0].pose.at, (3, -1), "it stays within the zone");
    user.press("Delete");
    assert_eq!(user.cells().len(), 4);
}

#[test]
fn the_best_solution_and_the_present_try_both_outlive_the_program() {
    let home = tempfile::tempdir().unwrap();
    let start = || {
        let mut user = User::of(app_with("glider", Some(home.path())));
        user.enter_level("demolition");
        user
    };
    let mut user = start();
    user.drag(&[(0, 0)]);
    assert!(matches!(user.run_try(), Outcome::Won { .. }));
    let best = user.assembly();
    user.press("Up Up Left Left");
    assert!(matches!(user.run_try(), Outcome::Won { .. }), "a worse win");
    let present = user.assembly();

    let mut user = start();
    assert!(user.assembly() == present && present != best);
    user.click("My best");
    assert_eq!(user.assembly(), best);
}

#[test]
fn hints_come_one_at_a_time_and_a_shown_solution_scores_nothing() {
    let mut user = User::watching("glider");
    user.enter_level("tow");
    let hints = &level("tow").unwrap().puzzle.hints;
    for number in 1..=3 {
        let place = user.0.get_by_label(&format!("Hint {number} of 3")).rect().center();
        (0..2).for_each(|_| user.click_at(place));
        assert!(user.attempt().hints_shown == number && user.shows(&hints[number - 1]));
        user.0.run_steps(40);
    }
    let place = user.0.get_by_label("Show a solution…").rect().center();
    (0..3).for_each(|_| user.click_at(place));
    assert!(user.assembly().is_empty());
    user.0.run_steps(40);
    user.click("Yes, show it");
    assert_eq!(user.run_try(), Outcome::Won { score: level("tow").unwrap().puzzle.par });
    assert!(user.get::<Settings>().bests.is_empty());
}

#[test]
fn a_circuit_has_a_chart_and_runs_the_test_that_fails() {
    let mut user = User::watching("glider");
    user.enter_level("diode");
    user.drag(&[(0, 0), (5, 0)]);
    assert!(user.shows("Test 1 passes") && user.shows("Test 2 fails"));
    assert!(
        matches!(user.run_try(), Outcome::Lost { reason, .. } if reason.starts_with("In test 2") && reason.contains("West"))
    );
}

#[test]
fn a_board_becomes_a_puzzle_that_someone_else_plays_from_text_or_a_file() {
    let (mut user, folder) = (User::watching("block"), tempfile::tempdir().unwrap());
    user.press("Shift+Q");
    user.click("Try it out");
    assert!(user.shows("add it as a zone"));
    user.drag(&[(-12, -12), (-5, -5)]);
    user.click("Add as a zone");
    user.click("Try it out");
    assert!(user.attempt().origin == Origin::Draft && !user.shows("Copy as text"));
    user.drag(&[(-8, -8)]);
    let won = user.run_try();
    user.click("Copy as text");
    let text = user.get::<Simulation>().copied_text().to_owned();
    for (button, name) in [("Save as a file…", "mine"), ("Save as a GIF…", "win")] {
        user.click(button);
        user.name_file(folder.path().join(name).to_str().unwrap());
    }
    assert!(std::fs::read(folder.path().join("win.gif")).unwrap().starts_with(b"GIF89a"));
    user.click("Close");
    assert_eq!((user.screen(), user.cells().len()), (Screen::Board, 4));

    for source in [
        crate::source::Source::pasted(text.into()),
        crate::source::Source::File(folder.path().join("mine.puzzle")),
    ] {
        let mut friend = User::watching("glider");
        friend.request(Request::Load(source));
        friend.settle();
        assert_eq!(friend.attempt().origin, Origin::Shared);
        friend.drag(&[(-8, -8)]);
        assert!(friend.run_try() == won && friend.shows("Gold!") && !friend.shows("may have none"));
        friend.press("Home Enter");
    }
}

#[test]
fn the_daily_puzzle_opens_from_the_map() {
    let mut user = User::watching("glider");
    user.press("Ctrl+K");
    user.click("Daily Puzzle");
    let solution = user.judge().puzzle.solution.assembly(&user.judge().kit).unwrap();
    user.lay_out(&solution);
    assert!(matches!(user.run_try(), Outcome::Won { .. }));
}
