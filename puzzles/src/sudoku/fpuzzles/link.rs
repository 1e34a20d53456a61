//! The links of f-puzzles and SudokuPad, and those of their neighbours that hold no rules.

use super::MAX_JSON;
use super::lz::{Base64, Fault};

/// Where a link is looked for slashes that were merged, its length and its text are kept small.
const MAX_MENDED: usize = 16 << 10;
const MAX_MENDED_JSON: usize = 128 << 10;

/// What a link or a bare ID holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sudoku) enum Link<'t> {
    /// An f-puzzles object. Words that follow it do no harm.
    Data(&'t str),
    /// SudokuPad's own format, by its prefix.
    Drawn(&'static str),
    SudokuMaker,
    /// A name that only a server knows.
    Short,
}

/// f-puzzles' link to `json`.
pub(in crate::sudoku) fn to_fpuzzles(json: &str) -> String {
    let data = Base64::USUAL.compress(json);
    format!("https://www.f-puzzles.com/?load={data}{}", "=".repeat(data.len().wrapping_neg() % 4))
}

/// SudokuPad's link to `json`. The ID is part of the path, where two slashes may become one.
pub(in crate::sudoku) fn to_sudokupad(json: &str) -> String {
    let data = Base64::USUAL.compress(json).replace('+', "%2B").replace('/', "%2F");
    format!("https://sudokupad.app/fpuzzles{data}")
}

impl<'t> Link<'t> {
    /// The link that `text` starts with.
    pub fn at(text: &'t str) -> Option<Self> {
        let text = text.trim_start_matches(['<', '(', '"', '\'']);
        let address = ["https://", "http://"].iter().find_map(|it| text.strip_prefix(it));
        let address = address.unwrap_or(text);
        let (host, path) = address.split_at(address.find(['/', '?', ' ']).unwrap_or(address.len()));
        let is_at = |domain: &str| {
            let before = host.strip_suffix(domain).filter(|_| path.starts_with(['/', '?']));
            before.is_some_and(|it| it.is_empty() || (it.ends_with('.') && !it.contains(',')))
        };
        let word = path.split(char::is_whitespace).next().unwrap_or_default();
        let after = |key: &str| word.find(key).map(|start| &path[start + key.len()..]);
        let link = if is_at("f-puzzles.com") {
            after("load=").map(Self::Data).or_else(|| after("id=").map(|_| Self::Short))?
        } else if ["sudokupad.app", "sudokupad.svencodes.com", "crackingthecryptic.com"]
            .into_iter()
            .any(is_at)
        {
            let id = after("puzzleid=").or_else(|| path.strip_prefix("/sudoku/"));
            let id = id.unwrap_or(&path[1..]);
            Self::of_id(id).or((word.len() > 1).then_some(Self::Short))?
        } else if is_at("sudokumaker.app") {
            after("puzzle=").map(|_| Self::SudokuMaker)?
        } else if is_at("tinyurl.com") {
            Self::Short
        } else {
            Self::of_id(text)?
        };
        Some(link)
    }

    /// What an ID of SudokuPad holds. Any compressed object starts with `N4`.
    fn of_id(id: &'t str) -> Option<Self> {
        let data = ["fpuzzles", "fpuz"].iter().find_map(|prefix| id.strip_prefix(prefix));
        let run = id.bytes().take_while(|byte| !b" \t.,;?".contains(byte)).count();
        match (data, ["scl", "ctc", "scf"].into_iter().find(|&prefix| id.starts_with(prefix))) {
            (Some(data), _) if data.starts_with("N4") => Some(Self::Data(data)),
            (_, Some(prefix)) if id[3..].starts_with("N4") => Some(Self::Drawn(prefix)),
            // Without a digit, it may be a puzzle in letters.
            (_, Some("scf")) if run >= 20 && id[..run].contains(char::is_numeric) => {
                Some(Self::Drawn("scf"))
            }
            _ => id.starts_with("N4Ig").then_some(Self::Data(id)),
        }
    }

    /// The f-puzzles object, or why there is none.
    pub fn json(self) -> Result<String, String> {
        let cure = "export the puzzle from f-puzzles, or as an f-puzzles link";
        match self {
            Self::Data(data) => unpack(&unescape(data)),
            Self::Drawn(prefix) => Err(format!(
                "this is SudokuPad's {prefix} format, which has only drawings of most rules: {cure}"
            )),
            Self::SudokuMaker => Err(format!("Sudoku Maker's links are not read: {cure}")),
            Self::Short => Err("this is a short link, which holds no puzzle: open it, and copy \
                the long f-puzzles link"
                .into()),
        }
    }
}

/// `data` without its percent escapes. A space was a `+`.
fn unescape(data: &str) -> Vec<u8> {
    let (mut bytes, mut rest) = (Vec::new(), data.as_bytes());
    while let Some((&byte, after)) = rest.split_first() {
        bytes.push(byte);
        rest = after;
        // A link that was escaped twice has `%252F`.
        if let [.., b'%', high, low] = bytes[..]
            && let [Some(high), Some(low)] = [high, low].map(|it| char::from(it).to_digit(16))
        {
            bytes.truncate(bytes.len() - 3);
            bytes.push((high << 4 | low) as u8);
        }
    }
    bytes.into_iter().map(|byte| if byte == b' ' { b'+' } else { byte }).collect()
}

fn unpack(data: &[u8]) -> Result<String, String> {
    let is_json = |text: &String| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    let with_second_slash = |at: usize| {
        let data = [&data[..=at], &data[at..]].concat();
        Base64::USUAL.decompress(&data, MAX_MENDED_JSON).ok().filter(is_json)
    };
    let slashes = memchr::memchr_iter(b'/', data).filter(|_| data.len() <= MAX_MENDED);
    match Base64::USUAL.decompress(data, MAX_JSON) {
        Ok(text) if is_json(&text) => Ok(text),
        Err(Fault::TooLong) => {
            Err(format!("this link is past the limit of {} MiB once unpacked", MAX_JSON >> 20))
        }
        // Some servers merge two slashes. Any wrong guess garbles all that follows it.
        _ => slashes
            .take(256)
            .find_map(with_second_slash)
            .ok_or_else(|| "this link is damaged or cut short: copy all of it, on one line".into()),
    }
}
