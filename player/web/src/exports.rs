//! The two functions that the page calls. A request and its reply are each some JSON, and then some bytes.

#![expect(unsafe_code, reason = "an export's name must not be mangled")]

use std::cell::RefCell;

use crate::player::Player;
use crate::protocol::Reply;

thread_local! {
    static PLAYER: RefCell<Player> = RefCell::default();
    /// The request, and then its reply.
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Returns where to write a request of this many bytes.
#[unsafe(no_mangle)]
extern "C" fn marquee_request(bytes: usize) -> *mut u8 {
    BUFFER.set(vec![0; bytes]);
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// Returns the reply, which starts with the lengths of its two parts and lasts until the next request.
#[unsafe(no_mangle)]
extern "C" fn marquee_answer(json_bytes: usize) -> *const u8 {
    let request = BUFFER.take();
    let (json, attachment) = request.split_at(json_bytes);

    let reply = match serde_json::from_slice(json) {
        Ok(request) => PLAYER.with_borrow_mut(|player| player.answer(request, attachment)),
        Err(error) => Reply::ended(Some(format!(
            "the page and its player do not match: {error}"
        ))),
    };

    let json = serde_json::to_vec(&reply).expect("a reply is plain data");
    let lengths = [json.len(), reply.attachment.len()].map(|length| (length as u32).to_le_bytes());
    BUFFER.set([lengths.as_flattened(), &json, &reply.attachment].concat());
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}

/// wgpu names these two functions of EGL 1.5, which emscripten lacks, and calls neither.
#[cfg(target_os = "emscripten")]
mod missing_from_egl {
    #[unsafe(no_mangle)]
    extern "C" fn eglGetPlatformDisplay(_: u32, _: usize, _: usize) -> usize {
        0
    }

    #[unsafe(no_mangle)]
    extern "C" fn eglCreatePlatformWindowSurface(_: usize, _: usize, _: usize, _: usize) -> usize {
        0
    }
}
