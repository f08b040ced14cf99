//! `main` is in `check.cpp`. The crate's own wrapper would type every `require` as `any`.

#![no_main]

use luau_analyzer_sys as _;
