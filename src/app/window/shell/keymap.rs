//! Which key does which command here, and what that key is called.

use super::command::{Command, CommandTable, Host};
use crate::platform::{IS_BROWSER, is_apple};

/// macOS acts on these with Cmd, so they are typed with Ctrl there too.
const KEPT_BY_MACOS: [&str; 7] = ["Space", "Shift+Space", "Tab", "Shift+Tab", "H", "M", "Shift+M"];

#[derive(Clone, Copy)]
pub(crate) struct Keymap {
    pub is_apple: bool,
    pub host: Host,
}

impl Keymap {
    pub fn current() -> Self {
        Self { is_apple: is_apple(), host: if IS_BROWSER { Host::Browser } else { Host::Desktop } }
    }

    pub fn has(self, command: &Command) -> bool {
        command.host.is_none_or(|host| host == self.host)
    }

    /// As `HeldKeys::spell` has it.
    fn key(self, command: &Command) -> &'static str {
        command.browser_key.filter(|_| self.host == Host::Browser).unwrap_or(command.key)
    }

    pub fn label(self, command: &Command) -> String {
        match self.key(command).strip_prefix("Ctrl+") {
            Some(rest) if self.is_apple && !KEPT_BY_MACOS.contains(&rest) => format!("Cmd+{rest}"),
            _ => self.key(command).into(),
        }
    }

    pub fn command(self, key: &str, table: &CommandTable) -> Option<&'static Command> {
        let mut commands = table.all().iter().copied().filter(|command| self.has(command));
        // A capital that has no meaning of its own is still that letter.
        let letter = key.strip_prefix("Shift+").filter(|letter| letter.len() == 1);
        let found =
            commands.find(|command| self.key(command) == key || command.other_keys.contains(&key));
        found.or_else(|| self.command(letter?, table))
    }
}
