//! A game's shaders: checking one, and making it safe to compile with the renderer's own code.
//!
//! A downloaded game is not trusted. Its shader may declare no resource, is limited in size, and has every
//! loop cut off after a number of turns that keeps the work for one pixel bounded.

mod limits;
mod tokens;

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, ScalarKind, Span, TypeInner};

use crate::{Files, GamePath, Problem};

const MAX_BYTES: usize = 32 << 10;
const MAX_PARAMS: usize = 16;

/// Stands in for what the renderer gives a shader, while the shader is checked by itself.
const PRELUDE: &str = "
struct Pixel { color: vec4f, uv: vec2f, position: vec2f, time: f32, point: vec3f, normal: vec3f }
fn source(uv: vec2f) -> vec4f { return vec4f(uv, 0.0, 1.0); }
";

/// Stands in for the rest of the renderer's code, while the rewritten shader is checked.
const HOST: &str = "
fn parameter(index: u32) -> vec4f { return vec4f(f32(index)); }
@fragment fn main() -> @location(0) vec4f { return run_shader(Pixel()); }
";

#[derive(Debug, PartialEq)]
pub struct Shader {
    /// Shaders with the same code have the same ID.
    pub id: u64,
    pub path: GamePath,
    /// WGSL that defines `run_shader(Pixel) -> vec4f`. It needs `Pixel`, `source(uv)` and `parameter(index)`.
    pub code: String,
    /// The names of the attributes that fill `Params`, in order.
    pub parameters: Vec<Arc<str>>,
    pub uses_time: bool,
}

/// What is wrong with a shader, and at which byte.
struct Fault(usize, String);

pub fn read_shader(path: &GamePath, files: &Files) -> Result<Shader, Problem> {
    let source = files
        .read_text(path)
        .map_err(|error| Problem::of(path, error))?;
    let outcome = std::panic::catch_unwind(|| compile(path, &source));

    outcome
        .unwrap_or_else(|_| Err(Fault(0, "this shader cannot be compiled".to_owned())))
        .map_err(|Fault(at, cause)| {
            let before = source.trim_end().bytes().take(at);
            Problem::new(
                path,
                1 + before.filter(|&byte| byte == b'\n').count(),
                cause,
            )
        })
}

fn compile(path: &GamePath, source: &str) -> Result<Shader, Fault> {
    if source.len() > MAX_BYTES {
        return Err(Fault(
            0,
            format!(
                "a shader is limited to 32 KiB, and this has {} bytes",
                source.len()
            ),
        ));
    }

    let tokens = tokens::split(source);
    limits::check_tokens(&tokens)?;

    let module = validate(&format!("{source}{PRELUDE}"), source.len())?;
    let turns = limits::check_module(&module)?;
    let (parameters, arguments) = signature(&module)?;

    let code = format!(
        "{}
var<private> turns_left: i32 = {turns};
fn is_out_of_turns() -> bool {{ turns_left -= 1; return turns_left < 0; }}
fn run_shader(pixel: Pixel) -> vec4f {{ return {}shade(pixel{arguments}); }}
",
        tokens::rewrite(source, &tokens),
        tokens::PREFIX
    );

    let rewritten = validate(&format!("{code}{PRELUDE}{HOST}"), code.len())
        .map_err(|Fault(_, cause)| Fault(0, cause))?;
    limits::check_loops_are_guarded(&rewritten)?;

    let mut hasher = DefaultHasher::new();
    code.hash(&mut hasher);

    Ok(Shader {
        id: hasher.finish(),
        path: path.clone(),
        code,
        parameters,
        uses_time: tokens.iter().any(|token| token.text == "time"),
    })
}

/// The author's own text is the first `own` bytes.
fn validate(text: &str, own: usize) -> Result<Module, Fault> {
    let start = |span: Span| {
        span.to_range()
            .map(|range| range.start)
            .filter(|&start| start < own)
    };

    let module = naga::front::wgsl::parse_str(text).map_err(|error| {
        Fault(
            error
                .labels()
                .find_map(|(span, _)| start(span))
                .unwrap_or(own),
            error.message().to_owned(),
        )
    })?;

    Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .map_err(|error| {
            let causes =
                std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |cause| {
                    cause.source()
                });
            let innermost = error.spans().filter_map(|&(span, _)| start(span)).last();

            Fault(
                innermost.unwrap_or(0),
                causes.last().map(ToString::to_string).unwrap_or_default(),
            )
        })?;

    Ok(module)
}

/// The names of `Params`' fields, and the text of `shade`'s arguments after the first.
fn signature(module: &Module) -> Result<(Vec<Arc<str>>, String), Fault> {
    const FORM: &str = "fn shade(pixel: Pixel) -> vec4f, with a struct of parameters as a second argument if it has any";

    let Some((handle, shade)) = module
        .functions
        .iter()
        .find(|(_, function)| function.name.as_deref() == Some("shade"))
    else {
        return Err(Fault(0, format!("a shader needs {FORM}")));
    };
    let at = limits::start_of(module.functions.get_span(handle));

    let arguments: Vec<_> = shade
        .arguments
        .iter()
        .map(|argument| &module.types[argument.ty])
        .collect();
    let color = TypeInner::Vector {
        size: naga::VectorSize::Quad,
        scalar: naga::Scalar::F32,
    };
    let is_right = shade
        .result
        .as_ref()
        .is_some_and(|result| module.types[result.ty].inner == color)
        && arguments
            .first()
            .is_some_and(|pixel| pixel.name.as_deref() == Some("Pixel"));

    let (name, members) = match arguments[..] {
        [_] if is_right => return Ok((Vec::new(), String::new())),
        [
            _,
            naga::Type {
                name: Some(name),
                inner: TypeInner::Struct { members, .. },
            },
        ] if is_right => (name, members),
        _ => return Err(Fault(at, format!("shade must be {FORM}"))),
    };
    let at = limits::start_of(module.types.get_span(shade.arguments[1].ty));

    if members.len() > MAX_PARAMS {
        return Err(Fault(
            at,
            format!("{name} is limited to 16 fields, and has {}", members.len()),
        ));
    }

    let mut text = format!(", {}{name}(", tokens::PREFIX);
    for (index, member) in members.iter().enumerate() {
        let (size, kind) = match module.types[member.ty].inner {
            TypeInner::Scalar(scalar) => (1, scalar.kind),
            TypeInner::Vector { size, scalar } => (size as usize, scalar.kind),
            _ => {
                return Err(Fault(
                    at,
                    format!(
                        "{name}.{} must be a number, a bool or a vector, as an attribute is",
                        member.name.as_deref().unwrap_or_default()
                    ),
                ));
            }
        };
        let scalar = match kind {
            ScalarKind::Sint => "i32",
            ScalarKind::Uint => "u32",
            ScalarKind::Bool => "bool",
            _ => "f32",
        };

        let ty = if size == 1 {
            scalar.to_owned()
        } else {
            format!("vec{size}<{scalar}>")
        };
        let _ = write!(text, "{ty}(parameter({index}u).{}), ", &"xyzw"[..size]);
    }

    Ok((
        members
            .iter()
            .map(|member| member.name.as_deref().unwrap_or_default().into())
            .collect(),
        text + ")",
    ))
}
