//! Patterns in files, and the folders and dialogs that lead to them.

use std::{
    fs,
    path::{MAIN_SEPARATOR, Path},
};

use mlua::Value;

use crate::{
    engine::{Point, Slate},
    format::{Bounding, Document, Format},
    platform::files,
    script::{
        FileWanted, Message, Question,
        arrays::{Cells, Text, text_or, within_reach},
        fault::{Fault, Result, refuse},
        interpreter::Functions,
        session::Session,
        view,
    },
    workspace::Board,
};

type Words = Option<Text>;

pub(super) fn register(g: &Functions) -> mlua::Result<()> {
    g.add_changing("new", |session, Text(name)| {
        let blank = session.contents().cells().blank();
        session.replace_board(Board::new(Document::new(blank)));
        session.set_view(view::home());
        if !name.is_empty() {
            session.layer().name = name;
        }
        Ok(())
    })?;
    g.add_changing("open", |session, Text(path)| open(session, &session.path(&path)))?;
    g.add("save", |session, (Text(path), Text(format))| {
        let format = match format.to_ascii_lowercase().as_str() {
            "rle" | "rle.gz" => Format::Rle,
            "mc" | "mc.gz" => Format::Macrocell,
            _ => return refuse(r#"the format must be "rle", "rle.gz", "mc" or "mc.gz""#),
        };
        // The tab stays unsaved, since a script's file may be a passing one.
        let (path, document) = (session.path(&path), session.contents().board()?.document());
        write(session, document, &path, format)?;
        session.layer().name = name_of(&path);
        session.contents().path = Some(path);
        Ok(())
    })?;
    g.add("load", |session, Text(path)| {
        let document = read(session, &session.path(&path))?;
        Cells::of_all(
            &mut Slate::new(document.pattern.placed_at(&Point::default())?),
            &session.watch,
        )
    })?;
    g.add("store", |session, (cells, Text(path)): (Cells, Text)| {
        let contents = session.contents();
        let mut slate = Slate::new(contents.cells().blank());
        for (cell, state) in cells.iter() {
            slate.set_state(within_reach(cell)?, contents.check_state(state)?)?;
        }
        write(session, Document::new(slate.pattern()?), &session.path(&path), Format::Rle)
    })?;
    g.add("getinfo", |session, ()| {
        let notes = session.contents().notes();
        let labelled = [("#N", &notes.name), ("#O", &notes.author)];
        let labelled = labelled.into_iter().filter_map(|(tag, text)| Some((tag, text.as_ref()?)));
        let lines = labelled.chain(notes.comments.iter().map(|comment| ("#C", comment)));
        Ok(String::from_iter(lines.map(|(tag, text)| format!("{tag} {text}\n"))))
    })?;
    g.add("getpath", |session, ()| {
        Ok(session.contents().path.as_deref().map(spelled).unwrap_or_default())
    })?;
    register_folders(g)?;
    register_dialogs(g)
}

fn spelled(path: &Path) -> String {
    path.to_string_lossy().into()
}

fn as_folder(path: &Path) -> String {
    format!("{}{MAIN_SEPARATOR}", spelled(path).trim_end_matches(MAIN_SEPARATOR))
}

fn name_of(path: &Path) -> String {
    spelled(path.file_name().unwrap_or_default().as_ref())
}

fn read(session: &mut Session, path: &Path) -> Result<Document> {
    let mut document = Document::load(session.watch.universe(), path, &session.load_options())?;
    document.warnings.drain(..).for_each(|warning| session.host.tell(Message::Error(warning)));
    Ok(document)
}

/// The prelude runs a script itself.
fn open(session: &mut Session, path: &Path) -> Result<()> {
    let suffix = path.extension().unwrap_or_default().to_ascii_lowercase();
    if suffix == "rule" {
        let (folder, name) = (path.parent().unwrap_or(path), path.file_stem().unwrap_or_default());
        session.options.rule_folders.insert(0, folder.into());
        let rule = session.find_rule(&name.to_string_lossy())?;
        let (contents, watch) = session.watched();
        return contents.set_rule(rule, watch.control());
    }
    if suffix == "html" || suffix == "htm" {
        session.host.tell(Message::Status(format!("See {}", path.display())));
        return Ok(());
    }
    let (stamp, document) = (files::stamp(path), read(session, path)?);
    session.replace_board(Board::loaded(document, Some(path), stamp));
    session.layer().name = name_of(path);
    session.fit()
}

fn write(session: &Session, mut document: Document, path: &Path, format: Format) -> Result<()> {
    if session.preferences.option("savexrle")? == 0 {
        document.bounding = Bounding::Tight;
    }
    let failure = |error| Fault::new(format!("cannot write {}: {error}", path.display()));
    document.save_as(path, format).map(drop).map_err(failure)
}

fn register_folders(g: &Functions) -> mlua::Result<()> {
    g.add("getdir", |session, Text(name)| Ok(as_folder(&session.preferences.folders.get(&name)?)))?;
    g.add("setdir", |session, (Text(name), Text(path))| {
        let folder = session.path(&path);
        session.preferences.folders.set(&name, folder)
    })?;
    g.add("getfiles", |session, Text(path)| {
        let folder = session.path(&path);
        let failure = |error| Fault::new(format!("cannot read {}: {error}", folder.display()));
        let entries = fs::read_dir(&folder).map_err(failure)?.flatten();
        let mut names = Vec::from_iter(entries.map(|it| (it.path().is_dir(), it.file_name())));
        names.sort();
        let spell = |(is_folder, name): &(bool, std::ffi::OsString)| match is_folder {
            true => as_folder(name.as_ref()),
            false => spelled(name.as_ref()),
        };
        Ok(Vec::from_iter(names.iter().map(spell)))
    })
}

fn register_dialogs(g: &Functions) -> mlua::Result<()> {
    type Arguments = (Words, Words, Words, Words, Value);
    g.add("opendialog", |session, (title, types, folder, name, must_exist): Arguments| {
        let wanted = match text_or(types, "").as_str() {
            "dir" => FileWanted::Folder,
            _ if must_exist == Value::Boolean(false) => FileWanted::New(text_or(name, "")),
            _ => FileWanted::Existing,
        };
        ask_for_file(session, text_or(title, "Choose a file"), folder, wanted)
    })?;
    g.add("savedialog", |session, (title, _, folder, name, _): Arguments| {
        ask_for_file(session, text_or(title, "Save as"), folder, FileWanted::New(text_or(name, "")))
    })
}

/// Empty if the user cancels.
fn ask_for_file(
    session: &mut Session,
    title: String,
    folder: Words,
    wanted: FileWanted,
) -> Result<String> {
    let (folder, is_folder) = (session.path(&text_or(folder, "")), wanted == FileWanted::Folder);
    Ok(match session.ask(&Question::File { title, folder, wanted })? {
        Some(path) if is_folder => as_folder(path.as_ref()),
        path => path.unwrap_or_default(),
    })
}
