//! After any edits, the incremental passes agree with passes that start from nothing.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use glam::{Vec2, Vec3};
use marquee_chance::Rng;

use marquee_assets::{DeferredJobs, Images};
use marquee_draw::{AtlasCache, DrawList, Quad};
use marquee_input::{InputEvent, InputState};
use marquee_ui::{Ui, Viewport};
use marquee_world::{
    Clock, Component, Entity, Origin, Owner, Prefab, Property, Rect, Side, Type, UDim2, Value,
    World,
};

const MEASURES: [Property; 5] = [
    Property::AbsolutePosition,
    Property::AbsoluteSize,
    Property::AbsoluteCanvasSize,
    Property::CanvasPosition,
    Property::TextBounds,
];

/// Layout's own properties come up more often than the rest.
const FAVOURITES: [Property; 11] = [
    Property::Size,
    Property::Size,
    Property::Position,
    Property::SizeModeX,
    Property::SizeModeY,
    Property::Axis,
    Property::Wrap,
    Property::BackgroundColor3,
    Property::Text,
    Property::Direction,
    Property::Shrink,
];

fn random_value(random: &mut Rng, property: Property) -> Value {
    let scale = |random: &mut Rng| [0.0, 0.0, 0.25, 0.5][random.usize(..4)];
    let length = |random: &mut Rng| f32::from(random.u8(..120));

    match (property, property.ty()) {
        (Property::Visible, _) => Value::Bool(random.u8(..3) > 0),
        (Property::UIRoot, _) => Value::Bool(random.u8(..3) == 0),
        (Property::AnchorPoint | Property::Pivot, _) => {
            Value::Vector(Vec3::new(0.5, scale(random), 0.0))
        }
        // Focus and an open list depend on what came before, which a fresh start does not know.
        (Property::Modal | Property::Open, _) => Value::Bool(false),
        (Property::Style, _) => Value::String(["Panel", "Primary", ""][random.usize(..3)].into()),
        (Property::Theme, _) => Value::String(["light", "dark"][random.usize(..2)].into()),
        (_, Type::Strings) => Value::Strings(["one".into(), "and another".into()].into()),
        (_, Type::Vectors) => Value::Vectors([Vec2::splat(length(random))].into()),
        (_, Type::Spans) => Value::Spans(
            [marquee_world::TextSpan {
                length: 3,
                color: Some(Vec3::X),
                size: random.bool().then_some(30.0),
                link: random.bool().then(|| "a".into()),
                ..Default::default()
            }]
            .into(),
        ),
        (_, Type::Bool) => Value::Bool(random.bool()),
        (_, Type::Enum(names)) => Value::Enum(random.u8(..names.len() as u8)),
        (_, Type::UDim2) => Value::UDim2(UDim2::new(
            scale(random),
            length(random),
            scale(random),
            length(random),
        )),
        (_, Type::Vector2) => Value::Vector(Vec3::new(length(random), length(random), 0.0)),
        (_, Type::Color) => Value::Vector(Vec3::splat(random.f32())),
        (_, Type::Sides) => Value::Rect(Rect::new(1.0, 2.0, length(random) / 8.0, 4.0)),
        (_, Type::Text) => Value::String("some words ".repeat(random.usize(..4)).into()),
        _ => Value::Number(f32::from(random.u8(..4))),
    }
}

fn edit(world: &mut World, entities: &mut Vec<Entity>, random: &mut Rng) {
    entities.retain(|&entity| world.is_alive(entity));

    let entity = *random.choice(entities.iter()).unwrap();
    let parent = entities[random.usize(..entities.len()) / random.usize(1..4)];
    let property = *random
        .choice(if random.clone().bool() {
            &FAVOURITES
        } else {
            Property::ALL
        })
        .unwrap();

    let _ = match random.u8(..24) {
        0..5 => {
            let made = world
                .spawn(*random.choice(Prefab::BUILT_IN).unwrap(), Owner::ENGINE)
                .unwrap();
            entities.push(made);
            let _ = world.set(
                made,
                Property::Size,
                random_value(random, Property::Size),
                Origin::Script,
            );
            world.set_parent(made, Some(parent))
        }
        5 => world.set_parent(entity, (random.u8(..6) > 0).then_some(parent)),
        6 => world
            .check_destroy(entity)
            .map(|()| world.delete(entity, &[])),
        7 => world.remove_component(
            entity,
            world
                .components(entity)
                .iter()
                .last()
                .unwrap_or(Component::UIRect),
        ),
        8..12 => world.set(
            parent,
            property,
            random_value(random, property),
            Origin::Script,
        ),
        _ => world.set(
            entity,
            property,
            random_value(random, property),
            Origin::Script,
        ),
    };
}

/// The quads as comparable text, with clips and rotations expanded and atlas positions left out.
fn picture(list: &DrawList) -> Vec<String> {
    let spell = |quad: &Quad| {
        let next = |index: u32| (index != 0).then(|| list.clips[index as usize]);
        let clips = std::iter::successors(next(quad.clip), |clip| next(clip.parent));
        let clips: Vec<_> = clips
            .map(|clip| {
                (
                    clip.rect,
                    clip.radius,
                    list.rotations[clip.rotation as usize],
                )
            })
            .collect();
        let rotation = list.rotations[quad.rotation as usize];
        let bare = Quad {
            clip: 0,
            rotation: 0,
            texture: 0,
            texels: [0; 4],
            ..*quad
        };

        format!("{bare:?} {rotation:?} {clips:?}")
    };

    list.quads.iter().map(spell).collect()
}

/// An entity's parent and all that it holds, for a failure's message.
fn describe(world: &World, entity: Entity) -> String {
    let line = |entity| {
        let values = world
            .written(entity)
            .iter()
            .map(|p| (p, world.stored(entity, p).unwrap()));
        let indent = "  ".repeat(world.ancestors(entity).count());
        format!(
            "{indent}{entity:?} {} {:?}\n",
            world.name(entity),
            values.collect::<Vec<_>>()
        )
    };

    world
        .subtree(world.parent(entity).unwrap_or(entity))
        .map(line)
        .collect()
}

fn new_ui(viewport: Viewport) -> Ui {
    Ui::new(viewport, Clock(|| Duration::ZERO))
}

/// Paints a UI. All the UIs of one test share an atlas, which these few glyphs never fill.
fn paint(ui: &mut Ui, world: &mut World) {
    thread_local! {
        static ASSETS: RefCell<(Images, AtlasCache)> = {
            let jobs = Rc::new(DeferredJobs::default());
            RefCell::new((Images::new(jobs.clone()), AtlasCache::new(jobs)))
        };
    }

    ui.clamp_scrolling(world);
    ASSETS.with_borrow_mut(|(images, atlas)| ui.paint(world, images, atlas, true));
}

fn assert_matches_a_fresh_start(
    ui: &mut Ui,
    world: &mut World,
    entities: &[Entity],
    context: &str,
) {
    let mut fresh = new_ui(ui.window());

    paint(ui, world);
    paint(&mut fresh, world);

    // Parents go first, so that a failure names where the difference starts.
    let mut entities = entities.to_vec();
    entities.sort_by_cached_key(|&entity| world.ancestors(entity).count());

    for entity in entities {
        for property in MEASURES {
            let (actual, expected) = (
                ui.computed(world, entity, property),
                fresh.computed(world, entity, property),
            );
            assert_eq!(
                actual,
                expected,
                "{context}: {property:?} of {entity:?} in\n{}",
                describe(world, entity)
            );
        }
    }

    assert_eq!(
        picture(ui.draw_list()),
        picture(fresh.draw_list()),
        "{context}"
    );
}

fn viewport() -> Viewport {
    Viewport {
        size: Vec2::new(640.0, 480.0),
        scale: 1.25,
    }
}

#[test]
fn random_edits_give_the_layout_and_picture_of_a_fresh_start() {
    for seed in marquee_chance::rounds(150) {
        let mut random = Rng::with_seed(seed);
        let mut world = World::new(Side::Client);
        let mut entities = vec![world.screen(), world.overlay()];
        let mut ui = new_ui(viewport());
        let (mut uploaded, mut revision) = (Vec::new(), 0);

        for frame in 0..50 {
            for _ in 0..random.usize(1..8) {
                edit(&mut world, &mut entities, &mut random);

                match random.u8(..4) {
                    0 => ui.settle(&mut world),
                    1 => ui.read_journal(&mut world),
                    _ => {}
                }
            }
            if random.u8(..10) == 0 {
                let size = Vec2::new(f32::from(random.u16(..900)), 480.0);
                ui.route(
                    &mut world,
                    &mut InputState::default(),
                    &InputEvent::Resized { size, scale: 1.25 },
                );
            }

            let context = format!("seed {seed}, frame {frame}");
            assert_matches_a_fresh_start(&mut ui, &mut world, &entities, &context);

            // A renderer that copies only the changed range must end up with the whole list.
            let list = ui.draw_list();
            uploaded.resize(list.quads.len(), bytemuck::Zeroable::zeroed());
            let held = std::mem::replace(&mut revision, list.revision);
            let is_current = [list.revision, list.previous_revision].contains(&held);
            let changed = if is_current {
                list.changed.clone()
            } else {
                0..uploaded.len()
            };
            uploaded[changed.clone()].copy_from_slice(&list.quads[changed]);
            assert_eq!(uploaded, list.quads, "{context}");
        }
    }
}

#[test]
fn which_nodes_are_cut_never_depends_on_the_order_of_edits() {
    let mut random = Rng::with_seed(1);
    let mut world = World::new(Side::Client);
    let mut entities = vec![world.screen(), world.overlay()];
    let mut ui = new_ui(viewport());

    for index in 0..8_120 {
        let node = world.spawn(Prefab::Part, Owner::ENGINE).unwrap();
        let size = Value::UDim2(UDim2::from_offset(Vec2::ONE));

        world
            .set(node, Property::Size, size, Origin::Script)
            .unwrap();
        world
            .set_parent(
                node,
                Some(entities[if index < 90 { 0 } else { 2 + index % 90 }]),
            )
            .unwrap();
        entities.push(node);
    }

    for frame in 0..40 {
        for _ in 0..6 {
            edit(&mut world, &mut entities, &mut random);
            ui.settle(&mut world);
        }

        assert_matches_a_fresh_start(&mut ui, &mut world, &entities, &format!("frame {frame}"));
    }

    let warnings = ui.take_warnings(&mut world);
    assert!(
        warnings
            .iter()
            .any(|warning| warning.starts_with("ui sync cut")),
        "{warnings:?}"
    );
}

#[test]
fn random_long_lists_that_wrap_or_overflow_match_a_fresh_start() {
    use Property::{
        Align, Axis, Direction, GrowWeight, Justify, MinSize, OuterMargin, Shrink, Size, SizeModeX,
        SizeModeY, Spacing, Wrap, WrapSpacing, ZIndex,
    };

    for seed in marquee_chance::rounds(60) {
        let mut random = Rng::with_seed(seed);
        let mut world = World::new(Side::Client);
        let list = world.spawn(Prefab::Frame, Owner::ENGINE).unwrap();
        world.set_parent(list, Some(world.screen())).unwrap();
        let (mut entities, mut ui) = (vec![list], new_ui(viewport()));

        for frame in 0..80 {
            let own = [
                Axis,
                Wrap,
                Justify,
                Align,
                Size,
                SizeModeY,
                Spacing,
                Direction,
                WrapSpacing,
            ];
            for property in own {
                if frame == 0 || random.u8(..60) == 0 {
                    let value = random_value(&mut random, property);
                    world.set(list, property, value, Origin::Script).unwrap();
                }
            }

            // Most edits are near the end, where work resumes.
            let chosen = entities.len() - 1 - random.usize(..entities.len()) / random.usize(1..8);
            let (child, edits) = match random.u8(..6) {
                0 if chosen > 0 => {
                    world.delete(entities.remove(chosen), &[]);
                    (list, 0)
                }
                1 | 2 if chosen > 0 => (entities[chosen], 1),
                _ => {
                    let made = world.spawn(Prefab::Frame, Owner::ENGINE).unwrap();
                    world.set_parent(made, Some(list)).unwrap();
                    (*entities.push_mut(made), 4)
                }
            };

            for _ in 0..edits {
                let choices = [
                    Size,
                    Size,
                    Size,
                    SizeModeX,
                    SizeModeY,
                    OuterMargin,
                    MinSize,
                    ZIndex,
                    [GrowWeight, Shrink, Size, Size][seed as usize % 4],
                ];
                let property = random.choice(choices).unwrap();
                let value = match property {
                    OuterMargin => Value::Number(f32::from(random.i8(-30..10))),
                    _ => random_value(&mut random, property),
                };
                world.set(child, property, value, Origin::Script).unwrap();
            }

            let context = format!("seed {seed}, frame {frame}");
            assert_matches_a_fresh_start(&mut ui, &mut world, &entities, &context);
        }
    }
}

/// A fixed frame draws the same in any window, so a large window shows which quads a small one must not
/// cull.
#[test]
fn skipping_what_is_out_of_sight_loses_nothing_of_a_random_tree() {
    let window = |side| Viewport {
        size: Vec2::splat(side),
        scale: 1.0,
    };
    let in_sight = |ui: &Ui| -> Vec<_> {
        let quads = ui.draw_list().quads.iter();
        let shows = |[left, top, right, bottom]: [f32; 4]| {
            left < 60.0 && top < 60.0 && right > 0.0 && bottom > 0.0
        };
        (quads.filter(|quad| quad.rotation == 0 && quad.clip == 0 && shows(quad.rect)))
            .map(|quad| (quad.rect, quad.kind))
            .collect()
    };
    let mut compared = 0;

    for seed in marquee_chance::rounds(150) {
        let mut random = Rng::with_seed(seed);
        let mut world = World::new(Side::Client);
        let frame = world.spawn(Prefab::Frame, Owner::ENGINE).unwrap();
        let size = Value::UDim2(UDim2::from_offset(Vec2::splat(200.0)));
        world
            .set(frame, Property::Size, size, Origin::Script)
            .unwrap();
        world.set_parent(frame, Some(world.screen())).unwrap();

        // Nodes may lie outside the small window, yet reach into it by their text, shadow, transform or
        // children.
        let mut parent = frame;
        for _ in 0..12 {
            let node = world.spawn(Prefab::Frame, Owner::ENGINE).unwrap();
            world.set_parent(node, Some(parent)).unwrap();
            parent = if random.bool() { node } else { frame };

            let mut vector = |from: f32, to: f32| {
                Value::Vector(
                    Vec3::new(random.f32(), random.f32(), 0.0) * (to - from)
                        + Vec3::new(from, from, 0.0),
                )
            };
            let values = [
                (Property::Position, vector(-80.0, 160.0)),
                (Property::Size, vector(0.0, 60.0)),
                (Property::Offset, vector(-100.0, 0.0)),
                (Property::ShadowOffset, vector(-100.0, 0.0)),
                (Property::Scale, Value::Number(3.0)),
                (Property::Text, Value::String("words that run on".into())),
                (Property::TextXAlignment, Value::Enum(2)),
            ];
            for (index, (property, value)) in values.into_iter().enumerate() {
                if index < 2 || random.u8(..3) == 0 {
                    world.set(node, property, value, Origin::Script).unwrap();
                }
            }
        }

        let [small, large] = [60.0, 4000.0].map(|side| {
            let mut ui = new_ui(window(side));
            paint(&mut ui, &mut world);
            in_sight(&ui)
        });
        assert_eq!(small, large, "seed {seed}");
        compared += large.len();
    }
    assert!(compared > 500, "only {compared} quads were in sight");
}
