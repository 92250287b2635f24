//! Tabs, guests and their undo.

use super::*;

#[test]
fn each_tab_has_its_own_board_undo_view_and_selection() {
    let mut rig = Rig::of("glider");
    let view = Bookmark { centre: Point::new(7, 7), zoom: 3.0 };
    rig.ask([Request::Next, Request::Next, EditorRequest::SelectAll.into()]);
    rig.workspace.set_view(view.clone());
    rig.ask([
        EditorRequest::Copy.into(),
        TabRequest::New.into(),
        Request::from(EditorRequest::Paste),
    ]);
    assert_eq!((rig.workspace.selection(), &rig.workspace.tab().view), (None, &None));
    rig.click(4, 4);
    rig.ask([EditorRequest::Choose(Tool::Draw).into(), Request::from(TabRequest::Duplicate)]);
    rig.click(-4, -4);
    assert_eq!(rig.tabs(), "5 5* [6*]");

    let back = || Request::from(TabRequest::Previous);
    assert_eq!(rig.ask([Request::Undo, Request::Undo, back(), Request::Undo, back()]), (2, 5));
    assert_eq!(rig.tabs(), "[5] 0 5*");
    assert!(rig.workspace.tab().view == Some(view) && rig.workspace.selection().is_some());
}

#[test]
fn undo_and_reset_bring_back_the_view_of_their_board() {
    let mut rig = Rig::of("glider");
    let view = |zoom| Bookmark { centre: Point::default(), zoom };
    for zoom in [1.0, 2.0] {
        rig.workspace.set_view(view(zoom));
        rig.ask([Request::Next]);
    }
    rig.workspace.set_view(view(3.0));
    for (request, zoom) in [(Request::Reset, 1.0), (Request::Undo, 3.0), (Request::Undo, 2.0)] {
        rig.ask([request]);
        assert_eq!(rig.workspace.tab().view, Some(view(zoom)));
    }
}

#[test]
fn opening_never_displaces_unsaved_work_and_closing_asks_about_it() {
    let mut rig = Rig::of("glider");
    rig.click(9, 9);
    let (drawn, work) = (rig.workspace.tab().id, rig.workspace.board().work.unwrap());
    rig.ask([Request::Load(text("7o!"))]);
    assert_eq!(rig.tabs(), "6* [7]");
    rig.ask([TabRequest::CloseIfSaved, TabRequest::CloseIfSaved]);
    assert_eq!(
        (rig.tabs().as_str(), rig.heard.last()),
        ("[6*]", Some(&Event::CloseQuestioned(drawn)))
    );
    rig.ask([TabRequest::Close(drawn)]);
    assert_eq!((rig.tabs().as_str(), rig.heard.last()), ("[0]", Some(&Event::Discarded(work))));
}

#[test]
fn a_puzzle_is_not_listed_undoes_only_placements_and_keeps_its_try() {
    let (mut rig, guest) = (Rig::of("acorn"), Guest::Puzzle);
    rig.ask([Request::SetStep(8u8.into()), EditorRequest::Choose(Tool::Erase).into()]);
    let mut scene = Scene::new(Pattern::empty(rig.workspace.board().pattern.universe()), FRAME, 1);
    let kit = Kit { parts: Vec::new(), cells: 3, ink: 1, zones: vec![Area([0, 0, 9, 9])] };
    scene.assembler = Some(Assembler::new(kit.into(), scene.pattern.clone(), Assembly::default()));
    rig.ask([TabRequest::Visit(guest, Some(scene.into()))]);
    assert_eq!(rig.click(20, 20), (0, 0));
    (0..4).for_each(|x| _ = rig.click(x, 0));
    assert_eq!(rig.ask([Request::Next, Request::Reset, Request::RunFor(5u8.into())]), (5, 3));
    assert_eq!((rig.ask([Request::Undo]), rig.ask([Request::Redo])), ((0, 2), (0, 3)));
    assert_eq!(rig.tabs(), "7");

    assert_eq!(rig.ask([TabRequest::Leave.into(), Request::Next]).0, 8);
    assert_eq!(rig.workspace.editor().tool, Tool::Erase);
    assert_eq!(rig.ask([TabRequest::Visit(guest, None).into(), Request::Next]), (1, 3));
    rig.ask([TabRequest::New]);
    assert_eq!(rig.workspace.tab().id.number(), 2);
}

#[test]
fn every_request_gets_one_reply() {
    let mut rig = Rig::of("glider");
    let requests = [
        (Request::Seek(5u8.into()), Outcome::Dropped),
        (Request::Cancel, Outcome::Done),
        (Request::Seek(8u8.into()), Outcome::Done),
        (Request::Seek(9u8.into()), Outcome::Done),
        (EditorRequest::SelectAll.into(), Outcome::Done),
        (EditorRequest::Cut.into(), Outcome::Done),
        (Request::Load(text("prose")), Outcome::Failed),
    ];
    let expected = requests.map(|(request, outcome)| (rig.workspace.send(request), outcome));
    assert_eq!(rig.ask([Request::Undo; 0]), (9, 0));
    assert_eq!(rig.replies, expected);
}
