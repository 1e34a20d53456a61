//! Pages that are ready to be written.

use std::fmt;

use crate::drawing::Drawing;
use crate::{pdf, svg};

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

    /// A vector PDF, whose text is real and in embedded subsets of DejaVu Sans.
    pub fn pdf(&self) -> Vec<u8> {
        pdf::write(self.title.as_deref(), &self.pages)
    }

    /// One SVG image, with the pages one under another. Its text names DejaVu Sans, and does not
    /// embed it.
    pub fn svg(&self) -> String {
        svg::Image { title: self.title.as_deref(), pages: &self.pages }.to_string()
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
