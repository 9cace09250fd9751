//! The play-out policy: a linear model that ranks the moves of a position without a search.
//!
//! A move's score is a weighted sum of its [`Feature`]s. These count the cards that are still to come, but never
//! look at their order. `tuning/policy.rs` learns the weights.

use std::cmp::Reverse;
use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::board::Board;
use super::proofs::takes_a_king;
use crate::games::pairs::slots::{COVERED, PYRAMID, TAPE, first, free_cells, last};
use crate::games::pyramid::Position;
use crate::model::bits::set_bits;
use crate::{LegalMoves, MOST_LEGAL_MOVES, Move};

/// What is counted about a move, in the order of a file of weights. A card's *partners* are the cards that pair with
/// it, and those *to come* lie under the top of the stock. A *spare* is a card of the stock or the waste. It is
/// *scarce* if the pyramid has more partners for it than cards of its value are to come.
#[derive(Clone, Copy)]
enum Feature {
    // Where the two cards of a pair come from.
    CellAndCell,
    CellAndStock,
    CellAndWaste,
    StockAndWaste,
    // Of each card that a pair takes from the pyramid.
    CellCardsCovered,
    CellCoversItsValue,
    CellCoversPartners,
    CellPartnersToCome,
    CellPartnersInPyramid,
    CellPartnersInWaste,
    CellHasNoPartnerToCome,
    // Of each spare that a pair takes.
    SparePartnersInPyramid,
    SparePartnersFree,
    SparePartnersToCome,
    SparePartnersInWaste,
    SpareIsScarce,
    // Of the cards that a pair frees in the pyramid.
    FreedKings,
    FreedCards,
    FreedPairsInPyramid,
    FreedPairsWithPile,
    FreedPartnersToCome,
    FreedPartnersInWaste,
    FreedHasNoPartnerToCome,
    // Of the card that a pair uncovers in the waste.
    UncoveredPartnersInPyramid,
    UncoveredCanPair,
    // Of a draw, the card that it moves, and the card of the waste that it buries.
    DrawStockSize,
    DrawPyramidSize,
    DrawnPartnersInPyramid,
    DrawnPartnersToCome,
    DrawnCanPair,
    DrawnIsScarce,
    BuriedPartnersInPyramid,
    BuriedCanPair,
    BuriedIsScarce,
}

pub(super) const FEATURES: usize = Feature::BuriedIsScarce as usize + 1;

/// A weight for each feature. They are integers, so that every machine ranks alike.
#[derive(Clone, Copy)]
pub(super) struct Policy(pub(super) [i32; FEATURES]);

impl Policy {
    /// The trained policy for a game that must empty the slots of `goal`. That for two redeals also serves for more.
    pub(super) fn trained(goal: u64, redeals_left: u8) -> &'static Self {
        const TEXTS: [[&str; 3]; 2] = [
            [
                include_str!("weights/pyramid-0.txt"),
                include_str!("weights/pyramid-1.txt"),
                include_str!("weights/pyramid-2.txt"),
            ],
            [
                include_str!("weights/pyramid-deck-0.txt"),
                include_str!("weights/pyramid-deck-1.txt"),
                include_str!("weights/pyramid-deck-2.txt"),
            ],
        ];
        static POLICIES: LazyLock<[[Policy; 3]; 2]> =
            LazyLock::new(|| TEXTS.map(|texts| texts.map(Policy::read)));
        &POLICIES[usize::from(goal != PYRAMID)][usize::from(redeals_left.min(2))]
    }

    fn read(text: &str) -> Self {
        let weights: Vec<_> = text.split_whitespace().map(|word| word.parse().expect("a number")).collect();
        Self(weights.try_into().expect("a weight for each feature"))
    }

    /// The `legal` moves, best first. Ties go by the cards' places, so the order does not depend on their suits.
    #[inline(always)]
    pub(super) fn rank(
        &self,
        board: &Board,
        position: &Position,
        legal: LegalMoves,
    ) -> impl Iterator<Item = Move> + use<> {
        let mut scored = ArrayVec::<_, MOST_LEGAL_MOVES>::new();
        for mv in legal {
            let taken = position.taken_by(mv);
            let score = match taken {
                0 => self.score_draw(board, position),
                _ if takes_a_king(position, mv) => i32::MAX,
                _ => self.score_pair(board, position, taken),
            };
            scored.push((Reverse(score), taken, mv));
        }
        scored.sort_unstable_by_key(|&(score, taken, _)| (score, taken));
        scored.into_iter().map(|(_, _, mv)| mv)
    }

    /// The feature's weight for each of `cards`.
    #[inline(always)]
    fn each(&self, feature: Feature, cards: u64) -> i32 {
        self.0[feature as usize] * cards.count_ones() as i32
    }

    /// The feature's weight if it `holds`.
    #[inline(always)]
    fn when(&self, feature: Feature, holds: bool) -> i32 {
        self.0[feature as usize] * i32::from(holds)
    }

    /// A redeal is scored as a draw.
    #[inline(always)]
    fn score_draw(&self, board: &Board, position: &Position) -> i32 {
        let pyramid = position.progress.left & PYRAMID;
        let free = free_cells(pyramid);
        let drawn = first(position.stock());
        let buried = last(position.waste());
        let to_come = position.stock() & !(1 << drawn);
        // Large counts are divided, so that training can start all weights on one scale.
        self.each(Feature::DrawStockSize, to_come) / 8
            + self.each(Feature::DrawPyramidSize, pyramid) / 8
            + self.each(Feature::DrawnPartnersInPyramid, board.partners(drawn) & pyramid)
            + self.each(Feature::DrawnPartnersToCome, board.partners(drawn) & to_come)
            + self.when(Feature::DrawnCanPair, board.partners(drawn) & free != 0)
            + self.when(Feature::DrawnIsScarce, is_scarce(board, drawn, pyramid, to_come))
            + self.each(Feature::BuriedPartnersInPyramid, board.partners(buried) & pyramid)
            + self.when(Feature::BuriedCanPair, board.partners(buried) & free != 0)
            + self.when(Feature::BuriedIsScarce, is_scarce(board, buried, pyramid, to_come))
    }

    /// Every set of cards here is as the pair in the slots `taken` leaves it.
    #[inline(always)]
    fn score_pair(&self, board: &Board, position: &Position, taken: u64) -> i32 {
        let before = position.progress.left & PYRAMID;
        let pyramid = board.without_free_kings(before & !taken);
        let free = free_cells(pyramid);
        let waste = position.waste() & !taken;
        let stock_top = position.stock() & 1 << first(position.stock());
        let to_come = position.stock() & !stock_top;
        let pile_tops = (stock_top | waste & 1 << last(waste)) & !taken;
        let takes_waste = taken & position.waste() != 0;

        let kind = match (taken & stock_top != 0, takes_waste) {
            (false, false) => Feature::CellAndCell,
            (true, false) => Feature::CellAndStock,
            (false, true) => Feature::CellAndWaste,
            (true, true) => Feature::StockAndWaste,
        };
        let mut score = self.when(kind, true);
        for slot in set_bits(taken & PYRAMID) {
            let partners = board.partners(slot);
            score += self.each(Feature::CellCardsCovered, COVERED[slot]) / 4
                + self.each(Feature::CellCoversItsValue, COVERED[slot] & board.alike(slot))
                + self.each(Feature::CellCoversPartners, COVERED[slot] & partners)
                + self.each(Feature::CellPartnersToCome, partners & to_come)
                + self.each(Feature::CellPartnersInPyramid, partners & pyramid)
                + self.each(Feature::CellPartnersInWaste, partners & waste)
                + self.when(Feature::CellHasNoPartnerToCome, partners & to_come == 0);
        }
        for slot in set_bits(taken & TAPE) {
            let partners = board.partners(slot);
            score += self.each(Feature::SparePartnersInPyramid, partners & pyramid)
                + self.each(Feature::SparePartnersFree, partners & free)
                + self.each(Feature::SparePartnersToCome, partners & to_come)
                + self.each(Feature::SparePartnersInWaste, partners & waste)
                + self.when(Feature::SpareIsScarce, is_scarce(board, slot, pyramid, to_come));
        }
        score += self.each(Feature::FreedKings, before & !taken & !pyramid);
        for slot in set_bits(free & !free_cells(before)) {
            let partners = board.partners(slot);
            score += self.when(Feature::FreedCards, true)
                + self.when(Feature::FreedPairsInPyramid, partners & free != 0)
                + self.when(Feature::FreedPairsWithPile, partners & pile_tops != 0)
                + self.each(Feature::FreedPartnersToCome, partners & to_come)
                + self.each(Feature::FreedPartnersInWaste, partners & waste)
                + self.when(Feature::FreedHasNoPartnerToCome, partners & to_come == 0);
        }
        if takes_waste {
            let partners = board.partners(last(waste));
            score += self.each(Feature::UncoveredPartnersInPyramid, partners & pyramid)
                + self.when(Feature::UncoveredCanPair, partners & (free | pile_tops) != 0);
        }
        score
    }
}

#[inline(always)]
fn is_scarce(board: &Board, slot: usize, pyramid: u64, to_come: u64) -> bool {
    (board.partners(slot) & pyramid).count_ones() > (board.alike(slot) & to_come).count_ones()
}
