//! Makes one file of weights again, and writes it where the engine includes it from.
//!
//! `make weights` runs it for each.

use std::error::Error;
use std::path::Path;

use pazienza_engine::games::gaps::tuning::{tune_evaluation, tune_outlook};
use pazienza_engine::games::gaps::{MontanaShape, TrumpsRowShape};

fn main() -> Result<(), Box<dyn Error>> {
    let name = std::env::args().nth(1).unwrap_or_default();
    let report = |count, won: f64| eprintln!("{name}: {count} played, {:.1}% of the rounds won", 100.0 * won);
    let rules = name.trim_end_matches("-outlook");
    let game = rules.trim_end_matches("-fixed-suits");
    let weights = match (game, rules != name) {
        ("montana", false) => tune_evaluation::<MontanaShape>(game != rules, report),
        ("montana", true) => tune_outlook::<MontanaShape>(game != rules, report),
        ("trumps-row", false) => tune_evaluation::<TrumpsRowShape>(game != rules, report),
        ("trumps-row", true) => tune_outlook::<TrumpsRowShape>(game != rules, report),
        _ => return Err("usage: tune (montana|trumps-row)[-fixed-suits][-outlook]".into()),
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/games/gaps/search/weights");
    Ok(std::fs::write(folder.join(name).with_extension("txt"), weights)?)
}
