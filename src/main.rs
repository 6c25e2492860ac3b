//! The `falken` command.

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: falken::Metered<mimalloc::MiMalloc> = falken::Metered(mimalloc::MiMalloc);

#[cfg(not(feature = "mimalloc"))]
#[global_allocator]
static ALLOCATOR: falken::Metered<std::alloc::System> = falken::Metered(std::alloc::System);

fn main() -> std::process::ExitCode {
    falken::run_command_line()
}
