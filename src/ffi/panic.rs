//! The C archive's panic handler. No exported function reaches it, as CI proves.

/// Stops at an undefined instruction, for the firmware's fault handler or a debugger to see.
#[cfg(not(forbid_panic))]
#[allow(unused_unsafe)]
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    loop {
        // SAFETY: each instruction only raises an exception. Other processors just spin.
        unsafe {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            core::arch::asm!("ud2");
            #[cfg(any(target_arch = "arm", target_arch = "aarch64"))]
            core::arch::asm!("udf #0");
            #[cfg(any(target_arch = "riscv32", target_arch = "riscv64"))]
            core::arch::asm!("unimp");
        }
    }
}

/// Calls a function that exists nowhere, so a panic that survives the optimiser fails the link.
#[cfg(forbid_panic)]
#[panic_handler]
fn fail_to_link(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn an_exported_function_can_panic() -> !;
    }
    an_exported_function_can_panic()
}
