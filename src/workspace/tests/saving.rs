//! A save asks before it drops anything.

use std::fs;

use super::*;

impl Rig {
    /// What it was not done for.
    fn save(&mut self) -> String {
        self.ask([SaveRequest::ToOwnFile]);
        match &self.heard[..] {
            [Event::SaveQuestioned { losses, .. }] => losses.join("; "),
            [Event::Saved { .. }] => String::new(),
            other => panic!("{other:?}"),
        }
    }

    fn save_anyway(&mut self) {
        let Some(Event::SaveQuestioned { board, path, .. }) = self.heard.pop() else { panic!() };
        self.ask([SaveRequest::Regardless(board, path)]);
    }
}

#[test]
fn a_save_that_would_drop_what_the_file_held_asks_first_and_only_once() {
    let folder = tempfile::tempdir().unwrap();
    let timeline =
        "[M2]\n#FRAMES 2 0 2^0\n***$\n4 1 0 0 0\n#FRAME 0 2\n*$*$*$\n4 3 0 0 0\n#FRAME 1 4\n";
    for (name, contents, loss) in [
        ("film.mc", timeline, "the earlier frames"),
        ("list.lif", "#Life 1.06\n-100 -100\n-99 -100", "it is Life 1.06"),
        ("far.lif", "#Life 1.05\n#P -100 -100\n***", "its coordinates"),
        ("two.rle", "3o$o!\n2o$2o!", "its second pattern"),
        ("runs.txt", "3o$o!", "it is RLE"),
        ("wide.rle", "x = 30, y = 1, rule = Life:P20,60\n30o!", "do not fit"),
        ("more.rle", "3o$o!\n@RULE Other\n@COLORS\n1 2 3 4", "the rule Other"),
    ] {
        let (mut rig, path) = (Rig::of("glider"), folder.path().join(name));
        fs::write(&path, contents).unwrap();
        rig.open(&path);
        rig.click(5, 5);
        assert!(rig.save().contains(loss), "{name}: {}", rig.save());
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
        rig.save_anyway();
        assert!(
            fs::read_to_string(&path).unwrap() != contents && !rig.workspace.board().is_unsaved()
        );
        assert_eq!(rig.save(), "", "{name}");
    }
}

#[test]
fn a_later_generation_or_a_change_on_disk_is_asked_about_and_an_edit_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, path) = (Rig::of("glider"), folder.path().join("a.rle"));
    fs::write(&path, "3o!").unwrap();
    rig.open(&path);
    rig.click(3, 0);
    assert_eq!(
        (rig.tabs().as_str(), rig.save().as_str(), rig.tabs().as_str()),
        ("[4*]", "", "[4]")
    );
    rig.ask([Request::Next]);
    assert!(rig.save().contains("generation 0, since the board is now at 1"));
    rig.ask([Request::Reset]);
    fs::write(&path, "Someone else's 5o$o!").unwrap();
    assert!(rig.save().contains("changes that were made"));
    fs::remove_file(&path).unwrap();
    assert_eq!((rig.save().as_str(), path.exists()), ("", true));
}

#[test]
fn a_board_with_no_file_needs_a_name_and_a_format_must_hold_its_states() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::of("wireworld-clock");
    rig.click(-3, -3);
    rig.ask([SaveRequest::ToOwnFile]);
    let Some(Event::NameNeeded(board)) = rig.heard.pop() else { panic!() };
    rig.ask([SaveRequest::To(board.clone(), folder.path().join("a.cells"))]);
    rig.save_anyway();
    assert!(rig.workspace.board().is_unsaved());
    rig.ask([SaveRequest::To(board, folder.path().join("a.mc"))]);
    assert!(!rig.workspace.board().is_unsaved());
}
