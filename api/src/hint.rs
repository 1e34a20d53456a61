//! The easiest next step of a game, or its first mistake.

use csp::Deadline;
use csp_puzzles::sudoku::{Alphabet, House, Shape};
use csp_strategies::json::record;
use csp_strategies::{Explainer, Words};
use serde::{Deserialize, Serialize};

use crate::deduction::Deduction;
use crate::game::{Candidates, Play};
use crate::ladder::Choice;
use crate::why::{self, Mistake};
use crate::{Error, names};

/// A game to give a hint in.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The game.
    pub game: Play,
    /// The strategies to try.
    #[serde(default)]
    pub choice: Choice,
    /// Give every deduction that the position allows.
    #[serde(default)]
    pub all: bool,
}

/// A hint, or why there is none.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Hint))]
#[serde(tag = "status", rename_all = "lowercase")]
#[expect(clippy::large_enum_variant, reason = "the large one is the usual one")]
pub enum Response {
    /// There is a step to take.
    Hint {
        /// Each cell's candidates, before the step.
        #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
        candidates: Candidates,
        /// The easiest step, or all of them, easiest first.
        deductions: Vec<Deduction>,
        /// Where to look for the first.
        nudge: Nudge,
    },
    /// The grid is full and right.
    Solved,
    /// No strategy applies.
    Stuck,
    /// The play has gone wrong.
    Mistake {
        /// Where.
        mistake: Mistake,
    },
}

/// How much of a step to give away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Amount {
    /// Where to look.
    Where,
    /// Also which technique to look for.
    Technique,
    /// The step and its reason.
    Step,
}

names::names! { Amount:
    Amount::Where, "where" | "1", "Where to look";
    Amount::Technique, "technique" | "2", "Also which technique to look for";
    Amount::Step, "step" | "3", "The step and its reason";
}

/// Where to look, without giving the step away.
#[derive(PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Nudge {
    /// The strategy's name, if that much was asked for.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(serialize_with = "record::houses")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<record::House>))]
    houses: Vec<House>,
    /// The same in words.
    pub sentence: String,
}

/// Finds a hint.
pub fn hint(
    Request { game, choice, all }: Request,
    deadline: &Deadline,
) -> Result<Response, Error> {
    choice.check(&game)?;
    let fields = choice.fields();
    let explainer =
        Explainer::new().ladder(choice.ladder).alphabet(game.alphabet).deadline(deadline);
    let found = match all {
        true => explainer.all_hints(&game.position),
        false => explainer.hint(&game.position).map(Vec::from_iter),
    };
    Ok(match found {
        Ok(found) if found.is_empty() && game.position.is_full() => Response::Solved,
        Ok(found) if found.is_empty() => Response::Stuck,
        Ok(found) => Response::Hint {
            nudge: Nudge::new(&found[0], Amount::Where, game.alphabet, game.shape()),
            deductions: found.into_iter().map(|step| Deduction { step, fields }).collect(),
            candidates: Candidates(game.position),
        },
        Err(obstacle) => Response::Mistake { mistake: why::mistake(obstacle, &game, deadline)? },
    })
}

impl Response {
    /// The status and the deductions, with a mistake as an error.
    pub fn deductions(self) -> Result<(&'static str, Vec<Deduction>), Error> {
        match self {
            Self::Hint { deductions, .. } => Ok(("hint", deductions)),
            Self::Solved => Ok(("solved", Vec::new())),
            Self::Stuck => Ok(("stuck", Vec::new())),
            Self::Mistake { mistake } => Err(mistake.into()),
        }
    }
}

impl Nudge {
    pub(crate) fn new(
        step: &csp_strategies::Deduction,
        amount: Amount,
        alphabet: Alphabet,
        shape: Shape,
    ) -> Self {
        let houses = step.where_to_look(shape);
        let place = Words::new(alphabet, shape).all(&houses);
        let strategy = Some(step.strategy()).filter(|_| amount != Amount::Where);
        let sentence = match strategy {
            Some(strategy) => format!("{}: look at {place}.", strategy.title()),
            None => format!("Look at {place}."),
        };
        Self { name: strategy.map(|strategy| strategy.name().into()), houses, sentence }
    }

    /// The different nudges towards the deductions that were `found` in `game`.
    pub fn all(found: &[Deduction], amount: Amount, game: &Play) -> Vec<Self> {
        let mut nudges = Vec::new();
        for deduction in found {
            let nudge = Self::new(&deduction.step, amount, game.alphabet, game.shape());
            if !nudges.contains(&nudge) {
                nudges.push(nudge);
            }
        }
        nudges
    }
}
