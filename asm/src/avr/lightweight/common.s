; What the kernels of this folder share. Each has one entry for both directions.
;
; A kernel saves no register. A number of several bytes is named by its lowest register, which holds
; its least significant byte. Where a branch or skip depends on a secret, both ways take equally long.

.set light_zero, 1

; Pushes r2 to r17 and Y, four at a time, as the rest move down. That is 16 bytes less than a push and a
; pop for each, and about 100 cycles more. Changes r18.
.macro light_save_all
    ldi r18, 5
1:  avr_each 2, 4, push avr_byte
  .irp pair, 2, 4, 6, 8, 10, 12
    movw \pair, \pair + 4
  .endr
    movw r14, avr_yl
    dec r18
    brne 1b
.endm

.macro light_restore_all
    ldi r18, 5
1:  movw avr_yl, r14
  .irp pair, 12, 10, 8, 6, 4, 2
    movw \pair + 4, \pair
  .endr
    avr_each 2, 4, pop 7-avr_byte
    dec r18
    brne 1b
.endm

; Starts a kernel that changes the registers from `lowest` up, with its first routine. The others follow
; in its section, so one may fall into the next.
;
; The function that Rust calls comes first. The study leaves such saving to the caller, so it is not
; named as a kernel is, and the figures count it apart.
; In: r25:r24 a key, r23:r22 a block, r20 a `Direction`.  Out: the result, in place.  Changes: as C.
.macro light_begin kernel, lowest=2
    cipher16_begin call_cipher16_light_\kernel
  .if \lowest < 6
    light_save_all
  .else
    avr_save \lowest
  .endif
    movw avr_yl, r24
    movw avr_xl, r22
    bst r20, 0
    light_call \kernel
  .if \lowest < 6
    light_restore_all
  .else
    avr_restore \lowest
  .endif
    ret
    .size call_cipher16_light_\kernel, . - call_cipher16_light_\kernel
    light_routine \kernel
.endm

; Starts a routine, which lasts until `light_end` names it.
.macro light_routine name
    .type cipher16_light_\name, @function
cipher16_light_\name:
.endm

.macro light_end name
    .size cipher16_light_\name, . - cipher16_light_\name
.endm

.macro light_call name
    rcall cipher16_light_\name
.endm

; Ends the code of a kernel, and starts its table.
.macro light_table name, alignment=1
    .popsection
    cipher16_push_table_section cipher16_light_\name
    .balign \alignment
    .type cipher16_light_\name, @object
cipher16_light_\name:
.endm

; result = table[offset + ZL], for a table at any address.
.macro light_look_up result, table, offset=0
    clr avr_zh
    subi avr_zl, lo8(-(\table + \offset))
    sbci avr_zh, hi8(-(\table + \offset))
    lpm \result, Z
.endm

; `first` on the lowest bytes of two numbers, and `rest` on the others.
.macro light_chain first, rest, target, source, bytes
    \first \target, \source
    .set light_i, 1
    .rept \bytes - 1
        \rest \target + light_i, \source + light_i
        .set light_i, light_i + 1
    .endr
.endm

.macro light_xor target, source, bytes
    light_chain eor, eor, \target, \source, \bytes
.endm

; Copies an even number of bytes, lowest first, between even registers.
.macro light_copy target, source, bytes
    .set light_i, 0
    .rept \bytes / 2
        movw \target + light_i, \source + light_i
        .set light_i, light_i + 2
    .endr
.endm

; Exchanges two runs of register pairs, through a spare pair.
.macro light_exchange first, second, bytes, spare
    .set light_i, 0
    .rept \bytes / 2
        movw \spare, \first + light_i
        movw \first + light_i, \second + light_i
        movw \second + light_i, \spare
        .set light_i, light_i + 2
    .endr
.endm

; Each register takes the value of the next in the list, and the last that of the first.
; `move` is `mov`, or `movw` for pairs.
.macro light_cycle move, spare, registers:vararg
    .set light_i, \spare
    .irp register, \registers, \spare
        \move light_i, \register
        .set light_i, \register
    .endr
.endm

; Rotates a number left by one bit.
.macro light_rotate_left number, bytes
    light_chain add, adc, \number, \number, \bytes
    adc \number, light_zero
.endm

; Shifts the carry into the top of a number.
.macro light_shift_in_right number, bytes
    .set light_i, \bytes
    .rept \bytes
        .set light_i, light_i - 1
        ror \number + light_i
    .endr
.endm

; Rotates a number right by one bit. Changes r0.
.macro light_rotate_right number, bytes
    mov r0, \number
    lsr r0
    light_shift_in_right \number, \bytes
.endm

; Reads bytes into registers from `first` on: `step` is 1 for a string, -1 for a big-endian number.
.macro light_load pointer, first, bytes, step=1
    .set light_i, \first
    .rept \bytes
        ld light_i, \pointer+
        .set light_i, light_i + \step
    .endr
.endm

; Writes bytes below X, the last of the string first: from the register `last`, against `step`.
.macro light_store_back last, bytes, step=1
    .set light_i, \last
    .rept \bytes
        st -X, light_i
        .set light_i, light_i - (\step)
    .endr
.endm

; Doubles a byte in a binary field, whose polynomial is in a register.
.macro light_double byte, polynomial
    lsl \byte
    avr_eor_if_carry \byte, \polynomial
.endm

; Undoes `light_double`, given the polynomial shifted right.
.macro light_halve byte, half_polynomial
    lsr \byte
    avr_eor_if_carry \byte, \half_polynomial
.endm

; The MixColumns of AES on four registers. A column keeps its sum, which gives the last byte.
.macro light_mix_column column, sum, spare, polynomial
    mov \sum, \column
    .irp row, 1, 2, 3
        eor \sum, \column + \row
    .endr
    .irp row, 0, 1, 2
        mov \spare, \column + \row
        eor \spare, \column + \row + 1
        light_double \spare, \polynomial
        eor \spare, \sum
        eor \column + \row, \spare
    .endr
    mov \column + 3, \sum
    .irp row, 0, 1, 2
        eor \column + 3, \column + \row
    .endr
.endm

; Multiplies a column by the circulant (5, 0, 4, 0), after which MixColumns gives its own inverse.
.macro light_prepare_unmix column, spare, polynomial
    .irp row, 0, 1
        mov \spare, \column + \row
        eor \spare, \column + \row + 2
        light_double \spare, \polynomial
        light_double \spare, \polynomial
        eor \column + \row, \spare
        eor \column + \row + 2, \spare
    .endr
.endm

; Exchanges the bits of two bytes that `mask` selects. `spare` is an upper register.
.macro light_exchange_bits first, second, mask, spare
    mov \spare, \first
    eor \spare, \second
    andi \spare, \mask
    eor \first, \spare
    eor \second, \spare
.endm

; Exchanges the high nibble of one byte with the low nibble of another.
.macro light_exchange_nibbles high_of, low_of, spare
    swap \high_of
    light_exchange_bits \high_of, \low_of, 0x0f, \spare
    swap \high_of
.endm

; The table of a 4-bit S-box, as S[n] ^ n: one `eor` then replaces a nibble and spares its neighbour.
.macro light_differences entries:vararg
    .set light_i, 0
    .irp entry, \entries
        .byte \entry ^ light_i
        .set light_i, light_i + 1
    .endr
.endm
