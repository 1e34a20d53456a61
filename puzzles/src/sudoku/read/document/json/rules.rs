//! What the members of a JSON object say of a puzzle's rules, and of its description.

use super::node::{Members, Node};
use super::object::is_own;
use crate::sudoku::fpuzzles::cosmetics;
use crate::sudoku::read::document::error::fault;
use crate::sudoku::read::{ReadError, ReadOptions};
use crate::sudoku::rules::{Form, RulesRecord, kinds};
use crate::sudoku::{Description, Layout, Shape, Variant};

/// Other programs' names for rules that would be lost if the grid were read alone.
const FOREIGN: &[&str] = &["cages", "killercage", "thermometer", "thermos", "arrows", "regions"];

/// Whether this is an f-puzzles object: it has a size, and an object for each cell.
pub(super) fn is_fpuzzles(members: &Members<'_>) -> bool {
    let first_cell = || members.get(&["grid"])?.items().next()?.items().next();
    members.get(&["size"]).is_some() && first_cell().is_some_and(Node::is_object)
}

/// Fails if the object has rules in a form that is not read.
fn check_foreign(members: &Members<'_>) -> Result<(), ReadError> {
    let is_foreign = |(name, node): &&(String, Node<'_>)| {
        let kind = kinds::ALL.iter().find(|kind| kind.key.eq_ignore_ascii_case(name));
        match kind.map(|kind| kind.form) {
            _ if FOREIGN.contains(&name.as_str()) => !matches!(node.text, "[]" | "null" | "\"\""),
            Some(Form::Grid) => node.text == "true",
            // Beside a grid of numbers, a word such as `ratio` may be a statistic.
            Some(_) => node.items().next().is_some_and(Node::is_object),
            None => false,
        }
    };
    let Some((name, node)) = members.0.iter().find(is_foreign) else { return Ok(()) };
    let cause = format_args!(
        "\"{name}\" would be lost: such rules are read from f-puzzles JSON, which has \"size\" and \
         an object for each cell of \"grid\""
    );
    Err(fault(node.line, cause))
}

/// The options for the object's grids, with the variant and the boxes that it states. If it has
/// custom rules, those are to be put on the grids afterwards.
pub(super) fn stated(
    members: &Members<'_>,
    mut options: ReadOptions,
) -> Result<(ReadOptions, Option<Layout>), ReadError> {
    check_foreign(members)?;
    let boxes = members.get(&["box"]).and_then(|node| Some((node, node.parse()?)));
    let boxes = boxes.map(|(node, (height, width))| {
        Shape::new(height, width).map(|it| (node, it)).map_err(|error| fault(node.line, error))
    });
    let boxes = boxes.transpose()?;
    let rules = record(members);
    if let Some(node) = members.get(&["variant"]) {
        let cause = match (node.text.trim_matches('"').to_lowercase().as_str(), rules) {
            ("custom", Some(_)) | ("classic" | "standard" | "normal", None) => None,
            ("diagonal" | "x", None) => {
                options = options.stating(Variant::Diagonal);
                None
            }
            ("custom", None) => Some("the variant is custom, but there are no \"rules\"".into()),
            (_, Some(_)) => Some("with \"rules\", the variant is custom".into()),
            (other, _) => Some(format!("the variant is classic or diagonal, not \"{other:.30}\"")),
        };
        cause.map_or(Ok(()), |cause| Err(fault(node.line, cause)))?;
    }
    if let Some(node) = rules {
        let layout = layout(node, boxes.map(|it| it.1)).and_then(|layout| options.admit(&layout));
        let layout = layout.map_err(|cause| fault(node.line, cause))?;
        return Ok((options.shape(layout.shape()), Some(layout)));
    }
    if let Some((node, shape)) = boxes {
        options.admit(Layout::of(shape, Variant::Classic)).map_err(|it| fault(node.line, it))?;
        options = options.shape(shape);
    }
    Ok((options, None))
}

/// The member with our record of the rules. In the files of others, `rules` may be words.
pub(super) fn record<'t>(members: &Members<'t>) -> Option<Node<'t>> {
    let is_ours = |node: &Node<'_>| node.named().any(|(name, _)| name == "side" || name == "clues");
    members.get(&["rules"]).filter(is_ours)
}

fn layout(node: Node<'_>, boxes: Option<Shape>) -> Result<Layout, String> {
    let record: RulesRecord = node.try_parse().map_err(|cause| format!("\"rules\": {cause}"))?;
    record.rules(boxes).map(Layout::new).map_err(|error| error.to_string())
}

/// The description in one of our own files.
pub(super) fn description(members: &Members<'_>) -> Result<Description, ReadError> {
    if !is_own(members) {
        return Ok(Description::default());
    }
    let text = |name| members.get(&[name]).and_then(Node::parse);
    let cosmetics = members
        .get(&["cosmetics"])
        .map(|node| cosmetics::parse(node.text).map_err(|cause| fault(node.line, cause)));
    Ok(Description {
        title: text("title"),
        author: text("author"),
        ruleset: text("ruleset"),
        cosmetics: cosmetics.transpose()?.unwrap_or_default(),
    })
}
