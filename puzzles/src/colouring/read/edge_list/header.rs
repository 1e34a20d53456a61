//! A table's header, which says in which two columns the names are.

use super::super::quote;
use super::{Content, Document, Doubt, Fields, ReadError, Row, at, fields};

/// How many lines may stand above a header.
const MAX_TITLES: usize = 4;

/// The titles of those columns, in lower case and without spaces or underscores.
const HEADERS: [[&str; 2]; 16] = [
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["from", "to"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["name1", "name2"],
    ["id1", "id2"],
    ["region1", "region2"],
    ["country1", "country2"],
    ["state1", "state2"],
    ["region", "neighbour"],
    ["region", "neighbor"],
    ["country", "neighbour"],
    ["country", "neighbor"],
];

pub struct Header<'t> {
    line: &'t str,
    /// The columns of the names, the left one first.
    columns: [usize; 2],
    width: usize,
    has_tabs: bool,
}

impl<'t> Header<'t> {
    /// Takes the header from `lines`, with the titles above it, if there is one.
    pub fn take(
        lines: &mut impl Content<'t>,
        separator: Option<&str>,
        document: &mut Document,
    ) -> Result<Option<Self>, ReadError> {
        let mut first = lines.clone().take(MAX_TITLES + 1).enumerate();
        let found = first.find_map(|(above, (_, line))| Some((above, Self::of(line, separator)?)));
        let Some((above, header)) = found else { return Ok(None) };
        for (number, line) in lines.by_ref().take(above) {
            let row = fields(line, separator).and_then(|fields| header.row(fields));
            let [line, header] = [line, header.line].map(quote);
            if row.is_ok_and(|row| row.names.len() == 2) {
                let cause =
                    format!("{line} is above the header {header}; if it is a title, put # first");
                return Err(at(number, cause));
            }
            document.warn(Doubt::Title, || format!("line {number}: skipped {line} as a title"));
        }
        lines.next();
        Ok(Some(header))
    }

    fn of(line: &'t str, separator: Option<&str>) -> Option<Self> {
        let has_tabs = separator == Some("\t");
        let titles = fields(line, separator).ok()?.into_iter();
        let titles = titles.filter(|title| !(has_tabs && title.is_empty()));
        let titles = Vec::from_iter(titles.map(|t| t.to_lowercase().replace([' ', '_'], "")));
        let column = |name| titles.iter().position(|title| title == name);
        let (a, b) = HEADERS.iter().find_map(|&[a, b]| column(a).zip(column(b)))?;
        // Without a separator, a sentence that has "from" and "to" in it is no header.
        (separator.is_some() || a.max(b) == 1).then_some(Self {
            line,
            columns: [a.min(b), a.max(b)],
            width: titles.len(),
            has_tabs,
        })
    }

    /// Whether `line` is this header again, as it is where files were joined.
    pub fn is_repeated_by(&self, line: &str) -> bool {
        line.eq_ignore_ascii_case(self.line)
    }

    /// The names in a row under this header.
    pub fn row(&self, mut fields: Fields<'t>) -> Result<Row<'t>, &'static str> {
        // Tabs that leave no column empty were doubled to line names up.
        if self.has_tabs && fields.len() > self.width {
            fields.retain(|field| !field.is_empty());
        }
        if fields.len() > self.width {
            return Err("this line has more columns than the header; give every column a title, \
                and quote a name with a space or a comma in it");
        }
        let has_more = fields.len() > self.columns[1] + 1;
        let names = self.columns.iter().filter_map(|&at| fields.get_mut(at).map(std::mem::take));
        Ok(Row { names: names.filter(|name| !name.is_empty()).collect(), has_more })
    }
}
