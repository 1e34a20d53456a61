//! The options that say which steps to take, and what to record of them.

use clap::{Args, ValueEnum};
use csp_api::ladder::Choice;
use csp_strategies::WhenStuck;
use csp_strategies::json::Fields;

use super::ladder::LadderArgs;
use crate::engine;

#[derive(Args)]
pub struct StepArgs {
    #[command(flatten)]
    pub ladder: LadderArgs,

    /// Stop a puzzle after N steps
    #[arg(long, value_name = "N", value_parser = engine::positive)]
    pub max_steps: Option<u64>,

    /// Where the strategies run out, stop there
    #[arg(long)]
    pub no_guess: bool,

    /// Leave these fields out of the records
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    omit: Vec<Field>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Field {
    #[value(name = "grid_state", alias = "grid-state")]
    GridState,
    Pattern,
    Sentence,
}

impl StepArgs {
    pub fn fields(&self, choice: &Choice) -> Fields {
        let mut fields = choice.fields();
        fields.grid_state = !self.omit.contains(&Field::GridState);
        fields.pattern = !self.omit.contains(&Field::Pattern);
        fields.sentence = !self.omit.contains(&Field::Sentence);
        fields
    }

    pub fn when_stuck(&self) -> WhenStuck {
        if self.no_guess { WhenStuck::Stop } else { WhenStuck::Guess }
    }
}
