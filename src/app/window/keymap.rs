//! Which key does which command here, and what that key is called.

use super::{command::Command, host::is_apple};
use crate::platform::IS_BROWSER;

/// For the commands whose keys a browser keeps, or its users expect it to.
const IN_BROWSER: [(Command, &str); 9] = [
    (Command::Clear, "Shift+N"),
    (Command::Reset, "Shift+R"),
    (Command::PanTool, "Shift+P"),
    (Command::Timeline, "Shift+T"),
    (Command::NewTab, "Shift+B"),
    (Command::NextTab, "PageDown"),
    (Command::PreviousTab, "PageUp"),
    (Command::CloseTab, "Shift+W"),
    (Command::Lessons, "Shift+L"),
];

/// macOS acts on these with Cmd, so they are typed with Ctrl there too.
const KEPT_BY_MACOS: [&str; 7] = ["Space", "Shift+Space", "Tab", "Shift+Tab", "H", "M", "Shift+M"];

#[derive(Clone, Copy)]
pub(super) struct Keymap {
    is_apple: bool,
    is_browser: bool,
}

impl Keymap {
    pub fn current() -> Self {
        Self { is_apple: is_apple(), is_browser: IS_BROWSER }
    }

    /// A page cannot quit, and only a page has an address.
    pub fn has(self, command: Command) -> bool {
        command != if self.is_browser { Command::Quit } else { Command::CopyLink }
    }

    /// As `HeldKeys::spell` has it.
    fn key(self, command: Command) -> &'static str {
        let moved = IN_BROWSER.iter().find(|(moved, _)| self.is_browser && *moved == command);
        moved.map_or(command.entry().key, |(_, key)| key)
    }

    pub fn label(self, command: Command) -> String {
        match self.key(command).strip_prefix("Ctrl+") {
            Some(rest) if self.is_apple && !KEPT_BY_MACOS.contains(&rest) => format!("Cmd+{rest}"),
            _ => self.key(command).into(),
        }
    }

    pub fn command(self, key: &str) -> Option<Command> {
        // Other keys that a hand expects to do the same, most of them Golly's.
        let key = match key {
            "=" => "+",
            "_" => "-",
            "Backspace" => "Delete",
            "Shift+Backspace" => "Shift+Delete",
            "Z" => "Ctrl+Z",
            "Ctrl+Y" | "Shift+Z" => "Ctrl+Shift+Z",
            "A" => "Ctrl+A",
            "Ctrl+F" => "F",
            "Ctrl+Shift+F" => "Shift+F",
            "Ctrl+]" | "F6" => "]",
            "Ctrl+[" | "F7" => "[",
            "Ctrl+I" => "N",
            "Ctrl+B" => "V",
            "Ctrl+PageDown" => "Ctrl+Tab",
            "Ctrl+PageUp" => "Ctrl+Shift+Tab",
            "F1" | "?" | "Help" => "H",
            "D" => "F2",
            "R" => ">",
            "F11" | "'" | "Ctrl+'" => "U",
            key => key,
        };
        let mut commands = Command::MENUS.iter().flat_map(|(_, commands)| *commands).copied();
        // A capital that has no meaning of its own is still that letter.
        let letter = key.strip_prefix("Shift+").filter(|letter| letter.len() == 1);
        let found = commands.find(|&command| self.has(command) && self.key(command) == key);
        found.or_else(|| self.command(letter?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_a_key_that_reaches_it_everywhere() {
        let browsers_own = [
            "Ctrl+N",
            "Ctrl+Shift+N",
            "Ctrl+T",
            "Ctrl+Shift+T",
            "Ctrl+W",
            "Ctrl+Shift+W",
            "Ctrl+Q",
            "Ctrl+Tab",
            "Ctrl+Shift+Tab",
            "Ctrl+L",
            "Ctrl+R",
            "F5",
        ];
        for is_browser in [false, true] {
            let keymap = Keymap { is_apple: false, is_browser };
            let commands = Command::MENUS.iter().flat_map(|(_, commands)| *commands);
            for &command in commands.filter(|&&command| keymap.has(command)) {
                let key = keymap.label(command);
                assert_eq!(keymap.command(&key), Some(command));
                assert!(!is_browser || !browsers_own.contains(&key.as_str()), "{key}");
            }
        }
    }

    #[test]
    fn a_mac_says_cmd_unless_the_system_has_the_key() {
        let mac = Keymap { is_apple: true, is_browser: false };
        let commands = [
            Command::Redo,
            Command::Quit,
            Command::AdvancePiece,
            Command::History,
            Command::NextTab,
            Command::Fit,
        ];
        let labels = ["Cmd+Shift+Z", "Cmd+Q", "Ctrl+Space", "Ctrl+H", "Ctrl+Tab", "F"];
        assert_eq!(commands.map(|command| mac.label(command)), labels);
    }
}
