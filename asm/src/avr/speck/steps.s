; Speck's steps. Registers are given by number, so that the assembler can work out which holds what.
;
; x ends at r25 and y lies below it, `speck_bytes` each. Z walks the round keys, r0 is the temporary
; and r1 is zero.
;
; Rotating x by a byte moves nothing. Unrolled code renames its registers, counting in `speck_turn`.
; A loop cannot, so there x is `speck_displaced` for a moment: one register up, with its top byte in
; r0. Adding the round key moves it there or back for free.

.set speck_t, 0
.set speck_zero, 1

.macro speck_set_word_size bytes
    .set speck_bytes, \bytes
    .set speck_x, 26 - \bytes
    .set speck_y, speck_x - \bytes
    .set speck_beta, 3
  .if speck_bytes == 2
    .set speck_beta, 2
  .endif
.endm

; `step` for each byte, from `first` by `direction`, with its number in `speck_j` and its registers
; in `speck_xj` and `speck_yj`.
.macro speck_each first, direction, step, arguments:vararg
    .set speck_j, \first
  .rept speck_bytes
    .set speck_yj, speck_y + speck_j
    .if !speck_displaced
      .set speck_xj, speck_x + (speck_j + speck_turn) % speck_bytes
    .elseif speck_j + 1 < speck_bytes
      .set speck_xj, speck_x + speck_j + 1
    .else
      .set speck_xj, speck_t
    .endif
    \step \arguments
    .set speck_j, speck_j + \direction
  .endr
.endm

.macro speck_up step, arguments:vararg
    speck_each 0, 1, \step, \arguments
.endm

.macro speck_down step, arguments:vararg
    speck_each speck_bytes-1, -1, \step, \arguments
.endm

; `low` on byte 0 and `rest` on the others, as in `add` and `adc`.
.macro speck_chain low, rest, to, from
  .if speck_j == 0
    \low \to, \from
  .else
    \rest \to, \from
  .endif
.endm

; A right rotation shifts in the bits of a copy of the low byte.
.macro speck_copy_low byte
  .if speck_j == 0
    mov speck_t, \byte
  .endif
.endm

.macro speck_rotate_right byte, count
    speck_up speck_copy_low, \byte
  .rept \count
    lsr speck_t
    speck_down ror, \byte
  .endr
.endm

.macro speck_round add_key, looped=0
  .if \looped
    mov speck_t, speck_x
    .set speck_displaced, 1
  .else
    .set speck_turn, speck_turn + 1
  .endif
  .if speck_bytes == 2
    ; Right by 7 is a byte swap, then left by 1. The addition puts the carry back in.
    speck_up speck_chain, add, adc, speck_xj, speck_xj
    speck_up adc, speck_xj, speck_yj
  .else
    speck_up speck_chain, add, adc, speck_xj, speck_yj
  .endif
    speck_up \add_key
    .set speck_displaced, 0
  .rept speck_beta
    speck_up speck_chain, add, adc, speck_yj, speck_yj
    adc speck_y, speck_zero
  .endr
    speck_up eor, speck_yj, speck_xj
.endm

.macro speck_add_next_key
  .if speck_displaced
    ld speck_x + speck_j, Z+
    eor speck_x + speck_j, speck_xj
  .else
    ld speck_t, Z+
    eor speck_xj, speck_t
  .endif
.endm

.macro speck_add_previous_key
  .if speck_displaced
    ld speck_xj, -Z
    eor speck_xj, speck_x + speck_j
  .else
    ld speck_t, -Z
    eor speck_xj, speck_t
  .endif
.endm

.macro speck_inverse_round looped=0
    speck_up eor, speck_yj, speck_xj
    speck_rotate_right speck_yj, speck_beta
    .set speck_displaced, \looped
    speck_down speck_add_previous_key
    speck_up speck_chain, sub, sbc, speck_xj, speck_yj
    .set speck_displaced, 0
  .if \looped
    mov speck_x, speck_t
  .else
    .set speck_turn, speck_turn + speck_bytes - 1
  .endif
  .if speck_bytes == 2
    speck_rotate_right speck_xj, 1
  .endif
.endm
