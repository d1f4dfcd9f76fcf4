//! The estimator as a page: change a number, and the rating and its curve follow.

pub mod parameter;
pub mod problems;
pub mod rating;
pub mod text;

use clap::{Args, Command, FromArgMatches};

use self::parameter::{Parameter, point};
use self::rating::Rating;
use crate::engine::{
    Action, Block, Context, Control, Form, Key, Layout, Mark, Message, Page, Pane, Part, Plot,
    Point, Report, Tone, Transition, View,
};
use crate::error::{Error, Illegal, Result};
use crate::games;
use crate::rules::calculator::{Keypad, Solver, TooLarge};
use crate::rules::formula::Goal;
use crate::text::levels::Entry;
use crate::text::numbers::decimal;
use crate::text::puzzle::LevelArgs;
use crate::text::sentence;

const ADD_BUTTONS: &str = "Add buttons, such as +5 x2, to see if it can be solved, and to play it.";

/// The curve has this many steps, and an arrow moves by one of them.
const STEPS: i128 = 16;

pub struct Explorer {
    form: Form,
    /// The one that changed last, which the curve runs along.
    parameter: Parameter,
    /// `None` until the three numbers can be read.
    puzzle: Option<Goal>,
    keypad: Option<Keypad>,
    /// Whether the quick search that follows each key gave up.
    needs_full_search: bool,
    report: Report,
    plot: Option<Plot>,
}

impl Explorer {
    pub fn new() -> Self {
        let mut form = Form::new(LevelArgs::augment_args(Command::new("level")), &[]);
        for (parameter, value) in Parameter::ALL.into_iter().zip(["10", "50", "3"]) {
            form.fill(parameter.name(), value.to_owned(), String::new());
        }
        let (puzzle, keypad, needs_full_search, report, plot) = Default::default();
        Self { form, parameter: Parameter::Start, puzzle, keypad, needs_full_search, report, plot }
    }

    /// Reads the form anew, and gives the result in one sentence.
    fn update(&mut self, solver: &mut Solver) -> Message {
        let before = self.puzzle.take();
        (self.keypad, self.needs_full_search) = (None, false);
        self.report = Report::default();
        let outcome = self.rate(before, solver).map_err(|error| self.form.reword(error));
        if let Some(puzzle) = self.puzzle {
            // The curve stays as it is while a button is half typed.
            if outcome.is_ok() {
                self.plot = Some(self.curve(puzzle));
            }
            for parameter in Parameter::ALL {
                let has_buttons = self.keypad.is_some();
                self.form
                    .set_neighbours(parameter as usize, neighbours(parameter, puzzle, has_buttons));
            }
        }
        outcome.unwrap_or_else(|error| {
            let refusal = Tone::Refusal.message(sentence(&error.to_string()));
            self.report.extend([refusal.clone()]);
            refusal
        })
    }

    fn rate(&mut self, before: Option<Goal>, solver: &mut Solver) -> Result<Message> {
        let given = LevelArgs::from_arg_matches(&self.form.parse()?).map_err(Error::bad_input)?;
        let puzzle =
            given.puzzle().map_err(|_| Illegal("Fill in Start, Target and Ops.".to_owned()))?;
        self.puzzle = Some(puzzle);
        let entry = Entry::unnamed(puzzle, given.keypad.keypad()?)?;
        self.keypad = entry.level.as_ref().map(|level| level.keypad().clone());
        if self.keypad.is_none() {
            self.report = text::score(puzzle);
            self.report.gap();
            self.report.aside(format!("The score is pace x stretch. {ADD_BUTTONS}"));
            return Ok(Tone::Normal.message(describe_change(before, puzzle)));
        }
        let headline = match Rating::new(entry, true, solver) {
            Ok(rating) => {
                self.report = text::verdict(&rating, solver);
                text::headline(&rating)
            }
            Err(TooLarge { .. }) => {
                self.needs_full_search = true;
                self.report.heading("A quick search cannot tell.");
                "Enter searches further.".to_owned()
            }
        };
        self.report.extend(given.keypad.warning().map(|warning| Tone::Warning.message(warning)));
        self.report.gap();
        self.report.aside(format!(
            "Score, which ignores the buttons: {} = pace {} x stretch {}",
            decimal(puzzle.score()),
            decimal(puzzle.pace()),
            decimal(puzzle.stretch())
        ));
        Ok(Tone::Normal.message(headline))
    }

    /// The values around the present one. They stay put while an arrow walks along them.
    fn curve(&self, puzzle: Goal) -> Plot {
        let (parameter, has_buttons) = (self.parameter, self.keypad.is_some());
        let value = parameter.of(puzzle);
        let step = step_at(parameter, value, has_buttons);
        let first = value.div_euclid(STEPS * step) * STEPS * step;
        let puzzles = (0..STEPS).filter_map(|index| parameter.set(puzzle, first + index * step));
        let entries: Vec<_> =
            puzzles.filter_map(|puzzle| Entry::unnamed(puzzle, self.keypad.clone()).ok()).collect();
        let values: Vec<_> = entries.iter().map(|entry| parameter.of(entry.puzzle)).collect();
        let mut solver = Rating::small_solver();
        let rate = |entry| {
            let rating = Rating::new(entry, false, &mut solver);
            rating.map_or(Point::new(None, Mark::Unknown), |rating| point(&rating))
        };
        let ends = [values.first(), values.last()].map(|end| end.copied().unwrap_or(value));
        Plot {
            current: values.iter().rposition(|&each| each <= value),
            ..parameter.plot(entries.into_iter().map(rate).collect(), ends, has_buttons)
        }
    }

    fn play(&self, context: &mut Context) -> Result<Transition> {
        if self.keypad.is_none() {
            let is_empty = self.form.flags().all(|flag| !flag.starts_with("--buttons"));
            let refusal = if is_empty {
                ADD_BUTTONS
            } else {
                "The level must be mended before it can be played."
            };
            return Err(Illegal(refusal.to_owned()).into());
        }
        let flags: Vec<_> = self.form.flags().collect();
        let launch = games::CALC.launch(&flags.iter().map(String::as_str).collect::<Vec<_>>())?;
        let game = launch.start(context)?;
        if let Some(summary) = game.summary() {
            context.note_answer_seen(games::CALC.info.name, summary.replay);
        }
        Ok(Transition::Try(game))
    }
}

/// With buttons every number counts. The score changes smoothly, so there the steps grow with the
/// value: by 1 up to 16, by 5 up to 80, by 10 up to 160, and so on.
fn step_at(parameter: Parameter, value: i128, has_buttons: bool) -> i128 {
    let mut steps = (0..20).flat_map(|power| [1, 5].map(|step| step * 10_i128.pow(power)));
    let covers = |step: &i128| (-STEPS * step..STEPS * step).contains(&value);
    steps.find(covers).filter(|_| !has_buttons && parameter != Parameter::Ops).unwrap_or(1)
}

/// The values that the left and right arrows lead to.
fn neighbours(parameter: Parameter, puzzle: Goal, has_buttons: bool) -> [Option<String>; 2] {
    let value = parameter.of(puzzle);
    let at_or_below = |value: i128| {
        let step = step_at(parameter, value, has_buttons);
        (value.div_euclid(step) * step, step)
    };
    let ((previous, _), (here, step)) = (at_or_below(value - 1), at_or_below(value));
    [previous, here + step].map(|next| parameter.set(puzzle, next).map(|_| next.to_string()))
}

fn describe_change(before: Option<Goal>, now: Goal) -> String {
    let (score, band) = (decimal(now.score()), now.band().name());
    match before.filter(|before| decimal(before.score()) != score) {
        Some(before) => {
            let verb = if now.score() > before.score() { "rises" } else { "falls" };
            format!("The score {verb} from {} to {score} ({band}).", decimal(before.score()))
        }
        None => format!("The score is {score} ({band})."),
    }
}

impl Page for Explorer {
    fn open(&mut self, context: &mut Context) -> Result<()> {
        let result = self.update(&mut Solver::quick()).text;
        context.say([Tone::Normal.message(format!("{result} The arrows change the numbers."))]);
        Ok(())
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Result<Transition> {
        match action {
            Action::SetField { index, value } => {
                self.form.set(index, value)?;
                self.parameter = Parameter::ALL.get(index).copied().unwrap_or(self.parameter);
                context.say([self.update(&mut Solver::quick())]);
            }
            Action::Submit if self.needs_full_search => {
                let result = self.update(&mut Solver::within(&context.limits));
                context.check_cancelled()?;
                if self.needs_full_search {
                    return Err(TooLarge { max_positions: context.limits.max_positions }.into());
                }
                context.say([result]);
            }
            Action::Submit => return self.play(context),
            Action::Back => return Ok(Transition::Home),
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn view(&self) -> View {
        let plot =
            self.plot.clone().map(|plot| Part::Text(Report { blocks: vec![Block::Plot(plot)] }));
        let submit = if self.needs_full_search { "search" } else { "play" };
        View {
            title: "Difficulty explorer".to_owned(),
            board: [Part::Fields(self.form.fields())].into_iter().chain(plot).collect(),
            side: vec![Part::Text(self.report.clone())],
            layout: Layout::Reading { first: Pane::Board, current: Pane::Board },
            controls: vec![Control::new(Key::Enter, submit, Action::Submit)],
            ..View::default()
        }
    }

    fn help(&self) -> Vec<Message> {
        let purpose = "Change the start, the target or the ops with the left and right arrows, or \
                       type a number. The chart shows what the one that you changed last does to \
                       the difficulty.";
        [vec![Tone::Normal.message(purpose), Tone::Normal.message(ADD_BUTTONS)], self.form.help()]
            .concat()
    }
}
