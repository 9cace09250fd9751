//! Estimated chances, by Monte Carlo play-outs on determinizations: random orders of the unseen cards.
//!
//! A play-out follows the [`Policy`], which does not look at that order, until every card is known. Only then does
//! the solver take over. So a real player could play the same way, and no estimate counts on seeing the stock.

use super::board::Board;
use super::policy::Policy;
use super::proofs::{has_certain_win, has_hope, takes_a_king, unknown};
use super::{Workspace, after};
use crate::games::pyramid::{Position, Pyramid};
use crate::{Halt, Meter, Move, Rules, SplitMix64, VectorPath};

/// A move that wins so many play-outs for each one that it loses can hardly be bettered, so the choice ends there.
const ORDERS_PER_LOSS: u64 = 24;

/// A move's play-outs so far.
#[derive(Clone, Copy, Default)]
struct Tally {
    orders: u64,
    losses: u64,
}

impl<const WHOLE_DECK: bool> Pyramid<WHOLE_DECK> {
    /// The share of play-outs that are won after `mv`, over so many `orders` of the unseen cards.
    pub(super) fn win_rate(
        &self,
        position: &Position,
        mv: Move,
        orders: u64,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<f64, Halt> {
        let mut wins = 0;
        for order in 0..orders {
            wins += u64::from(self.wins_order(position, mv, order, workspace, meter)?);
        }
        Ok(wins as f64 / orders as f64)
    }

    /// The first of `moves` that has the highest [`Self::win_rate`].
    ///
    /// The next play-out always goes to the move that has lost the fewest. The first to finish its `orders` is
    /// therefore the best, and the others need not finish theirs.
    pub(super) fn most_winning_move(
        &self,
        position: &Position,
        moves: &[Move],
        orders: u64,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<Move, Halt> {
        let mut tallies = vec![Tally::default(); moves.len()];
        loop {
            let leader = moves.iter().zip(&mut tallies).min_by_key(|(_, tally)| tally.losses);
            let (&mv, tally) = leader.expect("there is a move");
            if tally.orders >= orders.min(ORDERS_PER_LOSS * (tally.losses + 1)) {
                return Ok(mv);
            }
            tally.losses += u64::from(!self.wins_order(position, mv, tally.orders, workspace, meter)?);
            tally.orders += 1;
        }
    }

    /// Whether the play-out after `mv` is won in the order with this number. All moves meet the same orders, so that
    /// luck does not decide between them.
    fn wins_order(
        &self,
        position: &Position,
        mv: Move,
        order: u64,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        meter.spend(1)?;
        let sample = Self::resample(position, &mut SplitMix64::new(order));
        let policy = Policy::trained(Self::GOAL, position.redeals_left());
        self.play_out(policy, after(sample, mv), workspace, meter)
    }

    /// Whether one play-out is won.
    pub(super) fn play_out(
        &self,
        policy: &Policy,
        mut position: Position,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        // The policy mostly counts bits, which takes one instruction on the newer paths.
        VectorPath::chosen().run(
            #[inline(always)]
            || {
                let board = &Board::of(&position, Self::GOAL);
                while unknown(&position) != 0 {
                    match self.policy_move(policy, board, &position, workspace, meter)? {
                        Some(mv) => position.play(mv),
                        None => break,
                    }
                }
                has_certain_win(&position, Self::GOAL, workspace, meter)
            },
        )
    }

    /// The policy's best move, other than a pair after which the relaxed game is lost; `None` in a finished game.
    #[inline(always)]
    fn policy_move(
        &self,
        policy: &Policy,
        board: &Board,
        position: &Position,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Halt> {
        let legal = self.legal_moves(position);
        // The Kings have the lowest ids.
        let first = legal.into_iter().next();
        if legal.len() == 1 || first.is_none_or(|mv| takes_a_king(position, mv)) {
            return Ok(first);
        }
        for mv in policy.rank(board, position, legal) {
            let taken = position.taken_by(mv);
            if taken == 0 || has_hope(board, position, taken, workspace, meter)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}
