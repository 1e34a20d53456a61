//! Which strategies are tried, and in what order.

use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use csp::Deadline;

use crate::any_board::AnyBoard;
use crate::findings::{Finding, Wanted};
use crate::se_scale::RUNGS;
use crate::{Deduction, Error, Findings, Strategy, Words};

/// Strategies in the order in which they are tried. It is cheap to clone.
///
/// The default is those that HoDoKu enables, in its order, and then nested forcing nets. Those of
/// variants stand among them, and each is tried only on the puzzles that it serves. Parse a
/// comma-separated list of names, groups and codes to pick among the built-in ones, or collect any
/// strategies in your own order.
///
/// ```
/// use csp_strategies::Ladder;
///
/// let ladder: Ladder = "hidden_subsets, naked_single, 0200".parse()?;
/// let names: Vec<&str> = ladder.strategies().iter().map(|strategy| strategy.name()).collect();
/// assert_eq!(names, ["naked_single", "naked_pair", "hidden_pair", "hidden_triple", "hidden_quad"]);
/// # Ok::<(), csp_strategies::ParseLadderError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ladder(Arc<[Strategy]>);

/// A word that is no strategy, group or code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no strategy, group or code is called `{word}`; the nearest are {}", nearest.join(", "))]
#[non_exhaustive]
pub struct ParseLadderError {
    /// The word.
    pub word: String,
    /// The valid words most like it.
    pub nearest: Vec<String>,
}

impl Ladder {
    /// The ladder of the Sudoku Explainer scale, as SukakuExplainer 1.18.1 has it by default. Each
    /// of its strategies gives its lowest-rated deduction first.
    pub fn se() -> Self {
        static SE: LazyLock<Ladder> = LazyLock::new(|| {
            let named = |name| Strategy::all().find(|strategy| strategy.name() == name);
            RUNGS.iter().map(|&(name, _)| named(name).expect("each rung is in the table")).collect()
        });
        SE.clone()
    }

    /// The strategies that HoDoKu enables, in its order.
    pub(crate) fn hodoku() -> Self {
        static HODOKU: LazyLock<Ladder> =
            LazyLock::new(|| Ladder::named("default").filter(|own| own.code().is_some()).collect());
        HODOKU.clone()
    }

    /// The strategies, in order.
    pub fn strategies(&self) -> &[Strategy] {
        &self.0
    }

    /// The built-in strategies that `word` names.
    pub(crate) fn named(word: &str) -> impl Iterator<Item = Strategy> {
        Strategy::all().filter(move |strategy| words_for(strategy).any(|own| own == word))
    }

    /// The first deduction of the first strategy that has one.
    #[inline]
    pub(crate) fn first(
        &self,
        board: &AnyBoard,
        words: Option<Words>,
        deadline: &Deadline,
    ) -> Result<Option<Deduction>, Error> {
        Ok(run_strategies(self.strategies(), board, Wanted::First, words, deadline)?.next())
    }
}

/// What `strategies` find, in their order.
pub(crate) fn run_strategies<'s>(
    strategies: &'s [Strategy],
    board: &AnyBoard,
    wanted: Wanted,
    words: Option<Words>,
    deadline: &Deadline,
) -> Result<impl Iterator<Item = Deduction> + use<'s>, Error> {
    let mut found = Findings::new(board.position(), wanted, words, deadline);
    let variant = board.position().layout().variant();
    for (index, strategy) in strategies.iter().enumerate().filter(|it| it.1.serves(variant)) {
        found.start_strategy(index);
        if found.check_time().is_continue() {
            _ = strategy.search(board, &mut found);
        }
        if found.out_of_time {
            return Err(Error::OutOfTime);
        }
        if wanted == Wanted::First && !found.found.is_empty() {
            break;
        }
    }
    Ok(found.found.into_iter().map(|Finding { strategy, increment, change, reason }| Deduction {
        strategy: strategies[strategy].clone(),
        increment,
        change,
        reason,
    }))
}

/// The words that pick `strategy`.
fn words_for(strategy: &Strategy) -> impl Iterator<Item = &str> {
    let groups = strategy.groups().chain(strategy.code()).map(|word| -> &str { word });
    [strategy.name(), "all"].into_iter().chain(groups)
}

impl Default for Ladder {
    fn default() -> Self {
        static DEFAULT: LazyLock<Ladder> = LazyLock::new(|| Ladder::named("default").collect());
        DEFAULT.clone()
    }
}

impl FromIterator<Strategy> for Ladder {
    fn from_iter<I: IntoIterator<Item = Strategy>>(strategies: I) -> Self {
        Self(strategies.into_iter().collect())
    }
}

impl IntoIterator for Ladder {
    type Item = Strategy;
    type IntoIter = std::vec::IntoIter<Strategy>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from(self.strategies()).into_iter()
    }
}

/// Letter case is ignored, and a hyphen or a space may stand for an underscore.
impl FromStr for Ladder {
    type Err = ParseLadderError;

    fn from_str(list: &str) -> Result<Self, ParseLadderError> {
        let mut picked = Vec::new();
        for written in list.split(',').map(str::trim) {
            let word = written.to_lowercase().replace(['-', ' '], "_");
            let before = picked.len();
            picked.extend(Self::named(&word));
            if picked.len() == before {
                return Err(ParseLadderError { word: written.into(), nearest: nearest(&word) });
            }
        }
        Ok(Strategy::all().filter(|strategy| picked.contains(strategy)).collect())
    }
}

fn nearest(word: &str) -> Vec<String> {
    let strategies: Vec<Strategy> = Strategy::all().collect();
    let mut valid: Vec<&str> = strategies.iter().flat_map(words_for).collect();
    valid.sort_unstable();
    valid.dedup();
    let likeness = |other: &str| strsim::jaro_winkler(word, other);
    valid.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
    valid.into_iter().take(3).map(String::from).collect()
}
