//! Splits lines into fields.
//!
//! One separator holds for the whole input, so that among lines with commas, `New York` is one
//! name and not an edge.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::Content;

/// The separators other than spaces. Of two that are on as many lines, the earlier wins.
const SEPARATORS: [&str; 8] = [";", ",", "\t", "|", "<->", "->", "--", " - "];

pub type Fields<'t> = SmallVec<[Cow<'t, str>; 3]>;

/// The separator that is on the most lines, or `None` for white space.
pub fn separator<'t>(lines: impl Content<'t>) -> Option<&'static str> {
    let (mut counts, mut spaced, mut has_spaced_name) = ([0; SEPARATORS.len()], 0, false);
    for (_, line) in lines {
        let line = bare(line);
        let unquoted: Cow<str> =
            if line.contains('"') { line.split('"').step_by(2).collect() } else { line.into() };
        let mut is_separated = false;
        if unquoted.contains([';', ',', '\t', '|', '-']) {
            for (count, separator) in counts.iter_mut().zip(SEPARATORS) {
                is_separated |= unquoted.contains(separator);
                *count += usize::from(unquoted.contains(separator));
            }
        }
        let is_spaced = unquoted.split('\t').any(|field| field.trim().contains(' '));
        has_spaced_name |= is_spaced && unquoted.contains('\t');
        spaced += usize::from(is_spaced && !is_separated);
    }
    let (count, best) = counts.into_iter().zip(SEPARATORS).rev().max_by_key(|&(count, _)| count)?;
    // Tabs among lines that mostly have spaces are just white space.
    (count > 0 && (best != "\t" || has_spaced_name || count > spaced)).then_some(best)
}

/// `line` without what programs put around an edge: a closing semicolon, or a pair's brackets.
fn bare(line: &str) -> &str {
    let line = uncommented(line).trim_end_matches(';');
    let inside = |[open, close]: [char; 2]| {
        let inside = line.strip_prefix(open)?.trim_end_matches(',').strip_suffix(close)?;
        (inside.contains(',') && !inside.contains([open, close])).then_some(inside.trim())
    };
    inside(['(', ')']).or_else(|| inside(['[', ']'])).unwrap_or(line)
}

/// `line` up to a `#` that stands between spaces and outside quotes.
fn uncommented(line: &str) -> &str {
    let opens_comment = |&(index, _): &(usize, &str)| {
        let (before, after) = (&line[..index], &line[index + 1..]);
        before.ends_with(char::is_whitespace)
            && after.chars().next().is_none_or(char::is_whitespace)
            && before.matches('"').count() % 2 == 0
    };
    line.match_indices('#').find(opens_comment).map_or(line, |(index, _)| line[..index].trim_end())
}

/// The fields of a line, without the empty ones at its end.
pub fn fields<'t>(line: &'t str, separator: Option<&str>) -> Result<Fields<'t>, &'static str> {
    if line.contains(char::REPLACEMENT_CHARACTER) {
        return Err("this is not UTF-8 text; save it as UTF-8");
    }
    let split = |text: &'t str| match separator {
        Some(separator) => text.split_once(separator).unwrap_or((text, "")),
        None => text.split_once(char::is_whitespace).unwrap_or((text, "")),
    };
    let (mut fields, mut rest) = (Fields::new(), bare(line));
    while !rest.is_empty() {
        let (field, after) = match rest.strip_prefix('"') {
            Some(inside) => {
                let (name, after) = unquote(inside).ok_or("a quote is not closed")?;
                let (stray, after) = split(after);
                if !stray.trim().is_empty() {
                    return Err("expected a separator after the closing quote");
                }
                (name, after)
            }
            None => {
                let (name, after) = split(rest);
                if fields.is_empty() && (name.ends_with(':') || name.contains(": ")) {
                    return Err("expected one edge on each line; quote a name with a colon in it");
                }
                (name.trim().into(), after)
            }
        };
        if field.contains(|c: char| c.is_control() && c != '\t') {
            return Err("a name has a control character in it");
        }
        fields.push(field);
        let is_blank = |c: char| c.is_whitespace() && (c != '\t' || separator != Some("\t"));
        rest = after.trim_start_matches(is_blank);
    }
    while fields.last().is_some_and(|field| field.is_empty()) {
        fields.pop();
    }
    Ok(fields)
}

/// Splits `text` at its closing quote. A doubled quote stands for one, as in CSV.
fn unquote(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let mut end = text.find('"')?;
    while text[end + 1..].starts_with('"') {
        end += 2 + text[end + 2..].find('"')?;
    }
    Some((text[..end].replace("\"\"", "\"").into(), &text[end + 1..]))
}
