//! The site's files, and where they go.
//!
//! All that the page loads is in one folder, which is named after a hash of the site, so no cache
//! can mix two versions. Files have the same paths there as in the source, so imports need no change.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::*;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::files::{self, Files};

const PAGE: &str = "web/page";
const VERSION_DIGITS: usize = 16;
/// These stand at the top as they are, since an installed app knows them by their addresses.
const APP: [&str; 3] = ["manifest.webmanifest", "icon-192.png", "icon-512.png"];
/// The other files at the top, in the order of writing. The last two bring visitors the new version.
const ENTRIES: [&str; 5] =
    ["csp.d.ts", "csp.js", "package.json", "index.html", "service-worker.js"];

/// What the static site adds to the page's head. Its policy is the server's, but lets WebAssembly run.
const HEAD: &str = r#"</title>
    <meta name="csp-version" content="VERSION" />
    <meta
      http-equiv="Content-Security-Policy"
      content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:"
    />
    <link rel="manifest" href="manifest.webmanifest" />
    <link rel="apple-touch-icon" href="icon-192.png" />
    <link rel="preload" href="VERSION/wasm/js/board_bg.wasm" as="fetch" crossorigin />"#;

pub struct Site {
    /// The name of its folder.
    pub version: String,
    /// What the service worker keeps, beside the home page.
    kept: Files,
    entries: [String; ENTRIES.len()],
}

impl Site {
    /// The page in `source`, with the files of `modules`.
    pub fn new(source: &Path, modules: Files) -> Result<Self> {
        let mut files = modules;
        for folder in [PAGE, "wasm/js"] {
            files.extend(files::read_all(&source.join(folder), folder)?);
        }
        files.insert("LICENSE".into(), licence(source)?.into());
        let mut take = |path: &str| -> Result<String> {
            Ok(String::from_utf8(
                files.remove(path).with_context(|| format!("{path} is missing"))?,
            )?)
        };
        let (page, types) = (take("web/page/index.html")?, take("wasm/js/csp.d.ts")?);
        let own = source.join("web/site");
        let worker = files::read_text(&own.join("service-worker.js"))?;
        let mut kept = Files::new();
        for name in APP {
            kept.insert(name.into(), fs::read(own.join(name))?);
        }

        let mut hash = Sha256::new().chain_update([&page, HEAD, &worker].concat());
        for (path, bytes) in files.iter().chain(&kept) {
            hash.update(json!([path, integrity(bytes)]).to_string());
        }
        let digits = hash.finalize().into_iter().take(VERSION_DIGITS / 2);
        let version = format!("v-{}", String::from_iter(digits.map(|it| format!("{it:02x}"))));
        kept.extend(files.into_iter().map(|(path, bytes)| (format!("{version}/{path}"), bytes)));

        let list = Vec::from_iter(kept.iter().map(|(path, bytes)| (path, integrity(bytes))));
        let list = json!({"version": version, "files": list}).to_string();
        let package = json!({
            "name": "csp-sudoku",
            "version": env!("CARGO_PKG_VERSION"),
            "license": env!("CARGO_PKG_LICENSE"),
            "type": "module",
            "exports": "./csp.js",
            "types": "./csp.d.ts",
        });
        let entries = [
            types,
            format!("export * from \"./{version}/wasm/js/questions.js\";\n"),
            format!("{package:#}\n"),
            home_page(&page, &version)?,
            fill(&worker, r#"{ version: "", files: [] }"#, &list)?,
        ];
        Ok(Self { version, kept, entries })
    }

    /// Writes it in `folder`, in place of any earlier version.
    pub fn write(&self, folder: &Path) -> Result<()> {
        // The version's folder comes first, as it marks the rest as ours.
        for (path, bytes) in self.kept.iter().rev() {
            files::write(&folder.join(path), bytes)?;
        }
        for (name, text) in ENTRIES.iter().zip(&self.entries) {
            files::write(&folder.join(name), text.as_bytes())?;
        }
        for older in versions(folder)?.iter().filter(|&name| *name != self.version) {
            fs::remove_dir_all(folder.join(older))?;
        }
        Ok(())
    }
}

/// Fails if writing to `folder` would replace a file that no earlier build wrote.
pub fn check_destination(folder: &Path) -> Result<()> {
    if folder.exists()
        && versions(folder)?.is_empty()
        && let Some(name) = ENTRIES.iter().chain(&APP).find(|name| folder.join(name).exists())
    {
        bail!("{} would be overwritten. Name another folder", folder.join(name).display());
    }
    Ok(())
}

/// The folders that builds have written in `folder`.
fn versions(folder: &Path) -> Result<Vec<String>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot open {}", folder.display()))?;
    let is_version = |name: &String| {
        name.strip_prefix("v-").is_some_and(|digits| digits.len() == VERSION_DIGITS)
            && folder.join(name).join(PAGE).is_dir()
    };
    Ok(entries
        .filter_map(|it| it.ok()?.file_name().into_string().ok())
        .filter(is_version)
        .collect())
}

/// The project's licence, and the README's notice of the font that the printer has.
fn licence(source: &Path) -> Result<String> {
    let readme = files::read_text(&source.join("README.md"))?;
    let font =
        readme.rfind("The program and its PDFs embed").context("the font's notice is gone")?;
    Ok(format!("{}\n{}", files::read_text(&source.join("LICENSE"))?, &readme[font..]))
}

/// `page` as it stands above the version's folder.
fn home_page(page: &str, version: &str) -> Result<String> {
    let mut page = page.to_owned();
    for start in ["href=\"favicon", "href=\"css/", "src=\"js/"] {
        page = fill(&page, start, &start.replace('"', &format!("\"{version}/{PAGE}/")))?;
    }
    fill(&page, "</title>", &HEAD.replace("VERSION", version))
}

fn fill(text: &str, blank: &str, filling: &str) -> Result<String> {
    ensure!(text.contains(blank), "the site's source no longer has {blank}");
    Ok(text.replace(blank, filling))
}

/// The hash as Subresource Integrity writes it.
fn integrity(bytes: &[u8]) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)))
}
