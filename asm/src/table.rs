//! Look-up tables that cost no RAM.

/// Declares a `static` [`Table`] in flash.
///
/// ```
/// cipher16_asm::flash_table! {
///     /// Squares of two-bit numbers.
///     static SQUARES: [u8; 4] = [0, 1, 4, 9];
/// }
/// assert_eq!(SQUARES.get(3), 9);
/// ```
#[macro_export]
macro_rules! flash_table {
    ($($(#[$attribute:meta])* $visibility:vis static $name:ident: [$entry:ty; $length:expr] = $entries:expr;)+) => {$(
        $(#[$attribute])*
        // A section each, so that the linker drops unused tables. Linker scripts put `.progmem*`
        // first in flash, within the 64 KiB that `lpm` reaches.
        #[cfg_attr(
            target_arch = "avr",
            unsafe(link_section = concat!(".progmem.data.", module_path!(), ".", stringify!($name)))
        )]
        $visibility static $name: $crate::Table<$entry, { $length }> = {
            let entries = $entries;
            // SAFETY: the attribute above puts the static in program memory.
            unsafe { $crate::Table::in_flash(entries) }
        };
    )+};
}

/// A constant table, made by [`flash_table!`]. On AVR a plain `static` would be copied to RAM.
#[repr(transparent)]
pub struct Table<T, const N: usize>([T; N]);

impl<T: Entry, const N: usize> Table<T, N> {
    /// # Safety
    ///
    /// On AVR the value must initialise a static in the low 64 KiB of program memory.
    #[doc(hidden)]
    pub const unsafe fn in_flash(entries: [T; N]) -> Self {
        Self(entries)
    }

    /// The entry at `index`, or the last one if `index` is past the end.
    ///
    /// Only a public index may need that check. A table whose length is a power of two masks its
    /// index instead, without a branch, so give that length to every table with a secret index.
    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        let index = if N.is_power_of_two() {
            index & (N - 1)
        } else {
            index.min(N - 1)
        };
        // SAFETY: the index is in range, and `in_flash` vouches for the address space.
        unsafe { T::load(self.0.as_ptr().add(index)) }
    }
}

/// What a [`Table`] can hold.
pub trait Entry: Copy {
    /// # Safety
    ///
    /// `entry` must point into a [`Table`].
    #[doc(hidden)]
    unsafe fn load(entry: *const Self) -> Self;
}

macro_rules! entries {
    ($($integer:ty),+) => {$(
        impl Entry for $integer {
            #[inline(always)]
            unsafe fn load(entry: *const Self) -> Self {
                #[cfg(target_arch = "avr")]
                {
                    let mut bytes = [0; size_of::<Self>()];
                    let mut address = entry.cast::<u8>();
                    for byte in &mut bytes {
                        // SAFETY: the caller passes an entry in program memory.
                        unsafe {
                            core::arch::asm!(
                                "lpm {}, Z+", out(reg) *byte, inout("Z") address,
                                options(pure, nomem, nostack, preserves_flags),
                            );
                        }
                    }
                    Self::from_le_bytes(bytes)
                }
                #[cfg(not(target_arch = "avr"))]
                // SAFETY: the caller passes an entry of a live table.
                unsafe { *entry }
            }
        }
    )+};
}

entries!(u8, u16, u32);
