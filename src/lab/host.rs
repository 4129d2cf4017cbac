//! What every lab shares, between its element and the [`Lab`] itself.

use serde::Serialize;

use super::{
    AnyRun, Attributes, Browser, FileReader, JobEnd, Lab, LabKind, Page, Request, Tick, View, player::Player,
    unknown_command,
};
use crate::{
    run::{Clock, Input, RunError, RunState, Settings, remote::JobOrder},
    view::{form::Form, parts::Room, player::Playing},
};

pub struct Host {
    kind: &'static LabKind,
    lab: Box<dyn Lab>,
    page: Page,
    player: Player,
    /// `autostart` still owes a run with these settings.
    owes_run: bool,
    /// Whether the animation's end has been announced since it was last under way.
    has_announced_end: bool,
}

/// What the element must know after any call.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Update {
    pub requests: Vec<Request>,
    /// What is wrong with the settings.
    pub problems: Vec<String>,
    /// Whether it wants [`Host::tick`] each frame.
    pub is_animating: bool,
    pub is_running: bool,
    pub share: Option<f64>,
}

impl Host {
    pub fn new(kind: &'static LabKind) -> Host {
        let (page, player) = Default::default();
        Host { kind, lab: (kind.new)(), page, player, owes_run: false, has_announced_end: false }
    }

    pub fn configure(&mut self, attributes: &Attributes, browser: Browser, clock: Clock) {
        let mut settings = Settings::for_page((self.kind.parameters)(attributes));
        for (name, value) in attributes {
            if settings.has(name) {
                let is_switch = matches!(settings.parameter(name).input, Input::Switch);
                settings = settings.with(name, if is_switch { "on" } else { value });
            }
        }
        let autostarts = settings.is_given("autostart");
        let is_newly_asked = autostarts && !self.page.settings.is_given("autostart");
        let plays_next = self.page.plays_next;
        let is_brief = attributes.iter().any(|(name, value)| name == "autostart" && value == "brief");
        self.page = Page {
            asks_before_long_runs: self.page.asks_before_long_runs || is_brief,
            problems: settings.problems(),
            puzzle_warnings: settings.puzzle_warnings(),
            settings,
            browser,
            ..Page::default()
        };
        self.lab.configure(&mut self.page);

        if self.page.has_new_animation {
            self.player.rewind();
            self.has_announced_end = false;
        }
        let may_move = !self.page.browser.reduces_motion;
        match self.lab.animation() {
            Some(animation) if self.page.settings.speed().is_ok() => {
                animation.advance(0, &Tick::new(0.0, clock));
                let is_new = self.page.has_new_animation || is_newly_asked;
                if (autostarts || plays_next) && is_new && may_move && !self.player.is_held {
                    self.player.play();
                }
            }
            _ => self.player.is_playing = false,
        }

        let waits = self.page.has_long_run && self.page.asks_before_long_runs;
        self.owes_run = autostarts && !waits && (self.owes_run || self.page.has_new_run || is_newly_asked);
        if self.owes_run && self.ready_run().is_ok_and(|run| may_move || !run.plays()) {
            self.page.ask(Request::RunWhenSeen);
        }
    }

    /// Runs a command: one that every lab has, or else the lab's own.
    pub fn command(&mut self, command: &str, clock: Clock) -> Result<(), RunError> {
        let (verb, argument) = command.split_once(' ').unwrap_or((command, ""));
        match verb {
            "start" if self.lab.run().is_some() => self.page.ask(Request::Run),
            "start" | "play" => self.play()?,
            "stop" => {
                self.player.hold();
                self.stop_run();
            }
            "reset" => {
                self.restart();
                self.stop_run();
                if let Some(run) = self.lab.run() {
                    run.clear();
                }
            }
            "run" => self.page.ask(Request::Run),
            "stop-run" => self.stop_run(),
            "pause" => self.player.hold(),
            "restart" => self.restart(),
            "step" => {
                self.player.hold();
                if let Some(animation) = self.lab.animation() {
                    animation.advance(1, &Tick::new(0.0, clock));
                }
                self.announce_end();
            }
            "copy" => self.page.ask(Request::Copy { text: argument.into() }),
            "save-json" => {
                let text = self.report().ok_or_else(|| unknown_command(command))?;
                self.page.ask(Request::Save { name: argument.into(), text: text + "\n" });
            }
            // A reader who steers the animation by hand takes it over from the player.
            "by-hand" => {
                self.player.is_playing = false;
                self.command(argument, clock)?;
                self.announce_end();
            }
            _ => self.lab.command(verb, argument, &mut self.page)?,
        }
        if matches!(verb, "by-hand" | "step" | "pause" | "restart" | "reset" | "play") {
            self.lab.keep_work(&mut self.page);
        }
        Ok(())
    }

    pub fn field_changed(&mut self, name: &str, value: &str) {
        self.lab.field_changed(name, value, &mut self.page);
    }

    pub fn files(&mut self) -> Option<&mut dyn FileReader> {
        self.lab.files()
    }

    pub fn work(&mut self, clock: Clock) -> Result<bool, RunError> {
        self.lab.sliced().map_or(Ok(false), |lab| lab.work(&Tick::new(0.0, clock)))
    }

    pub fn write(&mut self, clock: Clock) -> Option<String> {
        self.lab.sliced()?.write(&Tick::new(0.0, clock))
    }

    pub fn art(&mut self, name: &str) -> Option<String> {
        Some(self.lab.sliced()?.art(name)?.into_string())
    }

    pub fn summary(&mut self) -> Option<String> {
        self.lab.sliced()?.summary()
    }

    pub fn markup(&self, width: u32) -> String {
        let view = View {
            form: Form::new(&self.page.settings, &self.page.problems, &self.page.puzzle_warnings),
            room: Room { width },
            playing: Playing(self.player.is_playing),
            reduces_motion: self.page.browser.reduces_motion,
            workers: self
                .workers()
                .ok()
                .flatten()
                .unwrap_or(usize::MAX)
                .min(self.page.browser.workers)
                .max(1),
        };
        self.lab.markup(&view).into_string()
    }

    /// The JSON of the run, or else of the animation.
    pub fn report(&mut self) -> Option<String> {
        match self.lab.run() {
            Some(run) => run.report(),
            None => self.lab.animation()?.report(),
        }
    }

    pub fn take_update(&mut self) -> Update {
        Update {
            requests: std::mem::take(&mut self.page.requests),
            problems: self.page.problems.iter().map(RunError::to_string).collect(),
            is_animating: self.player.is_playing || self.lab.animation().is_some_and(|it| it.is_preparing()),
            is_running: self.lab.run().is_some_and(|run| run.status().is_running()),
            share: self.lab.run().and_then(|run| run.share()),
        }
    }

    fn play(&mut self) -> Result<(), RunError> {
        let Some(animation) = self.lab.animation() else { return self.first_problem() };
        self.page.settings.speed()?;
        if animation.has_ended() {
            self.restart();
        }
        self.player.play();
        Ok(())
    }

    fn first_problem(&self) -> Result<(), RunError> {
        self.page.problems.first().cloned().map_or(Ok(()), Err)
    }

    fn restart(&mut self) {
        self.player.is_playing = false;
        self.player.rewind();
        self.has_announced_end = false;
        if let Some(animation) = self.lab.animation() {
            animation.restart();
        }
    }

    /// Advances the animation by a frame of so many seconds, and says whether to draw.
    pub fn tick(&mut self, seconds: f64, clock: Clock) -> bool {
        let Some(animation) = self.lab.animation() else { return false };
        if animation.is_preparing() {
            animation.advance(0, &Tick::new(0.0, clock));
            return !animation.is_preparing();
        }
        let Some(speed) = self.page.settings.speed().ok().filter(|_| self.player.is_playing) else {
            return false;
        };
        let is_due = self.player.tick(animation, speed, seconds, self.page.browser.reduces_motion, clock);
        self.announce_end();
        is_due
    }

    fn announce_end(&mut self) {
        let Some(animation) = self.lab.animation() else { return };
        let was_announced = std::mem::replace(&mut self.has_announced_end, animation.has_ended());
        if self.has_announced_end
            && !was_announced
            && let Some(detail) = animation.report()
        {
            self.page.ask(Request::Emit { event: "e2-done", detail });
        }
    }

    fn stop_run(&mut self) {
        self.owes_run = false;
        self.page.ask(Request::StopRun);
    }

    fn workers(&self) -> Result<Option<usize>, RunError> {
        let workers = self.page.settings.optional("workers", Settings::number)?;
        Ok(workers.map(|workers| workers.try_into().unwrap_or(usize::MAX)))
    }

    fn ready_run(&mut self) -> Result<&mut dyn AnyRun, RunError> {
        self.workers()?;
        let run = self.lab.run().ok_or_else(|| unknown_command("run"))?;
        run.check()?;
        Ok(run)
    }

    /// Begins a run, in place of any other. Bad settings leave things as they are.
    pub fn begin_run(&mut self, fresh_seed: u64) -> Result<(), RunError> {
        self.owes_run = false;
        let browser = self.page.browser.clone();
        self.ready_run()?.begin(&browser, fresh_seed)
    }

    /// The job that the workers are to do now; `None` once the run has ended.
    pub fn job(&mut self) -> Option<JobOrder> {
        let job = self.lab.run()?.job()?;
        Some(JobOrder { workers: job.workers.or(self.workers().ok()?), ..job })
    }

    /// Takes results from a worker, and says whether more are wanted.
    pub fn receive(&mut self, results: &str, elapsed: f64) -> Result<bool, RunError> {
        let Some(run) = self.lab.run() else { return Ok(false) };
        let receipt = run.receive(results, elapsed)?;
        if receipt.has_better_board {
            run.status().seconds = elapsed;
            self.announce("e2-change");
        }
        Ok(!receipt.is_enough)
    }

    pub fn set_elapsed(&mut self, seconds: f64) {
        if let Some(run) = self.lab.run() {
            run.status().seconds = seconds;
        }
    }

    pub fn end_job(&mut self, end: JobEnd) -> Result<(), RunError> {
        let Some(run) = self.lab.run() else { return Ok(()) };
        run.end_job(end)?;
        if !run.status().is_running() {
            self.announce("e2-done");
        }
        Ok(())
    }

    /// The workers could not go on.
    pub fn fail_run(&mut self, message: String) {
        if let Some(run) = self.lab.run() {
            run.status().state = RunState::Failed(message);
        }
    }

    fn announce(&mut self, event: &'static str) {
        if let Some(detail) = self.report() {
            self.page.ask(Request::Emit { event, detail });
        }
    }
}
