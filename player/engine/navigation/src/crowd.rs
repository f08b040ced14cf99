//! The characters that are walking to a goal: planning their paths, and steering them along.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use marquee_world::{Arguments, Entity, MoveInput, Prefab, Signal, World};

use crate::avoidance::{Neighbours, Walker};
use crate::mesh::{NavMesh, PolygonId};
use crate::search::Search;
use crate::tiles::{Ticket, Tiles};

/// A tick plans no more paths than this, and starts no more once it has opened this many polygons.
const MOST_PLANS: usize = 24;
const MOST_SEARCH_STEPS: usize = 2000;

/// The seconds for which a plan is kept: at least the first, and if nothing has changed, the second.
const PLAN_LIFE: [f32; 2] = [0.25, 1.5];

/// A walker that has got no nearer to a point for this many seconds gives up.
const PATIENCE: f32 = 3.0;

/// In metres: how near to a corner is past it, how near to an entity is touching it, and how near to a point the
/// ground must come for that to be reached.
const CORNER_REACH: f32 = 0.25;
const ENTITY_REACH: f32 = 0.35;
const POINT_REACH: f32 = 1.0;

/// A walker to a group minds only so many of its parts.
const MOST_CARRIED: usize = 256;

/// In degrees a second.
const TURNING: f32 = 540.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Point(Vec3),
    Entity(Entity),
}

#[derive(Default)]
pub(crate) struct Crowd {
    agents: BTreeMap<Entity, Agent>,
    neighbours: Neighbours,
}

struct Agent {
    goal: Goal,
    /// It makes no plan until the mesh has taken in this.
    ticket: Ticket,
    plan: Option<Plan>,
    polygon: Option<PolygonId>,
    avoidance: Vec2,
    input: MoveInput,
    /// The least that it has had left to walk, and the seconds since then.
    least_left: f32,
    stalled: f32,
}

struct Plan {
    /// Those that are still ahead, from the last to the next.
    corners: Vec<Vec3>,
    is_partial: bool,
    /// What it was made for, and how many seconds ago.
    goal: Vec3,
    revision: u64,
    age: f32,
}

impl Goal {
    /// None for an entity that has left the world.
    pub fn point(self, world: &World) -> Option<Vec3> {
        match self {
            Self::Point(point) => Some(point),
            Self::Entity(entity) => world
                .attachment(entity)
                .map(|_| world.world_pose(entity).position),
        }
    }
}

impl Crowd {
    pub(crate) fn send(&mut self, character: Entity, goal: Goal, ticket: Ticket) {
        let new = Agent {
            goal,
            ticket,
            plan: None,
            polygon: None,
            avoidance: Vec2::ZERO,
            input: MoveInput::default(),
            least_left: f32::MAX,
            stalled: 0.0,
        };
        let agent = self.agents.entry(character).or_insert(new);

        // It keeps walking by its old plan until it has a new one.
        if std::mem::replace(&mut agent.goal, goal) != goal {
            (agent.least_left, agent.stalled) = (f32::MAX, 0.0);
            agent
                .plan
                .iter_mut()
                .for_each(|plan| plan.age = plan.age.max(PLAN_LIFE[0]));
        }
    }

    pub(crate) fn stop(&mut self, character: Entity) {
        self.agents.remove(&character);
    }

    pub(crate) fn input(&self, character: Entity) -> Option<MoveInput> {
        self.agents.get(&character).map(|agent| agent.input)
    }

    pub(crate) fn step(
        &mut self,
        world: &mut World,
        tiles: &mut Tiles,
        search: &mut Search,
        dt: f32,
    ) {
        if self.agents.is_empty() || dt == 0.0 {
            return;
        }

        self.neighbours.gather(world);
        self.plan(world, tiles, search, dt);
        self.agents.retain(|&character, agent| {
            let ends = Walker::of(world, character).zip(agent.goal.point(world));
            let outcome = ends.map_or(Some(false), |(own, goal)| {
                agent.steer(world, (&tiles.mesh, &self.neighbours), (&own, goal), dt)
            });

            outcome
                .inspect(|&reached| {
                    world.emit(character, Signal::Arrived, Arguments::Bool(reached))
                })
                .is_none()
        });
    }

    /// Plans for those whose plans are out of date, oldest first.
    fn plan(&mut self, world: &World, tiles: &mut Tiles, search: &mut Search, dt: f32) {
        let mut due = Vec::new();

        for (&character, agent) in &mut self.agents {
            let Some(goal) = agent.goal.point(world) else {
                continue;
            };
            let Some(plan) = &mut agent.plan else {
                due.extend(tiles.is_ready(agent.ticket).then_some((
                    f32::MAX,
                    character,
                    agent,
                    goal,
                )));
                continue;
            };

            plan.age += dt;
            let is_outdated = plan.revision != tiles.mesh.revision || plan.goal != goal;
            if plan.age >= PLAN_LIFE[usize::from(!is_outdated)] {
                due.push((plan.age, character, agent, goal));
            }
        }

        due.sort_by(|a, b| b.0.total_cmp(&a.0));
        let last_step = search.steps + MOST_SEARCH_STEPS;
        for (_, character, agent, goal) in due.into_iter().take(MOST_PLANS) {
            if let Some(own) = Walker::of(world, character).filter(|_| search.steps < last_step) {
                tiles.cover([own.position, goal]);
                agent.replan(&tiles.mesh, search, &own, goal);
            }
        }
    }
}

impl Agent {
    fn replan(&mut self, mesh: &NavMesh, search: &mut Search, own: &Walker, goal: Vec3) {
        let start = mesh.relocate(self.polygon, own.feet());
        let path = start.map(|start| search.find(mesh, start, goal));
        let is_partial = path.as_ref().is_none_or(|path| path.is_partial);
        let mut corners = path.map(|path| path.corners).unwrap_or_default();

        corners.reverse();
        corners.truncate(corners.len().saturating_sub(1).max(1));
        self.polygon = start.map(|start| start.polygon);

        let plan = Plan {
            corners,
            is_partial,
            goal,
            revision: mesh.revision,
            age: 0.0,
        };
        // A longer way round, as when a door has shut, is no lack of progress.
        if plan.left_from(own.position) > self.least_left + 2.0 {
            self.least_left = f32::MAX;
        }
        self.plan = Some(plan);
    }

    /// Sets the agent's input. Once its walk is over, returns whether it reached its goal.
    fn steer(
        &mut self,
        world: &World,
        (mesh, neighbours): (&NavMesh, &Neighbours),
        (own, goal): (&Walker, Vec3),
        dt: f32,
    ) -> Option<bool> {
        let (here, speed) = (
            own.position.xz(),
            world.humanoid(own.entity).walk_speed.max(1e-3),
        );
        let target = if let Goal::Entity(target) = self.goal {
            Some(target)
        } else {
            None
        };

        self.input = MoveInput::default();
        let plan = self.plan.as_mut()?;

        if let Some(target) = target
            && [target]
                .into_iter()
                .chain(carried(world, target))
                .any(|part| is_touching(world, own, part))
            && !is_behind_wall(world, mesh, own, target)
        {
            return Some(true);
        }
        while plan.corners.len() > 1
            && plan
                .corners
                .last()
                .is_some_and(|next| next.xz().distance(here) < CORNER_REACH.max(speed * dt))
        {
            plan.corners.pop();
        }
        let Some(&corner) = plan.corners.last() else {
            // It is off the mesh. One that is falling may yet land on it.
            return (world.body(own.entity).velocity.y == 0.0 && plan.age > 0.0).then_some(false);
        };

        let is_last = plan.corners.len() == 1;
        let offset = corner.xz() - here
            + if is_last && !plan.is_partial && target.is_some() {
                (goal - plan.goal).xz()
            } else {
                Vec2::ZERO
            };
        let (distance, way) = (offset.length(), offset.normalize_or_zero());
        let is_taken = || {
            neighbours.of(own).any(|other| {
                let room = own.radius() + other.radius();
                other.velocity == Vec2::ZERO
                    && other.position.xz().distance(corner.xz()) < room
                    && other.position.xz().distance(here) < room + ENTITY_REACH
            })
        };

        if is_last && plan.goal == goal && (distance < 0.05 || target.is_none() && is_taken()) {
            return Some(!plan.is_partial && corner.xz().distance(goal.xz()) <= POINT_REACH);
        } else if target.is_some() && (plan.goal != goal || neighbours.of(own).next().is_some()) {
            // A chase is patient while its target moves, or others are in the way.
            (self.least_left, self.stalled) = (f32::MAX, 0.0);
        } else if speed > 0.1 {
            let left = plan.left_from(own.position);
            (self.least_left, self.stalled) = if left < self.least_left - 0.1 {
                (left, 0.0)
            } else {
                (self.least_left, self.stalled + dt)
            };
            if self.stalled > PATIENCE {
                return Some(false);
            }
        }

        let avoidance = neighbours.avoid(
            own,
            way,
            [speed, if is_last { distance } else { f32::MAX }],
            target,
        );
        self.avoidance = self.avoidance.lerp(avoidance, (25.0 * dt).min(1.0));
        let mut walking =
            (way * (distance / (speed * dt)).min(1.0) + self.avoidance).clamp_length_max(1.0);

        if self.avoidance.length_squared() > 1e-4 {
            walking = self.keep_off_walls(
                mesh,
                own,
                if walking.length() < 0.15 {
                    Vec2::ZERO
                } else {
                    walking
                },
                speed * dt,
            );
        }
        self.input = MoveInput::new(walking, false).with_facing(turned(
            world.transform(own.entity).orientation.y,
            way + walking,
            dt,
        ));
        None
    }

    /// Slides a step of at most `stride` metres along the mesh's edge, where the crowd would push it off.
    fn keep_off_walls(&mut self, mesh: &NavMesh, own: &Walker, walking: Vec2, stride: f32) -> Vec2 {
        let spot = mesh.relocate(self.polygon, own.feet());
        self.polygon = spot.map(|spot| spot.polygon);

        match spot.map(|spot| mesh.walk(spot, spot.point.xz() + walking * (stride + 0.1))) {
            Some(Err(wall)) => wall * wall.dot(walking),
            _ => walking,
        }
    }
}

impl Plan {
    fn left_from(&self, position: Vec3) -> f32 {
        let legs = self.corners.iter().rev().scan(position, |last, &corner| {
            Some(std::mem::replace(last, corner).xz().distance(corner.xz()))
        });
        legs.sum()
    }
}

/// What a group is made of. A character's own size stands for all that it holds.
fn carried(world: &World, target: Entity) -> impl Iterator<Item = Entity> {
    let count = if world.prefab(target) == Some(Prefab::Group) {
        MOST_CARRIED
    } else {
        0
    };
    world.carried_by(target).take(count)
}

/// Whether a character stands on the walker's own floor, where no straight walk leads.
fn is_behind_wall(world: &World, mesh: &NavMesh, own: &Walker, target: Entity) -> bool {
    let ends = Walker::of(world, target).and_then(|other| {
        let is_level = (other.feet().y - own.feet().y).abs() < 0.3;
        mesh.locate(own.feet())
            .zip(mesh.locate(other.feet()))
            .filter(|_| is_level)
    });
    ends.is_some_and(|(from, to)| !mesh.is_clear(from, to.point))
}

fn is_touching(world: &World, own: &Walker, target: Entity) -> bool {
    let size = if world.has_volume(target) {
        world.body(target).extent()
    } else {
        Vec3::ZERO
    };
    let offset = world.world_pose(target).unapply(own.position);
    let beyond = (offset.abs() - size / 2.0).max(Vec3::ZERO);
    let aside = match world.prefab(target) {
        Some(Prefab::Character) => offset.xz().length() - size.min_element() / 2.0,
        _ => beyond.xz().length(),
    };

    aside < own.radius() + ENTITY_REACH && beyond.y < own.size.y / 2.0 + ENTITY_REACH
}

/// A yaw, turned for a step towards a direction.
fn turned(yaw: f32, towards: Vec2, dt: f32) -> f32 {
    let wanted = if towards == Vec2::ZERO {
        0.0
    } else {
        marquee_world::shortest_turn((-towards.x).atan2(-towards.y).to_degrees() - yaw)
    };
    yaw + wanted.clamp(-TURNING * dt, TURNING * dt)
}
