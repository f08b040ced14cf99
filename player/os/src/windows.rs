//! Windows.

use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::time::Duration;

use windows_sys::Win32::Foundation::{FALSE, FILETIME, HWND, LPARAM, LRESULT, TRUE, WPARAM};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT, CTRL_SHUTDOWN_EVENT,
    GetStdHandle, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetConsoleCtrlHandler,
};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::System::Threading::{GetCurrentThread, GetThreadTimes};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DefWindowProcW, DispatchMessageW, GetMessageW, MB_ICONERROR, MB_SETFOREGROUND,
    MSG, MessageBoxW, RegisterClassW, WM_ENDSESSION, WNDCLASSW,
};
use windows_sys::core::{BOOL, w};

static ON_SESSION_END: OnceLock<fn()> = OnceLock::new();

/// Lets a packed game, which has no console of its own, print to the one that started it.
pub fn attach_console() {
    // SAFETY: neither call takes a pointer.
    unsafe {
        if [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE]
            .iter()
            .all(|&stream| GetStdHandle(stream).is_null())
        {
            AttachConsole(ATTACH_PARENT_PROCESS);
        }
    }
}

/// Calls `quit` when the console is closed or the user logs off, and holds Windows back until the process
/// has ended by itself. Call it after any other console handler is set, so that this one is asked first.
pub fn on_session_end(quit: fn()) {
    ON_SESSION_END.get_or_init(|| quit);

    // SAFETY: the handler has the right signature, and lives for ever.
    unsafe { SetConsoleCtrlHandler(Some(handle_console_event), TRUE) };
    let _ = std::thread::Builder::new()
        .name("session".into())
        .spawn(run_hidden_window);
}

/// Shows a message box, and waits until it is closed.
pub fn show_error(title: &str, text: &str) {
    let [title, text] =
        [title, text].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());

    // SAFETY: both strings end in a zero, and outlive the call.
    unsafe {
        MessageBoxW(
            null_mut(),
            text.as_ptr(),
            title.as_ptr(),
            MB_ICONERROR | MB_SETFOREGROUND,
        )
    };
}

/// The processor time that this thread has used.
pub fn thread_time() -> Duration {
    let mut times = [FILETIME::default(); 4];
    let [created, exited, kernel, user] = &mut times;

    // SAFETY: the pointers are to live values, and a thread's own handle is always valid.
    unsafe { GetThreadTimes(GetCurrentThread(), created, exited, kernel, user) };
    let ticks = times[2..]
        .iter()
        .map(|time| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime));
    Duration::from_nanos(ticks.sum::<u64>() * 100)
}

/// Windows kills the process as soon as its handler returns, so this never does.
fn quit_and_wait() -> ! {
    ON_SESSION_END.get().inspect(|quit| quit());
    loop {
        std::thread::park();
    }
}

unsafe extern "system" fn handle_console_event(event: u32) -> BOOL {
    match event {
        CTRL_CLOSE_EVENT | CTRL_LOGOFF_EVENT | CTRL_SHUTDOWN_EVENT => quit_and_wait(),
        _ => FALSE,
    }
}

/// A program that links user32 hears of a log-off only through a top-level window, which a server lacks. It
/// has a thread of its own, so that the game can run on to its end while the window waits.
fn run_hidden_window() {
    let name = w!("Marquee session");

    // SAFETY: the class's name is static, and `message` outlives the calls that are given it.
    unsafe {
        let instance = GetModuleHandleW(null());
        RegisterClassW(&WNDCLASSW {
            lpfnWndProc: Some(handle_message),
            hInstance: instance,
            lpszClassName: name,
            ..Default::default()
        });
        let window = CreateWindowExW(
            0,
            name,
            name,
            0,
            0,
            0,
            0,
            0,
            null_mut(),
            null_mut(),
            instance,
            null(),
        );

        let mut message = MSG::default();
        while !window.is_null() && GetMessageW(&mut message, null_mut(), 0, 0) > 0 {
            DispatchMessageW(&message);
        }
    }
}

unsafe extern "system" fn handle_message(
    window: HWND,
    message: u32,
    is_ending: WPARAM,
    other: LPARAM,
) -> LRESULT {
    if message == WM_ENDSESSION && is_ending != 0 {
        quit_and_wait();
    }

    // SAFETY: these are the arguments that Windows gave.
    unsafe { DefWindowProcW(window, message, is_ending, other) }
}
