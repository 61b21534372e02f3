//! Whole-register writes, which read the same with every generation of PAC.

/// Writes each value to its register.
macro_rules! set {
    ($($register:expr => $value:expr),+ $(,)?) => {{$(
        let value = $value;
        #[allow(unused_unsafe, reason = "some PACs call every value of a register safe")]
        // SAFETY: the values come from the part's user guide, and none touches memory that Rust uses.
        $register.write(|writer| unsafe { writer.bits(value) });
    )+}};
}
