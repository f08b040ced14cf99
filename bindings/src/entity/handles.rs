//! One Luau value for each entity, for as long as the entity lives.

use marquee_world::{Entity, UserId, World};

use crate::arguments::Push;
use crate::raw::{Handle, Ref, Stack, Tombstone};

/// A reference to each entity's userdata, indexed by [`Entity::index`].
#[derive(Default)]
pub(crate) struct Handles(Vec<Option<Ref>>);

/// The entity must be alive.
impl Push for Entity {
    #[inline]
    fn push(self, stack: &Stack) {
        let handles = &mut stack.context.handles.borrow_mut().0;
        if handles.len() <= self.index() {
            handles.resize_with(self.index() + 1, || None);
        }

        match &handles[self.index()] {
            Some(kept) => stack.push_ref(kept),
            None => {
                stack.push_userdata(Handle {
                    entity: self,
                    has_signals: false.into(),
                    tombstone: Default::default(),
                });
                handles[self.index()] = Some(stack.keep_top());
            }
        }
    }
}

/// Marks the handle of an entity that is about to be deleted as dead, and lets it be collected. If the
/// runtime has signals for the entity, leaves the handle on the stack and returns true.
pub(super) fn invalidate_handle(stack: &mut Stack, world: &World, entity: Entity) -> bool {
    let kept = stack
        .context
        .handles
        .borrow_mut()
        .0
        .get_mut(entity.index())
        .and_then(Option::take);
    let Some(kept) = kept else {
        return false;
    };

    stack.push_ref(&kept);
    stack.release(kept);

    let has_signals = stack.userdata::<Handle>(stack.len()).is_some_and(|handle| {
        let _ = handle.tombstone.set(Box::new(Tombstone {
            name: world.name(entity).to_owned(),
            user: world.user_id(entity),
        }));
        handle.has_signals.get()
    });

    if !has_signals {
        stack.pop(1);
    }
    has_signals
}

/// A player's ID, even once they have left.
pub(crate) fn user_of(world: &World, player: &Handle) -> Option<UserId> {
    world
        .user_id(player.entity)
        .or(player.tombstone.get().and_then(|tombstone| tombstone.user))
}
