//! The watchdog thread, which calls every VM's alarm a few times a second to catch runaway scripts.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use marquee_state::Alarm;

const INTERVAL: Duration = Duration::from_millis(200);

static ALARMS: Mutex<Vec<Alarm>> = Mutex::new(Vec::new());

static HAS_THREAD: LazyLock<bool> = LazyLock::new(|| {
    let ring_for_ever = || {
        loop {
            std::thread::sleep(INTERVAL);
            ALARMS
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .retain(|ring| ring());
        }
    };

    std::thread::Builder::new()
        .name("watchdog".into())
        .spawn(ring_for_ever)
        .is_ok()
});

pub(crate) fn add_alarm(alarm: Alarm) -> bool {
    if *HAS_THREAD {
        ALARMS
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(alarm);
    }
    *HAS_THREAD
}
