//! Which strategies are tried, and in what order.

use csp_puzzles::sudoku::Variant;
use csp_strategies::json::Fields;
use csp_strategies::{Ladder, Strategy};
use serde::Deserialize;

use crate::game::Play;
use crate::{Error, names};

/// The order in which strategies are tried.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    /// HoDoKu's.
    #[default]
    Default,
    /// Sudoku Explainer's.
    Se,
}

names::names! { Order:
    Order::Default, "default", "HoDoKu's, then nested forcing nets";
    Order::Se, "se", "Sudoku Explainer's, with its ratings";
}

/// The strategies that a user names.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Their order.
    #[serde(with = "names")]
    #[cfg_attr(feature = "openapi", param(schema_with = names::schema::<Order>))]
    pub ladder: Order,
    /// Use only these names, groups or codes, with commas between them.
    #[serde(deserialize_with = "names::parsed")]
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>))]
    pub strategies: Option<Ladder>,
}

/// The strategies to try.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Options")]
pub struct Choice {
    /// They, in order.
    pub ladder: Ladder,
    /// Whether the order is Sudoku Explainer's, so that steps show their ratings.
    pub is_se: bool,
}

impl TryFrom<Options> for Choice {
    type Error = Error;

    fn try_from(options: Options) -> Result<Self, Error> {
        let ladder = match (options.ladder, options.strategies) {
            (Order::Default, picked) => picked.unwrap_or_default(),
            (Order::Se, None) => Ladder::se(),
            (Order::Se, Some(picked)) => {
                Ladder::se().into_iter().filter(|it| picked.strategies().contains(it)).collect()
            }
        };
        if ladder.strategies().is_empty() {
            return Err(Error::invalid("Sudoku Explainer has none of these strategies"));
        }
        Ok(Self { ladder, is_se: options.ladder == Order::Se })
    }
}

impl Options {
    /// The strategies that are named but have no place in the order, if there are any.
    pub fn left_out(&self) -> Option<String> {
        let picked = self.strategies.as_ref().filter(|_| self.ladder == Order::Se)?.strategies();
        let off: Vec<_> =
            picked.iter().filter(|it| it.se().is_none()).map(Strategy::name).collect();
        match off.len() {
            0 => None,
            1..=4 => Some(off.join(", ")),
            count => Some(format!("{} and {} more", off[..3].join(", "), count - 3)),
        }
    }
}

impl Choice {
    /// Refuses Sudoku Explainer's order for a variant, as its ratings would mean nothing there.
    pub(crate) fn check(&self, game: &Play) -> Result<(), Error> {
        if self.is_se && game.position.layout().variant() == Variant::Custom {
            return Err(Error::invalid("the SE ladder is for classic and diagonal puzzles"));
        }
        Ok(())
    }

    /// Every field that a step of these strategies has.
    pub fn fields(&self) -> Fields {
        let mut fields = Fields::ALL;
        fields.se = self.is_se;
        fields
    }
}
