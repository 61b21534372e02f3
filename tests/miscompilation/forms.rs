//! The check finds each form of the fault, and passes code that only looks like it.

use std::process::Command;

use cipher16_tool::miscompilation;
use xtask::markdown::code_blocks;
use xtask::{host, setup};

const PRELUDE: &str = r#"
target datalayout = "e-m:e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16"
target triple = "msp430-unknown-none-elf"
@cell = external global i8
declare void @takes_byte(i8)
declare void @takes_extended(i8 zeroext)
declare void @takes_byte_on_stack(i32, i32, i8)
"#;

/// Leaves the lesser of `%byte` and 9 in `%least`, and keeps LLVM from choosing between words instead.
const LEAST: &str = "
  %is_less = icmp ult i8 %byte, 9
  %least = select i1 %is_less, i8 %byte, i8 9
  store volatile i8 %least, i8* @cell
";
const WIDENED: &str = "%wide = zext i8 %least to i16\n ret i16 %wide";

/// Whether the check refuses this IR.
fn is_faulty(ir: &str) -> bool {
    setup::packages(&[setup::CLANG]).unwrap();
    // In the checkout, so that rustup chooses its toolchain.
    let folder = tempfile::tempdir_in(host::build_directory("tmp").unwrap()).unwrap();
    let (text, bitcode) = (folder.path().join("f.ll"), folder.path().join("f.bc"));
    std::fs::write(&text, format!("{PRELUDE}{ir}")).unwrap();
    let mut clang = Command::new("clang");
    clang.args(["--target=msp430-none-elf", "-c", "-emit-llvm"]);
    host::capture(clang.arg(text).arg("-o").arg(&bitcode)).unwrap();
    let error = miscompilation::check_bitcode(&bitcode, 's').err();
    error
        .inspect(|error| assert!(error.to_string().contains("has miscompiled"), "{error:#}"))
        .is_some()
}

#[test]
fn the_reports_reproducers_are_found() {
    let page = std::fs::read_to_string(host::root().join("docs/miscompilation.md")).unwrap();
    let reproducers = Vec::from_iter(code_blocks(&page, "llvm"));
    assert_eq!(reproducers.len(), 4);
    for reproducer in reproducers {
        assert!(is_faulty(reproducer));
    }
}

#[test]
fn a_byte_is_judged_by_where_it_comes_from() {
    for (parameters, origin, is_wrong) in [
        ("i16 %word", "%byte = trunc i16 %word to i8", true),
        ("i8 %byte", "", true),
        ("i8 signext %byte", "", true),
        ("i8 zeroext %byte", "", false),
        ("i32 %a, i8 zeroext %b, i8 %byte", "", true),
        ("i32 %a, i8 %b, i8 zeroext %byte", "", false),
        (
            "i32 %a, i32 %b, i8 zeroext %c, i16 %word",
            "store volatile i8 %c, i8* @cell\n store volatile i16 %word, i16* null\n %byte = trunc i16 %word to i8",
            true,
        ),
        ("i32 %a, i32 %b, i16 %c, i8 zeroext %byte", "", false),
        (
            "i16 %a",
            "%b = lshr i16 %a, 8\n %byte = trunc i16 %b to i8",
            true,
        ),
        (
            "i16 %a",
            "%b = lshr i16 %a, 8\n %c = and i16 %b, 1\n %byte = trunc i16 %c to i8",
            false,
        ),
        (
            "i16* %at",
            "%a = load i16, i16* %at\n store volatile i16 %a, i16* null\n %byte = trunc i16 %a to i8",
            true,
        ),
        ("i16 %a, i48 %b, i8 zeroext %byte", "", false),
        ("i16 %a, i64 %b, i8 zeroext %byte", "", false),
        ("i16 %a, i64 %b, i8 %byte, i8 zeroext %c", "", true),
        ("i48 %a, i32 %b, i8 zeroext %byte", "", false),
        ("i8 %a", "%byte = add i8 %a, 3", false),
        ("", "%byte = load volatile i8, i8* @cell", false),
        ("i8 ()* %get", "%byte = call i8 %get()", true),
        ("i8 ()* %get", "%byte = call zeroext i8 %get()", false),
        ("", r#"%byte = call i8 asm "swpb $0 ; a = b", "=r"()"#, true),
    ] {
        let ir = format!("define i16 @f({parameters}) {{ {origin} {LEAST} {WIDENED} }}");
        assert_eq!(is_faulty(&ir), is_wrong, "{ir}");
    }
}

#[test]
fn a_byte_is_followed_across_calls() {
    for (origin, is_wrong) in [
        ("%byte = trunc i16 %word to i8", true),
        ("%byte = load volatile i8, i8* @cell", false),
    ] {
        let returned = format!(
            "define i8 @get(i16 %word) noinline {{ {origin}\n ret i8 %byte }}
             define i16 @f(i16 %word) {{ %byte = call i8 @get(i16 %word) {LEAST} {WIDENED} }}"
        );
        let passed = format!(
            "define internal fastcc i16 @put(i8 %byte) noinline {{ {LEAST} {WIDENED} }}
             define i16 @f(i16 %word) {{ {origin}\n %wide = call fastcc i16 @put(i8 %byte)\n ret i16 %wide }}"
        );
        for ir in [returned, passed] {
            assert_eq!(is_faulty(&ir), is_wrong, "{ir}");
        }
    }
}

#[test]
fn a_high_byte_that_nothing_reads_is_no_fault() {
    for (usage, is_wrong) in [
        ("call void @takes_extended(i8 zeroext %least)", true),
        ("call void @takes_byte(i8 %least)", false),
        (
            "call void @takes_byte_on_stack(i32 0, i32 0, i8 %least)",
            false,
        ),
        (
            "%product = mul i8 %least, %other\n store i8 %product, i8* @cell",
            false,
        ),
        (
            "%wide = zext i8 %least to i16\n %product = mul i16 %wide, %word\n store i16 %product, i16* %to",
            true,
        ),
        (
            "%wide = sext i8 %least to i16\n store i16 %wide, i16* %to",
            false,
        ),
        (
            "%wide = zext i8 %least to i16\n %at = getelementptr i16, i16* %to, i16 %wide\n store i16 0, i16* %at",
            true,
        ),
    ] {
        let ir = format!(
            "define void @f(i8 %byte, i8 %other, i16 %word, i16* %to) {{ {LEAST} {usage}\n ret void }}"
        );
        assert_eq!(is_faulty(&ir), is_wrong, "{ir}");
    }
}

#[test]
fn a_read_of_a_low_address_is_lost_only_to_its_own_step() {
    for (kind, address, step, is_wrong) in [
        ("i8", 1, 1, true),
        ("i16", 2, 2, true),
        ("i8", 1, 2, false),
        ("i8", 2, 2, false),
        ("i8", 3, 1, false),
    ] {
        // The read through `%text` is a post-increment that is right.
        let ir = format!(
            "define i16 @f(i16 %count, {kind}* %to, i8** %cursor) {{
               %read = load volatile {kind}, {kind}* inttoptr (i16 {address} to {kind}*)
               store {kind} %read, {kind}* %to
               %text = load i8*, i8** %cursor
               %letter = load i8, i8* %text
               %rest = getelementptr i8, i8* %text, i16 1
               store i8 %letter, i8* @cell
               store i8* %rest, i8** %cursor
               %next = add i16 %count, {step}
               ret i16 %next }}"
        );
        assert_eq!(is_faulty(&ir), is_wrong, "{ir}");
    }
}

#[test]
fn only_a_subtraction_from_a_stepping_read_is_swapped() {
    for kind in ["i8", "i16"] {
        for (operands, step, is_wrong) in [
            ("%read, %x", 1, true),
            ("%x, %read", 1, false),
            ("%read, %x", 2, false),
        ] {
            let ir = format!(
                "define {kind} @f({kind} %x, {kind}* %at, {kind}** %to) {{
                   %read = load {kind}, {kind}* %at
                   %next = getelementptr {kind}, {kind}* %at, i16 {step}
                   store {kind}* %next, {kind}** %to
                   %difference = sub {kind} {operands}
                   ret {kind} %difference }}"
            );
            assert_eq!(is_faulty(&ir), is_wrong, "{ir}");
        }
    }
}
