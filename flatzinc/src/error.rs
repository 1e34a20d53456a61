//! What can go wrong, and where in the file.

use std::io;

/// Why a problem could not be read or solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not FlatZinc, or asks for something that is not supported.
    #[error("line {line}, column {column}: {message}")]
    #[non_exhaustive]
    Invalid {
        /// The line, from 1.
        line: usize,
        /// The character in that line, from 1.
        column: usize,
        /// What is wrong there.
        message: String,
    },
    /// The engine cannot answer with the options that it was given.
    #[error(transparent)]
    Engine(#[from] csp::Error),
    /// The answer could not be written.
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// An error message with its byte offset. It is boxed to keep the parser's results small.
#[derive(Debug)]
pub(crate) struct Diagnostic(Box<(usize, String)>);

pub(crate) type Parsed<T> = Result<T, Diagnostic>;

impl Diagnostic {
    #[cold]
    pub fn new(at: usize, message: impl Into<String>) -> Self {
        Self(Box::new((at, message.into())))
    }

    pub fn overflow(at: usize) -> Self {
        Self::new(at, "this could overflow: values and sums must stay within ±10^18")
    }

    /// The error, with the start of its item. MiniZinc's users never see the file, so a place in it
    /// tells them little.
    pub fn of_item_in(self, text: &[u8]) -> Error {
        let (at, message) = *self.0;
        let item = text[at..].split(|byte| b";\r\n".contains(byte)).next().unwrap_or_default();
        Self::new(at, format!("{message}, in {}", quoted(item))).located_in(text)
    }

    pub fn located_in(self, text: &[u8]) -> Error {
        let (at, message) = *self.0;
        let ends_line = |&i: &usize| match text[i] {
            b'\r' => text.get(i + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        let ends = (0..at).filter(ends_line);
        let (line, start) = ends.fold((1, 0), |(line, _), end| (line + 1, end + 1));
        let column = 1 + String::from_utf8_lossy(&text[start..at]).chars().count();
        Error::Invalid { line, column, message }
    }
}

/// A name from the file, cut to a length that suits a message.
pub(crate) fn quoted(name: &[u8]) -> String {
    const LONGEST: usize = 80;
    let shown = String::from_utf8_lossy(&name[..name.len().min(LONGEST)]);
    let shown = shown.replace(char::is_control, "\u{fffd}");
    format!("`{shown}{}`", if name.len() > LONGEST { "..." } else { "" })
}
