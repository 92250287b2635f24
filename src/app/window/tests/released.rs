//! What a release stored, as that release wrote it in `tests/released/home`, opens whole.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::picture::Theme;

/// A copy of the stored folder. Its settings name the stamp by a full path, written as `HOME`.
fn released_home() -> TempDir {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/home");
    let home = tempfile::tempdir().unwrap();
    for folder in ["recovery", "rules", "stamps"] {
        fs::create_dir(home.path().join(folder)).unwrap();
        for file in fs::read_dir(stored.join(folder)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), home.path().join(folder).join(file.file_name())).unwrap();
        }
    }
    let settings = fs::read_to_string(stored.join("settings.toml")).unwrap();
    let path = home.path().to_str().unwrap().replace('\\', "/");
    fs::write(home.path().join("settings.toml"), settings.replace("HOME", &path)).unwrap();
    home
}

#[test]
fn scores_lessons_and_a_stamp_outlive_a_change_of_settings() {
    let home = released_home();
    fs::remove_dir_all(home.path().join("recovery")).unwrap();
    User::of(app_with("glider", Some(home.path()))).press("#");

    let mut user = User::of(app_with("glider", Some(home.path())));
    let settings = user.get::<Settings>();
    assert_eq!((settings.theme, settings.grid), (Theme::CLASSIC, false));
    assert_eq!(settings.bests, [("blinker".into(), 4), ("block".into(), 4)].into());
    assert_eq!(settings.lessons_done, ["rule".into()].into());
    assert_eq!(settings.recent_files.len(), 3);
    user.press("Ctrl+N 3");
    user.drag(&[(0, 0)]);
    let glider = user.cells();
    user.run_for(4);
    assert_eq!(user.cells(), glider.iter().map(|(x, y)| (x + 1, y + 1)).collect());
    assert_eq!(glider.len(), 5);
}

#[test]
fn recovery_files_keep_their_states_and_rules() {
    let home = released_home();
    let mut user = User::of(app_with("glider", Some(home.path())));
    user.click("Restore All");
    let mut restored = Vec::new();
    for _ in 0..3 {
        let name = user.get::<Simulation>().board().notes.name.clone().unwrap();
        let mut cells: Vec<_> = user.board().into_iter().collect();
        cells.sort();
        restored.push((name, user.rule(), cells));
        user.press("Ctrl+Tab");
    }
    restored.sort();
    let column = vec![((0, 0), 1), ((0, 1), 2), ((0, 4), 1)];
    let marked = [(0, 0, 1), (0, 1, 4), (0, 4, 1), (1, 0, 2), (1, 1, 5), (2, 0, 3), (2, 1, 6)];
    let marked = marked.map(|(x, y, state)| ((x, y), state)).to_vec();
    assert_eq!(
        restored,
        [
            ("Beside".into(), "Creep".into(), column.clone()),
            ("Marked".into(), "LifeHistory".into(), marked),
            ("Within".into(), "Sprout".into(), column),
        ]
    );
}
