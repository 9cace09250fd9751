//! Roman, Trumps Row and their relatives: the rules, and the solvers and players that run on them.
//!
//! [`Rules`] describes a game; everything generic is written once against it.
//!
//! ```
//! use pazienza_engine::games::gaps::{Montana, Options};
//! use pazienza_engine::{Game, Seed, Status};
//!
//! let rules = Montana::new(Options { redeals: 2, ..Options::default() });
//! let mut game = Game::deal(rules, Seed::Integer(42)).unwrap();
//! while let Some(first) = game.legal_moves().next() {
//!     game.play(first).unwrap();
//! }
//! assert_ne!(game.status(), Status::Playing);
//! ```

pub mod batch;
mod env;
pub mod games;
mod model;
pub mod notation;
mod search;
mod simd;

pub use env::Observe;
pub use env::single::{ActionFilter, Observations};
pub use env::vector::{EnvState, Feedback, Scores, Start, StepError, VectorEnv};
pub use model::advice::{Advice, Choice, Line};
pub use model::card::Card;
pub use model::description::{Describe, Description, Hidden, RuleOption, Values};
pub use model::error::{Failure, IllegalMove, NotInPysol, ParseError, Stop, Unreadable};
pub use model::game::{Game, Shown, check_seed};
pub use model::moves::{LegalMoves, MOST_LEGAL_MOVES, MOST_MOVE_IDS, Move, MoveInfo, MoveKind};
pub use model::pairing::{CardMask, odd_cards};
pub use model::random::{AnyGenerator, Generator, Picks, Seed, SplitMix64};
pub use model::rules::{Rules, Square, Status, Timing};
pub use model::{memory, text};
pub use search::advice::{Answer, Question, SearchLevel, advise};
pub use search::analysis::analyse;
pub use search::budget::{Budget, Halt, Meter};
pub use search::levels::{LEVELS, Scale, puzzle_solution};
pub use search::optimum::{Goal, Maximise, Optimum, Wish, maximise, maximise_as_known};
pub use search::player_rng::PlayerRng;
pub use search::players::{Outcome, Player, Strategy};
pub use search::recall::{found_win, resample_with_advice, restore_win};
pub use search::review::{Reviewed, review};
pub use search::solver::{Solution, Solve, Verdict, prove, solve, solve_and_shorten, solve_as_known};
pub use simd::VectorPath;
