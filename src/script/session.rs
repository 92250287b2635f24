//! All that a running script can see and change. Golly calls a tab a layer.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
    time::Instant,
};

use num_bigint::BigUint;

use super::{
    Ending, Host, Preferences, Question,
    algorithm::Algorithm,
    contents::{Contents, Speed},
    fault::{Fault, Result, refuse},
    view,
    watch::Watch,
};
use crate::{
    format::{Document, LoadOptions},
    rule::Rule,
    workspace::{Board, Bookmark, LentTab, LentTabs, TabId},
};

pub(super) const UNTITLED: &str = "untitled";
/// With no display, scripts still fit patterns to a view.
const DEFAULT_VIEW_SIZE: [u32; 2] = [800, 600];

pub(super) struct Layer {
    pub id: TabId,
    pub name: String,
    pub view: Bookmark,
    /// Its place in `Session::all_contents`, which clones share.
    pub contents: usize,
}

pub(super) struct Session {
    pub layers: Vec<Layer>,
    pub current: usize,
    pub all_contents: Vec<Contents>,
    pub max_layers: usize,
    pub is_stacked: bool,
    newest: TabId,
    /// The user's step, which is kept unless the script sets another speed.
    first_step: (Speed, BigUint),
    view_moves: u64,
    pub view_size: [u32; 2],
    pub updates_itself: bool,
    pub preferences: Preferences,
    pub options: LoadOptions,
    /// What paths are relative to.
    pub folder: PathBuf,
    /// What the script last put there, until the user has a chance to replace it.
    pub clipboard: Option<Vec<u8>>,
    pub began: Instant,
    /// How it asked to end. That holds if the error of `exit` reaches the top, or `continue`.
    pub exit: Option<Ending>,
    /// What it has passed to `continue`.
    pub caught: Option<Ending>,
    pub host: Box<dyn Host + Send>,
    pub watch: Rc<Watch>,
}

impl Session {
    pub fn new(
        lent: LentTabs,
        options: LoadOptions,
        preferences: Preferences,
        host: Box<dyn Host + Send>,
        watch: Rc<Watch>,
    ) -> Self {
        let LentTabs { tabs, current, newest, step, is_stacked, view_moves } = lent;
        let (mut layers, mut all_contents) = (Vec::new(), Vec::new());
        for LentTab { id, board, selection, view } in tabs {
            let fitted =
                || board.bounds.as_ref().map(|it| view::fitting(Some(it), DEFAULT_VIEW_SIZE));
            let (name, view) = (name_of(&board), view.or_else(fitted).unwrap_or_else(view::home));
            layers.push(Layer { id, name, view, contents: all_contents.len() });
            let speed = Speed::of_step(Algorithm::first_for(board.pattern.rule()), &step);
            let unsaved_tab = board.is_unsaved().then_some(id);
            let mut contents = Contents::new(board, speed);
            (contents.selection, contents.unsaved_tab) = (selection, unsaved_tab);
            all_contents.push(contents);
        }
        Self {
            // Golly's limit, unless the user's own tabs would leave a script no room.
            max_layers: (layers.len() + 5).max(10),
            first_step: (all_contents[current].speed, step),
            layers,
            current,
            all_contents,
            is_stacked,
            newest,
            view_moves,
            view_size: DEFAULT_VIEW_SIZE,
            updates_itself: false,
            preferences,
            options,
            folder: PathBuf::new(),
            clipboard: None,
            began: Instant::now(),
            exit: None,
            caught: None,
            host,
            watch,
        }
    }

    #[inline]
    pub fn layer(&mut self) -> &mut Layer {
        &mut self.layers[self.current]
    }

    #[inline]
    pub fn contents(&mut self) -> &mut Contents {
        &mut self.all_contents[self.layers[self.current].contents]
    }

    #[inline]
    pub fn watched(&mut self) -> (&mut Contents, &Watch) {
        (&mut self.all_contents[self.layers[self.current].contents], &self.watch)
    }

    pub fn advance(&mut self, generations: &BigUint) -> Result<()> {
        let Layer { contents, view, .. } = &self.layers[self.current];
        self.all_contents[*contents].advance(generations, view, self.watch.control())
    }

    pub fn new_id(&mut self) -> TabId {
        self.newest = self.newest.next();
        self.newest
    }

    /// Puts another document in the present layer. Unsaved work stays behind, in the tab that had it.
    pub fn replace_board(&mut self, board: Board) {
        let fresh = self.contents().replaced_by(board);
        let unsaved_tab = std::mem::replace(self.contents(), fresh).unsaved_tab;
        if let Some(owner) = self.layers.iter().position(|layer| Some(layer.id) == unsaved_tab) {
            self.layers[owner].id = self.new_id();
        }
    }

    /// Takes in what the user has done to the view, unless the script has moved it since.
    pub fn look(&mut self) -> Option<crate::engine::Point> {
        let glance = self.host.glance();
        self.view_size = glance.view_size.unwrap_or(self.view_size);
        if let Some((id, view, _)) = glance.view.filter(|(.., moves)| *moves == self.view_moves) {
            self.layers.iter_mut().filter(|it| it.id == id).for_each(|it| it.view = view.clone());
        }
        glance.pointer
    }

    pub fn set_view(&mut self, view: Bookmark) {
        self.layer().view = view;
        self.view_moves += 1;
    }

    pub fn fit(&mut self) -> Result<()> {
        self.look();
        let bounds = self.contents().cells().bounds()?;
        self.set_view(view::fitting(bounds.as_ref(), self.view_size));
        Ok(())
    }

    pub fn update(&mut self) -> Result<()> {
        if self.host.has_display() {
            let tabs = self.tabs()?;
            self.host.present(tabs);
        }
        Ok(())
    }

    /// The layers as tabs. A clone becomes a copy, which is no work of its own.
    pub fn tabs(&mut self) -> Result<LentTabs> {
        self.look();
        let mut tabs = Vec::new();
        for layer in &self.layers {
            let sharers = self.layers.iter().filter(|other| other.contents == layer.contents);
            let is_clone = sharers.into_iter().any(|other| other.id < layer.id);
            let contents = &mut self.all_contents[layer.contents];
            let mut board = contents.board()?;
            if is_clone {
                board = Board::new(Document::new(board.pattern));
                board.label.colours.clone_from(&contents.colours);
            }
            if name_of(&board) != layer.name {
                board.label.name = Some((layer.name.as_str().into(), board.file()));
            }
            let (selection, view) = (contents.selection.clone(), Some(layer.view.clone()));
            tabs.push(LentTab { id: layer.id, board, selection, view });
        }
        let (speed, (first_speed, first_step)) = (self.contents().speed, &self.first_step);
        let step = if speed == *first_speed { first_step.clone() } else { speed.step() };
        let Self { current, newest, is_stacked, view_moves, .. } = *self;
        Ok(LentTabs { tabs, current, newest, step, is_stacked, view_moves })
    }

    /// The user sees the board as it now is. `None` if they cancel.
    pub fn ask(&mut self, question: &Question) -> Result<Option<String>> {
        self.update()?;
        self.clipboard.take_if(|_| self.host.has_display());
        self.host.ask(question).map_err(Fault::new)
    }

    /// To cancel this question stops the script.
    pub fn insist(&mut self, question: &Question) -> Result<String> {
        self.ask(question)?.ok_or_else(|| self.watch.brake())
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.join(path)
    }

    pub fn load_options(&self) -> LoadOptions {
        let mut options = self.options.clone();
        options.rule_folders.splice(..0, self.preferences.folders.of_rules());
        options.rule_folders.push(self.folder.clone());
        let rule = self.all_contents[self.layers[self.current].contents].rule();
        let came_with_pattern = rule.travelling_file().cloned();
        options
            .rule_files
            .extend(came_with_pattern.map(|file| (rule.unbounded().to_string(), file)));
        LoadOptions { keep_position: true, control: self.watch.control().clone(), ..options }
    }

    pub fn find_rule(&mut self, name: &str) -> Result<Rule> {
        let own = self.contents().rule();
        if own.file().is_none() && own.to_string() == name {
            return Ok(own.clone());
        }
        // A pattern of Golly's collection would find Golly's rules.
        let golly = self.preferences.folders.golly.as_deref();
        let pattern = golly.map(|golly| golly.join(Path::new("Patterns/any")));
        let universe = self.watch.universe();
        Ok(self.load_options().search(pattern.as_deref(), universe).find(name)?)
    }

    pub fn layer_at(&self, index: Option<i64>) -> Result<usize> {
        let (count, index) = (self.layers.len(), index.unwrap_or(self.current as i64));
        match usize::try_from(index) {
            Ok(index) if index < count => Ok(index),
            _ => refuse(format!("there is no layer {index}: they go from 0 to {}", count - 1)),
        }
    }
}

fn name_of(board: &Board) -> String {
    board.title().unwrap_or_else(|| UNTITLED.into())
}
