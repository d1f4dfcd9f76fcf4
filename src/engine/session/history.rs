//! A game and all that the player did in it. Undo, reviews and saved games replay that.

use std::fmt::{self, Display};

use super::{Game, Illegal, Message};

pub struct History<G: Game> {
    game: G,
    /// Those that stand.
    moves: Vec<G::Move>,
    events: Vec<Event<G::Move>>,
}

#[derive(Clone, Copy)]
pub enum Event<Move> {
    Move(Move),
    Hint,
    Undo(usize),
    Restart,
}

/// As it is stored.
impl<Move: Display> Display for Event<Move> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Move(chosen) => chosen.fmt(f),
            Self::Hint => f.write_str("hint"),
            Self::Undo(count) => write!(f, "undo:{count}"),
            Self::Restart => f.write_str("restart"),
        }
    }
}

impl<G: Game> History<G> {
    pub fn new(game: G) -> Self {
        Self { game, moves: Vec::new(), events: Vec::new() }
    }

    /// `game` after the stored events, which are separated by spaces.
    pub fn replay(game: G, events: &str) -> Result<Self, Illegal> {
        let mut history = Self::new(game);
        for word in events.split_whitespace() {
            history.reply();
            match (word, word.strip_prefix("undo:").and_then(|count| count.parse().ok())) {
                ("hint", _) => history.note_hint(),
                ("restart", _) => history.restart(),
                (_, Some(count)) => history.undo(count),
                _ if history.game.outcome().is_some() => {
                    return Err(Illegal("It has moves after its end.".to_owned()));
                }
                _ => _ = history.play(history.game.recall(word)?)?,
            }
        }
        history.reply();
        Ok(history)
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    pub fn events(&self) -> &[Event<G::Move>] {
        &self.events
    }

    pub fn used_hint(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Hint))
    }

    pub fn used_undo(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Undo(_) | Event::Restart))
    }

    /// Makes all of a line's moves or none, so that a slip of the finger costs nothing.
    pub fn play_line(&mut self, line: &str) -> Result<Vec<Message>, Illegal> {
        let (moves, events) = (self.moves.len(), self.events.len());
        let result = self.play_words(line);
        if result.is_err() && self.moves.len() > moves {
            self.rewind_to(moves);
            self.events.truncate(events);
        }
        result
    }

    fn play_words(&mut self, line: &str) -> Result<Vec<Message>, Illegal> {
        let mut messages = Vec::new();
        for word in self.game.split(line)? {
            messages.extend(self.reply());
            // A word past the end of the game makes no move, but must still be one.
            let chosen = self.game.parse(&word)?;
            if self.game.outcome().is_none() {
                messages.extend(self.play(chosen)?);
            }
        }
        Ok(messages)
    }

    /// `None` until the picked tiles make a move.
    pub fn pick(&mut self, tile: usize) -> Result<Option<Vec<Message>>, Illegal> {
        self.game.pick(tile)?.map(|chosen| self.play(chosen)).transpose()
    }

    fn play(&mut self, chosen: G::Move) -> Result<Vec<Message>, Illegal> {
        let messages = self.game.play(chosen)?;
        self.moves.push(chosen);
        self.events.push(Event::Move(chosen));
        Ok(messages)
    }

    /// Lets the computer move, if it is its turn.
    pub fn reply(&mut self) -> Vec<Message> {
        reply(&mut self.game)
    }

    /// The same hint again is no further help.
    pub fn note_hint(&mut self) {
        if !matches!(self.events.last(), Some(Event::Hint)) {
            self.events.push(Event::Hint);
        }
    }

    pub fn undo(&mut self, count: usize) {
        let count = count.min(self.moves.len());
        self.rewind_to(self.moves.len() - count);
        self.events.push(Event::Undo(count));
    }

    pub fn restart(&mut self) {
        self.rewind_to(0);
        self.events.push(Event::Restart);
    }

    pub fn rewind_to(&mut self, moves: usize) {
        self.moves.truncate(moves);
        self.game = self.after(&self.moves);
    }

    /// The game after moves that stood at some time, and the replies to them.
    pub fn after(&self, moves: &[G::Move]) -> G {
        let mut game = self.game.restarted();
        reply(&mut game);
        for &chosen in moves {
            game.play(chosen).expect("a move that was legal is legal in a replay");
            reply(&mut game);
        }
        game
    }
}

fn reply(game: &mut impl Game) -> Vec<Message> {
    if game.awaits_reply() { game.reply() } else { Vec::new() }
}
