//! Where puzzles come from: arguments, files and standard input.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind};
use std::path::PathBuf;

use csp_api::batch::{self, Opened, Source};
use same_file::Handle;

use crate::pipe::{self, Conversation, Pipe};

pub enum Input {
    /// A puzzle typed as an argument, or built in.
    Text {
        name: String,
        text: String,
    },
    File(PathBuf),
    Stdin,
}

impl Input {
    /// The inputs that `arguments` name. With none, that is standard input, or `None` if nothing
    /// is piped in. An argument that is no file is a puzzle if `is_puzzle` says that it may be.
    pub fn resolve(arguments: &[OsString], is_puzzle: fn(&str) -> bool) -> Option<Vec<Self>> {
        if arguments.is_empty() {
            return pipe::stdin_is_redirected().then(|| vec![Self::Stdin]);
        }
        let resolve = |(index, argument): (usize, &OsString)| match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if is_puzzle(text) && fs::symlink_metadata(text).is_err() => {
                let name = match arguments.len() {
                    1 => "typed puzzle".into(),
                    _ => format!("typed puzzle (input {})", index + 1),
                };
                Self::Text { name, text: text.into() }
            }
            _ => Self::File(argument.into()),
        };
        Some(arguments.iter().enumerate().map(resolve).collect())
    }

    /// What messages call this input.
    pub fn name(&self) -> String {
        match self {
            Self::Text { name, .. } => name.clone(),
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "stdin".into(),
        }
    }

    /// What messages call `line` of this input.
    pub fn place(&self, line: u64) -> String {
        if batch::Input::has_lines(self) { format!("{}:{line}", self.name()) } else { self.name() }
    }

    /// The number of bytes, where that is known beforehand.
    pub fn size(&self) -> Option<u64> {
        let metadata = match self {
            Self::Text { text, .. } => return Some(text.len() as u64),
            Self::File(path) => fs::metadata(path),
            Self::Stdin => pipe::stdin().and_then(|file| file.metadata()),
        };
        metadata.ok().filter(fs::Metadata::is_file).map(|metadata| metadata.len())
    }

    pub fn open(&self) -> io::Result<Source> {
        Ok(self.source()?.unwrap_or_else(|pipe| Box::new(pipe)))
    }

    /// The bytes, or else a pipe, whose reads may have to wait for a writer.
    fn source(&self) -> io::Result<Result<Source, Pipe>> {
        let file = match self {
            Self::Text { text, .. } => return Ok(Ok(Box::new(Cursor::new(text.clone())))),
            Self::Stdin => pipe::stdin()?,
            Self::File(path) => File::open(path).map_err(|error| match error.kind() {
                ErrorKind::NotFound => io::Error::other("no such file"),
                _ => error,
            })?,
        };
        match file.metadata() {
            Ok(metadata) if metadata.is_dir() => {
                Err(io::Error::other("this is a folder, not a file"))
            }
            Ok(metadata) if metadata.is_file() => {
                must_not_be_stdout(&file)?;
                Ok(Ok(Box::new(file)))
            }
            _ => Ok(Err(Pipe(file))),
        }
    }
}

impl batch::Input for Input {
    fn name(&self) -> String {
        Self::name(self)
    }

    fn has_lines(&self) -> bool {
        !matches!(self, Self::Text { text, .. } if !text.trim_end().contains('\n'))
    }

    fn opened(&self) -> io::Result<Opened> {
        Ok(match self.source()? {
            Ok(source) => Opened::Stored(source),
            Err(pipe) => Opened::Piped(Box::new(|wait| Box::new(Conversation::new(pipe, wait)))),
        })
    }
}

impl From<&Input> for csp_datasets::Input {
    fn from(input: &Input) -> Self {
        match input {
            Input::Text { name, text } => Self::stream(name, Cursor::new(text.clone())),
            Input::File(path) => Self::file(path),
            Input::Stdin => Self::stdin(),
        }
    }
}

/// Refuses a `file` that results would be written into, and then read from without end.
pub fn must_not_be_stdout(file: &File) -> io::Result<()> {
    let handle = file.try_clone().and_then(Handle::from_file);
    if handle.is_ok_and(|handle| Handle::stdout().is_ok_and(|stdout| handle == stdout)) {
        return Err(io::Error::other("it is also the output; send that to another file"));
    }
    Ok(())
}

/// Keeps a typed puzzle whose first cell is a dash from being taken for an option, by putting a
/// space before it.
pub fn shield_puzzle(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text.starts_with('-') && text.len() >= 16 && is_dashed_cells(text) => {
            format!(" {text}").into()
        }
        _ => argument,
    }
}

/// An option has a short name in lower case, and any value after `=`.
fn is_dashed_cells(text: &str) -> bool {
    !text.contains('=') && (text.len() >= 80 || !text.contains(char::is_lowercase))
}
