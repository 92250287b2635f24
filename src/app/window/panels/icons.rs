//! The icon of each command that has a button.

use egui_phosphor::regular as icon;

use crate::app::window::command::Command;

pub(super) fn of(command: Command) -> &'static str {
    use self::Command::*;
    match command {
        Title => icon::HOUSE,
        Undo => icon::ARROW_U_UP_LEFT,
        Redo => icon::ARROW_U_UP_RIGHT,
        Library => icon::BOOKS,
        Controls => icon::SLIDERS_HORIZONTAL,
        Open => icon::FOLDER_OPEN,
        Lessons => icon::GRADUATION_CAP,
        Challenges => icon::TROPHY,
        DrawTool => icon::PENCIL_SIMPLE,
        EraseTool => icon::ERASER,
        SprayTool => icon::SPRAY_BOTTLE,
        LineTool => icon::LINE_SEGMENT,
        RectangleTool => icon::RECTANGLE,
        PickTool => icon::EYEDROPPER,
        ClearHistory => icon::PAINT_BRUSH_HOUSEHOLD,
        SelectTool => icon::SELECTION,
        PanTool => icon::HAND,
        Mirror => icon::BUTTERFLY,
        RandomFill => icon::DICE_FIVE,
        Clear => icon::BROOM,
        Cut => icon::SCISSORS,
        Copy => icon::COPY,
        DeleteInside => icon::TRASH,
        RotateLeft => icon::ARROW_COUNTER_CLOCKWISE,
        RotateRight => icon::ARROW_CLOCKWISE,
        FlipX => icon::FLIP_HORIZONTAL,
        FlipY => icon::FLIP_VERTICAL,
        AdvancePiece => icon::CARET_LINE_RIGHT,
        RewindPiece => icon::CARET_LINE_LEFT,
        Shrink => icon::ARROWS_IN,
        Identify => icon::MAGNIFYING_GLASS,
        Cancel => icon::X,
        Reset => icon::REWIND,
        Back => icon::SKIP_BACK,
        Next => icon::SKIP_FORWARD,
        MaxSpeed => icon::LIGHTNING,
        Timeline => icon::CHART_LINE,
        ZoomIn => icon::PLUS,
        ZoomOut => icon::MINUS,
        Fit => icon::CORNERS_OUT,
        Follow => icon::CROSSHAIR,
        _ => icon::DOTS_THREE,
    }
}
