//! How hard the rest of a game is.

use csp::Deadline;
use csp_puzzles::sudoku::{Backtracks, Variant};
use csp_strategies::{Difficulty, Minutes, Rater, Rating, Score, Se, SeRating, Strategy};
use serde::{Deserialize, Serialize, Serializer};

use crate::game::Play;
use crate::{Error, Kind, names, why};

/// A game to rate.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The game.
    pub game: Play,
    /// Compute this rating alone.
    #[serde(default, deserialize_with = "names::optional")]
    pub scale: Option<Scale>,
    /// Settle for a lower bound once the SE rating is known to reach this.
    #[serde(default, deserialize_with = "names::parsed")]
    pub up_to: Option<Se>,
    /// Go on to the exact SE rating, which can take minutes. The SE scale alone always does.
    #[serde(default)]
    pub exact: bool,
}

/// A rating that can be computed alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// The time that a practised player takes.
    Minutes,
    /// RateMySudoku's mean effort.
    Effort,
    /// HoDoKu's sum of step scores.
    Score,
    /// The Sudoku Explainer rating.
    Se,
}

names::names! { Scale:
    Scale::Minutes, "minutes", "The time that a practised player is predicted to take";
    Scale::Effort, "effort", "The mean effort for each candidate removed, as RateMySudoku defines it";
    Scale::Score, "score", "The sum of the steps' scores, as in HoDoKu";
    Scale::Se, "se", "The Sudoku Explainer rating, its level, and the technique behind it";
}

/// The ratings that were asked for.
#[derive(Default)]
pub struct Ratings {
    /// What a person needs.
    pub difficulty: Option<Difficulty>,
    /// The time that a practised player takes.
    pub minutes: Option<Minutes>,
    /// Those of a textbook search.
    pub backtracks: Option<Backtracks>,
    /// RateMySudoku's mean effort.
    pub effort: Option<f64>,
    /// HoDoKu's score.
    pub score: Option<Score>,
    /// The Sudoku Explainer rating.
    pub se: Option<SeRating>,
    /// Why that is a lower bound, unless it reached the ceiling.
    pub shortfall: Option<Error>,
}

/// Rates a game.
pub fn rate(request: Request, deadline: &Deadline) -> Result<Ratings, Error> {
    let Request { game, scale, up_to, exact } = request;
    let ceiling = up_to.or((scale.is_none() && !exact).then(|| Se::quick_ceiling(game.shape())));
    let (rater, position) = (Rater::new().deadline(deadline), &game.position);
    let mut ratings = Ratings::default();
    let mut fill = || {
        match (scale, ceiling) {
            (Some(Scale::Minutes), _) => ratings.minutes = Some(rater.minutes(position)?),
            (Some(Scale::Effort), _) => ratings.effort = Some(rater.effort(position)?),
            (Some(Scale::Score), _) => ratings.score = Some(rater.score(position)?),
            (Some(Scale::Se), None) => ratings.se = Some(rater.se(position)?),
            (Some(Scale::Se), Some(top)) => ratings.se = Some(rater.se_up_to(position, top)?),
            (None, _) if position.layout().variant() == Variant::Custom => {
                ratings.difficulty = Some(rater.difficulty(position)?);
                // The minutes can take far longer, and the difficulty stands without them.
                ratings.minutes = match rater.minutes(position) {
                    Err(csp_strategies::Error::OutOfTime) => None,
                    minutes => Some(minutes?),
                };
            }
            (None, _) => {
                let Rating { difficulty, minutes, backtracks, effort, score, se, .. } =
                    match ceiling {
                        Some(top) => rater.rate_up_to(position, top)?,
                        None => rater.rate(position)?,
                    };
                ratings.minutes = Some(minutes);
                (ratings.difficulty, ratings.backtracks) = (Some(difficulty), Some(backtracks));
                (ratings.effort, ratings.score, ratings.se) = (Some(effort), Some(score), Some(se));
            }
        }
        Ok(())
    };
    fill().map_err(|obstacle| why::blocked(obstacle, &game, deadline))?;
    if let Some(SeRating { se, is_lower_bound: true, .. }) = ratings.se
        && ceiling.is_none_or(|ceiling| se < ceiling)
    {
        ratings.shortfall = Some(match deadline.has_passed() {
            true => Error::out_of_time(),
            false => Error::new(Kind::GaveUp, "none of Sudoku Explainer's techniques applies"),
        });
    }
    Ok(ratings)
}

/// Each scale that was asked for. The route asks for all.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Record<'a> {
    /// `easy`, `medium` or `hard`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(required = true, nullable = false))]
    difficulty: Option<&'a str>,
    /// The time that a practised player is predicted to take.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(required = true, nullable = false))]
    minutes: Option<f64>,
    /// The engine's backtracks under forward checking and MRV.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(required = true, nullable = false))]
    backtracks: Option<u64>,
    /// Whether `backtracks` is a lower bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(required = true, nullable = false))]
    backtracks_capped: Option<bool>,
    /// RateMySudoku's mean effort.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(required = true, nullable = false))]
    effort: Option<f64>,
    /// HoDoKu's sum of step scores.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(required = true, nullable = false))]
    score: Option<u64>,
    /// The strategy with the highest score.
    #[serde(skip_serializing_if = "Option::is_none")]
    hardest: Option<&'a str>,
    /// The Sudoku Explainer rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(required = true, nullable = false))]
    se: Option<f64>,
    /// Whether `se` is a lower bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(required = true, nullable = false))]
    se_capped: Option<bool>,
    /// The whole part of `se`, up to 9, or null if a bound leaves it open.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<u8>))]
    level: Option<Option<u8>>,
    /// The strategy of the step that gives `se`.
    #[serde(skip_serializing_if = "Option::is_none")]
    se_hardest: Option<&'a str>,
}

schema_of!(Ratings, Record<'static>);

impl Serialize for Ratings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (score, se) = (self.score.as_ref(), self.se.as_ref());
        let record = Record {
            difficulty: self.difficulty.map(Difficulty::name),
            minutes: self.minutes.map(f64::from),
            backtracks: self.backtracks.map(|count| count.get()),
            backtracks_capped: self.backtracks.map(|count| count.is_capped()),
            effort: self.effort,
            score: score.map(|score| score.total),
            hardest: score.and_then(|score| score.hardest.as_ref()).map(Strategy::name),
            se: se.map(|rating| rating.se.into()),
            se_capped: se.map(|rating| rating.is_lower_bound),
            level: se.map(SeRating::level),
            se_hardest: se.and_then(|rating| rating.hardest.as_ref()).map(Strategy::name),
        };
        record.serialize(serializer)
    }
}
