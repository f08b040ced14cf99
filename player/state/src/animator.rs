//! Sprites' animations. Each side works out the frame from when the animation began, so none is ever sent.

use std::sync::Arc;

use indexmap::IndexMap;
use marquee_content::SheetInfo;
use marquee_world::components::Sheet;
use marquee_world::{
    Arguments, Cursor, Dirty, Entity, GameError, Interest, Invalidates, Kind, Origin, Playback,
    Property, Seconds, Side, Signal, Value, World, bail, did_you_mean,
};
use rustc_hash::FxBuildHasher;

use crate::GameState;

/// An animation that ended longer ago than this, when a client first hears of it, fires no signal there.
const STALE_ENDING: f64 = 1.0;

pub(crate) struct Animator {
    cursor: Cursor,
    dirty: Vec<Dirty>,
    playing: IndexMap<Entity, Playing, FxBuildHasher>,
}

struct Playing {
    sheet: Arc<SheetInfo>,
    /// An index of the sheet's animations.
    animation: usize,
    playback: Playback,
    is_idle: bool,
    frame: u32,
    /// The animation's own seconds up to which `frame` is sure to show.
    holds_until: f64,
}

impl Animator {
    pub(crate) fn new(world: &mut World) -> Self {
        Self {
            cursor: world.new_cursor_for(Kind::Sprite, Interest::only(Invalidates::ANIMATION)),
            dirty: Vec::new(),
            playing: IndexMap::default(),
        }
    }
}

impl GameState {
    /// Starts a tag from its beginning. If it is playing already, only its speed changes.
    pub fn play_animation(
        &mut self,
        sprite: Entity,
        tag: &str,
        speed: f32,
    ) -> Result<(), GameError> {
        let sheet = self.sheet_of(sprite, "PlayAnimation")?;
        let names = || sheet.animations.iter().map(|animation| &*animation.name);

        if sheet.animations.is_empty() {
            bail!(
                "{} has no animations: its Image must be an Aseprite file, or Aseprite's JSON, with tags",
                self.world.name(sprite)
            );
        } else if !names().any(|name| name == tag) {
            match did_you_mean(tag, names()) {
                hint if hint.is_empty() => bail!(
                    "no animation {tag:.64}; there are {:.400}",
                    names().collect::<Vec<_>>().join(", ")
                ),
                hint => bail!("no animation {tag}{hint}"),
            }
        }

        self.follow_animations();
        let now = self.times();
        let current = self
            .animator
            .playing
            .get(&sprite)
            .filter(|playing| *playing.playback.tag == *tag);
        let offset = current.map_or(0.0, |playing| playing.elapsed(now));

        if current.is_none_or(|playing| playing.is_idle || playing.playback.speed != speed) {
            self.world.set_playback(
                sprite,
                Playback {
                    speed,
                    offset,
                    ..self.playback_of(tag)
                },
            )?;
            self.follow_animations();
        }
        Ok(())
    }

    /// Leaves the sprite on the frame that it shows, or lets its `IdleAnimation` play.
    pub fn stop_animation(&mut self, sprite: Entity) -> Result<(), GameError> {
        self.world.check_is_sprite(sprite, "StopAnimation")?;
        self.follow_animations();

        if let Some(frame) = self
            .animator
            .playing
            .get(&sprite)
            .filter(|playing| !playing.is_idle)
            .map(|playing| playing.frame)
        {
            self.world.set_playback(
                sprite,
                Playback {
                    speed: 0.0,
                    ..self.playback_of("")
                },
            )?;
            self.world.set(
                sprite,
                Property::SpriteCell,
                Value::Number(frame as f32),
                Origin::Script,
            )?;
            self.follow_animations();
        }
        Ok(())
    }

    pub fn active_animation(&mut self, sprite: Entity) -> Result<Option<Arc<str>>, GameError> {
        self.world.check_is_sprite(sprite, "ActiveAnimation")?;
        self.follow_animations();

        Ok(self
            .animator
            .playing
            .get(&sprite)
            .map(|playing| playing.playback.tag.clone()))
    }

    /// The frames and tags of a sprite's image. `member` is for the message.
    pub fn sheet_of(&mut self, sprite: Entity, member: &str) -> Result<Arc<SheetInfo>, GameError> {
        self.world.check_is_sprite(sprite, member)?;

        match self
            .world
            .component::<Sheet>(sprite)
            .filter(|sheet| !marquee_assets::is_blank(&sheet.image))
        {
            Some(sheet) => self
                .sheets
                .find(&sheet.image)
                .cloned()
                .map_err(|cause| GameError(cause.into())),
            None => Ok(Arc::default()),
        }
    }

    pub(crate) fn step_animations(&mut self) {
        self.follow_animations();
        let (now, mut ended) = (self.times(), Vec::new());

        for (&sprite, playing) in &mut self.animator.playing {
            if playing.show(&mut self.world, sprite, now) {
                ended.push((sprite, playing.playback.tag.clone(), playing.is_idle));
            }
        }

        for (sprite, tag, was_idle) in ended {
            self.animator.playing.swap_remove(&sprite);
            self.world
                .emit(sprite, Signal::AnimationEnded, Arguments::Name(tag));

            if !was_idle {
                self.start_animation(sprite, None);
            }
        }
    }

    /// This side's game time, and the server's.
    fn times(&mut self) -> [Seconds; 2] {
        [self.time.game, self.read_server_time()]
    }

    fn follow_animations(&mut self) {
        let mut dirty = std::mem::take(&mut self.animator.dirty);
        self.world.take_dirty(&self.animator.cursor, &mut dirty);

        for &(sprite, _) in &dirty {
            let playback = self.world.playback(sprite).cloned();
            self.start_animation(sprite, playback);
        }
        self.animator.dirty = dirty;
    }

    /// Shows `playback`, or else the sprite's `IdleAnimation`.
    fn start_animation(&mut self, sprite: Entity, playback: Option<Playback>) {
        let (old, now) = (self.animator.playing.swap_remove(&sprite), self.times());
        let Some(own) = self
            .world
            .component::<Sheet>(sprite)
            .filter(|own| playback.is_some() || !own.idle.is_empty())
        else {
            return;
        };
        let Ok(sheet) = self.sheets.find(&own.image).cloned() else {
            return;
        };

        let is_local = self.world.side() == Side::Server || self.world.wire_id(sprite).is_none();
        let idle = old
            .as_ref()
            .map(|old| old.playback.clone())
            .filter(|old| old.tag == own.idle && old.speed == 1.0);
        let idle = idle.unwrap_or_else(|| Playback {
            tag: own.idle.clone(),
            speed: 1.0,
            since: now[usize::from(!is_local)],
            offset: 0.0,
            fade: 0.0,
            is_looped: None,
            is_local,
        });

        for (playback, is_idle) in playback
            .map(|playback| (playback, false))
            .into_iter()
            .chain([(idle, true)])
        {
            let Some(animation) = sheet
                .animations
                .iter()
                .position(|animation| *animation.name == *playback.tag)
            else {
                continue;
            };
            let mut playing = Playing {
                sheet: sheet.clone(),
                animation,
                playback,
                is_idle,
                frame: u32::MAX,
                holds_until: f64::MIN,
            };

            // One that is over is kept only if its end has yet to be announced: at the next step.
            let is_known = old
                .as_ref()
                .is_some_and(|old| old.playback == playing.playback);
            let is_news = !playing.playback.is_local
                && !sheet
                    .frame_at(
                        &sheet.animations[animation],
                        (playing.elapsed(now) - STALE_ENDING).max(0.0),
                    )
                    .has_ended;

            if !playing.show(&mut self.world, sprite, now) || is_known || is_news {
                self.animator.playing.insert(sprite, playing);
                return;
            }
        }
    }
}

impl Playing {
    fn elapsed(&self, [own, servers]: [Seconds; 2]) -> f64 {
        self.playback
            .elapsed(if self.playback.is_local { own } else { servers })
    }

    /// Sets the sprite's `Cell`, and returns whether the animation has ended.
    #[inline]
    fn show(&mut self, world: &mut World, sprite: Entity, now: [Seconds; 2]) -> bool {
        let elapsed = self.elapsed(now);
        if elapsed < self.holds_until {
            return false;
        }

        let has_ended = !self.step_on(elapsed) && self.seek(elapsed);
        let _ = world.set(
            sprite,
            Property::SpriteCell,
            Value::Number(self.frame as f32),
            Origin::Engine,
        );
        has_ended
    }

    /// Goes on by a frame or two, which is quicker than seeking. Returns whether that was enough.
    #[inline]
    fn step_on(&mut self, elapsed: f64) -> bool {
        let animation = &self.sheet.animations[self.animation];

        (0..2).any(|_| {
            self.sheet
                .next_in_loop(animation, self.frame)
                .is_some_and(|(frame, seconds)| {
                    (self.frame, self.holds_until) = (frame, self.holds_until + seconds);
                    elapsed < self.holds_until
                })
        })
    }

    /// Returns whether the animation has ended.
    fn seek(&mut self, elapsed: f64) -> bool {
        let moment = self
            .sheet
            .frame_at(&self.sheet.animations[self.animation], elapsed);

        (self.frame, self.holds_until) = (moment.frame, elapsed + moment.seconds_left);
        moment.has_ended
    }
}
