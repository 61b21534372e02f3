; What the AVR's kernels share. Those called from Rust follow the C convention:
; arguments in r25:r24, r23:r22 and so on down, r2 to r17 and Y kept, and r1 zero on return.
;
; No kernel needs `jmp` or `call`, nor `mul` on a core without it. Those that call each other are in
; one object file, so the linker keeps them within the reach of `rcall`. Where a branch depends on a
; secret, both ways take equally long.

.ifndef avr_xl
.set avr_xl, 26
.set avr_xh, 27
.set avr_yl, 28
.set avr_yh, 29
.set avr_zl, 30
.set avr_zh, 31

; Pushes the registers from `first` to r17, and Y unless told not to.
.macro avr_save first, with_y=1
    .set avr_register, \first
    .rept 18 - \first
        push avr_register
        .set avr_register, avr_register + 1
    .endr
    .if \with_y
        push avr_yl
        push avr_yh
    .endif
.endm

; Undoes `avr_save`.
.macro avr_restore first, with_y=1
    .if \with_y
        pop avr_yh
        pop avr_yl
    .endif
    .set avr_register, 17
    .rept 18 - \first
        pop avr_register
        .set avr_register, avr_register - 1
    .endr
.endm

.macro avr_return first, with_y=1
    avr_restore \first, \with_y
    clr r1
    ret
.endm

; `step` for `count` registers from `first`, with each in `avr_byte`.
.macro avr_each first, count, step:vararg
    .set avr_byte, \first
    .rept \count
        \step
        .set avr_byte, avr_byte + 1
    .endr
.endm

; Points X, Y or Z at the last byte pushed.
.macro avr_top_of_stack pair
    in \pair, 0x3d
    in \pair + 1, 0x3e
    adiw \pair, 1
.endm

; Sets the stack pointer, whose halves no interrupt may come between. Changes r0.
.macro avr_move_stack_to_y
    in r0, 0x3f
    cli
    out 0x3d, avr_yl
    out 0x3e, avr_yh
    out 0x3f, r0
.endm

; Loads a pair of registers from Y + offset.
.macro avr_fetch pair, offset
    ldd \pair, Y + \offset
    ldd \pair + 1, Y + \offset + 1
.endm

; target ^= source if the carry is set, in two cycles either way.
.macro avr_eor_if_carry target, source
    brcc 99f
    eor \target, \source
99:
.endm

; pair += an unsigned byte.
.macro avr_add_byte pair, byte
    add \pair, \byte
    brcc 99f
    inc \pair + 1
99:
.endm
.endif
