//! Soup search and symmetric fills in the window.

use super::*;
use crate::app::window::soups::Soups;

#[test]
fn a_search_fills_its_table_and_the_collection_and_a_click_opens_a_find() {
    let mut user = User::of(app_with("glider", None));
    user.press("Shift+I");
    user.0.get_by_label("Start searching").click();
    user.watch_until(|user| user.shows("Open Beehive") && user.shows("Open Loaf"));
    user.0.get_by_label("Stop searching").click();
    user.watch_until(|user| !user.get::<Soups>().is_running());
    assert!(user.shows("soups of Life in C1") && user.shows("Go on searching"));
    user.click("Open Beehive");
    assert_eq!(user.cells().len(), 6);
    user.0.get_all_by_label("Soup").next().unwrap().click();
    user.settle();
    assert!((80..180).contains(&user.cells().len()));
    assert!(user.get::<Simulation>().board().notes.name.as_ref().unwrap().starts_with("Soup k_"));

    let settings = user.get::<Settings>();
    assert!(settings.search_finds.contains("xs6_696") && settings.discoveries.is_empty());
    user.click("Collection");
    assert!(user.shows("Beehive"));
}

#[test]
fn a_rule_that_has_no_objects_is_refused_in_words() {
    let mut user = User::of(app_with("langtons-ant", None));
    user.press("Shift+I");
    assert!(user.shows("more than two states") && !user.shows("Start searching"));
}

#[test]
fn a_random_fill_has_the_symmetry_that_was_chosen() {
    let mut user = blank();
    user.press("Ctrl+,");
    user.0.get_by_role_and_label(egui::accesskit::Role::ComboBox, "Symmetry").click();
    user.settle();
    user.click("C4_1: quarter turn");
    user.press("Ctrl+5");
    let cells = user.cells();
    let (left, top) = (
        cells.iter().map(|cell| cell.0).min().unwrap(),
        cells.iter().map(|cell| cell.1).min().unwrap(),
    );
    assert!(
        cells.len() > 500
            && cells.iter().all(|(x, y)| cells.contains(&(left + 48 - (y - top), top + x - left)))
    );
}
