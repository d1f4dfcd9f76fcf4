//! A game and the moves that made it. Undo and reviews replay them.

use super::{Game, Illegal, Message};

pub struct History<G: Game> {
    game: G,
    moves: Vec<G::Move>,
}

impl<G: Game> History<G> {
    pub fn new(game: G) -> Self {
        Self { game, moves: Vec::new() }
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Makes all of a line's moves or none, so that a slip of the finger costs nothing.
    pub fn play_line(&mut self, line: &str) -> Result<Vec<Message>, Illegal> {
        let before = self.moves.len();
        let result = self.play_words(line);
        if result.is_err() && self.moves.len() > before {
            self.rewind_to(before);
        }
        result
    }

    fn play_words(&mut self, line: &str) -> Result<Vec<Message>, Illegal> {
        let mut messages = Vec::new();
        for word in self.game.split(line) {
            messages.extend(self.reply());
            // A word past the end of the game makes no move, but must still be one.
            let chosen = self.game.parse(word)?;
            if self.game.outcome().is_none() {
                messages.extend(self.game.play(chosen)?);
                self.moves.push(chosen);
            }
        }
        Ok(messages)
    }

    /// Lets the computer move, if it is its turn.
    pub fn reply(&mut self) -> Vec<Message> {
        reply(&mut self.game)
    }

    pub fn rewind_to(&mut self, moves: usize) {
        self.game = self.after(moves);
        self.moves.truncate(moves);
    }

    /// The game after the first `moves` moves and the replies to them.
    pub fn after(&self, moves: usize) -> G {
        let mut game = self.game.restarted();
        reply(&mut game);
        for &chosen in &self.moves[..moves] {
            game.play(chosen).expect("a move that was legal is legal in a replay");
            reply(&mut game);
        }
        game
    }
}

fn reply(game: &mut impl Game) -> Vec<Message> {
    if game.awaits_reply() { game.reply() } else { Vec::new() }
}
