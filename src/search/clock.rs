//! The one place that reads the time.

use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

/// Measures the time since it was started.
///
/// Unlike [`std::time::Instant`] it does not panic in WebAssembly without a host, which has no clock. There it stays at
/// zero, and a search with a time limit stops with [`StopReason::NoClock`](crate::StopReason::NoClock).
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch {
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    started: Instant,
}

#[allow(clippy::disallowed_methods, reason = "this is the clock's home")]
impl Stopwatch {
    pub(crate) const RUNS: bool = cfg!(not(all(target_family = "wasm", target_os = "unknown")));

    /// Starts one.
    pub fn start() -> Self {
        Self {
            #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
            started: Instant::now(),
        }
    }

    /// The time since it was started.
    pub fn elapsed(&self) -> Duration {
        cfg_select! {
            all(target_family = "wasm", target_os = "unknown") => Duration::ZERO,
            _ => self.started.elapsed(),
        }
    }
}
