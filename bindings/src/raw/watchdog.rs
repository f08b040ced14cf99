//! Stopping a script that never returns.
//!
//! An interrupt that is always installed halves the speed of a tight loop. So the host's alarm
//! installs it a few times a second, and it removes itself unless a call is overdue.

use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use marquee_state::Host;
use mlua::ffi;

use super::{ENTERED, frame, raise};

const LIMIT: Duration = Duration::from_secs(5);

/// With no alarm, looks at the clock are spaced out for as long as they come sooner than this.
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
const MOST_SKIPPED: u32 = 255;

struct Call {
    /// The thread's processor time when an interrupt first found the call under way. Time spent stopped,
    /// blocked on a pipe or waiting for a core is not the script's, and that clock is too slow to read at
    /// every call.
    started: Option<Duration>,
    /// The error that stops the call, once it is overdue.
    timeout_error: Option<String>,
}

thread_local! {
    /// The calls into scripts that are under way, outermost first.
    static CALLS: RefCell<Vec<Call>> = const { RefCell::new(Vec::new()) };
    /// With no alarm: how many interrupts to pass over before the next look at the clock.
    static TO_SKIP: Cell<u32> = const { Cell::new(0) };
    /// When the clock was last looked at, and how many were to be passed over then.
    static LAST_LOOK: Cell<(Duration, u32)> = const { Cell::new((Duration::ZERO, 0)) };
}

/// Runs one call into a script. If it had to be stopped, also returns the error that says where.
pub(crate) fn timed<T>(call: impl FnOnce() -> T) -> (T, Option<String>) {
    struct Entry(usize);

    impl Drop for Entry {
        fn drop(&mut self) {
            CALLS.with_borrow_mut(|calls| calls.truncate(self.0));
        }
    }

    let entry = CALLS.with_borrow_mut(|calls| {
        calls.push(Call {
            started: None,
            timeout_error: None,
        });
        Entry(calls.len() - 1)
    });
    let result = call();

    let timeout_error = CALLS.with_borrow_mut(|calls| {
        let timeout_error = calls[entry.0].timeout_error.take()?;

        // Restart the outer calls' timers, since they were only waiting for this call.
        for call in calls {
            call.started = None;
        }
        Some(timeout_error)
    });

    (result, timeout_error)
}

/// The VM's interrupt callback, for as long as the VM lives. The host's alarm may outlive it.
type SharedSlot = Arc<Mutex<Option<&'static AtomicPtr<c_void>>>>;

pub(super) struct Watchdog(SharedSlot);

impl Watchdog {
    /// # Safety
    /// `callbacks` must outlive the watchdog.
    pub(super) unsafe fn start(callbacks: *mut ffi::lua_Callbacks, host: &Host) -> Self {
        // SAFETY: the caller's promise. Dropping the watchdog takes the reference away from the alarm.
        let slot = Arc::new(Mutex::new(Some(unsafe { interrupt_slot(callbacks) })));

        let for_alarm = slot.clone();
        let alarm = Box::new(move || install(&for_alarm, interrupt_once));
        if !host.watchdog.is_some_and(|add_alarm| add_alarm(alarm)) {
            install(&slot, interrupt_always);
        }
        Self(slot)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

/// Installs an interrupt callback. Returns false if the VM has been dropped.
fn install(
    slot: &SharedSlot,
    interrupt: unsafe extern "C-unwind" fn(*mut ffi::lua_State, c_int),
) -> bool {
    let slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
    slot.map(|slot| slot.store(interrupt as *mut c_void, Ordering::Relaxed))
        .is_some()
}

/// # Safety
/// `callbacks` must outlive the reference.
unsafe fn interrupt_slot<'a>(callbacks: *mut ffi::lua_Callbacks) -> &'a AtomicPtr<c_void> {
    // SAFETY: the field is one nullable pointer, which Luau allows any thread to set.
    unsafe { AtomicPtr::from_ptr((&raw mut (*callbacks).interrupt).cast()) }
}

/// The interrupt that an alarm installs.
unsafe extern "C-unwind" fn interrupt_once(state: *mut ffi::lua_State, gc_phase: c_int) {
    // SAFETY: Luau is running this state, and a negative phase means that it is not collecting.
    unsafe {
        if gc_phase < 0 && !stop_if_overdue(state) {
            interrupt_slot(ffi::lua_callbacks(state))
                .store(std::ptr::null_mut(), Ordering::Relaxed);
        }
    }
}

/// The interrupt for a host that has no alarm. Luau calls it on each turn of a loop, and a page's clock takes
/// far longer than that to read.
unsafe extern "C-unwind" fn interrupt_always(state: *mut ffi::lua_State, gc_phase: c_int) {
    match TO_SKIP.get() {
        // SAFETY: as above.
        0 if gc_phase < 0 => unsafe { look_at_clock(state) },
        left => TO_SKIP.set(left.saturating_sub(1)),
    }
}

/// # Safety
/// Luau must be running `state`, outside a collection.
#[cold]
unsafe fn look_at_clock(state: *mut ffi::lua_State) {
    // SAFETY: the caller's promise. Luau runs scripts only inside `Vm::enter`, which has set the context.
    let (is_overdue, now) = unsafe {
        (
            stop_if_overdue(state),
            (*ENTERED.get()).host.thread_clock.now(),
        )
    };
    let (then, skipped) = LAST_LOOK.get();

    TO_SKIP.set(match now.saturating_sub(then) < BETWEEN_LOOKS {
        _ if is_overdue => 0,
        true => (2 * skipped + 1).min(MOST_SKIPPED),
        false => skipped / 2,
    });
    LAST_LOOK.set((now, TO_SKIP.get()));
}

/// Raises an error in an overdue call, and does so on every interrupt, since `pcall` can catch it.
/// Otherwise returns whether a call is overdue but cannot be stopped at this point.
///
/// # Safety
/// Luau must be running `state`, outside a collection.
unsafe fn stop_if_overdue(state: *mut ffi::lua_State) -> bool {
    // SAFETY: Luau runs scripts only inside `Vm::enter`, which has set the context.
    let now = unsafe { &*ENTERED.get() }.host.thread_clock.now();
    CALLS.with_borrow_mut(|calls| {
        for call in calls {
            call.started.get_or_insert(now);
        }
    });
    let age = |call: &Call| now.saturating_sub(call.started.unwrap_or(now));

    if CALLS.with_borrow(|calls| calls.first().is_none_or(|call| age(call) < LIMIT)) {
        return false;
    }

    // The runtime's own bookkeeping must never be left half done. A C function, such as a pattern
    // match, is judged by the Luau function that called it, through `pcall` or not.
    // SAFETY: Luau is running this state.
    let position = unsafe {
        let level = (0..ffi::lua_stackdepth(state)).find(|&level| !is_c_function(state, level));
        level.map_or(Some(String::new()), |level| {
            frame(state, level)?.map(|(file, line)| format!("{file}:{line}: "))
        })
    };
    let Some(position) = position else {
        return true;
    };

    let timeout_error =
        CALLS.with_borrow_mut(|calls| {
            // A short handler that an endless loop keeps firing is not the one at fault.
            let culprit = calls.iter().position(|call| call.timeout_error.is_some());
            let culprit = culprit.or(calls.iter().rposition(|call| age(call) > LIMIT / 2))?;

            (culprit + 1 == calls.len()).then(|| {
            let timeout_error = || {
                format!(
                    "{position}this script ran for 5 s without a pause, which is the limit, and \
                     is stopped; call task.wait() in a long loop"
                )
            };
            calls[culprit].timeout_error.get_or_insert_with(timeout_error).clone()
        })
        });

    if let Some(timeout_error) = timeout_error {
        // SAFETY: outside a collection, an interrupt may raise.
        unsafe { raise(state, &timeout_error) }
    }
    true
}

/// # Safety
/// Luau must be running `state`.
unsafe fn is_c_function(state: *mut ffi::lua_State, level: c_int) -> bool {
    // SAFETY: all zeroes is a valid `lua_Debug`.
    unsafe {
        let mut info: ffi::lua_Debug = std::mem::zeroed();
        ffi::lua_getinfo(state, level, c"l".as_ptr(), &mut info) != 0 && info.currentline < 0
    }
}
