//! Rule files that change, and rules that are pasted.

use std::fs;

use super::*;

const TABLE: &str = "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n";
const GROWS: &str = "000011\n";
const DIES: &str = "100000\n";
const SEED: &str = "x = 1, y = 1, rule = Mine\no!\n";

#[test]
fn an_edited_rule_file_is_picked_up_by_reset_by_its_name_and_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let write =
        |line| fs::write(folder.path().join("Mine.rule"), format!("{TABLE}{line}")).unwrap();
    write(GROWS);
    fs::write(folder.path().join("seed.rle"), SEED).unwrap();
    let mut rig = Rig::of("glider");
    rig.open(&folder.path().join("seed.rle"));
    assert_eq!(rig.ask([Request::Next]), (1, 2));
    write(DIES);
    assert_eq!(rig.ask([Request::Reset, Request::Next]), (1, 0));
    assert!(!rig.workspace.board().is_unsaved());

    write(GROWS);
    assert_eq!(rig.ask([Request::Back, Request::ReloadRule, Request::Next]), (1, 2));
    write(DIES);
    let retyped = rig.workspace.find_rule("Mine").unwrap();
    assert_eq!(rig.ask([Edit::SetRule(retyped).into(), Request::Next]), (2, 2));

    write("no table");
    assert_eq!(rig.ask([Request::Reset]), (1, 2));
    assert!(matches!(rig.heard.last(), Some(Event::Failed(cause)) if cause.contains("line 6")));
}

#[test]
fn a_rule_that_came_with_its_pattern_is_read_again_from_that() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, path) = (Rig::of("glider"), folder.path().join("seed.rle"));
    fs::write(&path, format!("{SEED}{TABLE}{GROWS}")).unwrap();
    rig.open(&path);
    fs::write(&path, format!("{SEED}{TABLE}{DIES}")).unwrap();
    assert_eq!(rig.ask([Request::ReloadRule, Request::Next]), (1, 0));
}

#[test]
fn a_pasted_rule_serves_its_board_and_no_other() {
    let mut rig = Rig::of("glider");
    let paste = |pasted: &str| Request::from(EditorRequest::Float(text(pasted), PieceKind::Paste));
    rig.ask([Request::Clear, paste(&format!("Code: Select all\n\n{TABLE}{GROWS}")), paste(SEED)]);
    rig.click(0, 0);
    assert_eq!(rig.ask([Request::Next]), (1, 2));
    assert!(rig.workspace.find_rule("Mine:T9").is_ok());
    rig.ask([Request::Load(text("o$o!")), Request::Load(text(SEED))]);
    assert!(matches!(rig.heard[..], [.., Event::RuleMissing { .. }, Event::Failed(_)]));
}
