//! Messages, questions, events, the clock, and ending.

use std::{
    thread,
    time::{Duration, Instant},
};

use mlua::Value;

use crate::{
    engine::Point,
    script::{
        Ending, Message, Question,
        arrays::{Text, text_or},
        fault::{Fault, Result, refuse},
        interpreter::Functions,
        session::Session,
    },
};

/// A sleeping script is stopped within this long.
const NAP: Duration = Duration::from_millis(20);

type Words = Option<Text>;

pub(super) fn register(g: &Functions) -> mlua::Result<()> {
    let messages: [(_, fn(_) -> _); 3] =
        [("show", Message::Status), ("error", Message::Error), ("settitle", Message::Title)];
    for (name, message) in messages {
        g.add(name, move |session, Text(text)| {
            session.host.tell(message(text));
            Ok(())
        })?;
    }
    for (name, is_warning) in [("note", false), ("warn", true)] {
        g.add(name, move |session, (Text(text), can_cancel): (Text, Value)| {
            let can_cancel = can_cancel != Value::Boolean(false);
            session.insist(&Question::Note { text, is_warning, can_cancel }).map(drop)
        })?;
    }
    g.add("getstring", |session, (Text(prompt), initial, title): (Text, Words, Words)| {
        session.insist(&Question::Text {
            title: text_or(title, ""),
            prompt,
            initial: text_or(initial, ""),
        })
    })?;
    g.add("savechanges", |session, (Text(question), Text(detail))| {
        let labels = ["Yes", "No", "Cancel"].map(String::from).into();
        Ok(choose(session, question, detail, labels)?.to_lowercase())
    })?;
    g.add(
        "query",
        |session, (Text(question), Text(detail), yes, no, cancel): (_, _, Words, Words, Words)| {
            let labels = [text_or(yes, "Yes"), text_or(no, "No"), text_or(cancel, "Cancel")];
            choose(
                session,
                question,
                detail,
                labels.into_iter().filter(|it| !it.is_empty()).collect(),
            )
        },
    )?;
    register_events(g)?;
    register_time(g)?;
    register_endings(g)
}

/// To cancel is to choose the last.
fn choose(
    session: &mut Session,
    question: String,
    detail: String,
    labels: Vec<String>,
) -> Result<String> {
    let last = labels.last().cloned().unwrap_or_default();
    Ok(session.ask(&Question::Choice { question, detail, labels })?.unwrap_or(last))
}

fn register_events(g: &Functions) -> mlua::Result<()> {
    g.add("getevent", |session, listens: Value| {
        let listens = listens != Value::Boolean(false);
        session.host.listen(listens);
        let wanted = session.host.wanted_tab().filter(|_| session.watch.is_checking.get());
        if let Some(index) = session.layers.iter().position(|layer| Some(layer.id) == wanted)
            && session.preferences.option("switchlayers")? == 1
        {
            session.current = index;
            session.update()?;
        }
        Ok(listens.then(|| session.host.next_event()).flatten().unwrap_or_default())
    })?;
    g.add("doevent", |session, Text(event)| {
        match Vec::from_iter(event.split(' '))[..] {
            ["key", key, modifiers] => session.host.press(key, modifiers),
            [""] | ["kup" | "mup", _] | ["click" | "oclick", _, _, _, _] | ["file", _, ..] => {}
            ["zoomin" | "zoomout" | "ozoomin" | "ozoomout", _, _] => {}
            _ => return refuse(format!("{event:?} is not an event that getevent would give")),
        }
        Ok(())
    })?;
    g.add("getxy", |session, ()| {
        let (pointer, grid) = (session.look(), session.contents().grid());
        let on_grid = pointer.filter(|cell| grid.is_none_or(|grid| grid.rect().contains(cell)));
        Ok(on_grid.map(|Point { x, y }| format!("{x} {y}")).unwrap_or_default())
    })
}

fn register_time(g: &Functions) -> mlua::Result<()> {
    g.add("os", |_, ()| {
        Ok(match std::env::consts::OS {
            "windows" => "Windows",
            "macos" => "Mac",
            _ => "Linux",
        })
    })?;
    g.add("millisecs", |session, ()| Ok(session.began.elapsed().as_secs_f64() * 1e3))?;
    g.add("sleep", |session, milliseconds: f64| {
        let (began, time) = (Instant::now(), Duration::from_millis(milliseconds as u64));
        while let Some(left) = time.checked_sub(began.elapsed()) {
            thread::sleep(left.min(NAP));
            session.watch.check()?;
        }
        Ok(())
    })
}

fn register_endings(g: &Functions) -> mlua::Result<()> {
    g.add_unchecked("check", |session, is_on: bool| {
        session.watch.is_checking.set(is_on);
        Ok(())
    })?;
    g.add_unchecked("continue", |session, Text(problem)| {
        session.watch.let_it_tidy_up();
        if !problem.is_empty() {
            session.caught = Some(session.ending_of(problem));
        }
        session.exit = None;
        Ok(())
    })?;
    g.add("exit", |session, message: Words| {
        let message = Some(text_or(message, "")).filter(|message| !message.is_empty());
        session.exit = Some(message.map_or(Ending::Done, Ending::Refused));
        Err::<(), _>(Fault::Abort)
    })
}
