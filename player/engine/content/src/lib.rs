//! A game's virtual file system (a folder, a zip or a fused executable), and loaders for its files.

mod archive;
mod aseprite;
mod data;
mod error;
mod files;
mod folder;
mod fused;
mod images;
mod library;
mod maps;
mod meshes;
mod on_disk;
mod path;
mod portability;
mod require;
mod shader;
mod watch;
mod watched_folder;

pub use archive::{Packed, SITE_COMMENT, write_zip};
pub use aseprite::{Animation, Direction, Moment};
pub use data::{DataError, DataFormat};
pub use error::{ContentError, Problem};
pub use files::{Change, Content, Files, check_totals};
pub use folder::DATA_MARKER;
pub use fused::{find_fused_game, is_executable, write_trailer};
pub use images::{
    SheetInfo, decode as decode_image, encode_png, read_image, read_image_size, read_sheet,
    read_sheet_info,
};
pub use library::{Library, Manifest};
pub use maps::{Level, read_level};
pub use meshes::{
    Channel, Clip, Deformation, Interpolation, JointBinding, Material, Mesh, Piece, Rig, RigNode,
    Sampling, Target, Trs, Vertex, Wrap, read_mesh,
};
pub use on_disk::OnDisk;
pub use path::{GamePath, Role};
pub use portability::left_out_names;
pub use require::RequireError;
pub use shader::{Shader, read_shader};
pub use watch::Watcher;
