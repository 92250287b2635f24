//! The words, the ghost and the lanes, for collisions whose results are well known.

use super::*;
use crate::{
    engine::{
        Pattern,
        tests::{cells_of, naive::Naive},
    },
    rule::{Rule, Symmetry},
    workspace::Pose,
};

fn at(cells: &str, x: i64, y: i64, turn: usize) -> Figure {
    serde_json::from_value(serde_json::json!({ "cells": cells, "at": [x, y], "turn": turn }))
        .unwrap()
}

fn forecast(board: &[Figure], piece: Figure) -> (Forecast, Pattern) {
    let (universe, life) = (universe(), Rule::default());
    let [board, piece] = [board, &[piece]].map(|figures| build(figures, &universe, &life).unwrap());
    (
        Forecast::of(&board, &piece, crate::game::aim::Outlook::to(400), &Control::default())
            .unwrap(),
        board.union(&piece).unwrap(),
    )
}

#[test]
fn a_piece_is_said_to_do_what_it_does() {
    let (block, glider, gun) =
        ([at("block", 12, 12, 0)], [at("glider", 0, 0, 0)], [at("gun", 0, 0, 0)]);
    // What the glider would have done to the pond is not the block's doing.
    let guarded = [at("glider", 0, 0, 0), at("pond", 24, 24, 0)];
    for (board, piece, words) in [
        (&block[..], at("glider", 0, 0, 0), "leaves nothing"),
        (&block, at("glider", -6, -1, 0), "leaves a block"),
        (&block, at("glider", -5, -1, 0), "leaves four beehives"),
        (&block, at("glider", -7, -1, 0), "misses by one lane"),
        (&block, at("glider", -8, -1, 0), "misses by two lanes"),
        (&block, at("glider", 0, 0, 3), "a glider leaves north-west"),
        (&glider, at("b2o$obo$bo!", 7, 9, 0), "a glider leaves north-east"),
        (&gun, at("eater", 34, 20, 0), "stops a glider"),
        (&guarded, at("block", 12, 12, 0), "stops a glider, and is used up"),
        (&block, at("o!", 0, 0, 0), "dies out, and changes nothing else"),
        (&[], at("5o!", 0, 0, 0), "leaves four blinkers"),
        (&[], at("o!", 0, 0, 0), "leaves nothing"),
        (&[], at("r-pentomino", 0, 0, 0), "is still changing after 400 generations"),
    ] {
        assert_eq!(forecast(board, piece.clone()).0.words, words, "{piece:?}");
    }
}

#[test]
fn a_ship_that_crosses_anothers_lane_is_told_which_way_its_timing_is_off() {
    let crossing = [at("glider", 60, 0, 1)];
    let [early, late] =
        [10, -10].map(|start| forecast(&crossing, at("glider", start, start, 0)).0.words);
    assert!(early.ends_with("too early") && late.ends_with("too late"), "{early}; {late}");
}

#[test]
fn the_ghost_is_what_the_naive_simulator_leaves_and_a_lane_runs_through_its_glider() {
    let (pulled, board) = forecast(&[at("block", 12, 12, 0)], at("glider", -6, -1, 0));
    let ending = Naive::life().advance(&cells_of(&board), 400);
    assert_eq!(
        (
            pulled.made.into_iter().collect::<crate::engine::tests::naive::Cells>(),
            pulled.removed.len()
        ),
        (ending, 4)
    );

    let (turned, board) = forecast(&[at("glider", 0, 0, 0)], at("b2o$obo$bo!", 7, 9, 0));
    let headings = Vec::from_iter(turned.lanes.iter().map(|lane| (lane.heading, lane.kind)));
    assert_eq!(headings, [((1, -1), LaneKind::Open), ((1, 1), LaneKind::Closed)]);
    let [x, y] = turned.lanes[0].ends[0];
    let far_on = Naive::life().advance(&cells_of(&board), 300);
    assert!(far_on.iter().all(|cell| ((cell.0 + cell.1 + 1) as f64 - (x + y)).abs() < 2.5));
}

#[test]
fn a_parts_phases_and_lanes_turn_with_it() {
    let judge = judge_for("echo");
    let (glider, boat) = (&judge.kit.parts[0].0, &judge.ports[1]);
    for turn in Symmetry::ALL {
        let pose = Pose { at: (3, -7), turn, phase: 1 };
        let cells = |pose| glider.cells(pose).map(|(cell, _)| cell).collect();
        assert_eq!(
            Naive::life().advance(&cells(glider.phased(pose, -9)), 15),
            cells(glider.phased(pose, 6))
        );
        assert_eq!(pose.turned(Symmetry::CLOCKWISE).place((2, 1)), {
            let (x, y) = Symmetry::CLOCKWISE.apply(turn.apply((2, 1)));
            (3 + x, y - 7)
        });
    }
    assert_eq!(
        Vec::from_iter(boat.lanes.iter().map(|lane| lane.kind)),
        [LaneKind::Open, LaneKind::Entry]
    );
    for key in ["stop-the-stream", "bend"] {
        assert!(
            judge_for(key).ports[0].lanes.iter().any(|lane| lane.kind == LaneKind::Entry),
            "{key}"
        );
    }
}

#[test]
fn a_part_that_works_is_never_said_to_miss_or_to_stop_what_it_turns() {
    for (key, words) in [
        ("bend", "south-west"),
        ("dogleg", "north-east"),
        ("open-fire", "gliders leave south-east"),
    ] {
        let judge = judge_of(&level(key).unwrap().puzzle);
        let mut first = judge.solution();
        first.pieces.truncate(1);
        let said = judge.forecast(0, &first, Some(0), &Control::default()).unwrap().words;
        assert!(said.ends_with(words), "{key}: {said}");
    }
}

#[test]
fn a_glider_that_only_grazes_an_output_is_one_pulse() {
    let judge = judge_of(&level("sorting-office").unwrap().puzzle);
    let solution = judge.solution();
    let reflector =
        (0..2).max_by_key(|&position| judge.kit.part(&solution.pieces[position]).cost()).unwrap();
    for cells in -3..=3 {
        let mut moved = solution.clone();
        moved.pieces[reflector].pose = moved.pieces[reflector].pose.moved((cells, cells));
        assert!(
            judge.wins(&moved).is_some() || !judge.reason(&moved).contains("not wanted"),
            "{cells}"
        );
    }
}
