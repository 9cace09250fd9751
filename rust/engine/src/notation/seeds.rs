//! A seed's text: an integer, `pysol:N` or `pysol:msN`.

use std::fmt;
use std::str::FromStr;

use super::trimmed;
use crate::text::quoted;
use crate::{Seed, Unreadable};

impl FromStr for Seed {
    type Err = Unreadable;

    /// Also takes a game number as PySolFC shows it, with a `#` and leading zeros.
    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let text = trimmed(text, "seed")?;
        let lower = text.to_ascii_lowercase();
        let number = lower.strip_prefix("pysol:").map(|rest| without_hash(rest.trim_ascii_start()));
        let (seed, digits, range) = match (number, number.and_then(|number| number.strip_prefix("ms"))) {
            (None, _) => (text.parse().ok().map(Self::Integer), text, "an integer seed is 0 to 2**64 - 1"),
            (Some(digits), None) => {
                let number = digits.parse().ok().filter(|number| (1..=10u128.pow(20)).contains(number));
                (number.map(Self::PySol), digits, "in pysol:N, N is 1 to 10**20")
            }
            (_, Some(rest)) => {
                let digits = without_hash(rest);
                let number = digits.parse().ok().filter(|number| (1..1 << 33).contains(number));
                (number.map(Self::Microsoft), digits, "in pysol:msN, N is 1 to 2**33 - 1")
            }
        };
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            let forms = "write an integer from 0, pysol:N or pysol:msN";
            return Err(Unreadable(format!("cannot read the seed {}: {forms}", quoted(text))));
        }
        seed.ok_or_else(|| Unreadable(format!("seed {} is out of range: {range}", quoted(text))))
    }
}

fn without_hash(text: &str) -> &str {
    text.strip_prefix('#').unwrap_or(text)
}

impl fmt::Display for Seed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(seed) => write!(out, "{seed}"),
            Self::PySol(number) => write!(out, "pysol:{number}"),
            Self::Microsoft(number) => write!(out, "pysol:ms{number}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_is_read_from_its_text_and_from_pysolfcs() {
        let typed = [(" 007 ", "7"), ("PySol: #00024", "pysol:24"), ("pysol:#MS#5", "pysol:ms5")];
        for (text, exact) in typed {
            assert_eq!(text.parse::<Seed>().unwrap().to_string(), exact);
        }
    }

    #[test]
    fn other_texts_are_refused_with_the_cause() {
        let refusal = |text: &str| text.parse::<Seed>().unwrap_err().0;
        for text in ["pysol:0", "pysol:ms8589934592", "pysol:100000000000000000001", "18446744073709551616"] {
            assert!(refusal(text).contains("out of range"), "{text}");
        }
        for text in ["", "+7", "-1", "pysol:", "pysol:+7", "ms7", "\u{663}"] {
            assert!(refusal(text).contains("cannot read"), "{text}");
        }
    }
}
