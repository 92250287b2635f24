//! Sets Lua up, runs a script in it, and says how that ended.

use std::{cell::RefCell, path::MAIN_SEPARATOR_STR, rc::Rc};

use bytesize::ByteSize;
use mlua::{
    FromLuaMulti, Function, HookTriggers, IntoLuaMulti, Lua, LuaString, Table, Value, Variadic,
    VmState, chunk::ChunkMode,
};

use super::{
    Ending, Finished, Host, Preferences, Program,
    arrays::Text,
    extras,
    fault::{ABORT, Fault, Result, in_words, refuse},
    folders::find_golly,
    golly,
    session::Session,
    watch::{Brakes, Watch},
};
use crate::{format::LoadOptions, workspace::LentTabs};

const PRELUDE: &str = include_str!("../../assets/scripts/lib/prelude.lua");
const GPLUS: &str = include_str!("../../assets/scripts/lib/gplus.lua");
/// Lua's name for the prelude, whose lines mean nothing to a script's author.
const PRELUDE_NAME: &str = "[prelude]";
/// What Lua says when an allocation is refused.
const NO_MEMORY: &str = "not enough memory";
const INSTRUCTIONS_PER_CHECK: u32 = 50_000;

pub(super) struct Job {
    pub program: Program,
    pub tabs: LentTabs,
    pub options: LoadOptions,
    pub preferences: Preferences,
    pub brakes: Brakes,
}

/// A table of functions that work on the session.
pub(super) struct Functions {
    lua: Lua,
    table: Table,
    session: Rc<RefCell<Session>>,
    /// The name of each function, for messages.
    names: Table,
    prefix: &'static str,
}

impl Functions {
    /// One that may be called even when the script has been told to stop.
    pub fn add_unchecked<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        call: impl Fn(&mut Session, A) -> Result<R> + 'static,
    ) -> mlua::Result<()> {
        let session = Rc::clone(&self.session);
        let function = self.lua.create_function(move |lua, arguments| {
            let mut session = session
                .try_borrow_mut()
                .map_err(|_| mlua::Error::runtime("it cannot be called from a finaliser"))?;
            let result = call(&mut session, arguments);
            session.watch.account_at_times(lua);
            result.map_err(|fault| {
                if matches!(fault, Fault::Abort) {
                    session.watch.note_raised();
                }
                fault.into_lua()
            })
        })?;
        self.names.raw_set(&function, format!("{}{name}", self.prefix))?;
        self.table.raw_set(name, function)
    }

    pub fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        call: impl Fn(&mut Session, A) -> Result<R> + 'static,
    ) -> mlua::Result<()> {
        self.add_unchecked(name, move |session, arguments| {
            session.watch.check()?;
            call(session, arguments)
        })
    }

    /// One whose change `autoupdate` shows at once.
    pub fn add_changing<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        call: impl Fn(&mut Session, A) -> Result<R> + 'static,
    ) -> mlua::Result<()> {
        self.add(name, move |session, arguments| {
            let result = call(session, arguments)?;
            if session.updates_itself {
                session.update()?;
            }
            Ok(result)
        })
    }
}

pub(super) fn run(job: Job, host: Box<dyn Host + Send>) -> Finished {
    let Job { program, tabs, options, mut preferences, brakes } = job;
    let (lua, universe) = (Lua::new(), tabs.tabs[0].board.pattern.universe().clone());
    let folders = &mut preferences.folders;
    folders.golly = find_golly(folders.chosen_golly.as_deref(), Some(&program.folder));
    let watch = Rc::new(Watch::new(&lua, &universe, brakes.clone()));
    let session = Session::new(tabs, options, preferences, host, Rc::clone(&watch));
    let session = Rc::new(RefCell::new(session));

    let problem =
        execute(&lua, &program, &session, &watch).unwrap_or_else(|it| Some(in_words(&it)));
    // This closes the script's files.
    drop(lua);
    watch.release();
    let mut session = session.borrow_mut();
    let mut ending = match problem {
        Some(problem) => session.ending_of(problem),
        None => session.caught.take().unwrap_or(Ending::Done),
    };
    if let Ending::Failed(problem) = &mut ending {
        let budget = ByteSize(universe.memory_budget() as u64);
        let cause = format!("the script does not fit in the memory budget of {budget}");
        if problem.starts_with(NO_MEMORY) {
            problem.insert_str(0, &format!("{}: ", program.name));
        }
        *problem = problem.replace(NO_MEMORY, &cause);
    }
    match session.tabs() {
        Ok(tabs) => Finished { ending, left: Some((tabs, session.preferences.clone())) },
        Err(fault) => Finished { ending: Ending::Failed(in_words(&fault.into_lua())), left: None },
    }
}

impl Session {
    /// What an error means, once it has reached the top or `continue`.
    pub(super) fn ending_of(&mut self, problem: String) -> Ending {
        match problem.contains(ABORT) {
            true => self.exit.clone().unwrap_or(Ending::Stopped),
            false => Ending::Failed(tidied(&problem)),
        }
    }
}

/// A traceback without the calls by which the prelude runs the script.
fn tidied(problem: &str) -> String {
    let lines = Vec::from_iter(problem.lines());
    let is_prelude = |line: Option<&&str>| line.is_some_and(|it| it.contains(PRELUDE_NAME));
    let is_kept = |(index, line): &(usize, &&str)| {
        let is_called_by_it = line.starts_with("\t[C]") && is_prelude(lines.get(index + 1));
        *index == 0 || !(is_prelude(Some(line)) || is_called_by_it || **line == "\t[C]: in ?")
    };
    Vec::from_iter(lines.iter().enumerate().filter(is_kept).map(|(_, line)| *line))
        .join("\n")
        .replace("in local 'script'", "in the main chunk")
}

/// Gives the error that ended the script, if any.
fn execute(
    lua: &Lua,
    program: &Program,
    session: &Rc<RefCell<Session>>,
    watch: &Rc<Watch>,
) -> mlua::Result<Option<String>> {
    let names = lua.create_table()?;
    let functions = |prefix, register: fn(&Functions) -> mlua::Result<()>| {
        let (lua, table, session) = (lua.clone(), lua.create_table()?, Rc::clone(session));
        let functions = Functions { lua, table, session, names: names.clone(), prefix };
        register(&functions).map(|()| functions.table)
    };
    let core = functions("", register_core)?;
    core.set("golly", functions("g.", golly::register)?)?;
    core.set("extras", functions("hashlife.", extras::register)?)?;
    core.set("separator", MAIN_SEPARATOR_STR)?;
    core.set("gplus", GPLUS)?;
    core.set("compile", lua.create_function(compile_file)?)?;
    core.set(
        "traceback",
        lua.create_function(|lua, level: usize| lua.traceback(None, level + 1))?,
    )?;
    core.set("frame", lua.create_function(describe_frame)?)?;
    let hard = watch.brakes.hard.clone();
    core.set("must_end", lua.create_function(move |_, ()| Ok(hard.is_cancelled()))?)?;
    core.set("explain", lua.create_function(move |lua, error| explain(lua, error, &names))?)?;
    lua.set_app_data(Rc::clone(watch));

    let arguments = lua.create_sequence_from(program.arguments.iter().map(String::as_str))?;
    arguments.set(0, program.name.as_str())?;
    lua.globals().set("arg", arguments)?;
    let start: Function = lua.load(PRELUDE).set_name(format!("={PRELUDE_NAME}")).call(core)?;
    watch.account(lua);
    // A hook slows every instruction. With no display, the process itself can be ended.
    if session.borrow().host.has_display() {
        let (watch, triggers) = (Rc::clone(watch), HookTriggers::new());
        lua.set_global_hook(
            triggers.every_nth_instruction(INSTRUCTIONS_PER_CHECK),
            move |lua, _| {
                watch.account(lua);
                watch.check_between_calls().map(|()| VmState::Continue).map_err(Fault::into_lua)
            },
        )?;
    }
    let arguments = Variadic::from_iter(program.arguments.iter().map(String::as_str));
    let folder = program.folder.to_string_lossy().into_owned();
    let problem: Option<LuaString> = start.call((compile(lua, program)?, folder, arguments))?;
    Ok(problem.map(|problem| problem.to_string_lossy()))
}

/// What only the prelude calls.
fn register_core(core: &Functions) -> mlua::Result<()> {
    core.add_unchecked("path", |session, Text(path)| {
        Ok(session.path(&path).to_string_lossy().into_owned())
    })?;
    core.add_unchecked("enter", |session, Text(folder)| {
        Ok(std::mem::replace(&mut session.folder, folder.into()).to_string_lossy().into_owned())
    })?;
    core.add_unchecked("golly_scripts", |session, ()| {
        let golly = session.preferences.folders.golly.as_ref();
        Ok(golly.map(|golly| golly.join("Scripts/Lua").to_string_lossy().into_owned()))
    })?;
    core.add_unchecked("has_display", |session, ()| Ok(session.host.has_display()))?;
    core.add_unchecked("quit", |session, status: i64| {
        session.exit = Some(if status == 0 { Ending::Done } else { Ending::Status(status as u8) });
        session.watch.brakes.soft.cancel();
        session.watch.brakes.hard.cancel();
        Err::<(), _>(Fault::Abort)
    })
}

fn compile(lua: &Lua, program: &Program) -> mlua::Result<Function> {
    let compile = |text: &[u8]| {
        // Only Lua's own reader of files passes over a `#!` line.
        let text = if text.starts_with(b"#") { &[b"--", text].concat() } else { text };
        let chunk = lua.load(text).set_name(format!("@{}", program.name));
        chunk.set_mode(ChunkMode::Text).into_function()
    };
    // A web page indents with no-break spaces, which Lua allows only within strings.
    compile(&program.text).or_else(|error| match str::from_utf8(&program.text) {
        Ok(text) if text.contains('\u{a0}') => compile(text.replace('\u{a0}', " ").as_bytes()),
        _ => Err(error),
    })
}

/// A script that another opens, and its folder.
fn compile_file(lua: &Lua, Text(path): Text) -> mlua::Result<(Function, String)> {
    let program = Program::load(path.as_ref()).or_else(refuse).map_err(Fault::into_lua)?;
    Ok((compile(lua, &program)?, program.folder.to_string_lossy().into_owned()))
}

/// Scripts take errors for strings. Ours get the function's name, and the place of its call.
fn explain(lua: &Lua, error: Value, names: &Table) -> mlua::Result<Value> {
    let Value::Error(error) = error else { return Ok(error) };
    let mut message = in_words(&error);
    if message != ABORT {
        let (mut name, mut level) = (None::<String>, 1);
        while let Some((function, place)) = lua.inspect_stack(level, |frame| {
            let file = frame.source().short_src.map(String::from).filter(|it| it != PRELUDE_NAME);
            (frame.function(), file.zip(frame.current_line()))
        }) {
            name = name.or(names.raw_get(function)?);
            if let Some((file, line)) = place {
                let name = name.map(|name| name + ": ").unwrap_or_default();
                message = format!("{file}:{line}: {name}{message}");
                break;
            }
            level += 1;
        }
    }
    lua.create_string(message).map(Value::String)
}

/// For `debug.getinfo`. The real `debug` library could corrupt the program's memory.
fn describe_frame(lua: &Lua, level: usize) -> mlua::Result<Option<Table>> {
    let described = lua.inspect_stack(level + 1, |frame| {
        let (info, source, names) = (lua.create_table()?, frame.source(), frame.names());
        info.set("source", source.source.as_deref())?;
        info.set("short_src", source.short_src.as_deref())?;
        info.set("what", source.what)?;
        info.set("linedefined", source.line_defined.map_or(-1, |line| line as i64))?;
        info.set("currentline", frame.current_line().map_or(-1, |line| line as i64))?;
        info.set("name", names.name.as_deref())?;
        info.set("func", frame.function())?;
        Ok(info)
    });
    described.transpose()
}
