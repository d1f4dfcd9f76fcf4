//! The command line: the one source of the help, the completions and the man page, and what runs it.

mod difficulty;
mod export;
mod levels;
mod manuals;
mod pack;
mod results;
mod scores;
mod worksheet;

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{
    Arg, ArgMatches, Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand,
    ValueHint,
};
use clap_complete::Shell;

use crate::engine::{Address, Context, Flags, GameCommand, History, PlayerArgs, Settings};
use crate::error::{Error, Result};
use crate::games::GAMES;
use crate::levels::ImportOptions;
use crate::pages::Site;
use crate::store::scores::ScoreFile;
use crate::ui::plain::{self, Console};
use crate::ui::{screen, server};
use crate::{store, text};

pub fn main() -> ExitCode {
    // With any handler, a write past `ulimit -f` fails like one to a full disk and kills nothing.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    let Err(error) = run(Cli::from_command_line()) else {
        return ExitCode::SUCCESS;
    };
    if error.needs_report() {
        plain::report_error(&error);
    }
    ExitCode::from(error.status() as u8)
}

fn run(cli: Cli) -> Result<()> {
    let settings = cli.settings()?;
    if settings.player.name.is_none() && !matches!(cli.command, Some(Command::Tool(_))) {
        store::player_from_environment()?;
    }
    let mut console = Console::new(cli.plain);
    let start = match cli.command {
        Some(Command::Tool(ToolCommand::Difficulty(options)))
            if options.is_bare() && console.is_styled() =>
        {
            Address::Estimator(Flags::default())
        }
        Some(Command::Tool(tool)) => return run_tool(tool, &mut console),
        Some(Command::Web { options, .. }) => {
            return server::serve(&options, settings.player, &console);
        }
        Some(Command::Play(options)) => return play(options, &mut console, settings),
        Some(Command::Game(game)) => Address::play(game.command),
        None if console.is_attended() => Address::Home,
        None => return Ok(Cli::command().print_help()?),
    };
    let file = ScoreFile::locate();
    let mut site =
        Site::new(Context::new(settings, store::host(), History::new(file.clone())), file);
    let is_game = matches!(start, Address::Play { .. });
    let result = if console.is_styled() {
        screen::run(&mut site, start, &console)
    } else if let Address::Play { command, .. } = start {
        plain::play(command, &mut site.context, &mut console)
    } else {
        plain::menu(&mut site.context, &mut console, |name| {
            run(Cli::parse_from(["numgames", "--plain", name]))
        })
    };
    match result {
        // Only a game that the command line named has a say in the exit status.
        Ok(()) | Err(Error::Quit | Error::EndOfInput) if is_game => {
            site.context.status.into_result()
        }
        Err(Error::Reported(status)) => status.max(site.context.status).into_result(),
        other => other,
    }
}

fn play(options: PlayOptions, console: &mut Console, settings: Settings) -> Result<()> {
    if store::is_stdin(&options.pack) && options.link.is_none() {
        return Err(Error::bad_input(
            "play reads your moves from stdin, so the pack cannot come from there too; save it to \
             a file",
        ));
    }
    let file = ScoreFile::locate();
    let mut context = Context::new(settings, store::host(), History::new(file.clone()));
    let pack = pack::open_pack(&options.pack, &options.reading, &mut context, console)?;
    let assignment = pack.assignment()?;
    if let Some(page) = options.link {
        return Ok(console.line(&format!("{page}#{}", assignment.file.link()))?);
    }
    context.register_pack(&pack);
    if console.is_styled() {
        return screen::run(&mut Site::new(context, file), assignment.id.map(), console);
    }
    plain::play_pack(&pack, &mut context, console)
}

fn run_tool(tool: ToolCommand, console: &mut Console) -> Result<()> {
    let file = ScoreFile::locate();
    let context = || Context::new(Settings::default(), store::host(), History::new(file.clone()));
    match tool {
        ToolCommand::Difficulty(options) => difficulty::run(&options, console),
        ToolCommand::Levels(options) => levels::run(&options, console),
        ToolCommand::Scores(options) => scores::run(&options, &file, &mut context(), console),
        ToolCommand::Results(options) => results::run(&options, &mut context(), console),
        ToolCommand::Worksheet(options) => worksheet::run(&options, &mut context(), console),
        ToolCommand::Completions { shell } => Ok(manuals::completions(Cli::command(), shell)?),
        ToolCommand::Man => Ok(manuals::man(Cli::command())?),
    }
}

/// Number games that teach their own tricks. Try numgames, or numgames guess
#[derive(Parser)]
#[command(version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    player: PlayerArgs,

    /// Plain lines only: no full screen, drawings or colours
    #[arg(long, hide_short_help = true, global = true, display_order = 100)]
    plain: bool,
}

impl Cli {
    /// As `Cli::parse`, except that a faulty command line is read again for a better error.
    fn from_command_line() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // Control characters must not be echoed to the terminal.
            let args: Vec<_> = env::args_os()
                .map(|arg| text::sanitize(&arg.to_string_lossy()).into_owned())
                .collect();
            let is_plain = args.iter().any(|arg| arg == "--plain");
            // So that `--max -1,000` is a number out of range, and not an unknown flag `-1`.
            let is_negative = |arg: &String| matches!(arg.as_bytes(), [b'-', b'0'..=b'9', ..]);
            let has_negatives = args.iter().any(is_negative);
            let lenient = |arg: Arg| {
                if has_negatives && arg.get_action().takes_values() {
                    arg.allow_hyphen_values(true)
                } else {
                    arg
                }
            };
            let command = Self::command()
                .color(if is_plain { ColorChoice::Never } else { ColorChoice::Auto })
                .mut_subcommands(|command| command.mut_args(lenient));
            let first = error.with_cmd(&command);
            command.try_get_matches_from(args).err().unwrap_or(first).exit()
        })
    }

    /// `--player` and `--no-save` may stand before a game's name or after it.
    fn settings(&self) -> Result<Settings> {
        let before = self.player.clone();
        match &self.command {
            Some(
                Command::Game(GameSubcommand { settings, .. })
                | Command::Play(PlayOptions { settings, .. }),
            ) => Ok(Settings { review: settings.review, player: settings.player.or(before) }),
            Some(Command::Web { player, .. }) => {
                Ok(Settings { review: false, player: player.or(before) })
            }
            Some(Command::Tool(_)) if before.name.is_some() || before.no_save => {
                Err(Error::bad_input(
                    "before a command, --player and --no-save only have an effect on games; \
                     drop them, or write scores --player NAME",
                ))
            }
            _ => Ok(Settings { review: false, player: before }),
        }
    }
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Game(GameSubcommand),

    /// Play a pack that someone has set, and get a code to hand in
    #[command(after_help = "\
A pack is a level file, or has the command for one puzzle on each line.

Examples:
  numgames play homework.txt --player Ann
  numgames play remainders")]
    Play(PlayOptions),

    /// Play in a browser, alone or with a class
    #[command(after_help = "Examples:\n  numgames web\n  numgames web --share")]
    Web {
        #[command(flatten)]
        options: server::Options,
        #[command(flatten)]
        player: PlayerArgs,
    },

    #[command(flatten)]
    Tool(ToolCommand),
}

#[derive(Args)]
struct PlayOptions {
    /// A pack file or a level file, or remainders for the lesson that is built in
    #[arg(value_hint = ValueHint::FilePath)]
    pack: PathBuf,

    /// Only print a link that opens the pack in the offline page at this address
    #[arg(long, value_name = "PAGE", conflicts_with_all = ["name", "no_save", "review"])]
    link: Option<String>,

    #[command(flatten)]
    reading: ImportOptions,

    #[command(flatten)]
    settings: Settings,
}

#[derive(Subcommand)]
enum ToolCommand {
    /// Show who solved what, from the codes that were handed in
    #[command(after_help = "\
Examples:
  numgames results homework.txt mailbox.mbox
  numgames results homework.txt answers.csv --format csv")]
    Results(results::Options),

    /// Rate levels, hands and rounds: solvable, and how hard?
    #[command(after_help = "\
Examples:
  numgames difficulty
  numgames difficulty --start 1 --target 1000 --ops 3 --buttons \"x10 +9\"
  numgames difficulty --start 1 --target 1000 --ops 3 --suggest
  numgames difficulty --file pack.csv --lint
  numgames difficulty --numbers \"3 3 8 8\"")]
    Difficulty(difficulty::Options),

    /// Write a pack of fair calculator levels, from easy to hard
    #[command(after_help = "\
Examples:
  numgames levels > pack.csv
  numgames levels --buttons \"+ - x\" --max 50 --no-negatives")]
    Levels(levels::Options),

    /// Write puzzles to print, with an answer key
    #[command(after_help = "\
Examples:
  numgames worksheet make24 --grade easy > sheet.html
  numgames worksheet --file homework.txt > sheet.html")]
    Worksheet(worksheet::Options),

    /// Show high scores, streaks and past games
    #[command(
        after_help = "Examples:\n  numgames scores\n  numgames scores guess --seed 7\n  numgames scores guess --history --format csv"
    )]
    Scores(scores::Options),

    /// Print a script that completes commands in your shell
    #[command(after_help = "Example:\n  source <(numgames completions bash)")]
    Completions {
        /// The shell to write it for
        #[arg(ignore_case = true)]
        shell: Shell,
    },

    /// Print the manual page
    #[command(after_help = "Example:\n  numgames man > numgames.1 && man ./numgames.1")]
    Man,
}

// Any of `GAMES`. clap would put a doc comment into the help.
struct GameSubcommand {
    command: GameCommand,
    settings: Settings,
}

impl Subcommand for GameSubcommand {
    fn augment_subcommands(root: clap::Command) -> clap::Command {
        let games = GAMES.iter().map(|game| game.subcommand().next_help_heading(None));
        root.subcommands(games.map(Settings::augment_args))
    }

    fn augment_subcommands_for_update(root: clap::Command) -> clap::Command {
        Self::augment_subcommands(root)
    }

    fn has_subcommand(name: &str) -> bool {
        GAMES.iter().any(|game| game.info.name == name)
    }
}

impl FromArgMatches for GameSubcommand {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let named =
            GAMES.iter().find_map(|it| Some((it, matches.subcommand_matches(it.info.name)?)));
        let (game, matches) =
            named.ok_or_else(|| clap::Error::new(ErrorKind::InvalidSubcommand))?;
        let command = GameCommand::new(game.info.name, Flags::given(&game.subcommand(), matches));
        Ok(Self { command, settings: Settings::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}
