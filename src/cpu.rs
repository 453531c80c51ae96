//! Which x86-64 extensions this processor has. `cpufeatures` asks once and keeps the answer.

cpufeatures::new!(avx2, "avx2", "bmi1", "bmi2", "popcnt");
cpufeatures::new!(avx512, "avx512f", "avx512bw", "avx512vl", "avx512bitalg", "avx512vbmi2");

/// AVX2, with the BMI1, BMI2 and POPCNT that came with it.
pub(crate) fn has_avx2() -> bool {
    avx2::get()
}

/// All that [`has_avx2`] asks for, and AVX-512 F, BW, VL, BITALG and VBMI2.
pub(crate) fn has_avx512() -> bool {
    has_avx2() && avx512::get()
}
