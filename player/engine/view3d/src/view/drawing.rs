//! Bringing the view's mesh list up to date.

use std::rc::Rc;

use glam::{Mat4, Vec3};
use marquee_assets::{Images, Meshes};
use marquee_draw::{MeshList, Panel, next_revision};
use marquee_world::World;

use super::View3d;
use crate::culling::{Culler, PanelDraw, Viewpoint};
use crate::lighting;
use crate::parts::Parts;

#[derive(Default)]
pub(super) struct Drawing {
    pub is_stale: bool,
    /// None while the view is empty.
    list: Option<Rc<MeshList>>,
    /// The viewpoint that the list's draw calls were last culled for.
    viewpoint: Option<Viewpoint>,
    meshes_revision: u64,
    culler: Culler,
}

impl View3d {
    pub fn mesh_list(&self) -> Option<&Rc<MeshList>> {
        self.drawing.list.as_ref()
    }

    /// Updates the mesh list; call it after [`Self::settle`]. Unless `waits` blocks for them, a part
    /// whose mesh is still loading is left out, and one whose texture is loading is drawn untextured.
    pub fn draw(&mut self, world: &World, meshes: &mut Meshes, textures: &mut Images, waits: bool) {
        loop {
            meshes.collect(waits);
            let has_new_assets = textures.collect(waits)
                | textures.needs_sweep()
                | (std::mem::replace(&mut self.drawing.meshes_revision, meshes.revision())
                    != meshes.revision());

            if !std::mem::take(&mut self.drawing.is_stale) && !has_new_assets {
                return;
            }

            textures.begin_sweep();
            let is_loading = self.parts.find_assets(meshes, textures);
            textures.end_sweep();

            self.drawing.is_stale = waits && is_loading;
            if !self.drawing.is_stale {
                return self.update_list(world);
            }
        }
    }

    fn update_list(&mut self, world: &World) {
        if self.is_empty() {
            (self.drawing.list, self.drawing.viewpoint, self.parts) =
                (None, None, Parts::default());
            return;
        }

        let uniforms = lighting::uniforms(self.camera, &world.climate());
        let viewpoint = Viewpoint::new(
            &uniforms,
            self.camera.half_extent().y,
            self.shared.hidden_character.get(),
            self.panels_in_view(world, uniforms.to_clip),
        );

        let list = Rc::make_mut(self.drawing.list.get_or_insert_default());
        list.previous_revision = std::mem::replace(&mut list.revision, next_revision());
        list.uniforms = uniforms;

        let have_parts_changed_calls = self.parts.write_instances(list, &viewpoint);
        if have_parts_changed_calls || self.drawing.viewpoint.as_ref() != Some(&viewpoint) {
            self.drawing.culler.run(&mut self.parts, &viewpoint, list);
            self.drawing.viewpoint = Some(viewpoint);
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
