//! Makes one game's evaluation weights again, and writes them where the engine includes them from.
//!
//! `make weights` runs it for both games.

use std::error::Error;
use std::path::Path;

use pazienza_engine::games::gaps::tuning::tune;
use pazienza_engine::games::gaps::{MontanaShape, TrumpsRowShape};

fn main() -> Result<(), Box<dyn Error>> {
    let game = std::env::args().nth(1).unwrap_or_default();
    let report =
        |games, won: f64| eprintln!("{game}: {games} games, {:.1}% of the latest rounds won", 100.0 * won);
    let weights = match game.as_str() {
        "montana" => tune::<MontanaShape>(report),
        "trumps-row" => tune::<TrumpsRowShape>(report),
        _ => return Err("usage: tune montana|trumps-row".into()),
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/games/gaps/search/weights");
    Ok(std::fs::write(folder.join(game).with_extension("txt"), weights)?)
}
