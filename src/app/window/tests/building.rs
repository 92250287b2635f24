//! Phasing, nudging and colliding pieces, and finding one's way.

use std::fs;

use super::*;
use crate::{
    engine::{Rect as CellRect, tests::naive},
    workspace::{EditorRequest, magnitude},
};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn moved(cells: &Cells, (dx, dy): (i64, i64)) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

fn later(cells: &Cells, generations: usize) -> Cells {
    naive::Naive::life().advance(cells, generations)
}

fn block_at(corner: (i64, i64)) -> Cells {
    moved(&[(0, 0), (1, 0), (0, 1), (1, 1)].into(), corner)
}

impl User {
    fn selection(&self) -> Option<CellRect> {
        self.get::<Simulation>().tab().selection.clone()
    }
}

#[test]
fn two_gliders_are_placed_phased_collided_saved_and_reopened() {
    let home = tempfile::tempdir().unwrap();
    let start = home.path().join("start.rle");
    fs::write(&start, "2o$2o!").unwrap();
    let mut user = User::watching("glider");
    user.press("Ctrl+A Ctrl+C");
    user.drop_file(&start);
    user.press("Ctrl+V");
    user.drag(&[(-8, -8)]);
    user.point_at(user.position_of(&Point::new(10, -8)));
    user.press("Ctrl+V X Ctrl+Space Ctrl+Space Ctrl+Space Ctrl+Shift+Space Left Shift+Up");
    let figures = user.0.get_by_label_contains("moved").value().unwrap();
    assert_eq!(figures, "3 × 3 at 8, -18  ·  5 cells  ·  moved -1, -10  ·  phase 2");
    user.press("Shift+Down");
    user.drag(&[(10, -8)]);

    let mirrored: Cells = GLIDER.iter().map(|(x, y)| (2 - x, *y)).collect();
    let rest = &block_at((0, 0)) | &moved(&later(&mirrored, 2), (8, -9));
    assert_eq!(user.cells(), &rest | &moved(&GLIDER.into(), (-9, -9)));

    user.press("F4");
    user.drag(&[(-11, -11), (-5, -5)]);
    user.press("Shift+S Ctrl+Space Right Right Down");
    let placed = &rest | &moved(&later(&GLIDER.into(), 1), (-7, -8));
    assert_eq!((user.cells(), user.generation()), (placed.clone(), 0));

    user.run_for(60);
    let outcome = later(&placed, 60);
    assert!(user.cells() == outcome && outcome.len() != placed.len());
    user.press("Ctrl+Shift+S");
    user.name_file("collision");
    user.press("Ctrl+N");
    user.drop_file(&home.path().join("collision.rle"));
    assert_eq!((user.cells(), user.generation()), (outcome.clone(), 60));
    assert_eq!(fs::read_to_string(&start).unwrap(), "2o$2o!");

    // The same from the shell.
    let path = |name: &str| home.path().join(name).to_string_lossy().into_owned();
    let (a, b, c) = (path("a.rle"), path("b.rle"), path("c.rle"));
    let [add_a, add_b] = [format!("{a}@-7,-7"), format!("{b}@8,-8")];
    for arguments in [
        &["glider", "--gens", "1", "-o", &a][..],
        &["glider", "--flip", "x", "--gens", "2", "-o", &b],
        &["block", "--add", &add_a, "--add", &add_b, "--gens", "60", "-o", &c],
    ] {
        crate::cli::execute(["hashlife", "run"].iter().chain(arguments)).unwrap();
    }
    user.drop_file(c.as_ref());
    assert_eq!(user.cells(), outcome);
}

#[test]
fn a_selection_passes_over_other_cells_and_is_undone_at_once() {
    let mut user = User::watching("glider");
    user.drag(&[(5, 1)]);
    let before = user.cells();
    user.press("F4");
    user.drag(&[(0, 0), (2, 2)]);
    let (view, selection) = (user.get::<View>().aim().clone(), user.selection());
    (0..8).for_each(|_| user.press("Right"));
    assert_eq!(user.cells(), &moved(&GLIDER.into(), (8, 0)) | &[(5, 1)].into());
    assert!(*user.get::<View>().aim() == view && user.shows("5 cells  ·  moved 8, 0"));
    user.press("Ctrl+Z");
    assert_eq!((user.cells(), user.selection()), (before, selection));
}

#[test]
fn what_is_outside_the_selection_advances_alone() {
    let mut user = User::watching("glider");
    user.drag(&[(8, 0), (10, 0)]);
    user.press("F4");
    user.drag(&[(7, -1), (11, 1)]);
    user.press("Shift+Space");
    assert_eq!(user.cells(), &later(&GLIDER.into(), 1) | &[(8, 0), (9, 0), (10, 0)].into());
    assert_eq!(user.generation(), 0);
}

#[test]
fn a_paste_is_or_xor_or_copy() {
    let row = |xs: &[i64]| -> Cells { xs.iter().map(|&x| (x, 0)).collect() };
    for (keys, expected) in
        [("", row(&[1, 2, 3])), (" Shift+M", row(&[2, 3])), (" Shift+M Shift+M", row(&[1, 3]))]
    {
        let mut user = blank();
        [0, 2].into_iter().for_each(|x| user.drag(&[(x, 0)]));
        user.press("Ctrl+A Ctrl+X F2");
        user.drag(&[(1, 0), (2, 0)]);
        user.press(&format!("Ctrl+V{keys}"));
        user.drag(&[(2, 0)]);
        assert_eq!(user.cells(), expected, "{keys}");
    }
}

#[test]
fn notes_are_edited_and_a_changed_library_pattern_loses_its_own() {
    let name = |user: &User| user.get::<Simulation>().board().notes.name.clone();
    let mut user = User::watching("glider");
    user.press("Ctrl+Shift+G");
    user.enter("1e6");
    assert_eq!((user.generation(), name(&user)), (1_000_000, Some("Glider".into())));
    user.drag(&[(9, 9)]);
    assert_eq!(name(&user), None);

    user.press("N");
    user.click("Edit Notes");
    for (role, label, text) in [
        (Role::TextInput, "Name", "Mine"),
        (Role::TextInput, "Author", "Me"),
        (Role::MultilineTextInput, "Comments", "One"),
    ] {
        user.click_control(role, label);
        user.enter(text);
    }
    user.click("Apply");
    user.drag(&[(-9, 9)]);
    let notes = &user.get::<Simulation>().board().notes;
    assert_eq!((notes.author.as_deref(), &notes.comments[..]), (Some("Me"), &["One".into()][..]));
    assert_eq!(name(&user), Some("Mine".into()));
    user.press("Ctrl+Z Ctrl+Z Ctrl+Z");
    assert_eq!(name(&user), Some("Glider".into()));
}

#[test]
fn the_minimap_and_go_to_cell_find_their_way_in_a_giant() {
    let far = 1i64 << 40;
    let mut user = User::watching("block");
    assert!(!user.shows("Map of the pattern"));
    user.press("Ctrl+G");
    user.enter("2^40, 2^40");
    user.drag(&[(far, far), (far + 2, far)]);
    assert!(user.cells().contains(&(far + 1, far)));

    let corner = user.0.get_by_label("Map of the pattern").rect().min + egui::vec2(9.0, 9.0);
    user.0.hover_at(corner);
    user.0.drag_at(corner);
    user.0.step();
    user.0.drop_at(corner);
    user.settle();
    assert!(user.get::<View>().visible_cells().contains(&Point::default()));
}

#[test]
fn the_plot_has_a_gap_until_it_is_filled_with_true_samples() {
    let stretches = |user: &User| user.get::<Simulation>().timeline().stretches();
    let mut user = User::watching("gun");
    user.request(Request::Seek(1_000_000_000u32.into()));
    assert!(stretches(&user).len() > 1 && stretches(&user)[0].len() == 1);
    user.press("Ctrl+T");
    let [samples] = &stretches(&user)[..] else { panic!("{:?}", stretches(&user)) };
    let gun = &user.get::<Simulation>().board().origin;
    let early = Vec::from_iter(samples.iter().filter(|[at, _]| *at < 11.0));
    assert!(early.len() > 50);
    for [at, population] in early {
        let generation = at.exp2().round() as u32 - 1;
        assert_eq!(*population, magnitude(&gun.advance(generation).unwrap().population()));
    }
}

#[test]
fn identify_keeps_up_with_the_board_and_the_selection() {
    let mut user = User::watching("beacon");
    user.press("I");
    assert!(user.shows("Population 6 to 8, mod 2") && user.shows("Rotor: 2 cells"));
    user.press("Ctrl+N");
    let stamp = EditorRequest::ToggleStamp(0, user.get::<Settings>().stamp(0));
    user.0.state_mut().world_mut().resource_mut::<Simulation>().send(stamp);
    user.settle();
    user.drag(&[(-9, 0)]);
    assert!(user.shows("Glider: spaceship") && !user.shows("Rotor"));
    user.press("F4");
    user.drag(&[(-20, 5), (-15, 9)]);
    assert!(user.shows("Dies at generation 0"));
}

#[test]
fn a_field_refuses_a_large_pattern_from_the_clipboard_and_still_works() {
    let mut user = User::watching("block");
    user.press("Ctrl+G");
    user.0.event(egui::Event::Paste("bo$".repeat(20_000)));
    user.0.event(egui::Event::Text("bo$".repeat(20_000)));
    user.settle();
    assert!(user.shows("too long for a field"));
    user.enter("9000, 9000");
    user.drag(&[(9000, 9000)]);
    assert!(user.cells().contains(&(9000, 9000)));
}
