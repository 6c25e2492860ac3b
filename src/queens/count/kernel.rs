//! Chooses, at run time, the vector instructions to count with.

use std::fmt;

#[cfg(target_arch = "x86_64")]
use super::simd::{Avx2, Avx512};
use super::simd::{Portable, Simd};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Kernel {
    Avx512,
    Avx2,
    Portable,
}

/// Work that can be done with any kernel.
pub(super) trait Job {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

impl Kernel {
    /// The kernels that this processor can run, fastest first.
    pub(super) fn supported() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Portable].into_iter().filter(|it| it.is_supported())
    }

    pub(super) fn fastest() -> Self {
        Self::supported().next().unwrap_or(Self::Portable)
    }

    pub(crate) fn is_supported(self) -> bool {
        struct Nothing;
        impl Job for Nothing {
            type Output = ();
            fn run<S: Simd>(self, _: S) {}
        }
        self.run(Nothing).is_some()
    }

    /// Does the job, unless the processor lacks this kernel's instructions.
    pub(super) fn run<J: Job>(self, job: J) -> Option<J::Output> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Avx512::detect().map(|simd| job.run(simd)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Avx2::detect().map(|simd| job.run(simd)),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx512 | Self::Avx2 => None,
            Self::Portable => Some(job.run(Portable)),
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Portable => "portable",
        })
    }
}
