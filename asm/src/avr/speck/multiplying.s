; Encryption of 32-bit words on cores with `mul`, which rotates y in 10 instructions for 15. Other
; sizes gain no cycle by it.
;
; x, y and a spare word each take two pairs of registers. A round leaves x in the spare word and y
; where x was, so three rounds bring them back.

.set speck_end, 24                      ; the low byte of the address past the round keys
.set speck_eight, 25

; Names the four bytes of a word, from its pairs.
.macro speck_name_bytes b0, b1, b2, b3, low, high
    .set \b0, \low
    .set \b1, \low + 1
    .set \b2, \high
    .set \b3, \high + 1
.endm

.macro speck_pass_registers
    .set speck_low, speck_y0
    .set speck_high, speck_y2
    speck_name_bytes speck_y0, speck_y1, speck_y2, speck_y3, speck_x0, speck_x2
    speck_name_bytes speck_x0, speck_x1, speck_x2, speck_x3, speck_s0, speck_s2
    speck_name_bytes speck_s0, speck_s1, speck_s2, speck_s3, speck_low, speck_high
.endm

.macro speck_each_of_block step:vararg
  .irp byte, speck_y0, speck_y1, speck_y2, speck_y3, speck_x0, speck_x1, speck_x2, speck_x3
    .set speck_byte, \byte
    \step
  .endr
.endm

.macro speck_key_into target, source
    ld \target, Z+
    eor \target, \source
.endm

.macro speck_multiplying_round
    add speck_x1, speck_y0
    adc speck_x2, speck_y1
    adc speck_x3, speck_y2
    adc speck_x0, speck_y3
    speck_key_into speck_s0, speck_x1
    speck_key_into speck_s1, speck_x2
    speck_key_into speck_s2, speck_x3
    speck_key_into speck_s3, speck_x0
    mul speck_y0, speck_eight
    movw speck_x0, 0
    mul speck_y2, speck_eight
    movw speck_x2, 0
    mul speck_y1, speck_eight
    eor speck_x1, r0
    eor speck_x2, r1
    mul speck_y3, speck_eight
    eor speck_x3, r0
    eor speck_x0, r1
    eor speck_x0, speck_s0
    eor speck_x1, speck_s1
    eor speck_x2, speck_s2
    eor speck_x3, speck_s3
    speck_pass_registers
.endm

; A loop of `per_turn` rounds, a multiple of three.
; In: round keys at `keys`, a block at `input`.  Out: its ciphertext at `output`.  Changes: as C.
.macro speck_multiplying name, per_turn
    cipher16_begin \name
    speck_plan_loop \per_turn
    speck_name_bytes speck_x0, speck_x1, speck_x2, speck_x3, 18, 20
    speck_name_bytes speck_y0, speck_y1, speck_y2, speck_y3, 22, 28
    speck_name_bytes speck_s0, speck_s1, speck_s2, speck_s3, 14, 16
    avr_save 14
    movw avr_xl, speck_output
    movw avr_zl, speck_input
    speck_each_of_block ld speck_byte, Z+
    movw avr_zl, speck_keys
    subi speck_end, 256 - speck_schedule
    ldi speck_eight, 8

    ; The body starts with the rounds that the first turn leaves out, so the names go back by those.
  .rept 2 * speck_skipped
    speck_pass_registers
  .endr
    speck_body \per_turn, rjmp, speck_multiplying_round
    cpse avr_zl, speck_end
    rjmp 1b
    speck_each_of_block st X+, speck_byte
    avr_return 14
    cipher16_end \name
.endm
