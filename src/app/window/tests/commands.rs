//! The table of commands, the menus and the small windows of the shell.

use super::*;
use crate::app::window::shell::{CommandTable, Host, Keymap};

#[test]
fn every_command_has_a_tooltip_a_place_and_keys_that_reach_it_everywhere() {
    let browsers_own = "Ctrl+N Ctrl+Shift+N Ctrl+T Ctrl+Shift+T Ctrl+W Ctrl+Shift+W Ctrl+Q Ctrl+Tab \
        Ctrl+Shift+Tab Ctrl+L Ctrl+R Ctrl+Shift+R F5";
    let app = app_with("glider", None);
    let table = app.world().resource::<CommandTable>();
    for host in [Host::Desktop, Host::Browser] {
        let keymap = Keymap { is_apple: false, host };
        for &command in table.all().iter().filter(|command| keymap.has(command)) {
            let key = keymap.label(command);
            assert_eq!(keymap.command(&key, table), Some(command));
            assert!(
                host == Host::Desktop || !browsers_own.split(' ').any(|own| own == key),
                "{key}"
            );
            assert!(!command.tooltip.is_empty(), "{command:?}");
        }
    }
    assert!(
        table
            .all()
            .windows(2)
            .all(|pair| (pair[0].menu, pair[0].place) != (pair[1].menu, pair[1].place))
    );
}

#[test]
fn a_mac_says_cmd_unless_the_system_has_the_key() {
    let (mac, app) = (Keymap { is_apple: true, host: Host::Desktop }, app_with("glider", None));
    let label = |key| mac.label(mac.command(key, app.world().resource()).unwrap());
    let keys = ["Ctrl+Shift+Z", "Ctrl+Q", "Ctrl+Space", "Ctrl+H", "Ctrl+Tab", "F"];
    assert_eq!(keys.map(label), ["Cmd+Shift+Z", "Cmd+Q", "Ctrl+Space", "Ctrl+H", "Ctrl+Tab", "F"]);
}

#[test]
fn an_open_menu_follows_the_pointer_along_the_bar() {
    let mut user = User::watching("glider");
    user.click("File");
    user.0.get_by_label("Edit").hover();
    user.settle();
    assert!(user.shows("Select All") && !user.shows("Save As"));
}

#[test]
fn go_to_cell_keeps_the_zoom() {
    let mut user = User::watching("glider");
    user.press("[ [ [ [ [ [");
    let zoom = user.get::<View>().aim().zoom;
    user.press("Ctrl+G");
    user.enter("5000, 0");
    let view = user.get::<View>();
    assert!(view.aim().zoom == zoom && view.visible_cells().min().x > 0.into());
}

#[test]
fn the_step_field_and_the_notes_have_room_for_their_text() {
    let mut user = User::watching("glider");
    user.request(Request::SetStep(1_234_567_890u32.into()));
    let field = user.0.get_by_role_and_label(Role::TextInput, "Step").rect();
    let font = egui::TextStyle::Body.resolve(&user.0.ctx.global_style());
    assert!(
        field.width() > 12.0 + 10.0 * user.0.ctx.fonts_mut(|fonts| fonts.glyph_width(&font, '0'))
    );

    let mut height_of = |comment: String| {
        let notes = crate::format::Notes { comments: vec![comment.clone()], ..default() };
        user.request(Request::SetNotes(notes));
        user.press("N");
        let height = user.0.get_by_label(&comment).rect().height();
        user.press("N");
        height
    };
    assert_eq!(height_of("word ".repeat(15) + "end"), height_of("end".into()));
}
