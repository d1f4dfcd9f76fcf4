//! A run of ten as a page: how far the player has got, and at the end the score.

use super::{Site, pick};
use crate::engine::{
    Action, Address, Control, Key, Pack, Part, Role, Run, RunStanding, Section, Shape, Tile, Tone,
    View,
};
use crate::error::Result;

const HELP: [&str; 3] =
    ["Ten puzzles that grow harder.", Run::RULE, "Undo is free, and time breaks a tie."];

impl Site {
    pub(super) fn run_page(&mut self, pack: &Pack, standing: &RunStanding) -> Result<View> {
        let (id, run) = (pack.assignment()?.id, standing.run);
        let tile = |(points, number): (&Option<u32>, usize)| {
            let role = match points {
                None => Role::Plain,
                Some(0) => Role::Miss,
                Some(Run::POINTS_PER_PUZZLE) => Role::Answer,
                Some(_) => Role::Helped,
            };
            let about = points.map_or("Still to play".to_owned(), |it| format!("{it} points"));
            Tile { role, ..Tile::button(number, &about, pick(number)) }
        };
        let [own, best] = standing.lines();
        let tiles = standing.progress.points.iter().zip(1..).map(tile).collect();
        let mut board = vec![
            Part::text(Tone::Heading.message(own)),
            Part::text(Tone::Aside.message(best)),
            Part::Sections(vec![Section { title: String::new(), tiles }]),
        ];

        let new = Run { seed: self.context.random_seed().number(), ..run };
        let new = Action::Go(Address::play(new.command()));
        let mut other_runs = Vec::new();
        let controls = match standing.progress.next() {
            Some(next) => {
                other_runs.push(Tile::button("Start another run", "This one is kept.", new));
                vec![Control::new(Key::Enter, "play on", pick(next))]
            }
            None => {
                board.push(Part::Share(standing.to_share()));
                vec![
                    Control::new(Key::Enter, "new run", new),
                    Control::new(Key::COPY, "copy", Action::Copy),
                ]
            }
        };
        for other in &standing.left_runs {
            let open = Action::Go(Address::play(Run { seed: other.seed, ..run }.command()));
            let about = format!("{} of {} played.", other.played(), Run::LEN);
            other_runs.push(Tile::button(format!("Back to run {}", other.seed), &about, open));
        }
        board.extend((!other_runs.is_empty()).then(|| Part::grid(Shape::Buttons, other_runs)));
        let friend = format!("A friend plays the same ten with: {}", run.command());
        let in_browser =
            format!("A friend picks Run of ten under Options, with game number {}.", run.seed);
        board.push(Part::text(Tone::Aside.message(friend).in_browser(in_browser)));
        Ok(View {
            address: id.map(),
            title: pack.title.clone(),
            game: Some(run.game),
            link: Some(Address::play(run.command())),
            help: HELP.map(|text| Tone::Normal.message(text)).into(),
            board,
            controls,
            ..View::default()
        })
    }
}
