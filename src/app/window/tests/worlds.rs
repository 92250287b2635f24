//! Bounded grids, and zips.

use std::fs;

use super::*;
use crate::format::tests::bundles::zipped;

impl User {
    fn choose_world(&mut self, shape: &str) {
        self.click_control(Role::ComboBox, "World");
        self.click(shape);
    }
}

#[test]
fn a_world_is_shaped_sized_and_undone() {
    let mut user = User::watching("gun");
    user.click("Controls");
    let gun = user.cells();
    user.choose_world("Torus");
    assert_eq!((user.rule().as_str(), user.cells()), ("B3/S23:T128,128", gun.clone()));

    user.click_control(Role::TextInput, "wide");
    user.enter("20");
    assert_eq!(user.rule(), "B3/S23:T20,128");
    assert!(user.cells().len() == 4 && user.shows("Dropped 32 cells"));
    user.press("Ctrl+Z");
    assert_eq!((user.rule().as_str(), user.cells()), ("B3/S23:T128,128", gun));

    user.choose_world("Sphere");
    for label in ["Gallery…", "Keep my cells", "HighLife", "Controls"] {
        user.click(label);
    }
    assert_eq!(user.rule(), "B36/S23:S128");
    user.choose_world("Endless plane");
    assert_eq!(user.rule(), "B36/S23");
}

#[test]
fn edits_stay_inside_the_grid() {
    let mut user = blank();
    user.request(Request::Edit(Edit::SetRule("Life:P6".parse().unwrap())));
    user.drag(&[(1, 0), (5, 0)]);
    assert_eq!(user.cells(), [(1, 0), (2, 0)].into());
    user.press("Ctrl+A Ctrl+X Ctrl+V");
    user.drag(&[(2, 1)]);
    assert_eq!(user.rule(), "B3/S23:P6,6");
    assert!(user.cells().iter().all(|&(x, y)| x <= 2 && y == 1) && !user.cells().is_empty());
}

#[test]
fn a_zips_pattern_is_picked_and_recovered_with_its_rule() {
    let home = tempfile::tempdir().unwrap();
    let zip = home.path().join("two.zip");
    let rule =
        b"@RULE Mine\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002";
    let second = b"x = 2, y = 1, rule = Mine:T40\nAB!";
    fs::write(&zip, zipped(&[("a.rle", b"3o!"), ("b.rle", second), ("Mine.rule", rule)])).unwrap();
    let mut user = User::of(app_with("glider", Some(home.path())));
    user.drop_file(&zip);
    assert!(user.shows("two.zip holds 2 patterns"));
    user.click("b.rle");
    assert!(user.rule() == "Mine:T40,40" && !user.shows("two.zip holds"));
    user.drag(&[(5, 5)]);
    drop(user);

    fs::remove_file(zip).unwrap();
    let mut files = walkdir::WalkDir::new(home.path()).into_iter().flatten();
    assert!(files.all(|file| file.file_name() != "Mine.rule"));
    let mut user = User::of(app_with("glider", Some(home.path())));
    user.click("Restore");
    assert_eq!((user.rule().as_str(), user.cells().len()), ("Mine:T40,40", 3));
}
