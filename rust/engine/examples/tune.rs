//! Makes one file of evaluation weights again, and writes it where the engine includes it from.
//!
//! `make weights` runs it for each.

use std::error::Error;
use std::path::Path;

use pazienza_engine::games::gaps::tuning::tune;
use pazienza_engine::games::gaps::{MontanaShape, TrumpsRowShape};

fn main() -> Result<(), Box<dyn Error>> {
    let name = std::env::args().nth(1).unwrap_or_default();
    let report =
        |games, won: f64| eprintln!("{name}: {games} games, {:.1}% of the latest rounds won", 100.0 * won);
    let game = name.trim_end_matches("-fixed-suits");
    let weights = match game {
        "montana" => tune::<MontanaShape>(game != name, report),
        "trumps-row" => tune::<TrumpsRowShape>(game != name, report),
        _ => return Err("usage: tune montana|trumps-row|montana-fixed-suits|trumps-row-fixed-suits".into()),
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/games/gaps/search/weights");
    Ok(std::fs::write(folder.join(name).with_extension("txt"), weights)?)
}
