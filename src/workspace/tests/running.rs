//! Running, seeking and going back.

use super::*;
use crate::{
    engine::{
        Soup,
        tests::{Dice, universe_with},
    },
    rule::Symmetry,
};

fn stroke(stroke: u64, cells: &[(i64, i64)]) -> Request {
    Request::Edit(Edit::Stroke {
        stroke,
        ink: Ink::Toggle(1),
        cells: cells.iter().map(|&(x, y)| Dab::new(Point::new(x, y), [(0, 0)])).collect(),
    })
}

#[test]
fn a_bounded_run_never_overshoots_and_is_one_thing_to_undo() {
    let mut rig = Rig::of("r-pentomino");
    assert_eq!(
        rig.ask([Request::SetStep(500u32.into()), Request::RunFor(1103u32.into())]),
        (1103, 116)
    );
    assert_eq!(rig.ask([Request::Undo]), (0, 5));
    assert_eq!(rig.ask([Request::Redo, Request::Next]), (1603, 116));
}

#[test]
fn extinction_stops_the_run_and_says_so() {
    let mut rig = Rig::of("diehard");
    assert_eq!(rig.ask([Request::SetInterval(Duration::ZERO), Request::Run]), (130, 0));
    assert_eq!(rig.heard.last(), Some(&Event::DiedOut));
}

#[test]
fn reset_returns_to_the_last_edit_and_undoing_that_restores_the_one_before() {
    let mut rig = Rig::of("glider");
    assert_eq!(
        rig.ask([
            Request::Next,
            stroke(1, &[(20, 0)]),
            stroke(1, &[(21, 0), (22, 0)]),
            Request::Next
        ]),
        (2, 8)
    );
    assert_eq!(rig.ask([Request::Reset]), (1, 8));
    assert_eq!(rig.ask([Request::Undo, Request::Undo, Request::Undo]), (1, 5));
    assert_eq!(rig.ask([Request::Reset]), (0, 5));
    assert_eq!(rig.ask([Request::Clear]), (0, 0));
    assert_eq!(rig.ask([Request::Undo, stroke(2, &[(0, 2), (1, 2), (9, 9)])]), (0, 3));
}

#[test]
fn a_bad_file_leaves_the_board_alone() {
    let mut rig = Rig::of("glider");
    assert_eq!(
        rig.ask([Request::Load(Source::Text { origin: "post".into(), text: "x = 1\n2k!".into() })]),
        (0, 5)
    );
    assert!(matches!(&rig.heard[..], [Event::Failed(message)] if message.contains("post, line 2")));
    assert_eq!(rig.ask([Request::Load(Source::Library("acorn".into()))]), (0, 7));
}

#[test]
fn four_quarter_turns_of_an_odd_selection_change_nothing() {
    let mut rig = Rig::of("acorn");
    let (before, mut rect) = (
        cells_of(&rig.workspace.board().pattern),
        Rect::spanning(Point::new(0, 0), Point::new(6, 3)),
    );
    for turn in 1..=4 {
        rig.ask([Request::Edit(Edit::Transform(rect.clone(), Symmetry::CLOCKWISE))]);
        rect = Edit::turned_rect(&rect, Symmetry::CLOCKWISE);
        let board = rig.workspace.board();
        assert!(rect.encloses(board.bounds.as_ref().unwrap()));
        assert_eq!(cells_of(&board.pattern) == before, turn == 4);
    }
}

#[test]
fn seeks_in_random_order_equal_fresh_runs_even_in_a_tiny_budget() {
    let fresh = Document::from_library(&universe(), "acorn").unwrap().pattern;
    for memory in [1 << 20, 64 << 20] {
        let acorn = Document::from_library(&universe_with(memory, 2), "acorn").unwrap();
        let (mut rig, mut dice) = (Rig::new(acorn), Dice::new(1));
        for _ in 0..80 {
            let bits = dice.below(24);
            let generation = dice.below(1 << bits);
            assert_eq!(
                rig.ask([Request::Seek(generation.into())]).0,
                generation as u128,
                "{:?}",
                rig.heard.last()
            );
            assert_eq!(
                cells_of(&rig.workspace.board().pattern),
                cells_of(&fresh.advance(generation).unwrap())
            );
        }
    }
}

#[test]
fn stepping_back_works_far_ahead_and_stops_at_the_origin() {
    let mut rig = Rig::of("gun");
    assert_eq!(rig.ask([Request::Seek(10u64.pow(12).into())]), (10u128.pow(12), 166_666_666_713));
    assert_eq!(rig.ask([Request::Back]), (10u128.pow(12) - 1, 166_666_666_707));
    assert_eq!(rig.ask([Request::SetStep(u64::MAX.into()), Request::Back, Request::Back]), (0, 36));
}

#[test]
fn cancelling_an_endless_step_keeps_the_board() {
    let mut rig = Rig::of("r-pentomino");
    let rect = Rect::spanning(Point::new(0, 0), Point::new(40, 40));
    let explosive = [
        Edit::SetRule("B2/S".parse().unwrap()),
        Edit::RandomFill { state: 1, rect, density: 0.2, symmetry: Default::default(), seed: 1 },
    ];
    let before = rig.ask(explosive.map(Request::Edit));
    rig.workspace.send(Request::SetStep(u64::MAX.into()));
    rig.workspace.send(Request::Next);
    rig.update_until(|workspace| {
        workspace.job().is_some_and(|job| {
            job.task.control.generation().is_some_and(|reached| reached.bits() > 6)
        })
    });
    let control = rig.workspace.job().unwrap().task.control.clone();
    assert_eq!(rig.ask([Request::Cancel]), before);
    assert!(control.is_cancelled());
}

#[test]
fn max_speed_outruns_the_users_step_and_leaves_it_alone() {
    let mut rig = Rig::of("glider");
    assert_eq!(
        rig.ask([Request::ToggleMaxSpeed, Request::RunFor(100_000u32.into())]),
        (100_000, 5)
    );
    assert!(rig.workspace.revision() < 1000 && rig.workspace.clock().current_step() == 1u8.into());
}

#[test]
fn a_load_that_runs_out_of_memory_sheds_history_and_tries_again() {
    let glider = Document::from_library(&universe_with(4 << 20, 1), "glider").unwrap();
    let mut rig = Rig::new(glider);
    for seed in 0..12 {
        rig.ask([Request::Load(Source::Soup(
            Soup { width: 2048, height: 2048, density: 0.5, seed },
            Default::default(),
        ))]);
        assert!(matches!(rig.heard.last(), Some(Event::Loaded { .. })), "{:?}", rig.heard.last());
    }
}
