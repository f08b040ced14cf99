//! Stopping a script that never returns.
//!
//! An interrupt that is always installed halves the speed of a tight loop. So a thread installs
//! it a few times a second, and it removes itself unless a call is overdue.

use std::cell::RefCell;
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use mlua::ffi;

use super::{frame, raise};

const LIMIT: Duration = Duration::from_secs(5);
const PATROL: Duration = Duration::from_millis(200);

struct Call {
    started: Instant,
    /// The error that ends it, once it is overdue.
    timeout_error: Option<String>,
}

thread_local! {
    /// The calls into scripts that are under way, outermost first.
    static CALLS: RefCell<Vec<Call>> = const { RefCell::new(Vec::new()) };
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
            started: Instant::now(),
            timeout_error: None,
        });
        Entry(calls.len() - 1)
    });
    let result = call();

    let timeout_error = CALLS.with_borrow_mut(|calls| {
        let timeout_error = calls[entry.0].timeout_error.take()?;

        // Its callers were only waiting for it.
        for call in calls {
            call.started = Instant::now();
        }
        Some(timeout_error)
    });

    (result, timeout_error)
}

pub(super) struct Watchdog {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Watchdog {
    /// # Safety
    /// `callbacks` must outlive the watchdog.
    pub(super) unsafe fn start(callbacks: *mut ffi::lua_Callbacks) -> std::io::Result<Self> {
        let (stop, stopped) = channel();
        // SAFETY: the caller's promise.
        let slot = unsafe { interrupt_slot(callbacks) };

        let thread = std::thread::Builder::new()
            .name("watchdog".into())
            .spawn(move || {
                while stopped.recv_timeout(PATROL) == Err(RecvTimeoutError::Timeout) {
                    slot.store(interrupt as *mut c_void, Ordering::Relaxed);
                }
            })?;

        Ok(Self {
            stop,
            thread: Some(thread),
        })
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let _ = self.stop.send(());

        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// # Safety
/// `callbacks` must outlive the reference.
unsafe fn interrupt_slot<'a>(callbacks: *mut ffi::lua_Callbacks) -> &'a AtomicPtr<c_void> {
    // SAFETY: the field is one nullable pointer, which Luau allows any thread to set.
    unsafe { AtomicPtr::from_ptr((&raw mut (*callbacks).interrupt).cast()) }
}

/// It goes on raising until the overdue call has returned, since `pcall` can catch each error.
unsafe extern "C-unwind" fn interrupt(state: *mut ffi::lua_State, gc_phase: c_int) {
    if gc_phase >= 0 {
        return;
    }

    if CALLS.with_borrow(|calls| {
        calls
            .first()
            .is_none_or(|call| call.started.elapsed() < LIMIT)
    }) {
        // SAFETY: Luau is running this state.
        unsafe { interrupt_slot(ffi::lua_callbacks(state)) }
            .store(std::ptr::null_mut(), Ordering::Relaxed);
        return;
    }

    // The runtime's own bookkeeping must never be left half done. A C function, such as a pattern
    // match, is judged by its caller.
    // SAFETY: Luau is running this state.
    let position = unsafe {
        match ffi::lua_stackdepth(state) > 1 && is_in_c_function(state) {
            true => frame(state, 1),
            false => frame(state, 0),
        }
    };
    let Some((file, line)) = position.flatten() else {
        return;
    };

    let timeout_error = CALLS.with_borrow_mut(|calls| {
        // A short handler that an endless loop keeps firing is not the one at fault.
        let culprit = calls.iter().position(|call| call.timeout_error.is_some());
        let culprit = culprit.or(calls.iter().rposition(|call| call.started.elapsed() > LIMIT / 2))?;

        (culprit + 1 == calls.len()).then(|| {
            let timeout_error = || {
                format!(
                    "{file}:{line}: this script ran for 5 s without a pause, which is the limit, and \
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
}

/// # Safety
/// Luau must be running `state`.
unsafe fn is_in_c_function(state: *mut ffi::lua_State) -> bool {
    // SAFETY: all zeroes is a valid `lua_Debug`.
    unsafe {
        let mut info: ffi::lua_Debug = std::mem::zeroed();
        ffi::lua_getinfo(state, 0, c"l".as_ptr(), &mut info) != 0 && info.currentline < 0
    }
}
