//! Carries out requests in order, and takes in what their jobs give.

use std::time::Duration;

use num_bigint::BigUint;
use web_time::Instant;

use super::{
    Assembler, Board, Edit, EditorRequest, Event, Outcome, Request, TabRequest, TaskError, Tool,
    Workspace,
    history::Gesture,
    job::{Done, Work},
    load::has_rule_on_disk,
};
use crate::{count::readable, platform::tasks, source::Source};

/// Requests that are each quick could otherwise fill a frame together.
const TIME_PER_UPDATE: Duration = Duration::from_millis(12);

impl Workspace {
    /// Does what can be done in a few milliseconds, and gives all that has happened since the last
    /// call. A run takes at most one step, so that each is shown.
    pub fn update(&mut self) -> Vec<Event> {
        let start = Instant::now();
        while start.elapsed() < TIME_PER_UPDATE && self.make_progress() {}
        self.finish_saves();
        std::mem::take(&mut self.events)
    }

    /// How long a front-end may wait before `update` has more to do, other than the next step of a run.
    pub fn until_next_update(&self) -> Option<Duration> {
        const POLL: Duration = Duration::from_millis(15);
        const SLOWEST_POLL: Duration = Duration::from_millis(200);
        match self.job.as_ref().map(|job| job.elapsed()) {
            _ if !self.events.is_empty() => Some(Duration::ZERO),
            _ if self.is_held_up() || self.is_saving() => Some(POLL),
            // Frames take the processor from a long job, and have only its progress to show.
            Some(elapsed) => {
                let wait = (elapsed / 8).clamp(POLL, SLOWEST_POLL).min(elapsed);
                Some(wait.max(tasks::least_wait_between_frames()))
            }
            None => (!self.queue.is_empty()).then_some(Duration::ZERO),
        }
    }

    /// Whether the requests wait for a piece, the clipboard or a script. A run goes on meanwhile.
    pub(super) fn is_held_up(&self) -> bool {
        self.desk.editor.is_fetching() || self.clipboard.is_waiting() || self.loan.is_some()
    }

    fn next_request(&self) -> Option<&Request> {
        self.queue.next().filter(|_| !self.is_held_up())
    }

    /// False once there is nothing more to do in this update.
    fn make_progress(&mut self) -> bool {
        if self.finish_fetching() {
            return true;
        }
        let job = self.job.as_ref();
        if self.next_request().is_some_and(|next| job.is_some_and(|job| job.leaves_room_for(next)))
        {
            return self.begin_next();
        }
        let Some(mut job) = self.job.take() else {
            let Some(step) = self.take_due_step() else { return self.begin_next() };
            self.start(Work::Tick(step));
            return true;
        };
        match job.task.wait(job.task.grace()) {
            Some(outcome) => {
                self.queue.in_hand = std::mem::take(&mut job.tickets);
                self.conclude(&job.work, outcome);
                self.reply_in_hand(Outcome::Done);
                self.job.is_none() && (!self.queue.is_empty() || self.has_just_edited)
            }
            None if self.next_request().is_some_and(|next| job.gives_way_to(next)) => {
                self.reply(std::mem::take(&mut job.tickets), Outcome::Dropped);
                true
            }
            None => {
                self.job = Some(job);
                false
            }
        }
    }

    /// Requests come first, but the parts of a long stroke take turns with the steps of a run.
    fn take_due_step(&mut self) -> Option<BigUint> {
        let is_turn = match self.next_request() {
            Some(Request::Edit(Edit::Stroke { .. })) => self.has_just_edited,
            next => next.is_none(),
        };
        is_turn.then(|| self.desk.clock.take_step(self.tabs.shown.board.generation()))?
    }

    fn begin_next(&mut self) -> bool {
        let request = (!self.is_held_up()).then(|| self.queue.take_next()).flatten();
        let Some(request) = request else { return false };
        self.begin(request);
        self.reply_in_hand(Outcome::Done);
        true
    }

    fn begin(&mut self, request: Request) {
        match &request {
            _ if self.assembler().is_none() => {}
            Request::Editor(EditorRequest::CopyText(_)) => {}
            Request::Editor(_) | Request::Undo | Request::Redo => return self.assemble(request),
            Request::Edit(_) => {}
            Request::Tab(_) => self.desk.editor.assembler.iter_mut().for_each(Assembler::abandon),
            // A piece in hand is dropped first, or it would take no part.
            _ if self.assembler().is_some_and(|assembler| assembler.in_hand().is_some()) => {
                self.queue.continue_with(request);
                return self.assemble(EditorRequest::Release.into());
            }
            _ => {}
        }
        let was_running = self.desk.clock.is_running;
        if !request.is_beside_a_run()
            && !matches!(
                request,
                Request::Edit(_)
                    | Request::SetNotes(_)
                    | Request::Run
                    | Request::Loop
                    | Request::ReloadRule
            )
        {
            self.desk.clock.pause();
        }
        let board = &self.tabs.shown.board;
        let (now, first) = (board.generation(), board.origin.generation());
        match request {
            Request::Run | Request::RunOrPause | Request::PauseOrNudge if was_running => {}
            Request::Run | Request::RunOrPause | Request::RunFor(_) if board.has_died_out() => {
                self.tell(Event::DiedOut)
            }
            Request::Run | Request::RunOrPause => self.desk.clock.start(None),
            Request::RunFor(generations) if generations.bits() == 0 => {}
            Request::RunFor(generations) => self.desk.clock.start(Some(now + generations)),
            Request::PauseOrNudge => self.start(Work::Step(1u8.into())),
            Request::Next => self.start(Work::Step(self.desk.clock.step.clone())),
            Request::Back if now == first && board.can_rewind() => {
                self.start(Work::Edit(Edit::Rewind(self.desk.clock.step.clone().min(now.clone()))))
            }
            Request::Back if now == first => {}
            Request::Back => {
                self.start(Work::Seek(now - (now - first).min(self.desk.clock.step.clone())))
            }
            Request::Seek(target) if target < *first => self.fail(format!(
                "the timeline starts at generation {}, the last load or edit",
                readable(first)
            )),
            Request::Seek(target) if target == *now => {}
            Request::Seek(target) => self.start(Work::Seek(target)),
            Request::Load(source) => self.start(Work::Load(source)),
            Request::Restore(backup) => self.start(Work::Restore(backup)),
            Request::Edit(edit) => self.start(Work::Edit(edit)),
            Request::Editor(request) => self.begin_editing(request),
            Request::SetNotes(notes) if notes == *board.notes => {}
            Request::SetNotes(notes) => {
                self.tabs.shown.record(None);
                self.show(self.board().with_notes(notes));
            }
            Request::Save(request) => self.save(request),
            Request::Tab(request) => self.change_tabs(request),
            Request::Clear => {
                self.tabs.shown.record(None);
                (self.tabs.shown.selection, self.desk.editor.tool) = (None, Tool::Draw);
                self.show(self.empty_board());
                self.tell(Event::Cleared);
            }
            Request::Undo | Request::Redo => {
                let forwards = matches!(request, Request::Redo);
                match self.history().next_loan(forwards) {
                    Some(loan) => self.travel_over(loan, forwards),
                    None if self.tabs.shown.travel_from(None, forwards).is_some() => {}
                    None => return,
                }
                self.note_new_board();
                self.tell(Event::Recalled);
            }
            Request::Loop if !was_running => {}
            Request::Loop => {
                self.show(board.at_origin());
                self.tell(Event::Recalled);
            }
            Request::Lend => self.lend(),
            Request::Reset => {
                let has_file = has_rule_on_disk(board);
                if now != first {
                    self.tabs.shown.reset(board.at_origin());
                    self.note_new_board();
                    self.tell(Event::Recalled);
                }
                if has_file {
                    self.start(Work::ReloadRule { is_asked_for: false });
                }
            }
            Request::ReloadRule if board.pattern.rule().file().is_none() => {
                self.tell(Event::Told("This rule has no file to read again".into()))
            }
            Request::ReloadRule => self.start(Work::ReloadRule { is_asked_for: true }),
            // `send` has dealt with these.
            Request::SetStep(_)
            | Request::DoubleStep
            | Request::HalveStep
            | Request::SetInterval(_)
            | Request::ToggleMaxSpeed
            | Request::Cancel => {}
        }
    }

    fn conclude(&mut self, work: &Work, outcome: Result<Done, TaskError>) {
        match (work, outcome) {
            (_, Err(error)) if error.is_out_of_memory && self.tabs.shed() => {
                self.start(work.clone())
            }
            // The board still has its rule, and Reset has done its own part.
            (Work::ReloadRule { is_asked_for: false }, Err(error))
                if error.missing_rule.is_some() => {}
            (Work::Load(source), Err(error)) => self.fail_to_open(source, false, error),
            (_, Err(error)) => {
                self.desk.clock.pause();
                self.fail(error.message);
            }
            (_, Ok(Done::Rule(rule))) => self.install_rule(&rule),
            (_, Ok(Done::Puzzle(text))) => self.tell(Event::PuzzleOpened(text)),
            (_, Ok(Done::Script(source))) => self.tell(Event::ScriptOpened(source)),
            (Work::ReloadRule { is_asked_for: true }, Ok(Done::Nothing)) => {
                self.tell(Event::Told("The rule's file has not changed".into()))
            }
            (_, Ok(Done::Nothing)) => {}
            (_, Ok(Done::Advanced { board, runner, waypoints })) => {
                self.take_in_step(work, board, &waypoints);
                self.runner = Some(*runner);
            }
            (Work::Load(source), Ok(Done::Board(board, warnings))) => {
                self.take_in_load(source.clone(), board, warnings)
            }
            (Work::Restore(backup), Ok(Done::Board(board, warnings))) => {
                let (file, work) = (backup.file.clone(), board.work);
                self.take_in_load(Source::File(file.clone()), board, warnings);
                self.events.extend(work.map(|work| Event::Restored { file, work }));
                let reached = backup.notes.as_ref().and_then(|notes| notes.generation());
                if let Some(reached) = reached.filter(|reached| reached > self.board().generation())
                {
                    self.queue.continue_with(Request::Seek(reached));
                }
            }
            (_, Ok(Done::Board(board, warnings))) => {
                self.events.extend(warnings.into_iter().map(Event::Warned));
                self.take_in_edit(work, board);
            }
        }
    }

    fn take_in_edit(&mut self, work: &Work, board: Board) {
        let (before, after) = (&self.board().pattern, &board.pattern);
        if after.has_same_cells(before)
            && after.generation() == before.generation()
            && after.rule().is_written_as(before.rule())
        {
            return;
        }
        let stroke = match work {
            Work::Edit(
                Edit::Stroke { stroke, .. } | Edit::Replace { stroke: Some(stroke), .. },
            ) => Some(*stroke),
            _ => None,
        };
        if matches!(work, Work::ReloadRule { .. }) {
            self.tell(Event::Told(format!("Read the rule {} again", after.rule())));
        }
        let clock = &mut self.desk.clock;
        if clock.stop_at.as_ref().is_some_and(|stop| after.generation() >= stop) {
            clock.pause();
        }
        self.tabs
            .shown
            .record(Some(Gesture::Edit { stroke, run: clock.is_running.then_some(clock.run) }));
        self.show(board);
        self.tell(Event::Edited);
    }

    fn take_in_step(&mut self, work: &Work, board: Board, waypoints: &[Board]) {
        let clock = &mut self.desk.clock;
        let gesture = match work {
            Work::Tick(step) => {
                clock.stepped(step);
                Some(Gesture::Run(clock.run))
            }
            Work::Seek(_) => Some(Gesture::Seeking),
            _ => None,
        };
        let tab = &mut self.tabs.shown;
        let died = board.has_died_out() && (!tab.board.has_died_out() || clock.is_running);
        if died || clock.stop_at.as_ref().is_some_and(|stop| board.generation() >= stop) {
            clock.pause();
        }
        tab.record(gesture);
        waypoints.iter().for_each(|waypoint| tab.timeline.record(waypoint));
        self.show(board);
        self.tell(Event::Advanced);
        self.events.extend(died.then_some(Event::DiedOut));
    }

    fn take_in_load(&mut self, source: Source, board: Board, warnings: Vec<String>) {
        self.change_tabs(TabRequest::Leave);
        if self.board().is_unsaved() {
            self.open_tab(board);
        } else {
            self.tabs.shown.record(None);
            self.tabs.shown.selection = None;
            self.show(board);
        }
        self.tell(Event::Loaded { source, warnings });
    }
}
