//! A game's parameters, with its seed or its exact level.

use std::fmt;
use std::sync::Arc;

use jiff::civil::Date;

use super::{
    Assignment, CourseLevel, GameCommand, Genre, Info, Item, Pack, PackKind, Params, Place, Run,
    Seed,
};
use crate::rules::Grade;
use crate::text::dates;

/// One puzzle of one game. `Display` writes its `setup`, which is stored, and which with the seed
/// gives the same puzzle in every later version.
#[derive(Clone)]
pub struct Puzzle {
    pub params: Arc<dyn Params>,
    pub seed: Option<Seed>,
    pub source: Source,
}

/// Where the parameters came from, which decides the title, the board and what follows.
#[derive(Clone)]
pub enum Source {
    Given,
    /// The seed dealt the puzzle, at this grade if one was asked for.
    Dealt(Option<Grade>),
    Ladder(u32),
    /// The puzzle was picked to suit the player's rating.
    Practice,
    Pack(Arc<Pack>, Box<Item>),
}

pub enum Choice {
    Puzzle(Puzzle),
    /// A whole pack. The front end decides where in it to start.
    Pack(Arc<Pack>),
}

impl Puzzle {
    pub fn new(params: impl Params + 'static, seed: Option<Seed>, source: Source) -> Self {
        Self { params: Arc::new(params), seed, source }
    }

    pub fn info(&self) -> &'static Info {
        self.params.info()
    }

    pub fn date(&self) -> Option<Date> {
        self.seed?.date()
    }

    pub fn setup(&self) -> GameCommand {
        GameCommand::new(self.info().name, self.params.flags())
    }

    /// Returns the puzzle's position, if it is in an assigned pack.
    pub fn place(&self) -> Option<Place> {
        let Source::Pack(pack, item) = &self.source else { return None };
        let Assignment { id, file, .. } = pack.assignment().ok()?;
        Some(Place { pack: *id, number: item.number, run: file.run })
    }

    pub fn is_assigned(&self) -> bool {
        self.place().is_some()
    }

    /// Whether the game is to find a secret, which is told at its end.
    pub fn has_secret(&self) -> bool {
        self.info().genre == Genre::Secret
    }

    pub fn course_level(&self) -> Option<CourseLevel> {
        match &self.source {
            Source::Ladder(number) => Some(CourseLevel::Ladder(*number)),
            Source::Pack(pack, item) if pack.kind == PackKind::BuiltIn => {
                Some(CourseLevel::BuiltInPack(item.number))
            }
            _ => None,
        }
    }

    pub fn is_in_run(&self) -> bool {
        self.place().is_some_and(|place| place.run.is_some())
    }

    pub fn allows_help(&self) -> bool {
        let Source::Pack(pack, _) = &self.source else { return true };
        pack.assignment().ok().is_none_or(|assignment| assignment.file.allows_help)
    }

    /// Returns the command that names the puzzle's score board.
    pub fn board(&self) -> GameCommand {
        let bare = GameCommand::bare(self.info().name);
        match self.source {
            Source::Pack(..) if self.is_in_run() => Run::board(self.info().name),
            Source::Given | Source::Pack(..) => self.setup(),
            Source::Dealt(_) if self.date().is_some() => bare.with("daily", ""),
            Source::Dealt(grade) => {
                let flags = self.params.deal_flags().with_some("grade", grade.map(Grade::name));
                GameCommand { flags, ..bare }
            }
            Source::Ladder(_) => bare,
            Source::Practice => Self::practice_board(self.info().name),
        }
    }

    /// Returns the command that starts a game's practice, which also names its score board.
    pub fn practice_board(game: &str) -> GameCommand {
        GameCommand::bare(game).with("practice", "")
    }

    /// Returns the canonical form of the command that the player gave.
    pub fn command(&self) -> GameCommand {
        let mut command = self.command_in_place().unwrap_or_else(|| self.board());
        command.flags.take("daily");
        match self.seed.filter(|_| !self.is_assigned()) {
            Some(Seed::Chosen(number)) => command.with("seed", number),
            Some(Seed::Daily(_)) => command.with("daily", ""),
            Some(Seed::Late(date)) => command.with("date", date),
            Some(Seed::Random(_)) | None => command,
        }
    }

    /// Returns the command that gives this very game again, in its series if it has one.
    pub fn replay_command(&self) -> GameCommand {
        self.with_seed(
            self.command_in_place().filter(|_| !self.is_assigned()).unwrap_or_else(|| self.setup()),
        )
    }

    /// Returns the command that gives this very game, outside any series.
    pub fn exact_command(&self) -> GameCommand {
        self.with_seed(self.setup())
    }

    fn with_seed(&self, command: GameCommand) -> GameCommand {
        match self.seed {
            Some(seed) if self.info().genre.needs_seed() => command.with("seed", seed.number()),
            _ => command,
        }
    }

    /// Returns the command that gives this very game to someone who has none of the player's files.
    pub fn share_command(&self) -> GameCommand {
        match (&self.source, self.date()) {
            (Source::Pack(pack, _), _) if pack.kind != PackKind::BuiltIn => self.exact_command(),
            (_, Some(date)) => {
                let mut command = self.board().with("date", date);
                command.flags.take("daily");
                command
            }
            _ => self.replay_command(),
        }
    }

    /// Returns the command that starts the puzzle as a part of the ladder or of its pack.
    fn command_in_place(&self) -> Option<GameCommand> {
        match &self.source {
            Source::Ladder(number) => Some(self.board().with("level", number)),
            Source::Pack(pack, item) if pack.kind != PackKind::Stream => Some(item.command.clone()),
            _ => None,
        }
    }

    /// Returns the key under which the history notes that a player has seen the puzzle's answer.
    pub fn answer_key(&self) -> String {
        match self.seed {
            Some(seed) if !self.params.is_level() => format!("{self} --seed {}", seed.number()),
            _ => self.to_string(),
        }
    }

    /// Returns the key under which the history notes that a level's answer was seen on this date.
    /// A daily level that the player met on an earlier day goes by this key alone.
    pub fn answer_key_on(&self, date: Date) -> String {
        format!("{self} --date {date}")
    }

    pub fn title(&self) -> String {
        self.title_with(|date| match self.seed {
            Some(Seed::Late(_)) => dates::with_year(date),
            _ => dates::day(date),
        })
    }

    /// Returns the title that a program reads, whose date is in digits.
    pub fn piped_title(&self) -> String {
        self.title_with(|date| date.strftime("%A %F").to_string())
    }

    fn title_with(&self, write_date: impl Fn(Date) -> String) -> String {
        let title = self.params.title();
        let Info { subtitle, puzzle_noun, .. } = self.info();
        let after_colon = |text: &str| format!("{}{text}", if text.is_empty() { "" } else { ": " });
        let late = if let Some(Seed::Late(_)) = self.seed { " (late)" } else { "" };
        let day = self.date().map(|date| format!("{}{late}", write_date(date)));
        match (&self.source, day) {
            (Source::Pack(pack, item), _) if self.is_assigned() && pack.len == 1 => {
                format!("{title}{}", after_colon(&item.name))
            }
            (Source::Pack(pack, item), _) => {
                let Pack { heading, noun, len, .. } = &**pack;
                let heading = heading.unwrap_or(title);
                format!("{heading}, {noun} {} of {len}{}", item.number, after_colon(&item.name))
            }
            (Source::Practice, _) => format!("{title}, practice"),
            (Source::Ladder(number), _) => format!("{title}, ladder level {number}"),
            (Source::Dealt(Some(grade)), Some(day)) => format!("{title}, {day}: {}", grade.name()),
            (Source::Dealt(Some(grade)), None) => {
                format!("{title}, {} {puzzle_noun}", grade.name())
            }
            (_, Some(day)) => format!("{title}, {day}"),
            (_, None) => format!("{title}{}", after_colon(subtitle)),
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.setup().fmt(f)
    }
}

impl Pack {
    /// Returns a puzzle of an assigned pack, where no seed is left to chance.
    pub fn fixed_puzzle(self: &Arc<Self>, number: usize) -> Option<Puzzle> {
        self.puzzle_of_item(self.within(number.max(1)..=number).next()?)
    }

    pub fn fixed_puzzles(self: &Arc<Self>) -> impl Iterator<Item = Puzzle> {
        self.items().filter_map(|item| self.puzzle_of_item(item))
    }

    pub(super) fn puzzle_of_item(self: &Arc<Self>, item: Item) -> Option<Puzzle> {
        let (params, seed) = (item.params.clone()?, item.seed);
        Some(Puzzle { params, seed, source: Source::Pack(self.clone(), Box::new(item)) })
    }

    /// Returns the run of ten that this pack is, if it is one.
    pub fn run(self: &Arc<Self>) -> Option<Run> {
        Some(Run { seed: self.assignment().ok()?.file.run?, game: self.fixed_puzzle(1)?.info() })
    }
}
