//! Every step from a game to its solution.

use csp::Deadline;
use csp_puzzles::sudoku::{Cell, Position};
use csp_strategies::json::Fields;
use csp_strategies::{Deduction, Detail, Error as Obstacle, Explainer, Ladder, Se, WhenStuck};
use serde::{Deserialize, Serialize, Serializer};

use crate::game::{self, Candidates, Place, Play};
use crate::ladder::Choice;
use crate::why::{self, Mistake};
use crate::{Error, deduction};

/// A game to explain.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The game.
    pub game: Play,
    /// The strategies to try.
    #[serde(default)]
    pub choice: Choice,
    /// Stop after this many steps.
    pub max_steps: Option<u64>,
    /// Where the strategies run out, stop there.
    #[serde(default)]
    pub no_guess: bool,
    /// Leave out each step's pattern and sentence, which is quicker.
    #[serde(default)]
    pub bare: bool,
}

/// The steps and why they end, or the player's mistake.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Explanation))]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Response {
    /// The grid is full.
    Solved(Walk),
    /// Time ran out after these steps.
    Unknown(Walk),
    /// The play has gone wrong.
    Mistake {
        /// Where.
        mistake: Mistake,
    },
    /// No strategy applies, and guesses were ruled out.
    Stuck(Walk),
    /// There were as many steps as were asked for.
    Stopped(Walk),
}

/// Steps that follow each other.
pub struct Walk {
    /// The position before the first.
    pub start: Position,
    /// The steps.
    pub steps: Vec<Deduction>,
    /// The position after the last.
    pub end: Position,
    /// The step that gives the Sudoku Explainer rating, if that is the order.
    pub hardest: Option<Hardest>,
    fields: Fields,
}

/// The first of the highest-rated steps.
#[derive(Clone, Copy, Serialize)]
pub struct Hardest {
    /// The Sudoku Explainer rating. There is none if strategies were left out, as a step may then
    /// be harder than the puzzle needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    se: Option<f64>,
    /// Whether `se` is a lower bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) se_capped: Option<bool>,
    /// The number of the hardest step, from 0.
    pub(crate) se_step: usize,
    #[serde(skip)]
    pub(crate) rating: Se,
}

/// Every step of a game in full, with guesses where they are needed. If time runs out before the
/// first, that is an error.
pub fn every_step(game: Play, choice: Choice, deadline: &Deadline) -> Result<Response, Error> {
    let request = Request { game, choice, max_steps: None, no_guess: false, bare: false };
    match explain(request, deadline)? {
        Response::Unknown(walk) if walk.steps.is_empty() => Err(Error::out_of_time()),
        response => Ok(response),
    }
}

/// Explains a game.
pub fn explain(request: Request, deadline: &Deadline) -> Result<Response, Error> {
    let Request { game, choice, max_steps, no_guess, bare } = request;
    choice.check(&game)?;
    let explainer = Explainer::new()
        .ladder(choice.ladder.clone())
        .alphabet(game.alphabet)
        .detail(if bare { Detail::Bare } else { Detail::Full })
        .when_stuck(if no_guess { WhenStuck::Stop } else { WhenStuck::Guess })
        .deadline(deadline);
    let mut found = match explainer.steps(&game.position) {
        Ok(found) => found,
        Err(obstacle) => {
            return Ok(Response::Mistake { mistake: why::mistake(obstacle, &game, deadline)? });
        }
    };
    let mut steps = Vec::new();
    let ending: fn(Walk) -> Response = loop {
        if max_steps == Some(steps.len() as u64) && !found.position().is_full() {
            break Response::Stopped;
        }
        match found.next() {
            Some(Ok(step)) => steps.push(step),
            Some(Err(Obstacle::OutOfTime)) => break Response::Unknown,
            Some(Err(obstacle)) => return Err(why::blocked(obstacle, &game, deadline)),
            None if found.position().is_full() => break Response::Solved,
            None => break Response::Stuck,
        }
    };
    let end = found.position().clone();
    let hardest = choice.is_se.then(|| hardest(&steps, &choice.ladder, end.is_full())).flatten();
    Ok(ending(Walk { start: game.position, steps, end, hardest, fields: choice.fields() }))
}

fn hardest(steps: &[Deduction], ladder: &Ladder, is_solved: bool) -> Option<Hardest> {
    let is_whole = *ladder == Ladder::se();
    // A guess has no rating, and what follows it says nothing of the puzzle.
    let guess = steps.iter().position(|step| step.se().is_none());
    let counted = &steps[..guess.filter(|_| is_whole).unwrap_or(steps.len())];
    let rated = counted.iter().enumerate().filter_map(|(at, step)| Some((at, step.se()?)));
    let (se_step, rating) = rated.rev().max_by_key(|&(_, se)| se)?;
    let se_capped = is_whole.then_some(!is_solved || guess.is_some());
    Some(Hardest { se: is_whole.then(|| rating.into()), se_capped, se_step, rating })
}

impl Response {
    /// The status and the steps, with a mistake as an error.
    pub fn walk(&self) -> Result<(&'static str, &Walk), Error> {
        match self {
            Self::Solved(walk) => Ok(("solved", walk)),
            Self::Stuck(walk) => Ok(("stuck", walk)),
            Self::Stopped(walk) => Ok(("stopped", walk)),
            Self::Unknown(walk) => Ok(("unknown", walk)),
            Self::Mistake { mistake } => Err(mistake.clone().into()),
        }
    }
}

/// Takes `step` in `position`.
pub(crate) fn apply(step: &Deduction, position: &mut Position) {
    for &struck in step.eliminations() {
        position.eliminate(struck);
    }
    if let Some(placed) = step.placement() {
        position.place(placed);
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct WalkRecord {
    solved: bool,
    /// Each cell's candidates, before the first step.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
    candidates: Candidates,
    /// The Sudoku Explainer rating, if the whole of that ladder was used.
    #[serde(skip_serializing_if = "Option::is_none")]
    se: Option<f64>,
    /// Whether `se` is a lower bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    se_capped: Option<bool>,
    /// On that ladder, the number of the hardest step, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    se_step: Option<usize>,
    steps: Vec<Step>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Step {
    /// Its number, from 0.
    step: usize,
    /// Every cell after it.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<u32>))]
    grid_state: Vec<u8>,
    deductions: Vec<deduction::Deduction>,
    /// Every candidate that leaves the grid, also those that a placement takes with it.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<csp_strategies::json::record::Struck>))]
    struck: Vec<(Place, Vec<u8>)>,
}

schema_of!(Walk, WalkRecord);

impl Serialize for Walk {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut after = self.start.clone();
        let steps = self.steps.iter().enumerate().map(|(number, step)| {
            let before = after.clone();
            apply(step, &mut after);
            let struck = |&cell: &Cell| {
                let gone = before.candidates(cell) - after.candidates(cell);
                (!gone.is_empty()).then(|| (game::place(cell), game::numbers(gone)))
            };
            Step {
                step: number,
                grid_state: after.grid().values().to_vec(),
                deductions: vec![deduction::Deduction { step: step.clone(), fields: self.fields }],
                struck: after.layout().cells().iter().filter_map(struck).collect(),
            }
        });
        let (solved, candidates) = (self.end.is_full(), Candidates(self.start.clone()));
        let se_step = self.hardest.map(|it| it.se_step);
        let (se, se_capped) = self.hardest.map_or((None, None), |it| (it.se, it.se_capped));
        WalkRecord { solved, candidates, se, se_capped, se_step, steps: steps.collect() }
            .serialize(serializer)
    }
}
