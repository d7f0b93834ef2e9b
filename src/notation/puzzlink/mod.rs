//! The addresses of puzz.link: `https://puzz.link/p?KIND/[FLAGS/]COLUMNS/ROWS/BODY`.
//!
//! Their definition is the editor's source, pzprjs: `pzpr/parser.js` and `variety-common/Encode.js`.

mod body;
mod codecs;

pub use body::{Body, Codec};
pub use codecs::Entry;
