//! The C functions over `cipher16-link`, and counts in a memory of the user's.

use super::calls::failing_line;
use xtask::target::{ATMEGA328P, CC430, FR5969, G2553, Target};

// A roomy MSP430 has no information memory.
const FLASH_5XX: &Target = &Target {
    name: "cc430-real",
    roomy: false,
    ..*CC430
};
const FRAM: &Target = &Target {
    name: "fr5969-real",
    roomy: false,
    ..*FR5969
};

#[test]
fn each_role_works_on_each_memory() {
    for (target, memory, place, cipher) in [
        (G2553, "flash2xx", "0, C16_MCLK_1MHZ", "compact128"),
        (FLASH_5XX, "flash5xx", "0", "accelerator128"),
        (FRAM, "fram", "5", "cache_safe128"),
        (FRAM, "memory", "&memory", "cache_safe128"),
        (ATMEGA328P, "eeprom", "900", "compact128"),
        (ATMEGA328P, "memory", "&memory", "compact128"),
    ] {
        let mut defines = format!(
            "#define Aes c16_{cipher}\n#define ON(name, ...) name##_{memory}(__VA_ARGS__, {place})\n\
             #define LOAD(name, ...) ON(c16_{cipher}_##name, __VA_ARGS__)\n"
        );
        // Another key takes the accelerator between the link's calls.
        defines += match cipher {
            "accelerator128" => {
                "#define DISTURB { Aes other; c16_accelerator128_init(&other, frame); c16_accelerator128_encrypt_block(&other, key); }\n"
            }
            _ => "#define DISTURB\n",
        };
        defines += &format!("#define WEARS {}\n", u8::from(memory != "fram"));
        if memory == "memory" {
            defines += "#define IN_OWN_MEMORY\n";
        }
        let line = failing_line(target, "c-link", &defines, include_str!("link.c"));
        assert_eq!(line, 0, "{memory} on the {}", target.name);
    }
}

#[test]
fn a_link_skips_in_a_memory_of_the_users() {
    for target in [G2553, ATMEGA328P] {
        let line = failing_line(target, "c-skipping", "", include_str!("skipping.c"));
        assert_eq!(line, 0, "{}", target.name);
    }
}
