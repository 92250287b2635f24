//! The selection, the piece in hand and the clipboard.

use EditorRequest::*;

use super::*;
use crate::rule::Symmetry;

fn with_cells(rle: &str) -> Rig {
    let mut rig = Rig::of("glider");
    rig.ask([Request::Load(text(rle))]);
    rig
}

#[test]
fn a_drag_selects_and_a_drag_inside_moves_the_selection() {
    let mut rig = with_cells("3o5bo!");
    let at = Point::new;
    rig.ask([Choose(Tool::Select), Press(at(0, 0)), Drag(vec![at(1, 0), at(2, 1)]), Release]);
    rig.ask([Press(at(1, 0)), Drag(vec![at(1, 5)]), Release]);
    assert_eq!(rig.cells(), Cells::from([(0, 5), (1, 5), (2, 5), (8, 0)]));
    assert_eq!(rig.workspace.selection(), Some(&rect(0, 5, 2, 6)));
    rig.ask([Shrink, Turn(Symmetry::CLOCKWISE), DeleteOutside]);
    assert_eq!(rig.cells(), Cells::from([(1, 4), (1, 5), (1, 6)]));
    rig.ask([Select(None), DeleteInside]);
    assert_eq!(rig.heard, [Event::SelectionNeeded]);
}

#[test]
fn a_nudged_selection_passes_over_other_cells_and_is_one_thing_to_undo() {
    let mut rig = with_cells("obo!");
    rig.ask([Select(Some(rect(0, 0, 0, 0)))]);
    (0..4).for_each(|_| _ = rig.ask([MovePiece(Point::new(1, 0))]));
    assert_eq!(rig.cells(), Cells::from([(2, 0), (4, 0)]));
    rig.ask([Request::Undo]);
    assert_eq!(
        (rig.cells(), rig.workspace.selection()),
        (Cells::from([(0, 0), (2, 0)]), Some(&rect(0, 0, 0, 0)))
    );
}

#[test]
fn a_cut_removes_nothing_until_the_system_has_the_cells() {
    let mut rig = with_cells("3o!");
    rig.workspace.use_system_clipboard();
    for (answer, population) in [(ClipboardAnswer::Refused, 3), (ClipboardAnswer::Written, 0)] {
        rig.workspace.send(SelectAll);
        rig.workspace.send(Cut);
        rig.update_until(|workspace| workspace.clipboard.is_waiting());
        let question = rig.workspace.take_clipboard_question();
        assert!(
            matches!(question, Some(ClipboardQuestion::Write(text)) if text.ends_with("3o!\n"))
        );
        assert_eq!(rig.cells().len(), 3);
        rig.workspace.answer_clipboard(answer);
        assert_eq!(rig.ask([Select(None)]).1, population);
        let is_told = rig.heard.contains(&Event::Told("Cut to the clipboard".into()));
        assert_eq!(is_told, population == 0);
    }
}

#[test]
fn a_paste_whose_text_names_several_rules_asks_for_one() {
    let mut rig = Rig::of("glider");
    rig.ask([
        Request::Clear,
        Float(text("In B36/S23 or B38/S23:\n3o$o!"), PieceKind::Paste).into(),
    ]);
    let Some(Event::Ambiguous { choices, is_paste: true, .. }) = rig.heard.pop() else { panic!() };
    rig.ask([Float(choices[1].1.clone(), PieceKind::Paste), Drop(Some(Point::default()))]);
    assert_eq!(rig.workspace.board().pattern.rule().to_string(), "B38/S23");
}
