//! What the worker's script does for the interpreter.
//!
//! Those that wait do so by JavaScript Promise Integration, and only if [`can_wait`] says so.

#[link(wasm_import_module = "script")]
unsafe extern "C" {
    pub(crate) safe fn can_wait() -> bool;
    /// That of each stack of the engine's, in bytes.
    pub(super) safe fn stack_size() -> usize;
    /// Since the worker started.
    pub(super) safe fn milliseconds() -> f64;
    pub(super) safe fn milliseconds_since_1970() -> f64;
    pub(super) safe fn minutes_east_of_greenwich() -> i32;
    /// Lets the worker read its messages meanwhile, if it can wait.
    pub(crate) safe fn sleep(milliseconds: f64);
    /// Calls `falken_call` with `work` on a new stack of the engine's, and waits for that.
    pub(super) fn call_on_new_stack(work: usize);
    /// The same with the stack pointer at `top`, as the coroutine `top`, until that is suspended.
    pub(super) fn start_coroutine(top: usize, work: usize);
    pub(super) fn resume_coroutine(top: usize);
    pub(super) fn suspend_coroutine();
}
