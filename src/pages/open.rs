//! What opening an address does before its page is shown, such as starting a game. Showing a page
//! changes nothing.

use std::sync::Arc;

use super::{Site, pack_player, saved};
use crate::engine::{
    Address, Assignment, AttemptId, Choice, GameCommand, Key, Pack, PackId, PackKind, Pending,
    Puzzle, RunStanding, Source, Tone,
};
use crate::error::{Error, Result};
use crate::games::{self, Start};
use crate::teaching;

impl Site {
    /// Returns the address of the page to show, which may say more than the one that was asked for.
    pub(super) fn enter(&mut self, address: Address) -> Result<Address> {
        let entered = match address {
            Address::Latest => return self.enter(self.latest()),
            Address::Help(page) => return Ok(Address::Help(Box::new(self.enter(*page)?))),
            Address::Play { command, id, pending } => self.enter_game(command, id, pending)?,
            Address::Review { id, is_listed, step } => self.enter_review(id, is_listed, step)?,
            Address::Map(command) if command.game == PackId::GAME => {
                self.enter_assignment(&command)?
            }
            other => other,
        };
        if entered.attempt_id().is_none() {
            self.controller.leave(&mut self.context);
        } else if self.controller.check_clock(&mut self.context) {
            self.context.messages.clear();
        }
        Ok(entered)
    }

    fn latest(&self) -> Address {
        match self.controller.sessions(&self.context).next() {
            Some(session) => session.attempt.address(),
            None => saved::all(&self.context).first().map_or(Address::Home, |row| row.address()),
        }
    }

    fn enter_game(
        &mut self,
        command: GameCommand,
        id: Option<AttemptId>,
        pending: Option<Pending>,
    ) -> Result<Address> {
        // The position must not change under a move that is half typed.
        let is_typing =
            matches!(pending, Some(Pending::Typed(_))) && self.address().attempt_id() == id;
        if let Some(id) = id
            && (is_typing && self.controller.current().attempt.id == id
                || self.controller.resume(id, &mut self.context)?)
        {
            return Ok(self.arrive().with_pending(pending));
        }
        if command.game == PackId::GAME {
            return self.enter_assignment(&command);
        }
        let game = games::named(&command.game)?;
        if matches!(game.start, Start::Ways) && command.flags.is_empty() {
            return Ok(Address::Ways(command));
        }
        match self.controller.open(&command, &mut self.context) {
            Ok(None) => Ok(self.arrive()),
            Ok(Some(pack)) if pack.id().is_some() => self.enter_run(&pack),
            Ok(Some(pack)) => {
                if pack.kind != PackKind::BuiltIn {
                    self.controller.open_pack(&pack, game.info, &mut self.context)?;
                } else if !self.controller.resume_level(&pack, game.info, &mut self.context) {
                    return Ok(Address::Map(command));
                }
                Ok(self.arrive())
            }
            // The page asks for the number that the command lacks, if that is all that is wrong.
            Err(error) => game.question_for(error).map(|_| Address::play(command)),
        }
    }

    /// Opens an assigned pack or one of its puzzles, once the player has a name to hand in under.
    fn enter_assignment(&mut self, command: &GameCommand) -> Result<Address> {
        let choice = teaching::choose(command, None, &mut self.context)?;
        let Assignment { id, file, .. } = match &choice {
            Choice::Pack(pack) | Choice::Puzzle(Puzzle { source: Source::Pack(pack, _), .. }) => {
                pack.assignment()?
            }
            Choice::Puzzle(_) => return Err(Error::NotFound("pack")),
        };
        let (id, is_run) = (*id, file.run.is_some());
        match choice {
            _ if !is_run && self.needs_name(command.flags.get("text").is_some()) => {
                Ok(pack_player::address(id))
            }
            Choice::Pack(_) => Ok(id.map()),
            Choice::Puzzle(puzzle) => {
                self.controller.open_puzzle(puzzle, &mut self.context)?;
                Ok(self.arrive())
            }
        }
    }

    /// Opens a run's next puzzle, or else its score.
    fn enter_run(&mut self, pack: &Arc<Pack>) -> Result<Address> {
        let next = RunStanding::of(pack, &self.context).and_then(|it| it.progress.next());
        let Some(puzzle) = next.and_then(|number| pack.fixed_puzzle(number)) else {
            return Ok(pack.assignment()?.id.map());
        };
        self.controller.open_puzzle(puzzle, &mut self.context)?;
        Ok(self.arrive())
    }

    /// Introduces the current attempt if it has just been opened, and returns its address.
    pub(super) fn arrive(&mut self) -> Address {
        let welcome = self.controller.take_welcome(&self.context);
        let session = self.controller.current();
        let is_back = welcome.is_some() && session.is_just_resumed;
        self.context.say(welcome.unwrap_or_default());
        if is_back {
            let by_key =
                Tone::Normal.message(session.welcome_back(&format!("press {}", Key::AFRESH)));
            self.context.say([by_key.on_touch(session.welcome_back("tap Afresh"))]);
        }
        session.attempt.address()
    }
}
