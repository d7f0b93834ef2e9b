//! 256 bits at once, as four words or as sixteen shorts: with AVX2 where the CPU has it, and portably otherwise.

/// Implements a trait from one expression for each method.
macro_rules! operations {
    ($trait:ident for $type:ty: $(type $alias:ident = $aliased:ty;)?
        $(fn $name:ident($($parameters:tt)*) -> $output:ty = $body:expr;)*) => {
        impl $trait for $type {
            $(type $alias = $aliased;)?
            $(#[inline(always)] fn $name($($parameters)*) -> $output { $body })*
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
#[cfg(test)]
mod tests;
mod traits;

pub(crate) use traits::{Chunk, Kernel, SHORTS, ShortVector, Shorts, Vector};

/// Which instructions to use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    #[cfg(target_arch = "x86_64")]
    avx2: Option<avx2::Detected>,
}

impl Cpu {
    pub(crate) fn detect(vectorize: bool) -> Self {
        #[cfg(not(target_arch = "x86_64"))]
        let _ = vectorize;
        Self {
            #[cfg(target_arch = "x86_64")]
            avx2: avx2::Detected::new().filter(|_| vectorize),
        }
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            return avx2.run(kernel);
        }
        kernel.run::<Chunk>()
    }
}
