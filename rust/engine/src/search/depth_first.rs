//! The plain complete search, for a game without a solver of its own. It prunes nothing but repeats, and
//! lines that are too long.

use std::collections::HashMap;

use crate::{AnyGenerator, Failure, Halt, LegalMoves, Meter, Move, Solve, memory};

/// The keys are small allocations, so the search makes sure this often that there is room for more.
const KEYS_BETWEEN_PROBES: usize = 256;

/// A position on the path.
struct Frame<R: Solve> {
    position: R::Position,
    untried: LegalMoves,
    /// The move that led here.
    arrival: Option<Move>,
    /// Which of the search's generators makes the next shuffle.
    generator: usize,
}

/// What a line must do.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// Reach at least this score, which the game does not have yet.
    pub(super) score: u8,
    pub(super) fewer_moves_than: Option<usize>,
}

impl Aim {
    pub(super) fn score(score: u8) -> Self {
        Self { score, fewer_moves_than: None }
    }
}

/// A line that meets the `aim`, or `None` if there is none.
pub(super) fn search<R: Solve>(
    rules: &R,
    start: &R::Position,
    generator: &AnyGenerator,
    aim: Aim,
    meter: &mut Meter,
) -> Result<Option<Vec<Move>>, Halt> {
    let limit = aim.fewer_moves_than;
    let mut path =
        vec![Frame::<R> { position: *start, untried: rules.legal_moves(start), arrival: None, generator: 0 }];
    // Each shuffle leaves a new generator, and a position is a repeat only with the same one.
    let mut generators = vec![generator.clone()];
    // Under a limit, a position is searched again if it is reached in fewer moves.
    let (mut fewest_moves, mut key_bytes) = (HashMap::from([((R::key(start), 0), 0)]), 0);
    while let Some(frame) = path.last_mut() {
        let Some(mv) = frame.untried.next() else {
            path.pop();
            continue;
        };
        meter.spend(1)?;
        let (mut position, mut generator) = (frame.position, frame.generator);
        if Some(mv) == R::SHUFFLING_MOVE {
            let copy = generators[generator].clone();
            generator = generators.len();
            memory::push(&mut generators, copy)?;
        }
        R::apply(&mut position, mv, &mut generators[generator]);
        if limit.is_some_and(|limit| path.len() >= limit) {
            continue;
        }
        let (key, moves) = (R::key(&position), limit.map_or(0, |_| path.len()));
        let key_size = key.capacity() + size_of::<((Vec<u8>, usize), usize)>();
        fewest_moves.try_reserve(1).map_err(Failure::from)?;
        let fewest = fewest_moves.entry((key, generator)).or_insert(usize::MAX);
        if *fewest <= moves {
            continue;
        }
        *fewest = moves;
        let untried = rules.legal_moves(&position);
        memory::push(&mut path, Frame { position, untried, arrival: Some(mv), generator })?;
        if R::score(&position) >= aim.score {
            let mut line = memory::with_capacity(path.len())?;
            line.extend(path.iter().filter_map(|frame| frame.arrival));
            return Ok(Some(line));
        }
        key_bytes += key_size;
        // A growing table or list has up to twice the room that it uses.
        meter.check_memory(2 * (key_bytes + size_of_val(&path[..]) + size_of_val(&generators[..])))?;
        if fewest_moves.len().is_multiple_of(KEYS_BETWEEN_PROBES) {
            memory::check_headroom()?;
        }
    }
    Ok(None)
}
