//! The player in a browser's page, built for emscripten. The page's script, in `page/`, owns every browser
//! API, and makes one call for each frame, packet and block of sound. This crate never calls out but to WebGL.

mod access;
mod canvas;
mod cursor;
mod exports;
mod glyphs;
mod input;
mod pads;
mod player;
mod protocol;
mod saves;
mod sockets;
mod text_entry;
