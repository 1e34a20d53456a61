//! Pages that are ready to be written.

use std::fmt;

use crate::drawing::Drawing;
use crate::{pdf, png, svg};

/// One or more drawn pages.
#[derive(Clone)]
pub struct Document {
    pub(crate) title: Option<String>,
    pub(crate) pages: Vec<Drawing>,
}

impl Document {
    /// How many pages it has.
    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// A vector PDF, whose text is real and in embedded subsets of DejaVu Sans. Words in other
    /// fonts or scripts are outlines, which can still be searched and copied.
    pub fn pdf(&self) -> Vec<u8> {
        pdf::write(self.title.as_deref(), &self.pages)
    }

    /// One SVG image, with the pages one under another. Its text is drawn as outlines, so it needs
    /// no font, and is there unseen too, to be searched and copied.
    pub fn svg(&self) -> String {
        svg::Image { title: self.title.as_deref(), pages: &self.pages }.to_string()
    }

    /// A PNG image at 300 dots to the inch, or at most 4096 pixels across, if it has just one page.
    pub fn png(&self) -> Option<Vec<u8>> {
        if let [page] = &self.pages[..] { Some(png::write(page)) } else { None }
    }
}

impl From<Drawing> for Document {
    fn from(page: Drawing) -> Self {
        Self { title: None, pages: vec![page] }
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document")
            .field("title", &self.title)
            .field("pages", &self.pages.len())
            .finish()
    }
}
