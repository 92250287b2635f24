//! The commands that edit the board, or choose how to.

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use crate::{
    app::window::shell::{
        Command, Menu, Reach, Settings, Shell, TopBarPlace, commands, send, simulation_of,
    },
    rule::Symmetry,
    workspace::{EditorRequest, Mirror, Request, Tool},
};

pub(super) fn plugin(app: &mut App) {
    app.add_commands(COMMANDS);
}

commands! {
    CLEAR = Command::new(Menu::File, 0, "Clear", "Ctrl+N", |world| send(world, Request::Clear))
        .tooltip("Start again with an empty board")
        .icon(icon::BROOM)
        .in_browser("Shift+N");
    OPEN_CLIPBOARD = Command::new(Menu::File, 2, "Open Clipboard", "Ctrl+Shift+O", |world| send(world, EditorRequest::OpenClipboard))
        .tooltip("Open the text on the clipboard as a new pattern")
        .reach(Reach::LeadsToOwnBoard);
    UNDO = Command::new(Menu::Edit, 0, "Undo", "Ctrl+Z", |world| send(world, Request::Undo))
        .tooltip("Take back the last edit, load or run")
        .icon(icon::ARROW_U_UP_LEFT)
        .also(&["Z"])
        .reach(Reach::AnyBoard)
        .repeating()
        .in_top_bar(TopBarPlace::Right { order: 3, fits_narrow: true })
        .available_when(|world| simulation_of(world).can_travel(false));
    REDO = Command::new(Menu::Edit, 1, "Redo", "Ctrl+Shift+Z", |world| send(world, Request::Redo))
        .tooltip("Do again what was undone")
        .icon(icon::ARROW_U_UP_RIGHT)
        .also(&["Ctrl+Y", "Shift+Z"])
        .reach(Reach::AnyBoard)
        .repeating()
        .in_top_bar(TopBarPlace::Right { order: 2, fits_narrow: false })
        .available_when(|world| simulation_of(world).can_travel(true));
    CUT = Command::new(Menu::Edit, 10, "Cut", "Ctrl+X", |world| send(world, EditorRequest::Cut))
        .tooltip("Move the selected cells to the clipboard, as RLE")
        .icon(icon::SCISSORS)
        .available_when(has_selection);
    COPY = Command::new(Menu::Edit, 11, "Copy", "Ctrl+C", |world| send(world, EditorRequest::Copy))
        .tooltip("Put the selected cells on the clipboard, as RLE")
        .icon(icon::COPY)
        .available_when(has_selection);
    PASTE = Command::new(Menu::Edit, 12, "Paste", "Ctrl+V", |world| send(world, EditorRequest::Paste))
        .tooltip("Float the clipboard's pattern under the pointer; a click drops it");
    PASTE_MODE = Command::new(Menu::Edit, 13, "Paste Mode", "Shift+M", |world| send(world, EditorRequest::CyclePasteMode))
        .tooltip("Paste as or, as xor, or as a copy that replaces its whole box");
    SELECT_ALL = Command::new(Menu::Edit, 14, "Select All", "Ctrl+A", |world| send(world, EditorRequest::SelectAll))
        .tooltip("Select the whole pattern")
        .also(&["A"]);
    SHRINK = Command::new(Menu::Edit, 15, "Shrink Selection", "Shift+S", |world| send(world, EditorRequest::Shrink))
        .tooltip("Shrink the selection to its cells")
        .icon(icon::ARROWS_IN)
        .available_when(has_selection);
    DELETE_INSIDE = Command::new(Menu::Edit, 16, "Delete Inside", "Delete", |world| send(world, EditorRequest::DeleteInside))
        .tooltip("Remove the selected cells, or in a puzzle the piece")
        .icon(icon::TRASH)
        .also(&["Backspace"])
        .reach(Reach::AnyBoard)
        .available_when(|world| has_selection(world) || has_placed_piece(world));
    DELETE_OUTSIDE = Command::new(Menu::Edit, 17, "Delete Outside", "Shift+Delete", |world| send(world, EditorRequest::DeleteOutside))
        .tooltip("Remove all but the selected cells")
        .also(&["Shift+Backspace"])
        .available_when(has_selection);
    ROTATE_RIGHT = Command::new(Menu::Edit, 20, "Rotate Right", ">", |world| send(world, EditorRequest::Turn(Symmetry::CLOCKWISE)))
        .tooltip("Turn the selection or the floating copy clockwise")
        .icon(icon::ARROW_CLOCKWISE)
        .also(&["R"])
        .reach(Reach::AnyBoard)
        .available_when(has_piece);
    ROTATE_LEFT = Command::new(Menu::Edit, 21, "Rotate Left", "<", |world| send(world, EditorRequest::Turn(Symmetry::ANTICLOCKWISE)))
        .tooltip("Turn the selection or the floating copy anticlockwise")
        .icon(icon::ARROW_COUNTER_CLOCKWISE)
        .reach(Reach::AnyBoard)
        .available_when(has_piece);
    FLIP_X = Command::new(Menu::Edit, 22, "Flip Left-Right", "X", |world| send(world, EditorRequest::Turn(Symmetry::FLIP_X)))
        .tooltip("Mirror the selection or the floating copy")
        .icon(icon::FLIP_HORIZONTAL)
        .reach(Reach::AnyBoard)
        .available_when(has_piece);
    FLIP_Y = Command::new(Menu::Edit, 23, "Flip Top-Bottom", "Y", |world| send(world, EditorRequest::Turn(Symmetry::FLIP_Y)))
        .tooltip("Turn the selection or the floating copy upside down")
        .icon(icon::FLIP_VERTICAL)
        .reach(Reach::AnyBoard)
        .available_when(has_piece);
    RANDOM_FILL = Command::new(Menu::Edit, 24, "Random Fill", "Ctrl+5", fill_at_random)
        .tooltip("Fill the selection, or else the middle of the view, at random")
        .icon(icon::DICE_FIVE);
    DRAW_TOOL = Command::new(Menu::Tools, 0, "Draw", "F2", |world| send(world, EditorRequest::Choose(Tool::Draw)))
        .tooltip("Click or drag to draw; while paused, starting on a live cell erases")
        .icon(icon::PENCIL_SIMPLE)
        .also(&["D"])
        .reach(Reach::Lessons)
        .on_when(|world| is_in_use(Tool::Draw, world));
    ERASE_TOOL = Command::new(Menu::Tools, 1, "Erase", "E", |world| send(world, EditorRequest::Choose(Tool::Erase)))
        .tooltip("Drag to rub cells out")
        .icon(icon::ERASER)
        .reach(Reach::Lessons)
        .on_when(|world| is_in_use(Tool::Erase, world));
    SPRAY_TOOL = Command::new(Menu::Tools, 2, "Spray", "S", |world| send(world, EditorRequest::Choose(Tool::Spray)))
        .tooltip("Drag to scatter cells at random")
        .icon(icon::SPRAY_BOTTLE)
        .on_when(|world| is_in_use(Tool::Spray, world));
    LINE_TOOL = Command::new(Menu::Tools, 3, "Line", "J", |world| send(world, EditorRequest::Choose(Tool::Line)))
        .tooltip("Drag to draw a straight line")
        .icon(icon::LINE_SEGMENT)
        .on_when(|world| is_in_use(Tool::Line, world));
    RECTANGLE_TOOL = Command::new(Menu::Tools, 4, "Rectangle", "O", |world| send(world, EditorRequest::Choose(Tool::Rectangle)))
        .tooltip("Drag to draw the outline of a rectangle")
        .icon(icon::RECTANGLE)
        .on_when(|world| is_in_use(Tool::Rectangle, world));
    PICK_TOOL = Command::new(Menu::Tools, 10, "Pick State", "F3", |world| send(world, EditorRequest::Choose(Tool::Pick)))
        .tooltip("Click a cell to draw in its state")
        .icon(icon::EYEDROPPER)
        .available_when(has_states)
        .on_when(|world| is_in_use(Tool::Pick, world));
    SELECT_TOOL = Command::new(Menu::Tools, 11, "Select", "F4", |world| send(world, EditorRequest::Choose(Tool::Select)))
        .tooltip("Drag to select; drag a selection to move it")
        .icon(icon::SELECTION)
        .on_when(|world| is_in_use(Tool::Select, world));
    PAN_TOOL = Command::new(Menu::Tools, 12, "Pan", "F5", |world| send(world, EditorRequest::Choose(Tool::Pan)))
        .tooltip("Drag to move the view, as the right button always does")
        .icon(icon::HAND)
        .in_browser("Shift+P")
        .reach(Reach::Lessons)
        .on_when(|world| is_in_use(Tool::Pan, world));
    LARGER_BRUSH = Command::new(Menu::Tools, 20, "Larger Brush", ".", |world| send(world, EditorRequest::ResizeBrush(true)))
        .tooltip("Draw, erase and spray more cells at once");
    SMALLER_BRUSH = Command::new(Menu::Tools, 21, "Smaller Brush", ",", |world| send(world, EditorRequest::ResizeBrush(false)))
        .tooltip("Draw, erase and spray fewer cells at once");
    MIRROR = Command::new(Menu::Tools, 22, "Mirror", "K", |world| send(world, EditorRequest::CycleMirror))
        .tooltip("Repeat what you draw in two, four or eight mirrors")
        .icon(icon::BUTTERFLY)
        .on_when(|world| simulation_of(world).editor().brush.mirror != Mirror::Off);
    NEXT_STATE = Command::new(Menu::Tools, 30, "Next State", "W", |world| send(world, EditorRequest::CycleState(true)))
        .tooltip("Draw in the rule's next state")
        .available_when(has_states);
    PREVIOUS_STATE = Command::new(Menu::Tools, 31, "Previous State", "Q", |world| send(world, EditorRequest::CycleState(false)))
        .tooltip("Draw in the rule's previous state")
        .available_when(has_states);
    ADVANCE_PIECE = Command::new(Menu::Run, 10, "Advance Piece", "Ctrl+Space", |world| send(world, EditorRequest::Phase(1)))
        .tooltip("Advance only the floating piece, or the selection, by a generation")
        .icon(icon::CARET_LINE_RIGHT)
        .reach(Reach::AnyBoard)
        .repeating()
        .available_when(has_piece);
    REWIND_PIECE = Command::new(Menu::Run, 11, "Rewind Piece", "Ctrl+Shift+Space", |world| send(world, EditorRequest::Phase(-1)))
        .tooltip("Take back a generation of the floating piece, or the selection")
        .icon(icon::CARET_LINE_LEFT)
        .reach(Reach::AnyBoard)
        .repeating()
        .available_when(is_phased);
    ADVANCE_OUTSIDE = Command::new(Menu::Run, 12, "Advance Outside", "Shift+Space", |world| send(world, EditorRequest::AdvanceOutside))
        .tooltip("Advance all but the selection by a generation")
        .repeating()
        .available_when(has_selection);
}

fn fill_at_random(world: &mut World) {
    let density = f64::from(world.resource::<Settings>().fill_percent) / 100.0;
    let symmetry = world.resource::<Settings>().fill_symmetry;
    send(world, EditorRequest::FillAtRandom(density, symmetry));
}

fn has_selection(world: &World) -> bool {
    simulation_of(world).selection().is_some()
}

fn has_piece(world: &World) -> bool {
    has_selection(world) || simulation_of(world).editor().is_floating() || has_placed_piece(world)
}

fn has_placed_piece(world: &World) -> bool {
    simulation_of(world).assembler().is_some_and(|assembler| assembler.active().is_some())
}

fn has_states(world: &World) -> bool {
    simulation_of(world).board().pattern.rule().states() > 2
}

fn is_in_use(tool: Tool, world: &World) -> bool {
    let editor = simulation_of(world).editor();
    editor.tool == tool && !editor.is_floating()
}

fn is_phased(world: &World) -> bool {
    let simulation = simulation_of(world);
    match &simulation.editor().floating {
        Some(floating) => floating.phase > 0,
        None => {
            has_placed_piece(world)
                || simulation.tab().adjustment().is_some_and(|done| done.phase > 0)
        }
    }
}
