//! Says what a file is that no reader of lines or JSON takes, so that it gets one sentence.

use infer::MatcherType;

/// Why the input that opens with `head` is not read, if it is no plain text.
pub(super) fn refusal(head: &[u8]) -> Option<String> {
    // Some magic numbers are two letters, which may also open a text. These kinds are text.
    let is_page = |kind: &infer::Type| matches!(kind.extension(), "pdf" | "ps" | "rtf");
    let is_known = head.iter().any(is_control) && str::from_utf8(head).is_err() || is_binary(head);
    let kind = infer::get(head).filter(|kind| kind.matcher_type() != MatcherType::Text);
    let Some(kind) = kind.filter(|kind| is_known || is_page(kind)) else {
        return if is_binary(head) {
            Some(
                "this is not UTF-8 text, or UTF-16 with a byte-order mark; save it as UTF-8".into(),
            )
        } else {
            is_markup(head).then(|| "this is XML or HTML, not plain text".into())
        };
    };
    let ending = kind.extension();
    let (what, cure) = match kind.matcher_type() {
        MatcherType::Image => ("a picture", "type what it shows into a text file"),
        _ if is_page(&kind) => ("a document", "copy what it shows into a text file"),
        // Word's, Excel's and PowerPoint's older files all open alike.
        MatcherType::Doc => {
            return Some(
                "this is an office document, not text; save it as CSV or plain text".into(),
            );
        }
        MatcherType::Archive if ending == "zip" => {
            ("an archive or a workbook", "unpack it, or save it as CSV")
        }
        MatcherType::Archive if ARCHIVES.contains(&ending) => ("an archive", "unpack it first"),
        _ => ("a binary file", "give a text file"),
    };
    Some(format!("this is {what} ({ending}), not text; {cure}"))
}

/// `infer` also counts databases and fonts among its archives.
const ARCHIVES: [&str; 10] = ["7z", "Z", "bz2", "gz", "lz", "lz4", "rar", "tar", "xz", "zst"];

/// Whether most of `head` lies in lines with several control codes. One may be a slip in a record.
fn is_binary(head: &[u8]) -> bool {
    let lines = head.split_inclusive(|byte| b"\n\r".contains(byte));
    let binary = lines.filter(|line| line.iter().filter(|byte| is_control(byte)).count() > 1);
    2 * binary.map(<[u8]>::len).sum::<usize>() > head.len()
}

/// Text may hold spaces of any kind, DOS's control-Z and a terminal's colours.
fn is_control(byte: &u8) -> bool {
    matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f)
}

/// Whether `head` opens with a tag, and not with a name between angle brackets.
fn is_markup(head: &[u8]) -> bool {
    let has = |part: &[u8]| memchr::memmem::find(head, part).is_some();
    match head.trim_ascii_start() {
        [b'<', b'?' | b'!', ..] => true,
        [b'<', next, ..] => next.is_ascii_alphabetic() && (has(b"</") || has(b"=\"")),
        _ => false,
    }
}
