//! Makes one file of weights again, and writes it where the engine includes it from.
//!
//! `make weights` runs it for each.

use std::error::Error;
use std::path::Path;

use pazienza_engine::Timing;
use pazienza_engine::games::gaps::tuning::{
    tune_advice_value, tune_evaluation, tune_fair_value, tune_search_gain,
};
use pazienza_engine::games::gaps::{AddictionShape, MontanaShape, Shape, TrumpsRowShape, TwoRule};
use pazienza_engine::games::pyramid::Pyramid;
use pazienza_engine::games::pyramid::tuning::{tune_calibration, tune_policy};
use pazienza_engine::games::roman::tuning::tune_shortfall;

const USAGE: &str = "usage: tune NAME, where NAME.txt is a file of weights";

fn main() -> Result<(), Box<dyn Error>> {
    let name = std::env::args().nth(1).unwrap_or_default();
    let report = |count, won: f64| eprintln!("{name}: {count} played, {:.1}% won", 100.0 * won);
    let (game, weights) = match &name[..] {
        "roman" => ("roman", tune_shortfall(Timing::WhenStuck, report)),
        "roman-any-time" => ("roman", tune_shortfall(Timing::AnyTime, report)),
        "pyramid-calibration" => ("pyramid", tune_calibration(report)),
        _ if name.starts_with("pyramid") => ("pyramid", tune_pyramid(&name, report)?),
        _ if name.starts_with("montana") => ("gaps", tune_gaps::<MontanaShape>(&name, report)?),
        _ if name.starts_with("addiction") => ("gaps", tune_gaps::<AddictionShape>(&name, report)?),
        _ => ("gaps", tune_gaps::<TrumpsRowShape>(&name, report)?),
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/games").join(game).join("search/weights");
    Ok(std::fs::write(folder.join(name).with_extension("txt"), weights)?)
}

fn tune_pyramid(name: &str, report: impl FnMut(u64, f64)) -> Result<String, &'static str> {
    let (game, redeals) = name.rsplit_once('-').ok_or(USAGE)?;
    let redeals = redeals.parse().map_err(|_| USAGE)?;
    match game {
        "pyramid" => Ok(tune_policy(Pyramid::<false> { redeals }, report)),
        "pyramid-deck" => Ok(tune_policy(Pyramid::<true> { redeals }, report)),
        _ => Err(USAGE),
    }
}

fn tune_gaps<S: Shape>(name: &str, report: impl FnMut(u64, f64)) -> Result<String, &'static str> {
    let rest = name.strip_prefix(S::NAME).ok_or(USAGE)?;
    let model = rest.trim_start_matches("-fixed-suits").trim_start_matches("-locked");
    let two_rule = if model == rest { TwoRule::Free } else { S::OTHER_TWO_RULE };
    match model {
        "" => Ok(tune_evaluation::<S>(two_rule, report)),
        "-value-fair" => Ok(tune_fair_value::<S>(two_rule, report)),
        "-value-advice" => Ok(tune_advice_value::<S>(two_rule, report)),
        "-search-gain" => Ok(tune_search_gain::<S>(report)),
        _ => Err(USAGE),
    }
}
