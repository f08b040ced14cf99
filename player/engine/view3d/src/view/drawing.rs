//! Bringing the scene, and the list of each camera that shows it, up to date.

use std::rc::Rc;

use glam::{Mat4, Vec2, Vec3};
use marquee_animation::Models;
use marquee_assets::{Found, Images, Meshes, Shaders};
use marquee_draw::{
    Camera, MeshList, MeshScene, Panel, Shading, SharedImage, WorldView, next_revision,
};
use marquee_world::components::Finish;
use marquee_world::{Entity, Seconds, World};

use super::View3d;
use crate::culling::{Culler, PanelDraw, Viewpoint};
use crate::parts::Parts;
use crate::{lighting, lights};

/// Viewports past this many show nothing.
const MAX_VIEWPORTS: usize = 16;

/// What the view draws with, which its client keeps.
pub struct Assets<'a> {
    pub meshes: &'a mut Meshes,
    pub textures: &'a mut Images,
    pub models: &'a Models,
}

/// A node that shows a 3D camera's view.
#[derive(Clone, Copy, PartialEq)]
pub struct Viewport3d {
    pub node: Entity,
    pub camera: Entity,
    /// In pixels.
    pub size: Vec2,
}

#[derive(Default)]
pub(super) struct Drawing {
    pub is_stale: bool,
    pub shaders: Shaders,
    scene: Rc<MeshScene>,
    /// The window's, and then each viewport's. There are none while the view is empty.
    shots: Vec<Shot>,
    viewports: Vec<Viewport3d>,
    meshes_revision: u64,
    culler: Culler,
}

/// One camera's list.
#[derive(Default)]
struct Shot {
    list: Rc<MeshList>,
    /// The viewpoint that its draw calls were last culled for.
    viewpoint: Option<Viewpoint>,
}

impl View3d {
    /// What the window shows as of the last [`Self::draw`], and then what each of its viewports does.
    pub fn views(&self) -> impl Iterator<Item = WorldView> {
        self.drawing.shots.iter().map(|shot| WorldView {
            scene: self.drawing.scene.clone(),
            list: shot.list.clone(),
        })
    }

    pub fn shaders(&mut self) -> &mut Shaders {
        &mut self.drawing.shaders
    }

    /// Updates the lists; call it after [`Self::settle`]. Unless `waits` blocks for them, a part whose mesh is
    /// still loading is left out, and one whose texture is loading is drawn untextured.
    pub fn draw(
        &mut self,
        world: &World,
        assets: Assets,
        viewports: &[Viewport3d],
        time: Seconds,
        waits: bool,
    ) {
        let (
            Assets {
                meshes,
                textures,
                models,
            },
            viewports,
        ) = (assets, &viewports[..viewports.len().min(MAX_VIEWPORTS)]);

        if self.drawing.viewports != viewports {
            (self.drawing.viewports, self.drawing.is_stale) = (viewports.to_vec(), true);
        }
        let is_stale = self.find_assets(world, meshes, textures, waits);

        if self.is_empty() {
            if is_stale {
                (self.drawing.shots, self.drawing.scene, self.parts) =
                    (Vec::new(), Rc::default(), Parts::default());
            }
            return;
        }

        let has_changed = is_stale || self.drawing.shots.is_empty();
        if has_changed {
            self.update_lists(world, textures);
        }
        if self.update_numbers(world, (models, textures), time, has_changed) {
            self.drawing
                .shots
                .iter_mut()
                .for_each(|shot| Rc::make_mut(&mut shot.list).revision = next_revision());
        }
    }

    /// Returns whether anything has changed since the last call.
    fn find_assets(
        &mut self,
        world: &World,
        meshes: &mut Meshes,
        textures: &mut Images,
        waits: bool,
    ) -> bool {
        loop {
            meshes.collect(waits);
            let has_new_assets = textures.collect(waits)
                | textures.needs_sweep()
                | (std::mem::replace(&mut self.drawing.meshes_revision, meshes.revision())
                    != meshes.revision());
            if !std::mem::take(&mut self.drawing.is_stale) && !has_new_assets {
                return false;
            }

            textures.begin_sweep();
            let panorama = textures.find(&world.climate().panorama);
            let is_loading = self
                .parts
                .find_assets(meshes, textures, &mut self.drawing.shaders)
                | self.particles.keep_images(textures)
                | matches!(panorama, Found::Loading);
            textures.end_sweep();

            self.drawing.is_stale = waits && is_loading;
            if !self.drawing.is_stale {
                Rc::make_mut(&mut self.drawing.scene).panorama =
                    if let Found::Ready(picture) = panorama {
                        Some(SharedImage(picture.pixels))
                    } else {
                        None
                    };
                return true;
            }
        }
    }

    fn update_lists(&mut self, world: &World, textures: &mut Images) {
        let (climate, particles) = (world.climate(), self.particles.draws(textures));
        let mut shots = std::mem::take(&mut self.drawing.shots);
        shots.resize_with(1 + self.drawing.viewports.len(), Shot::default);

        for (index, shot) in shots.iter_mut().enumerate() {
            let viewport = index
                .checked_sub(1)
                .map(|index| self.drawing.viewports[index]);
            let camera = viewport.map_or(self.camera, |viewport| self.camera_of(world, viewport));
            let (list, (lights, shadows)) = (
                Rc::make_mut(&mut shot.list),
                lights::gather(world, &camera, |light| self.poses.get(light)),
            );
            (list.id, list.uniforms, list.lights, list.bloom) = (
                viewport.map_or(0, |viewport| viewport.node.number() + 1),
                lighting::uniforms(camera, &climate),
                lights,
                climate.bloom,
            );

            let mut viewpoint = Viewpoint::new(&list.uniforms, camera.half_extent().y);
            (viewpoint.shadows, viewpoint.particles) = (shadows, particles.clone());
            viewpoint.hidden_character = self.shared.hidden_character.get().filter(|_| {
                viewport.is_none_or(|viewport| Some(viewport.camera) == world.used_camera())
            });

            // Only the window's view knows whether the parts that have changed make a difference to it.
            let needs_culling = viewport.is_some() || {
                let scene = Rc::make_mut(&mut self.drawing.scene);
                scene.previous_revision = std::mem::replace(&mut scene.revision, next_revision());
                viewpoint.panels = self.panels_in_view(world, list.uniforms.to_clip);
                self.parts
                    .write_instances(world, Rc::make_mut(&mut self.drawing.scene), &viewpoint)
            };
            if needs_culling || shot.viewpoint.as_ref() != Some(&viewpoint) {
                self.drawing
                    .culler
                    .run(&mut self.parts, (&viewpoint, index), list);
                shot.viewpoint = Some(viewpoint);
            }
        }
        self.drawing.shots = shots;
    }

    /// Updates what can change while no part does: poses, particles and shaders. Returns whether anything has
    /// changed, as it already `has_changed` if the lists have.
    fn update_numbers(
        &mut self,
        world: &World,
        (models, textures): (&Models, &mut Images),
        time: Seconds,
        mut has_changed: bool,
    ) -> bool {
        if self.parts.has_numbers()
            || has_changed && (self.particles.is_active() || !self.drawing.scene.numbers.is_empty())
        {
            let scene = Rc::make_mut(&mut self.drawing.scene);
            let had_particles = !scene.particles.is_empty();
            let has_new_numbers = self.parts.write_numbers(world, models, &mut scene.numbers)
                | (has_changed && (had_particles || self.particles.is_active()));

            self.particles.write(scene, textures);
            if has_new_numbers {
                (scene.numbers_revision, has_changed) = (next_revision(), true);
            }
        }

        let part_time = if self.parts.has_numbers() && self.parts.uses_time() {
            time.0 as f32
        } else {
            0.0
        };
        let cameras = [world.used_camera()].into_iter().chain(
            self.drawing
                .viewports
                .iter()
                .map(|viewport| Some(viewport.camera)),
        );
        for (shot, camera) in self.drawing.shots.iter_mut().zip(cameras) {
            let shading = camera.and_then(|camera| {
                let shader = self
                    .drawing
                    .shaders
                    .find(&world.component::<Finish>(camera)?.shader)?;
                Some(Shading {
                    arguments: Shaders::arguments(&shader, world, camera).collect(),
                    time: if shader.uses_time { time.0 as f32 } else { 0.0 },
                    shader,
                })
            });

            if shot.list.shading != shading || shot.list.uniforms.time != part_time {
                let list = Rc::make_mut(&mut shot.list);
                (list.shading, list.uniforms.time, has_changed) = (shading, part_time, true);
            }
        }
        has_changed
    }

    fn camera_of(&self, world: &World, Viewport3d { camera, size, .. }: Viewport3d) -> Camera {
        let own = self
            .poses
            .get(camera)
            .unwrap_or_else(|| world.world_pose(camera));
        let lens = world.component_or_default::<marquee_world::components::Lens>(camera);
        let subject = lens
            .subject
            .and_then(|link| world.follow(link))
            .filter(|_| Some(camera) != world.used_camera());
        let colliders = &self.shared.collision.borrow().colliders;
        let orbiting = subject.and_then(|subject| {
            Some(crate::orbit::follow(
                world,
                colliders,
                (camera, own),
                (subject, self.poses.get(subject)?),
            ))
        });

        Camera {
            pose: orbiting.unwrap_or(own),
            field_of_view: lens.field_of_view.to_radians(),
            window: size.max(Vec2::ONE),
        }
    }

    fn panels_in_view(&self, world: &World, to_clip: Mat4) -> Vec<PanelDraw> {
        let eye = self.camera.pose.position;
        let from_pixels = Mat4::from_scale(Vec3::splat(Panel::PIXELS_PER_UNIT.recip()));
        let in_view = self.panels.iter().filter(|(_, panel)| panel.is_in_view);

        let draws = in_view.map(|(&root, panel)| {
            // A panel is never drawn before the part that it is on.
            let holder = world.parent(root).and_then(|parent| self.pose(parent));
            let farthest = holder.map_or(f32::MAX, |pose| pose.position.distance(eye).next_down());
            let distance = panel
                .point_in_world(panel.design / 2.0)
                .distance(eye)
                .min(farthest);
            let mut to_clip = to_clip * Mat4::from(panel.to_world) * from_pixels;

            // A depth just short of the near plane's passes every depth test.
            if panel.is_on_top {
                for column in 0..4 {
                    to_clip.col_mut(column).z = to_clip.col(column).w * 0.9999;
                }
            }
            PanelDraw {
                root,
                distance: panel.depth(distance),
                to_clip,
            }
        });
        draws.collect()
    }
}
