//! Roman, Trumps Row and Montana: the rules, and the solvers and players that run on them.
//!
//! [`Rules`] describes a game; everything generic is written once against it.
//!
//! ```
//! use pazienza_engine::{Game, Seed, Status, gaps::Montana};
//!
//! let mut game = Game::deal(Montana::new(2, false, false), Seed::Integer(42)).unwrap();
//! while let Some(first) = game.legal_moves().next() {
//!     game.play(first).unwrap();
//! }
//! assert_ne!(game.status(), Status::Playing);
//! ```

pub mod batch;
mod budget;
mod card;
mod dice;
mod error;
mod game;
pub mod gaps;
mod lanes;
pub mod memory;
mod moves;
mod observe;
mod perft;
mod players;
mod random;
pub mod roman;
mod rules;
mod solver;
mod tables;
mod text;
mod vector;

pub use budget::{Budget, Halt, Meter};
pub use card::Card;
pub use dice::Dice;
pub use error::{Failure, IllegalMove, NotInPysol, ParseError, Stop};
pub use game::{Game, check_seed};
pub use moves::{LegalMoves, Move, MoveInfo, MoveKind};
pub use observe::Observe;
pub use players::{Outcome, Player, Strategy, hint};
pub use random::{AnyGenerator, Generator, Seed, SplitMix64};
pub use rules::{Rules, Square, Status};
pub use solver::{Solution, Solve, Verdict, solve};
pub use tables::{Feedback, Observations, StepError, TableState, Tables};
pub use text::quoted;
pub use vector::VectorPath;
