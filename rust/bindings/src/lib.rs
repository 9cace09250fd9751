//! `pazienza._core`: converts arguments, results and errors between Python and the engine.
//!
//! `python/pazienza/_core.pyi` documents what Python sees.

mod any;
mod calls;
mod classes;
mod convert;
mod games;

use pyo3::prelude::*;

#[pymodule(gil_used = false)]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        calls::batches::{Origin, survey},
        calls::encodings::{Transcoder, decode},
        calls::games::{
            as_real, began_real, entered_cards, found_win, has_odd_cards, knows_stock, last_move,
            last_move_cells, restore_win, start_position, table_rows, unknown_part, without_shuffles,
        },
        calls::levels::Scale,
        calls::searches::{
            advise, analyse, goals, maximise, prove, puzzle_solution, review, solve, vector_path,
        },
        calls::vector_env::NativeVectorEnv,
        calls::words::{card_named, plain, rank_and_suit, tidy_position, why_no_card},
        classes::cards::{Card, find_card},
        classes::description::Description,
        classes::engine::Engine,
        classes::game::Game,
        classes::hooks::install,
        classes::moves::{Move, find_move},
        convert::arguments::{read_flag, read_integer, read_string, read_word, refuse_masked},
        convert::arrays::set_up_numpy,
        convert::errors::{IllegalMoveError, ParseError, PazienzaError, PositionFault, ReplayError},
        convert::seeds::{canonical_seed, given_seed, integer_seed, pack_seeds},
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MOST_THREADS: usize = pazienza_engine::batch::MOST_THREADS;
    #[pymodule_export]
    const LEVELS: [&str; 3] = pazienza_engine::LEVELS;
    #[pymodule_export]
    const PLAYERS: [&str; 3] = crate::convert::arguments::PLAYERS;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::convert::errors::add_fields(module.py())?;
        crate::games::register(module)
    }
}
