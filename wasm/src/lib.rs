//! The questions of `csp-api` for JavaScript, under the names of the server's routes.
//!
//! Each binary is a WebAssembly module, which `js/ask.js` loads when a question first needs it.

use std::time::Duration;

use csp_api::convert::File;
use csp_api::words::sentence;
use csp_api::{Deadline, Error, Kind};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The `Request` of `js/ask.js`.
    pub type Request;

    /// The question, such as `game/hint`.
    #[wasm_bindgen(method, getter)]
    pub fn route(this: &Request) -> String;

    /// The game, the games or the file.
    #[wasm_bindgen(method, getter)]
    pub fn body(this: &Request) -> Vec<u8>;

    /// The most records to read.
    #[wasm_bindgen(method, getter)]
    pub fn records(this: &Request) -> Option<usize>;

    #[wasm_bindgen(method, getter)]
    fn query(this: &Request) -> String;

    #[wasm_bindgen(method, getter)]
    fn timeout(this: &Request) -> Option<f64>;
}

impl Request {
    /// The record that its query holds.
    pub fn options<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let query = self.query();
        let fields = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
        serde_path_to_error::deserialize(fields).map_err(Error::invalid)
    }

    /// Fails if its query holds anything.
    pub fn no_options(&self) -> Result<(), Error> {
        match form_urlencoded::parse(self.query().as_bytes()).next() {
            Some((name, _)) => Err(Error::invalid(format_args!("unknown field `{name}`"))),
            None => Ok(()),
        }
    }

    /// The record that its body holds.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_slice(&self.body()).map_err(Error::invalid)
    }

    /// The error of a module that does not have its route.
    pub fn unknown(&self) -> Error {
        Error::invalid(format_args!("there is no question {}", self.route()))
    }

    /// Does `work` within the request's time limit.
    pub fn reply(&self, work: impl FnOnce(&Deadline) -> Result<File, Error>) -> Reply {
        let time = self.timeout().map(Duration::try_from_secs_f64).transpose();
        let time = time.map_err(|_| Error::invalid("the timeout must be 0 seconds or more"));
        match time.and_then(|time| work(&Deadline::after(time))) {
            Ok(file) => Reply { status: 200, file },
            Err(error) => {
                let failure = serde_json::json!({"kind": error.kind, "detail": sentence(&error)});
                let file = record(Ok(failure)).expect("it is JSON already");
                Reply { status: error.kind.http_status(), file }
            }
        }
    }
}

/// What the server would send.
#[wasm_bindgen]
pub struct Reply {
    /// The HTTP status.
    pub status: u16,
    file: File,
}

#[wasm_bindgen]
impl Reply {
    /// The media type.
    #[wasm_bindgen(getter, js_name = type)]
    pub fn media_type(&self) -> String {
        self.file.media_type.into()
    }

    /// Gives the body, and frees the reply.
    pub fn take(self) -> Vec<u8> {
        self.file.bytes
    }
}

/// An answer as JSON.
pub fn record(answer: Result<impl Serialize, Error>) -> Result<File, Error> {
    let bytes = serde_json::to_vec(&answer?).map_err(|error| Error::new(Kind::Fault, error))?;
    Ok(File { media_type: "application/json", bytes })
}
