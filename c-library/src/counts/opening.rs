//! Opening a counter or a link, on each kind of memory.

use nonce_counter::{Link, NonceCounter};

use super::{c16_counter, c16_link, c16_skipping_link, start};

macro_rules! openers {
    ($memory:literal $only:tt $place:tt $extra:tt $medium:tt $about:literal $ciphers:tt) => {
        opener! {
            "c16_counter_open_" $memory $only $place $extra $medium (counter: c16_counter) () ()
            |medium, reserve| NonceCounter::open(medium, reserve),
            concat!(" Goes on after a reset, and writes nothing yet. ", $about),
            " It stores a record once for every reserve counts, 1 or more, and a reset skips what is left of them."
        }
        opener! {
            "c16_counter_provision_" $memory $only $place $extra $medium (counter: c16_counter) (first) ()
            |medium, reserve| NonceCounter::provision(medium, first, reserve),
            " The same, but starts at first, for a NEW KEY. Never call it because opening failed.",
            " A counter that is further on is kept."
        }
        opener! {
            "c16_link_open_" $memory $only $place $extra $medium (link: c16_link) () ()
            |medium, reserve| Link::open(medium, reserve),
            " The same for a link. It also opens what a counter stored."
        }
        opener! {
            "c16_link_provision_" $memory $only $place $extra $medium (link: c16_link) (first horizon) ()
            |medium, reserve| Link::provision(medium, first, horizon, reserve),
            " Starts a link at first, for a NEW KEY, and refuses the counts below horizon. Neither is ever lowered."
        }
        opener! {
            "c16_skipping_link_open_" $memory $only $place $extra $medium (link: c16_skipping_link) () (skip)
            |medium, reserve| Link::open(medium, reserve).map(move |link| link.skipping(skip)),
            " Opens what a link or a counter stored. Provision it as one of those."
        }
    };
}

macro_rules! opener {
    (
        $start:literal $memory:literal [$($only:literal)?] ($place:ident: $place_type:ty) ($($extra:ident)?) { $medium:expr }
        ($context:ident: $type:ident) ($($count:ident)*) ($($skip:ident)?) $open:expr, $($doc:expr),+
    ) => {
        const _: () = {
            $(#[doc = $doc])+
            $(#[doc = $only])?
            #[unsafe(export_name = concat!($start, $memory))]
            pub unsafe extern "C" fn function(
                $context: *mut $type, $place: $place_type, $($count: u32,)* reserve: u16, $($skip: u16,)? $($extra: u16)?
            ) -> core::ffi::c_int {
                #[cfg(not(cbindgen))]
                // SAFETY: the header's rules for pointers, and the caller has named the part's memory.
                unsafe { start($context, reserve, move || $medium, $open) }
            }
        };
    };
}

for_each_memory!(openers, 0);
