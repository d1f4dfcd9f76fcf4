//! The home screen and the lists behind it, as numbered menus.

use super::{Console, play, play_pack, report_error};
use crate::engine::{Action, Address, PackId, Part, ScoresTab, SideAction, Tile};
use crate::error::{Error, Result};
use crate::pages::Site;
use crate::teaching::packs;
use crate::text::numbers::{self, counted, joined};

enum Answer {
    Entry(usize),
    /// The other ways to play the game with this number.
    Ways(usize),
    Player,
    Home,
}

/// Runs the menu until the player quits. `run_tool` runs the subcommand of the given name.
pub fn menu(
    site: &mut Site,
    console: &mut Console,
    run_tool: impl Fn(&str) -> Result<()>,
) -> Result<()> {
    let name = site.context.given_name().map(|name| format!(", {name}")).unwrap_or_default();
    console.line(&format!("Welcome to numgames{name}."))?;
    let mut page = Address::Home;
    loop {
        site.visit(page)?;
        let chosen = pick(site, console)?;
        let context = &mut site.context;
        page = Address::Home;
        let result = match chosen {
            Address::Play { command, .. } | Address::Map(command)
                if command.game == PackId::GAME =>
            {
                let pack = command.flags.get("id").unwrap_or_default().parse();
                let pack = pack.and_then(|id| packs::find(id, context));
                pack.and_then(|pack| play_pack(&pack, context, console))
            }
            Address::Play { command, .. } => play(command, context, console),
            Address::Estimator(_) => run_tool("difficulty"),
            Address::Player(_) => change_player(site, console),
            list => {
                page = list;
                Ok(())
            }
        };
        match result {
            Ok(()) | Err(Error::Quit) => {}
            Err(error @ (Error::EndOfInput | Error::Io(_))) => return Err(error),
            // One entry's trouble is no reason to close the others.
            Err(error) => report_error(error),
        }
    }
}

/// Lists the entries of the page in view, and returns the address of the one that is picked.
fn pick(site: &Site, console: &mut Console) -> Result<Address> {
    let view = site.view();
    // Flags stand in for a form here, `--date` for the calendar, and `--history` for past games.
    let entries: Vec<_> = (view.tiles())
        .filter_map(|tile| match tile.action.clone()? {
            Action::Go(
                Address::Options(_)
                | Address::Day(Some(_))
                | Address::Scores(ScoresTab::Games { .. }),
            ) => None,
            Action::Go(address) => Some((tile, address)),
            _ => None,
        })
        .collect();
    for part in view.parts() {
        match part {
            Part::Text(report) => console.report(report)?,
            Part::Share(card) => card.lines().try_for_each(|line| console.line(line))?,
            Part::Figures(figures) => console.line(&joined(
                figures.iter().map(|(number, what)| format!("{number} {what}")),
                ", ",
            ))?,
            _ => {}
        }
    }
    if entries.is_empty() {
        return Ok(Address::Home);
    }
    for ((tile, _), number) in entries.iter().zip(1..) {
        console.line(&format!("{number}. {}: {}", tile.label, tile.about))?;
    }
    let question = match view.address {
        Address::Home => {
            "What shall we play? Type a number, m and a number for more ways to play, p for the \
             player, or q."
        }
        _ => "Which one? Type a number, b to go back, or q.",
    };
    Ok(match console.ask_for(question, |answer| read_answer(answer, entries.len()))? {
        Answer::Entry(number) => entries[number - 1].1.clone(),
        Answer::Ways(number) => match &entries[number - 1] {
            (Tile { aside: Some(SideAction { action: Action::Go(page), .. }), .. }, _)
                if view.address == Address::Home =>
            {
                page.clone()
            }
            (_, address) => address.clone(),
        },
        Answer::Player => Address::Player(Default::default()),
        Answer::Home => Address::Home,
    })
}

fn read_answer(answer: &str, count: usize) -> Result<Answer, numbers::NumberError> {
    match answer.to_lowercase().as_str() {
        "p" => Ok(Answer::Player),
        "b" => Ok(Answer::Home),
        other => match other.strip_prefix('m') {
            Some(number) => numbers::parse(number, 1..=count).map(Answer::Ways),
            None => numbers::parse(other, 1..=count).map(Answer::Entry),
        },
    }
}

fn change_player(site: &mut Site, console: &mut Console) -> Result<()> {
    site.visit(Address::Player(Default::default()))?;
    let view = site.view();
    let known: Vec<_> =
        view.tiles().filter(|it| matches!(it.action, Some(Action::Line(_)))).collect();
    if !known.is_empty() {
        let listed =
            known.iter().zip(1..).map(|(tile, number)| format!("{number}. {}", tile.label));
        console.line(&format!("Type a number or a new name: {}.", joined(listed, ", ")))?;
    }
    let answer = console.ask("Who is playing?")?;
    if answer.is_empty() {
        return Ok(());
    }
    let picked =
        numbers::parse(&answer, 1..=known.len()).ok().and_then(|it| known[it - 1].action.clone());
    site.handle(picked.unwrap_or(Action::Line(answer)));
    let context = &mut site.context;
    console.print_pending(context)?;
    if let Some(count) = context.unnamed_games()
        && console
            .confirm(&format!("Take over {} without a name, for good?", counted(count, "game")))?
    {
        context.take_over_unnamed_games();
    }
    Ok(console.print_pending(context)?)
}
