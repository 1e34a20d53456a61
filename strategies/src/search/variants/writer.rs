//! Inferences and proofs as lines to read and candidates to mark.

use csp_puzzles::sudoku::{Candidate, Cell, DigitSet, House};

use super::account::Account;
use super::candidates::Candidates;
use super::inference::{Inference, Struck};
use super::network::{Network, Source};
use super::proof::Proof;
use super::propagator::{Conflict, Step};
use super::sentences::{Subject, clue_name, houses};
use crate::board::Cells;
use crate::words::capitalised;
use crate::{Reason, Role, Strength, Words};

/// The most combinations that are given to show that they all have a digit.
const MOST_SHOWN: usize = 6;

/// Each candidate of `struck`.
pub(super) fn each(struck: &[(Cell, DigitSet)]) -> impl Iterator<Item = Candidate> {
    struck.iter().flat_map(|&(cell, digits)| digits.iter().map(move |it| Candidate::new(cell, it)))
}

pub(super) struct Writer<'w, const W: usize> {
    pub network: &'w Network<W>,
    /// As they are before the inference.
    pub candidates: &'w Candidates<W>,
    pub words: &'w Words,
}

impl<const W: usize> Writer<'_, W> {
    /// The reason for a step of its own. It starts with the rule, unless the premise states that.
    pub fn reason(&self, inference: Inference, struck: &Struck) -> Reason {
        let mut premise = self.premise(inference, struck);
        if let Inference::Filter(Source::Part(part))
        | Inference::Required(part, _)
        | Inference::Confined { part, .. } = inference
            && self.network.parts[part].constraint.sum.is_none()
        {
            let rule = (self.network.clue(part).kind().rule)(self.network.geometry.layout.rules());
            premise = format!("{rule} {premise}");
        }
        if let Inference::Places(..) | Inference::Required(..) = inference {
            premise += ". A cell that sees all of those loses the digit";
        }
        self.draw(Reason::new(premise), inference, struck)
    }

    fn draw(&self, reason: Reason, inference: Inference, struck: &Struck) -> Reason {
        let (network, geometry) = (self.network, &*self.network.geometry);
        let kept = |cells: Cells<W>, digits: DigitSet| {
            let open = geometry.cells(cells & self.candidates.open());
            let all = Struck::from_iter(open.map(|it| (it, self.candidates.get(it) & digits)));
            Vec::from_iter(each(&all).filter(|&own| each(struck).all(|gone| gone != own)))
        };
        let named = |units: crate::board::Units| -> Vec<House> {
            units.iter(geometry).map(|unit| unit.house).collect()
        };
        let (scope, all) = (inference.scope(network), geometry.layout.shape().digits());
        match inference {
            Inference::Places(house, digit) => reason
                .houses([geometry.units[house].house])
                .mark(Role::Key, kept(scope, digit.into())),
            Inference::Required(_, digit) => {
                reason.cells(geometry.cells(scope)).mark(Role::Key, kept(scope, digit.into()))
            }
            Inference::Confined { part, house, digit } => reason
                .cells(geometry.cells(network.parts[part].cells))
                .houses([geometry.units[house].house])
                .mark(Role::Key, kept(geometry.units[house].set, digit.into())),
            Inference::Leftovers(number) => {
                let leftovers = &network.leftovers[number];
                let [innies, outies] = leftovers.sides();
                reason
                    .cells(geometry.cells(scope))
                    .houses(named(leftovers.lines.houses))
                    .mark(Role::Set(0), kept(innies, all))
                    .mark(Role::Set(1), kept(outies, all))
            }
            Inference::Filter(Source::Balance(number)) => {
                let balance = &network.balances[number];
                reason
                    .cells(geometry.cells(scope))
                    .houses(named(balance.area.houses))
                    .mark(Role::Set(0), kept(balance.innies, all))
                    .mark(Role::Set(1), kept(balance.outies, all))
            }
            _ => reason.cells(geometry.cells(scope)).mark(Role::Key, kept(scope, all)),
        }
    }

    /// Why `inference` strikes `struck`.
    fn premise(&self, inference: Inference, struck: &Struck) -> String {
        let Self { network, candidates, words } = *self;
        let geometry = &*network.geometry;
        let name = |house: usize| geometry.units[house].house;
        let having = |cells: Cells<W>, digits: DigitSet| {
            geometry.cells(cells).filter(move |&it| !(candidates.get(it) & digits).is_empty())
        };
        let scope = inference.scope(network);
        match inference {
            Inference::Assumed(candidate) => words.is(candidate),
            Inference::Refuted(candidate) => format!("So {}", words.is_not(candidate)),
            Inference::Naked(cell) => {
                format!("Now {cell} can only be {}", words.any_digit(candidates.get(cell)))
            }
            Inference::Places(house, digit) => format!(
                "The {} of {} can only go in {}",
                words.digit(digit),
                name(house),
                words.any(having(scope, digit.into()))
            ),
            Inference::NakedSubset(house, digits) => {
                let cells =
                    geometry.cells(scope).filter(|&it| candidates.get(it).is_subset(digits));
                let (cells, digits) = (words.all(cells), words.digits(digits));
                format!("In {}, {cells} have only {digits} left among them", name(house))
            }
            Inference::HiddenSubset(house, digits) => {
                let (cells, digits) = (words.all(having(scope, digits)), words.digits(digits));
                format!("In {}, the digits {digits} now fit only in {cells}", name(house))
            }
            Inference::Filter(source) => {
                let constraint = network.constraint(source);
                let domains = &candidates.domains(&constraint.cells)[..];
                let is_enough = |after: &[DigitSet]| {
                    each(struck).all(|Candidate { cell, digit }| {
                        let mut places = constraint.cells.iter().zip(after);
                        places.any(|(&own, left)| own == cell && !left.contains(digit))
                    })
                };
                let (account, _) = Account::of(constraint, words.shape, domains, is_enough);
                Subject { network, source, domains, words }.premise(&account)
            }
            Inference::Required(part, digit) => format!(
                "The {} needs the digit {}{}. That must go in {}",
                clue_name(network.clue(part), &network.parts[part].constraint.cells),
                words.digit(digit),
                self.options(part),
                words.any(having(scope, digit.into()))
            ),
            Inference::Confined { part, house, digit } => {
                let places = words.any(having(geometry.units[house].set, digit.into()));
                let clue = clue_name(network.clue(part), &network.parts[part].constraint.cells);
                let digit = words.digit(digit);
                format!(
                    "The {digit} of {} can only go in {places}. That puts it in the {clue}, whose \
                     other digits must go with it",
                    name(house)
                )
            }
            Inference::Leftovers(number) => self.leftovers(number, struck),
        }
    }

    /// ", as only 1+5 or 2+4 fits", if the part has few combinations or ways left.
    fn options(&self, part: usize) -> String {
        let (words, constraint) = (self.words, &self.network.parts[part].constraint);
        let domains = self.candidates.domains(&constraint.cells);
        let joined = |digits: &mut dyn Iterator<Item = DigitSet>, between| {
            Vec::from_iter(digits.map(|digit| words.digits(digit))).join(between)
        };
        let options = match &constraint.combinations {
            Some(sets) => {
                let within = |set| Vec::from_iter(domains.iter().map(|&own| own & set));
                let fitting = sets.iter().filter(|&&set| constraint.is_possible(&within(set)));
                let between = if constraint.sum.is_some() { "+" } else { "-" };
                fitting.map(|set| joined(&mut set.iter().map(From::from), between)).collect()
            }
            None if constraint.contains.is_empty() => {
                let ways = constraint.ways(&domains, MOST_SHOWN).unwrap_or_default();
                ways.into_iter().map(|way| joined(&mut way.into_iter(), "-")).collect()
            }
            None => Vec::new(),
        };
        match options.len() {
            1..=MOST_SHOWN => format!(", as only {} fits", words.any(options)),
            _ => String::new(),
        }
    }

    fn leftovers(&self, number: usize, struck: &Struck) -> String {
        let (geometry, words) = (&*self.network.geometry, self.words);
        let leftovers = &self.network.leftovers[number];
        let [lines, regions] =
            [leftovers.lines, leftovers.regions].map(|area| houses(area, geometry, words));
        let [innies, outies] = leftovers.sides();
        let lacks = [(innies, outies), (outies, innies)].into_iter().filter_map(|(own, other)| {
            let lost = struck.iter().filter(|struck| other.contains(struck.0));
            let digits = lost.fold(DigitSet::EMPTY, |all, struck| all | struck.1);
            let (cells, any) = (words.any(geometry.cells(own)), words.any_digit(digits));
            (!digits.is_empty()).then(|| format!("no {any} in {cells}"))
        });
        let [innies, outies] = [innies, outies].map(|cells| words.all(geometry.cells(cells)));
        format!(
            "{} and {regions} hold the same digits. They cover the same cells but for {innies} on \
             one side and {outies} on the other. Those leftovers must match. There can be {}",
            capitalised(&lines),
            words.list_clauses(lacks)
        )
    }

    /// What `conflict` leaves impossible, and the sentence that ends a proof with it.
    fn conflict(&self, conflict: Conflict) -> (String, String) {
        let Self { network, candidates, words } = *self;
        let outcome = match conflict {
            Conflict::Emptied(cell) => format!("leaves {cell} with no candidate"),
            Conflict::Failed(Inference::Places(house, digit)) => {
                let house = network.geometry.units[house].house;
                format!("leaves {house} with no place for {}", words.digit(digit))
            }
            Conflict::Failed(Inference::Filter(source)) => {
                let domains = &candidates.domains(&network.constraint(source).cells)[..];
                let broken = match source {
                    Source::Part(part) => network.clue(part).to_string(),
                    Source::Balance(_) => "rule of 45".into(),
                    Source::HiddenRegion(_) => "hidden region".into(),
                };
                let failure = Subject { network, source, domains, words }.failure();
                return (format!("breaks the {broken}"), failure);
            }
            Conflict::Failed(Inference::Confined { part, house, digit }) => format!(
                "confines the {} of {} to the {}, where it does not fit",
                words.digit(digit),
                network.geometry.units[house].house,
                network.clue(part)
            ),
            Conflict::Failed(Inference::Required(part, _)) => {
                format!("breaks the {}", network.clue(part))
            }
            Conflict::Failed(_) => "leads to a contradiction".into(),
        };
        (outcome.clone(), format!("That {outcome}"))
    }
}

/// The reason why the assumption of `proof` is false where the candidates are `root`.
pub(super) fn proof<const W: usize>(
    network: &Network<W>,
    root: &Candidates<W>,
    proof: &Proof,
    words: &Words,
) -> Reason {
    let mut reason = Reason::default();
    let outcome = write(network, root.clone(), proof, words, (&mut reason, 0));
    reason.sentence = format!("Supposing that {} {outcome}", words.is(proof.assumed));
    reason
}

/// Adds the lines of `proof` at `depth`, and returns its outcome. Only the outermost is drawn.
fn write<const W: usize>(
    network: &Network<W>,
    mut candidates: Candidates<W>,
    proof: &Proof,
    words: &Words,
    (reason, depth): (&mut Reason, usize),
) -> String {
    let (geometry, assumed) = (&*network.geometry, proof.assumed);
    let edit = |reason: &mut Reason, change: &dyn Fn(Reason) -> Reason| {
        *reason = change(std::mem::take(reason));
    };
    let also = if depth > 0 { " also that" } else { "" };
    edit(reason, &|it| it.remark(depth, format!("Suppose{also} {}.", words.is(assumed))));
    for Step { inference, struck, lemma } in &proof.steps {
        if let Some(lemma) = lemma {
            write(network, candidates.clone(), lemma, words, (reason, depth + 1));
        }
        let placed = match *inference {
            Inference::Assumed(placed) => Some(placed),
            Inference::Naked(cell) => {
                candidates.get(cell).single().map(|it| Candidate::new(cell, it))
            }
            Inference::Places(house, digit) => {
                let places = geometry.units[house].set & candidates.cells_with(digit);
                let only = geometry.cells(places).next().filter(|_| places.len() == 1);
                only.map(|cell| Candidate { cell, digit })
            }
            _ => None,
        };
        let others = || each(struck).filter(|it| placed.is_none_or(|own| own.cell != it.cell));
        let premise =
            || Writer { network, candidates: &candidates, words }.premise(*inference, struck);
        let line = match (inference, words.eliminations(others())) {
            (Inference::Assumed(_), struck) => {
                struck.map(|struck| format!("That strikes {struck}."))
            }
            (Inference::Refuted(_), _) | (_, None) => Some(format!("{}.", premise())),
            (Inference::Naked(_) | Inference::Places(..), Some(struck)) => {
                Some(format!("{}, which strikes {struck}.", premise()))
            }
            (_, Some(struck)) => Some(format!("{}. That strikes {struck}.", premise())),
        };
        if let Some(line) = line {
            edit(reason, &|it| it.remark(depth + 1, &line));
        }
        if depth == 0 {
            edit(reason, &|it| {
                let link = |it: Reason, off| it.link(Strength::Weak, placed, [off]);
                let it = it.mark(Role::On, placed).mark(Role::Off, others());
                others().filter(|_| placed.is_some()).fold(it, link)
            });
        }
        struck.iter().for_each(|&(cell, digits)| candidates.remove(cell, digits));
        if let Some(Candidate { cell, digit }) = placed {
            candidates.remove(cell, candidates.get(cell) - digit.into());
        }
    }
    let (outcome, ending) =
        Writer { network, candidates: &candidates, words }.conflict(proof.conflict);
    edit(reason, &|it| {
        let it = it.remark(depth + 1, format!("{ending}."));
        match proof.conflict {
            _ if depth > 0 => it,
            Conflict::Emptied(cell) => it.cells([cell, assumed.cell]),
            Conflict::Failed(Inference::Places(house, _)) => {
                it.houses([geometry.units[house].house])
            }
            Conflict::Failed(inference) => it.cells(geometry.cells(inference.scope(network))),
        }
    });
    outcome
}
