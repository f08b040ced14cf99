//! Finding and compiling the standard library's modules, which go by paths under `@std/`.

use marquee_content::GamePath;
use marquee_stdlib::{MODULES, STD};
use marquee_world::{GameError, bail, one_of};

pub(crate) const PREFIX: &str = "@std/";

pub(crate) fn source(path: &str) -> Option<&'static str> {
    let name = path.strip_prefix(PREFIX)?;
    STD.iter().find(|file| file.0 == name).map(|file| file.1)
}

pub(crate) fn is_named_by(request: &str) -> bool {
    request.split('/').next() == PREFIX.strip_suffix('/')
}

/// Whether a module is worth compiling to machine code. imui runs a thousand times a frame; compiling the
/// others would only slow a launch.
pub(crate) fn is_hot(path: &str) -> bool {
    path.starts_with("@std/imui/")
}

/// Checks a game's `require`, if it is of the standard library.
pub fn check_built_in(request: &str) -> Option<Result<(), GameError>> {
    is_named_by(request).then(|| resolve(request, "").map(drop))
}

/// Resolves a `require` to a path under `@std/`. A game can require only the public modules, while the
/// library's own files use relative paths, by Luau's rules, so that its tools can follow them.
pub(crate) fn resolve(request: &str, from: &str) -> Result<String, GameError> {
    let stem = match from.strip_prefix(PREFIX) {
        Some(from) => GamePath::parse(from).ok().and_then(|from| {
            let path = match request.strip_prefix("@self/") {
                Some(inside) => from.sibling(inside),
                None if from.is_init() => from.sibling(&format!("../{request}")),
                None => from.sibling(request),
            };
            Some(path.ok()?.to_string())
        }),
        None => (request.strip_prefix(PREFIX))
            .filter(|name| MODULES.contains(name))
            .map(str::to_owned),
    };

    let paths = (stem.iter())
        .flat_map(|stem| [".lua", "/init.lua"].map(|end| format!("{PREFIX}{stem}{end}")));
    if let Some(path) = paths.into_iter().find(|path| source(path).is_some()) {
        return Ok(path);
    }

    let names = MODULES.map(|name| format!("{PREFIX}{name}"));
    bail!(
        "no built-in module {request:.64}; there is {}",
        one_of(&names.each_ref().map(String::as_str))
    )
}
