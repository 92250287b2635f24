//! Everything that the user can ask for, with its name, its explanation and its key. The menus,
//! the shortcuts and the help are all made from this one table.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Phase, keymap::Keymap, settings::Settings};
use crate::{
    app::simulation::{Edit, Request, TabRequest},
    engine::Point,
    source::Source,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, handle_commands.in_set(Phase::Commands));
}

#[derive(Message, Clone, PartialEq, Debug)]
pub(super) enum UserAction {
    Command(Command),
    /// The left button on a cell, for the current tool.
    Press(Point),
    Drag(Point),
    Release,
    /// The board was dragged this far, in pixels.
    Pan(Vec2),
    /// Doubles the scale this many times, about a point of the window.
    Zoom {
        doublings: f32,
        about: Vec2,
    },
    Open(PathBuf),
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "only a page sends it"))]
    Load(Source),
    /// The fragment of an address.
    #[cfg_attr(
        not(any(target_family = "wasm", test)),
        expect(dead_code, reason = "only a page sends it")
    )]
    OpenLink(String),
    /// Takes up the stamp in a slot of the hotbar, or puts it away.
    Slot(usize),
    /// Puts the floating piece, or else the selection, in a slot.
    KeepInSlot(usize),
    /// Hangs a pattern from the pointer.
    Float(Source),
    /// Drops the floating piece on a cell, or with none lets it go.
    Drop(Option<Point>),
    /// Moves the floating piece, or else the selected cells.
    MovePiece(Point),
    Tab(TabRequest),
    /// Puts a cell in the middle of the view, at this zoom or the present one if that is closer.
    LookAt(Point, Option<f64>),
    /// Goes to the user's own board, and does this there.
    OnOwnBoard(Option<Box<UserAction>>),
}

impl UserAction {
    pub fn command(&self) -> Option<Command> {
        if let Self::Command(command) = self { Some(*command) } else { None }
    }
}

pub(super) struct Entry {
    pub label: &'static str,
    /// On Linux and Windows. `Keymap` knows the others.
    pub key: &'static str,
    pub tooltip: &'static str,
}

macro_rules! commands {
    ($($menu:literal { $($name:ident $label:literal $key:literal $tooltip:literal)* })*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub(super) enum Command { $($($name,)*)* }

        impl Command {
            pub const MENUS: &[(&str, &[Self])] = &[$(($menu, &[$(Self::$name),*])),*];

            pub fn entry(self) -> Entry {
                match self { $($(Self::$name => Entry { label: $label, key: $key, tooltip: $tooltip },)*)* }
            }
        }
    };
}

commands! {
    "File" {
        Clear "Clear" "Ctrl+N" "Start again with an empty board"
        Open "Open…" "Ctrl+O" "Open a pattern, a zip or a rule file"
        OpenClipboard "Open Clipboard" "Ctrl+Shift+O" "Open the text on the clipboard as a new pattern"
        Library "Library" "L" "Browse the built-in patterns and your own folders"
        Save "Save" "Ctrl+S" "Save this generation to the board's file, or ask for one"
        SaveAs "Save As…" "Ctrl+Shift+S" "Save this generation as .rle, .mc, .cells or .lif"
        Export "Export…" "Ctrl+E" "Make a PNG picture or a looping GIF"
        CopyLink "Copy Link" "Shift+C" "Put a link to this pattern, its rule and the view on the clipboard"
        Notes "Notes" "N" "Show and edit the pattern's name, author and comments"
        Quit "Quit" "Ctrl+Q" "Unsaved drawings are offered again at the next start"
    }
    "Edit" {
        Undo "Undo" "Ctrl+Z" "Take back the last edit, load or run"
        Redo "Redo" "Ctrl+Shift+Z" "Do again what was undone"
        Cut "Cut" "Ctrl+X" "Move the selected cells to the clipboard, as RLE"
        Copy "Copy" "Ctrl+C" "Put the selected cells on the clipboard, as RLE"
        Paste "Paste" "Ctrl+V" "Float the clipboard's pattern under the pointer; a click drops it"
        NextPasteMode "Paste Mode" "Shift+M" "Paste as or, as xor, or as a copy that replaces its whole box"
        SelectAll "Select All" "Ctrl+A" "Select the whole pattern"
        Shrink "Shrink Selection" "Shift+S" "Shrink the selection to its cells"
        DeleteInside "Delete Inside" "Delete" "Remove the selected cells"
        DeleteOutside "Delete Outside" "Shift+Delete" "Remove all but the selected cells"
        RotateRight "Rotate Right" ">" "Turn the selection or the floating copy clockwise"
        RotateLeft "Rotate Left" "<" "Turn the selection or the floating copy anticlockwise"
        FlipX "Flip Left-Right" "X" "Mirror the selection or the floating copy"
        FlipY "Flip Top-Bottom" "Y" "Turn the selection or the floating copy upside down"
        RandomFill "Random Fill" "Ctrl+5" "Fill the selection, or else the middle of the view, at random"
    }
    "Tools" {
        DrawTool "Draw" "F2" "Click or drag to draw; while paused, starting on a live cell erases"
        EraseTool "Erase" "E" "Drag to rub cells out"
        SprayTool "Spray" "S" "Drag to scatter cells at random"
        LineTool "Line" "J" "Drag to draw a straight line"
        RectangleTool "Rectangle" "O" "Drag to draw the outline of a rectangle"
        PickTool "Pick State" "F3" "Click a cell to draw in its state"
        SelectTool "Select" "F4" "Drag to select; drag a selection to move it"
        PanTool "Pan" "F5" "Drag to move the view, as the right button always does"
        LargerBrush "Larger Brush" "." "Draw, erase and spray more cells at once"
        SmallerBrush "Smaller Brush" "," "Draw, erase and spray fewer cells at once"
        Mirror "Mirror" "K" "Repeat what you draw in two, four or eight mirrors"
        NextState "Next State" "W" "Draw in the rule's next state"
        PreviousState "Previous State" "Q" "Draw in the rule's previous state"
    }
    "Run" {
        RunOrStop "Simulate / Stop" "Enter" "Run the pattern, or stop it"
        Nudge "One Generation" "Space" "Pause, or when paused advance one generation"
        Next "Next" "Tab" "Advance by one step"
        AdvancePiece "Advance Piece" "Ctrl+Space" "Advance only the floating piece, or the selection, by a generation"
        RewindPiece "Rewind Piece" "Ctrl+Shift+Space" "Take back a generation of the floating piece, or the selection"
        AdvanceOutside "Advance Outside" "Shift+Space" "Advance all but the selection by a generation"
        Back "Back" "B" "Go back by one step"
        GoTo "Go to Generation…" "G" "Jump to a generation: 1e12, +100 or -1"
        SetGeneration "Set Generation…" "Ctrl+Shift+G" "Count these cells as another generation"
        Reset "Reset" "Ctrl+R" "Return to the pattern as it was last loaded or edited"
        Faster "Faster" "+" "Double the step"
        Slower "Slower" "-" "Halve the step"
        MaxSpeed "Max speed" "M" "Build up to whichever step is measured to be fastest"
        History "Keep History" "Ctrl+H" "Mark every cell that has been live, as the rule LifeHistory does"
        ClearHistory "Clear History" "Ctrl+Shift+H" "Forget which cells have been live; marks and walls stay"
        Cancel "Cancel" "Esc" "Let go of one thing: a floating piece, a long step, a panel, a run or a selection"
    }
    "View" {
        ZoomIn "Zoom In" "]" "Double the scale; the wheel zooms about the pointer"
        ZoomOut "Zoom Out" "[" "Halve the scale"
        Fit "Fit" "F" "Show the whole pattern"
        FitSelection "Fit Selection" "Shift+F" "Show the whole selection"
        GoToCell "Go to Cell…" "Ctrl+G" "Put a cell in the middle of the view"
        Minimap "Minimap" "Ctrl+Shift+M" "Show a map when the pattern is much larger than the view"
        Follow "Follow" "T" "Keep the pattern in view while it runs"
        Grid "Grid" "#" "Rule lines between the cells when close up"
        Preview "Preview" "P" "While paused, show a ghost of the board some generations on"
        Identify "Identify" "I" "Find out what the board, or the selection, does"
        Census "Census" "C" "Count the objects that the board, or the selection, settles into"
        Timeline "Timeline" "Ctrl+T" "Plot the population, and drag to any generation"
        Controls "Controls" "Ctrl+," "Pattern, rule, theme, colour and the rest"
        NextTheme "Next Theme" "V" "Change the look"
        ReduceMotion "Reduce motion" "Ctrl+M" "Turn off trails, glow, age colours and gliding"
        HidePanels "Hide Panels" "U" "Show nothing but the board"
    }
    "Tabs" {
        NewTab "New Tab" "Ctrl+Shift+N" "Add an empty board, with its own file, undo and view"
        DuplicateTab "Duplicate Tab" "Ctrl+D" "Copy this board to a new tab"
        NextTab "Next Tab" "Ctrl+Tab" "Show the tab to the right"
        PreviousTab "Previous Tab" "Ctrl+Shift+Tab" "Show the tab to the left"
        GhostTab "Ghost" "Shift+G" "Show each other tab in turn as a ghost over this one"
        CloseTab "Close Tab" "Ctrl+W" "Close this board; it asks first about unsaved work"
    }
    "Game" {
        Title "Title Screen" "Home" "Your board is kept as it is"
        Lessons "Learn" "Ctrl+L" "Six short lessons on the real board"
        Challenges "Challenges" "Ctrl+K" "Puzzles that the engine judges"
        Help "Keys" "H" "List every key"
    }
}

impl Command {
    /// The name of its key on this system.
    pub fn key(self) -> String {
        Keymap::current().label(self)
    }

    /// Each menu, with those of its commands that exist here.
    pub fn menus() -> impl Iterator<Item = (&'static str, Vec<Self>)> {
        let exists = |command: &Self| Keymap::current().has(*command);
        Self::MENUS
            .iter()
            .map(move |(title, all)| (*title, all.iter().copied().filter(exists).collect()))
    }

    /// Whether holding its key should do it again and again.
    pub fn repeats(self) -> bool {
        use self::Command::*;
        matches!(self, Nudge | Next | Back | Undo | Redo | Faster | Slower | ZoomIn | ZoomOut)
            || matches!(self, AdvancePiece | RewindPiece | AdvanceOutside)
    }

    /// The request that it stands for, if it is simply that.
    pub fn request(self) -> Option<Request> {
        Some(match self {
            Self::Clear => Request::Clear,
            Self::Undo => Request::Undo,
            Self::Redo => Request::Redo,
            Self::RunOrStop => Request::RunOrPause,
            Self::Nudge => Request::PauseOrNudge,
            Self::Next => Request::Next,
            Self::Back => Request::Back,
            Self::Reset => Request::Reset,
            Self::ClearHistory => Request::Edit(Edit::ClearHistory),
            Self::Faster => Request::DoubleStep,
            Self::Slower => Request::HalveStep,
            Self::MaxSpeed => Request::ToggleMaxSpeed,
            Self::NewTab => Request::Tab(TabRequest::New),
            Self::DuplicateTab => Request::Tab(TabRequest::Duplicate),
            Self::NextTab => Request::Tab(TabRequest::Next),
            Self::PreviousTab => Request::Tab(TabRequest::Previous),
            _ => return None,
        })
    }
}

/// The commands that belong to no other plugin.
pub(super) fn handle_commands(
    mut actions: MessageReader<UserAction>,
    mut settings: ResMut<Settings>,
    mut exit: MessageWriter<AppExit>,
) {
    for command in actions.read().filter_map(UserAction::command) {
        match command {
            Command::Quit => _ = exit.write(AppExit::Success),
            Command::Grid => settings.grid ^= true,
            Command::Minimap => settings.minimap ^= true,
            Command::Timeline => settings.timeline ^= true,
            Command::GoTo => settings.timeline = true,
            Command::NextTheme => settings.theme = settings.theme.next(),
            Command::ReduceMotion => settings.reduce_motion ^= true,
            _ => {}
        }
    }
}
