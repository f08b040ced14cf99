//! The game's shaders, by the names that entities give them.

use std::sync::Arc;

use glam::Vec4;
use marquee_content::{Files, GamePath, Shader, read_shader};
use marquee_world::{Entity, Scalar, Value, World};
use rustc_hash::FxHashMap;

/// Each shader costs the driver a compilation.
const MAX_SHADERS: usize = 256;

#[derive(Default)]
pub struct Shaders {
    files: Arc<Files>,
    /// The last version of each that compiled.
    known: FxHashMap<Arc<str>, Option<Arc<Shader>>>,
    is_full: bool,
    pub warnings: Vec<String>,
}

impl Shaders {
    /// A broken shader warns once, and is left out.
    pub fn find(&mut self, name: &Arc<str>) -> Option<Arc<Shader>> {
        if let Some(known) = self.known.get(name) {
            return known.clone();
        } else if name.is_empty() {
            return None;
        } else if self.known.len() == MAX_SHADERS {
            let is_news = !std::mem::replace(&mut self.is_full, true);
            self.warnings.extend(
                is_news.then(|| format!("{name} is not used: a game is limited to 256 shaders")),
            );
            return None;
        }

        let shader = self.read(name);
        self.known.entry(name.clone()).or_insert(shader).clone()
    }

    /// Compiles again each shader whose file has changed. One that has been broken stays as it was.
    pub fn reload(&mut self, files: &Arc<Files>, changed: &[GamePath]) {
        self.files = files.clone();

        let is_stale =
            |name: &&Arc<str>| files.locate(name).is_ok_and(|path| changed.contains(&path));
        for name in self
            .known
            .keys()
            .filter(is_stale)
            .cloned()
            .collect::<Vec<_>>()
        {
            if let Some(shader) = self.read(&name) {
                self.known.insert(name, Some(shader));
            }
        }
    }

    /// The values of a shader's parameters, from an entity's attributes. A vector's fourth number is 1.
    pub fn arguments<'a>(
        shader: &'a Shader,
        world: &'a World,
        entity: Entity,
    ) -> impl Iterator<Item = Vec4> + 'a {
        shader
            .parameters
            .iter()
            .map(move |name| match world.attribute(entity, name) {
                Some(&Scalar::Number(number)) => Vec4::splat(number as f32),
                Some(&Scalar::Bool(flag)) => Vec4::splat(flag.into()),
                Some(Scalar::Vector(vector)) => vector.extend(1.0),
                Some(Scalar::String(text)) => str::from_utf8(text)
                    .ok()
                    .and_then(Value::color_from_hex)
                    .map_or(Vec4::ZERO, |color| color.extend(1.0)),
                None => Vec4::ZERO,
            })
    }

    fn read(&mut self, name: &str) -> Option<Arc<Shader>> {
        let path = self.files.locate(name).map_err(|error| error.to_string());
        let shader = path.and_then(|path| {
            read_shader(&path, &self.files).map_err(|problem| problem.to_string())
        });

        shader
            .map(Arc::new)
            .map_err(|warning| self.warnings.push(warning))
            .ok()
    }
}
