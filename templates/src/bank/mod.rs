//! Banks of templates: proper puzzles of known difficulty, which a transform makes look new.

mod check;
mod error;
#[cfg(feature = "external-banks")]
mod external;
mod limits;
mod template;
#[cfg(test)]
mod tests;
mod text;

use std::io::Read;
use std::sync::{Arc, LazyLock, OnceLock};

use csp_puzzles::sudoku::{Layout, ReadOptions};
use csp_strategies::Difficulty;

pub use self::error::{BankError, EntryError};
#[cfg(feature = "external-banks")]
pub use self::external::Part;
use self::limits::MAX_BYTES;
pub use self::template::Template;
use self::text::TextSection;

/// What `csp sudoku bank` writes.
const EMBEDDED: &str = include_str!("embedded.txt");
/// What `csp sudoku bank --rated` writes.
#[cfg(not(feature = "external-banks"))]
const RATED: &str = include_str!("rated.txt");

/// Templates, by layout and difficulty. A clone shares them.
///
/// A bank shows as its text form, which [`Bank::read`] takes back:
///
/// ```
/// use csp_puzzles::sudoku::ReadOptions;
/// use csp_templates::Bank;
///
/// let bank = Bank::read("1.....2..3.....4".as_bytes(), ReadOptions::new())?;
/// let text = bank.to_string();
/// assert!(text.starts_with("csp-bank 1\n\n[2x2 classic easy]\n1.....2..3.....4 = "));
/// assert!(Bank::read(text.as_bytes(), ReadOptions::new())?.iter().eq(bank.iter()));
/// # Ok::<(), csp_templates::BankError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bank {
    sections: Arc<[Section]>,
}

/// The templates of one layout and difficulty.
#[derive(Debug)]
struct Section {
    layout: &'static Layout,
    difficulty: Difficulty,
    templates: OnceLock<Vec<Template>>,
    /// The embedded lines, which are decoded only if they are asked for.
    lines: Vec<text::Line<'static>>,
}

impl Section {
    fn templates(&self) -> &[Template] {
        self.templates.get_or_init(|| {
            let template = |line: &text::Line<'_>| {
                let entry = line.entry(self.layout, self.difficulty).ok()?;
                Some(
                    Template::new(entry.puzzle, entry.solution?, self.difficulty)
                        .with_se(line.se()),
                )
            };
            self.lines.iter().map(|line| template(line).expect("a test reads every line")).collect()
        })
    }
}

impl Bank {
    /// The bank inside this library: classic grids of box sizes 2 to 5, and diagonal ones of box
    /// sizes 3 and 4, at each difficulty that exists there.
    pub fn embedded() -> &'static Self {
        static BANK: LazyLock<Bank> = LazyLock::new(|| Bank::trusted(EMBEDDED));
        &BANK
    }

    /// The built-in bank that serves `layout`, in a request with or without a range of ratings.
    pub(crate) fn built_in(layout: &Layout, has_range: bool) -> &'static Self {
        let rated = has_range.then(Self::rated).filter(|bank| bank.has_layout(layout));
        rated.unwrap_or_else(|| Self::unrated(layout))
    }

    #[cfg(not(feature = "external-banks"))]
    fn unrated(_: &Layout) -> &'static Self {
        Self::embedded()
    }

    /// The bank that serves requests for a rating. It is apart, so that it can change without
    /// changing what a seed gives for other requests.
    #[cfg(not(feature = "external-banks"))]
    fn rated() -> &'static Self {
        static BANK: LazyLock<Bank> = LazyLock::new(|| Bank::trusted(RATED));
        &BANK
    }

    fn trusted(text: &'static str) -> Self {
        let sections = text::sections(text).expect("a test reads every heading");
        let section = |TextSection { layout, difficulty, lines }| Section {
            layout,
            difficulty,
            templates: OnceLock::new(),
            lines,
        };
        Self { sections: sections.into_iter().map(section).collect() }
    }

    fn has_layout(&self, layout: &Layout) -> bool {
        self.sections.iter().any(|section| section.layout == layout)
    }

    /// Reads the text form, or else any file of puzzles, which `options` then describe.
    ///
    /// Each puzzle is proved to have one solution, and its difficulty is worked out afresh.
    pub fn read(source: impl Read, options: ReadOptions) -> Result<Self, BankError> {
        let mut bytes = Vec::new();
        source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_BYTES {
            return Err(BankError::TooLarge);
        }
        let entries = text::entries(&bytes, options)?;
        if entries.is_empty() {
            return Err(BankError::Empty);
        }
        Ok(Self::of(check::templates(&entries)?))
    }

    /// The templates of `layout` and `difficulty`, which may be none.
    pub fn templates(&self, layout: &Layout, difficulty: Difficulty) -> &[Template] {
        let fits =
            |section: &&Section| section.layout == layout && section.difficulty == difficulty;
        self.sections.iter().find(fits).map_or(&[], Section::templates)
    }

    /// Every template, those of one layout and difficulty together.
    pub fn iter(&self) -> impl Iterator<Item = &Template> {
        self.sections.iter().flat_map(Section::templates)
    }

    pub(crate) fn of(templates: impl IntoIterator<Item = Template>) -> Self {
        const PLAIN: &str = "a template is classic or diagonal";
        let mut groups: Vec<(_, Vec<Template>)> = Vec::new();
        for template in templates {
            let key = (template.puzzle().layout().plain().expect(PLAIN), template.difficulty());
            match groups.iter_mut().find(|(known, _)| *known == key) {
                Some((_, group)) => group.push(template),
                None => groups.push((key, vec![template])),
            }
        }
        let sections = groups.into_iter().map(|((layout, difficulty), group)| Section {
            layout,
            difficulty,
            templates: group.into(),
            lines: Vec::new(),
        });
        Self { sections: sections.collect() }
    }
}
