//! The options that pick the strategies, and their order.

use clap::{Args, ValueEnum};
use csp_strategies::{Ladder, Strategy};

use crate::output;

#[derive(Args)]
pub struct LadderArgs {
    /// Which list of strategies to try, from the easiest up
    #[arg(long, value_name = "NAME", default_value = "default")]
    ladder: Order,

    /// Use only these names, groups or codes, with commas between them; `csp sudoku strategies`
    /// lists them
    #[arg(long, value_name = "LIST")]
    strategies: Option<Ladder>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Order {
    /// HoDoKu's, then nested forcing nets
    Default,
    /// Sudoku Explainer's, with its ratings
    Se,
}

/// The strategies that were asked for.
pub struct Choice {
    pub ladder: Ladder,
    /// Whether the order is Sudoku Explainer's, so that steps show their ratings.
    pub is_se: bool,
}

impl LadderArgs {
    pub fn resolve(&self) -> anyhow::Result<Choice> {
        let ladder = match self.ladder {
            Order::Default => self.strategies.clone().unwrap_or_default(),
            Order::Se => se_among(self.strategies.as_ref())?,
        };
        Ok(Choice { ladder, is_se: self.ladder == Order::Se })
    }
}

/// The SE ladder, with only the rungs that are among `picked`.
pub fn se_among(picked: Option<&Ladder>) -> anyhow::Result<Ladder> {
    let Some(picked) = picked.map(Ladder::strategies) else { return Ok(Ladder::se()) };
    let ladder: Ladder = Ladder::se().into_iter().filter(|rung| picked.contains(rung)).collect();
    anyhow::ensure!(
        !ladder.strategies().is_empty(),
        "Sudoku Explainer has none of these strategies; see `csp sudoku strategies --ladder se`"
    );
    let off: Vec<_> = picked.iter().filter(|one| one.se().is_none()).map(Strategy::name).collect();
    if !off.is_empty() {
        let names = match off.len() {
            ..=4 => off.join(", "),
            count => format!("{} and {} more", off[..3].join(", "), count - 3),
        };
        output::note(format_args!(
            "Not among Sudoku Explainer's strategies, and so left out: {names}"
        ));
    }
    Ok(ladder)
}
