//! A numbered series of games, and its map.

use super::{Action, Context, Part, Role, Section, Tile, Tone, View};
use crate::error::Result;
use crate::text::numbers::joined;

pub struct Course<'a, G> {
    pub title: String,
    /// The number of the game in hand, and of the last one.
    pub current: usize,
    pub last: usize,
    /// Whether the player asked for this very game. If not, a saved one goes on instead.
    pub is_picked: bool,
    /// Whether the map comes before a game that was not picked.
    pub starts_on_map: bool,
    /// The games to show. A very long course gives only those near the current one.
    pub stops: Box<dyn Fn() -> Vec<Stop> + 'a>,
    pub start: Starter<'a, G>,
}

/// Starts the game with a number.
type Starter<'a, G> = Box<dyn Fn(usize, &mut Context) -> Result<G> + 'a>;

pub struct Stop {
    pub number: usize,
    /// Empty if the course has no chapters.
    pub chapter: String,
    pub about: String,
    /// Those of its `Setup`, by which its wins are found.
    pub flags: Vec<String>,
}

/// The best that a player has done at one game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Open,
    SolvedWithHelp,
    Solved,
}

impl Standing {
    const ALL: [Self; 3] = [Self::Solved, Self::SolvedWithHelp, Self::Open];

    fn role_and_name(self) -> (Role, &'static str) {
        match self {
            Self::Solved => (Role::Answer, "solved"),
            Self::SolvedWithHelp => (Role::Helped, "with help"),
            Self::Open => (Role::Plain, "open"),
        }
    }
}

pub struct Map {
    title: String,
    last: usize,
    focus: usize,
    stops: Vec<(Stop, Standing)>,
}

impl Map {
    /// The focus is on the game in hand until that is won, and then on the next that is open.
    pub fn new<G>(course: &Course<G>, name: &str, context: &mut Context) -> Self {
        let standings = context.standings(name);
        let with_standing = |stop: Stop| {
            let standing = standings(&stop.flags);
            (stop, standing)
        };
        let stops: Vec<_> = (course.stops)().into_iter().map(with_standing).collect();
        let mut ahead = stops.iter().filter(|(stop, standing)| {
            stop.number >= course.current && *standing == Standing::Open
        });
        let focus = ahead.next().map_or(course.current, |(stop, _)| stop.number);
        Self { title: course.title.clone(), last: course.last, focus, stops }
    }

    pub fn view(&self) -> View {
        let pick = |number: usize| Action::Line(number.to_string());
        let tile = |(stop, standing): &(Stop, Standing)| Tile {
            // The focus hides a tile's colour and mark.
            about: match standing {
                Standing::Open => stop.about.clone(),
                _ => format!("{} ({})", stop.about, standing.role_and_name().1),
            },
            action: Some(pick(stop.number)),
            ..Tile::new(stop.number, standing.role_and_name().0)
        };
        let chapters = self.stops.chunk_by(|(a, _), (b, _)| a.chapter == b.chapter).map(|stops| {
            Section { title: stops[0].0.chapter.clone(), tiles: stops.iter().map(tile).collect() }
        });
        let legend = Standing::ALL[..2].iter().map(|standing| standing.role_and_name()).collect();
        let mut board = vec![
            Part::text(Tone::Heading.message(self.tally())),
            Part::Sections(chapters.collect()),
            Part::legend(legend),
        ];
        if self.stops.len() < self.last {
            let invitation = format!("For any other level up to {}, type its number.", self.last);
            board.push(Part::text(Tone::Aside.message(invitation)));
            board.push(Part::Entry { digits: self.last.to_string().len() });
        }
        View { title: self.title.clone(), board, focus: Some(pick(self.focus)), ..View::default() }
    }

    fn tally(&self) -> String {
        let count = |wanted| self.stops.iter().filter(|(_, standing)| *standing == wanted).count();
        let is_whole = self.stops.len() == self.last;
        match Standing::ALL.map(count) {
            [0, 0, _] => "Pick any level.".to_owned(),
            [all, 0, 0] if is_whole => format!("All {all} solved, and without help. Well done!"),
            [_, helped, 0] if is_whole => {
                format!("All solved! Can you do the {helped} that took help alone?")
            }
            counts => {
                let parts = counts.into_iter().zip(Standing::ALL).filter(|&(count, _)| count > 0);
                joined(
                    parts
                        .map(|(count, standing)| format!("{count} {}", standing.role_and_name().1)),
                    ", ",
                ) + "."
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_map_of_the_whole_course_says_that_all_are_solved() {
        let tally = |last| {
            let (chapter, about, flags) = Default::default();
            let stops = vec![(Stop { number: 1, chapter, about, flags }, Standing::Solved)];
            Map { title: String::new(), last, focus: 1, stops }.tally()
        };
        assert!(tally(1).starts_with("All 1 solved"));
        assert_eq!(tally(201), "1 solved.");
    }
}
