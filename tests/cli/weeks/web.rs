//! Plays over HTTP, and reads the pages.

use super::model::Player;
use super::players::{Session, Step};
use super::puzzles::Puzzle;
use crate::support::Sandbox;
use crate::support::http::{Client, Page, between};

/// Serves one player for as long as their visit lasts.
pub fn visit<T>(sandbox: &Sandbox, player: Player, visit: impl FnOnce(&mut Client) -> T) -> T {
    let server = sandbox.serve(&format!("--player {player}"));
    let result = visit(&mut server.client());
    assert!(server.stop().success());
    result
}

/// Opens what a command opens in the terminal.
pub fn open(sandbox: &Sandbox, client: &mut Client, command: &str) -> Page {
    if command.starts_with("play ") {
        let link = sandbox.run(&format!("{command} --link ''"), "").ok();
        return client.get(link.trim().trim_start_matches('#'));
    }
    let mut parts = command.split(" --");
    let game = parts.next().unwrap();
    let flags = parts.map(|flag| flag.split_once(' ').unwrap_or((flag, "")));
    let flags: Vec<_> = flags.map(|(name, value)| (name, value.trim_matches('\''))).collect();
    client.get(&format!("/play/{game}?{}", serde_urlencoded::to_string(flags).unwrap()))
}

/// Plays a session, and returns the text of the page after its last step.
pub fn play(sandbox: &Sandbox, session: &Session) -> String {
    visit(sandbox, session.player, |client| {
        let mut page = open(sandbox, client, &session.command);
        if let Puzzle::InPack(_, number) = session.puzzle {
            page = client.submit(&page, &[("line", &number.to_string())]);
            page = press_if_offered(client, page, "try again");
        }
        for step in &session.steps {
            page = match step {
                Step::Move(line) => client.submit(&page, &[("line", line)]),
                Step::Hint => client.press(&page, "hint"),
                Step::Undo => client.press(&page, "undo"),
                Step::Restart => client.press(&page, "restart"),
                Step::GiveUp => client.press(&page, "give up"),
            };
            page = press_if_offered(client, page, "yes");
        }
        page.text()
    })
}

fn press_if_offered(client: &mut Client, page: Page, label: &str) -> Page {
    if page.button(label).is_some() { client.press(&page, label) } else { page }
}

/// Returns the map that a command leads to.
pub fn map(sandbox: &Sandbox, client: &mut Client, command: &str) -> Page {
    let page = open(sandbox, client, command);
    press_if_offered(client, page, "map")
}

/// Returns the marks of the first buttons in a form, as the full screen would draw them.
pub fn marks(page: &Page, form: &str, count: usize) -> String {
    let form = between(&page.body, &format!("<form class=\"{form}"), "</form>").expect(&page.path);
    let mark = |button| {
        let classes = between(button, "class=\"", "\"").unwrap();
        let marks = [("answer", '★'), ("helped", '☆'), ("miss", '×')];
        marks.into_iter().find(|(class, _)| classes.contains(class)).map_or('·', |it| it.1)
    };
    form.split("<button").skip(1).take(count).map(mark).collect()
}
