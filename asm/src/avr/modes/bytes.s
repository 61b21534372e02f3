; Loops over bytes. Any length may be zero.

; Runs a step until X reaches the pair `end`. The loop itself changes no flag.
.macro bytes_until end, step
    rjmp 2f
1:  \step
2:  cpse avr_xl, \end
    rjmp 1b
    cpse avr_xh, \end + 1
    rjmp 1b
.endm

; Runs a step for each of the `length` bytes at the first argument, with X pointing at it.
.macro bytes_forwards length, step
    movw avr_xl, r24
    add \length, avr_xl
    adc \length + 1, avr_xh
    bytes_until \length, \step
.endm

.macro bytes_copy_step
    ld r0, Z+
    st X+, r0
.endm

; (target, source, length)
cipher16_begin cipher16_bytes_copy
    movw avr_zl, r22
    bytes_forwards 20, bytes_copy_step
    ret
cipher16_end cipher16_bytes_copy

.macro bytes_clear_step
    st X+, r1
.endm

; (target, length)
cipher16_begin cipher16_bytes_clear
    bytes_forwards 22, bytes_clear_step
    ret
cipher16_end cipher16_bytes_clear

.macro bytes_xor_step
    ld r0, Y+
    ld r24, Z+
    eor r0, r24
    st X+, r0
.endm

; (output, input, pad, length)
cipher16_begin cipher16_bytes_xor
    movw avr_zl, r22
    movw r22, avr_yl
    movw avr_yl, r20
    bytes_forwards 18, bytes_xor_step
    movw avr_yl, r22
    ret
cipher16_end cipher16_bytes_xor

.macro bytes_difference_step
    ld r0, X+
    ld r23, Z+
    eor r0, r23
    or r22, r0
.endm

; (left, right, length) -> the bits in which they differ
cipher16_begin cipher16_bytes_difference
    movw avr_zl, r22
    clr r22
    bytes_forwards 20, bytes_difference_step
    mov r24, r22
    clr r25
    ret
cipher16_end cipher16_bytes_difference

.macro bytes_carry_step
    ld r0, -X
    adc r0, r1
    st X, r0
.endm

; (a big-endian number, its length)
cipher16_begin cipher16_bytes_increment
    movw avr_xl, r24
    add avr_xl, r22
    adc avr_xh, r23
    sec
    bytes_until 24, bytes_carry_step
    ret
cipher16_end cipher16_bytes_increment

; name(target, source), which runs a step for each of their 16 bytes.
.macro bytes_block_kernel name, step
    cipher16_begin \name
        movw avr_xl, r24
        movw avr_zl, r22
        ldi r24, 4
    1:  .rept 4
            \step
        .endr
        dec r24
        brne 1b
        ret
    cipher16_end \name
.endm

.macro bytes_add_step
    ld r0, X
    ld r25, Z+
    eor r0, r25
    st X+, r0
.endm

bytes_block_kernel cipher16_bytes_xor_block, bytes_add_step
bytes_block_kernel cipher16_bytes_copy_block, bytes_copy_step      ; a builder
