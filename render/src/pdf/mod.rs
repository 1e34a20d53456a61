//! A document as PDF. It holds no date or other trace of the run.

mod content;
mod subset;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, TextStr};
use subset::Subset;

use crate::drawing::{Drawing, rounded};
use crate::font::Font;

fn resource_name(font: Font) -> Name<'static> {
    Name([b"R", b"B"][font as usize])
}

pub(crate) fn write(title: Option<&str>, drawings: &[Drawing]) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, info] = [(); 3].map(|()| next.bump());
    let mut subsets = Font::ALL.map(Subset::new);
    let mut pages = Vec::new();
    for drawing in drawings {
        let (page, contents) = (next.bump(), next.bump());
        let stream = deflated(&content::write(drawing, &mut subsets));
        pdf.stream(contents, &stream).filter(Filter::FlateDecode);
        let edges = Rect::new(0.0, 0.0, rounded(drawing.size.x), rounded(drawing.size.y));
        pdf.page(page).parent(tree).media_box(edges).trim_box(edges).contents(contents);
        pages.push(page);
    }

    let used = subsets.iter().filter(|subset| subset.is_used());
    let fonts: Vec<_> = used
        .map(|subset| (resource_name(subset.font), subset.embed(&mut pdf, &mut next)))
        .collect();
    let mut root = pdf.pages(tree);
    root.count(pages.len() as i32).kids(pages).resources().fonts().pairs(fonts);
    root.finish();
    pdf.catalog(catalog).pages(tree);
    let mut about = pdf.document_info(info);
    about.producer(TextStr("csp"));
    if let Some(title) = title {
        about.title(TextStr(title));
    }
    about.finish();
    pdf.finish()
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes any write")
}
