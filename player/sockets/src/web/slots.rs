//! Limiting the connections of those who have not yet been let in.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use marquee_transport::subscriber;

const MOST: usize = 512;
/// A browser opens six at a time. This machine's own address has no limit, since a proxy has that.
const MOST_PER_ADDRESS: usize = 96;

#[derive(Clone, Default)]
pub(super) struct Slots(Arc<Mutex<HashMap<IpAddr, usize>>>);

/// Dropping it makes room for another connection.
pub(super) struct Slot(Slots, IpAddr);

impl Slots {
    pub(super) fn take(&self, ip: IpAddr) -> Option<Slot> {
        let (mut counts, holder) = (self.lock(), subscriber(ip));
        let is_greedy =
            !ip.to_canonical().is_loopback() && counts.get(&holder) == Some(&MOST_PER_ADDRESS);

        (!is_greedy && counts.values().sum::<usize>() < MOST).then(|| {
            *counts.entry(holder).or_default() += 1;
            Slot(self.clone(), holder)
        })
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<IpAddr, usize>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Slot {
    /// The slot to hold for a connection that has turned out to be from `ip`. None if that address has too many.
    pub(super) fn for_client(self: Arc<Self>, ip: IpAddr) -> Option<Arc<Self>> {
        match subscriber(ip) == self.1 {
            true => Some(self),
            false => self.0.take(ip).map(Arc::new),
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut counts = self.0.lock();

        if let Some(count) = counts.remove(&self.1).filter(|&count| count > 1) {
            counts.insert(self.1, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_behind_a_proxy_cannot_take_every_slot() {
        let slots = Slots::default();
        let forward =
            |ip: [u8; 4]| Arc::new(slots.take([127, 0, 0, 1].into())?).for_client(ip.into());
        let taken: Vec<_> = std::iter::from_fn(|| forward([192, 0, 2, 1])).collect();

        assert!(taken.len() < MOST && forward([192, 0, 2, 2]).is_some());
    }

    #[test]
    fn one_address_cannot_take_every_slot() {
        let (slots, [greedy, other]) = (
            Slots::default(),
            [[192, 0, 2, 1], [192, 0, 2, 2]].map(IpAddr::from),
        );
        let mut taken: Vec<_> = std::iter::from_fn(|| slots.take(greedy)).collect();

        assert!(taken.len() < MOST && slots.take(other).is_some());
        taken.pop();
        assert!(slots.take(greedy).is_some());
    }
}
