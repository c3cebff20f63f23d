//! The `rollwatch` command.

/// Most of the work is small allocations, at which musl's allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // By default, freed memory counts against the pod's limit for some seconds more.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    rollwatch::main()
}
