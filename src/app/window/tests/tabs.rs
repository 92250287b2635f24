//! Tabs, saving in place, and the mark for unsaved work.

use std::fs;

use super::*;

impl User {
    /// The population of each, with a star if it is unsaved and brackets if it is on show.
    fn tabs(&self) -> String {
        let simulation = self.get::<Simulation>();
        let tabs =
            simulation.tabs().into_iter().map(|crate::workspace::Tab { id, board, .. }| {
                let text =
                    format!("{}{}", board.population, if board.is_unsaved() { "*" } else { "" });
                if *id == simulation.tab().id { format!("[{text}]") } else { text }
            });
        Vec::from_iter(tabs).join(" ")
    }
}

#[test]
fn each_tab_has_its_own_board_undo_view_and_selection() {
    let mut user = User::watching("glider");
    user.press("Space Space ] Ctrl+A");
    let view = user.get::<View>().aim().clone();
    user.press("Ctrl+C Ctrl+Shift+N Ctrl+V");
    assert!(user.get::<Simulation>().tab().selection.is_none());
    user.drag(&[(4, 4)]);
    user.press("F2 Ctrl+D");
    user.drag(&[(-4, -4)]);
    assert_eq!(user.tabs(), "5 5* [6*]");

    user.press("Ctrl+Z Ctrl+Z Ctrl+Shift+Tab Ctrl+Z Ctrl+Shift+Tab");
    assert_eq!((user.tabs().as_str(), user.generation()), ("[5] 0 5*", 2));
    assert!(
        *user.get::<View>().aim() == view && user.get::<Simulation>().tab().selection.is_some()
    );

    user.click("Ghost of Untitled 3 •");
    let ghost = user.get::<Simulation>().ghost().map(|tab| tab.board.population.clone());
    assert_eq!(ghost, Some(5u8.into()));
}

#[test]
fn opening_never_displaces_unsaved_work_and_save_clears_the_mark() {
    let home = tempfile::tempdir().unwrap();
    let [a, b] = ["a.rle", "b.rle"].map(|name| home.path().join(name));
    fs::write(&a, "3o!").and_then(|()| fs::write(&b, "7o!")).unwrap();
    let mut user = User::of(app_with("glider", Some(home.path())));
    user.drop_file(&a);
    user.drag(&[(3, 0)]);
    user.drop_file(&b);
    assert_eq!(user.tabs(), "4* [7]");

    user.press("Ctrl+Tab Ctrl+S Ctrl+Tab");
    assert_eq!(user.tabs(), "4 [7]");
    assert!(fs::read_to_string(&a).unwrap().ends_with("4o!\n"));
    assert_eq!(fs::read_to_string(&b).unwrap(), "7o!");
    user.press("Space Ctrl+S");
    user.click("Save anyway");
    user.press("Ctrl+R");
    assert_eq!(user.tabs(), "4 [7*]");
    drop(user);
    assert!(app_with("glider", Some(home.path())).world().resource::<Recovery>().offers.is_empty());
}

#[test]
fn closing_asks_about_unsaved_work() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("a.rle");
    fs::write(&file, "3o!").unwrap();
    let mut user = User::of(app_with("glider", Some(home.path())));
    user.drag(&[(9, 9)]);
    user.drop_file(&file);
    user.drag(&[(3, 0)]);
    user.press("Ctrl+W");
    user.click("Cancel");
    assert_eq!(user.tabs(), "6* [4*]");
    user.press("Ctrl+W");
    user.click("Save");
    user.settle();
    assert!(user.tabs() == "[6*]" && fs::read_to_string(&file).unwrap().ends_with("4o!\n"));
    user.press("Ctrl+W");
    user.click("Close without saving");
    assert_eq!(user.tabs(), "[0]");
    drop(user);
    assert!(app_with("glider", Some(home.path())).world().resource::<Recovery>().offers.is_empty());
}

#[test]
fn all_unsaved_tabs_are_restored_or_discarded_together() {
    let home = tempfile::tempdir().unwrap();
    let start = || User::of(app_with("glider", Some(home.path())));
    let mut user = start();
    for length in 1..=3 {
        user.press("Ctrl+Shift+N");
        user.drag(&[(1, 0), (length, 0)]);
    }
    drop(user);

    let mut user = start();
    user.click("Restore All");
    let tabs = user.tabs();
    assert!(["1*", "2*", "3*"].iter().all(|tab| tabs.contains(tab)) && tabs.len() == 10, "{tabs}");
    drop(user);

    let mut user = start();
    user.click("Discard All");
    user.click("Bring Back");
    drop(user);
    assert_eq!(start().get::<Recovery>().offers.len(), 1);
    assert!(fs::read_dir(home.path().join("recovery")).unwrap().count() <= 2);
}

#[test]
fn a_double_click_on_discard_discards_one_drawing() {
    let home = tempfile::tempdir().unwrap();
    let start = || User::of(app_with("glider", Some(home.path())));
    let mut user = start();
    for _ in 0..2 {
        user.press("Ctrl+Shift+N");
        user.drag(&[(1, 0)]);
    }
    drop(user);
    let mut user = start();
    let place = user.0.get_all_by_label("Discard").next().unwrap().rect().center();
    user.click_at(place);
    user.click_at(place);
    drop(user);
    assert_eq!(start().get::<Recovery>().offers.len(), 1);
}

#[test]
fn a_restored_tab_has_its_file_and_the_generation_that_it_had_run_to() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("a.rle");
    fs::write(&file, "3o!").unwrap();
    let mut user = User::of(app_with("glider", Some(home.path())));
    user.drop_file(&file);
    user.drag(&[(3, 0)]);
    user.run_for(7);
    let cells = user.cells();
    drop(user);

    let mut user =
        User::of(app_of(Launch { shows_title: true, ..launch("glider") }, Some(home.path())));
    assert!(user.shows("Your unsaved work was kept"));
    user.click("Show");
    user.click("Restore");
    assert_eq!((user.generation(), user.cells()), (7, cells));
    user.press("Ctrl+R Ctrl+S");
    assert!(fs::read_to_string(&file).unwrap().ends_with("4o!\n"));
}

#[test]
fn enter_answers_the_question_before_a_loss_with_another_name() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("a.rle");
    fs::write(&file, "3o!").unwrap();
    let mut user = User::watching("glider");
    user.drop_file(&file);
    user.press("Space Ctrl+S");
    assert!(user.shows("would lose generation 0"));
    for _ in ["the question", "the name"] {
        user.0.key_press(egui::Key::Enter);
        user.settle();
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), "3o!");
    assert!(fs::read_to_string(home.path().join("a-2.rle")).unwrap().contains("Gen=1"));
}
