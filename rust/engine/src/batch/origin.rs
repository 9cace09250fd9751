//! Where the game of each seed starts.

use crate::{ActionFilter, AnyGenerator, Game, Player, Rules, Seed};

/// A seed's deal, or one position with a hidden future that comes from the seed.
#[derive(Clone, Copy, Debug)]
pub struct Origin<R: Rules> {
    /// The game.
    pub rules: R,
    /// The position to resample, in place of a deal.
    pub from: Option<R::Position>,
    /// See [`ActionFilter::forward_only`]. The random player then keeps to those moves too.
    pub forward_only: bool,
}

impl<R: Rules> Origin<R> {
    /// Each seed's deal.
    pub fn deals(rules: R) -> Self {
        Self { rules, from: None, forward_only: false }
    }

    /// The present position of `game`.
    pub fn at(game: &Game<R>) -> Self {
        Self { rules: game.rules(), from: Some(*game.position()), forward_only: false }
    }

    pub(super) fn action_filter(&self) -> ActionFilter<R> {
        ActionFilter { rules: self.rules, forward_only: self.forward_only }
    }

    /// The rules by which this player chooses its moves.
    pub(super) fn rules_for(&self, player: Player) -> R {
        if self.forward_only && player == Player::Random { self.rules.forward_rules() } else { self.rules }
    }

    /// The first position of this seed's game, and where its redeals come from.
    #[inline]
    pub(super) fn start(&self, seed: Seed) -> (R::Position, AnyGenerator) {
        let mut generator = seed.generator();
        (self.rules.start(self.from.as_ref(), &mut generator), generator)
    }
}
