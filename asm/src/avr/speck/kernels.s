; Speck's kernels.

.set speck_keys, 24                     ; the arguments, which are pairs
.set speck_input, 22
.set speck_output, 20
.set speck_count, 22
.set speck_number, 0                    ; of the round, in the key schedule
.set speck_limit, 28

; Starts a kernel that uses the registers from `lowest` up. Those below r18 are the caller's.
.macro speck_enter name, lowest
    cipher16_begin \name
    .set speck_turn, 0
    .set speck_displaced, 0
    .set speck_lowest, \lowest
  .if speck_lowest < 18
    avr_save speck_lowest, 0
  .endif
.endm

.macro speck_return name
  .if speck_lowest < 18
    avr_restore speck_lowest, 0
  .endif
    ret
    cipher16_end \name
.endm

; ---- Blocks ----

; The round keys' address is in x's last two registers, so those bytes come by way of r0 and r1.
.macro speck_load_x
  .if speck_xj < speck_keys
    ld speck_xj, Z+
  .else
    ld speck_xj - speck_keys, Z+
  .endif
.endm

; Loads the block, counts `turns` if that is given, and points X at the output and Z at the round
; keys, `offset` bytes in.
.macro speck_load offset, turns
    movw avr_xl, speck_output
    movw avr_zl, speck_input
  .ifnb \turns
    .if speck_y > 16
      ldi speck_y - 1, \turns
    .else
      ldi speck_count, \turns
      mov speck_y - 1, speck_count
    .endif
  .endif
    speck_up ld, speck_yj, Z+
    speck_up speck_load_x
    movw avr_zl, speck_keys
    movw speck_keys, speck_t
    clr speck_zero
  .if \offset
    subi avr_zl, lo8(-(\offset))
    sbci avr_zh, hi8(-(\offset))
  .endif
.endm

.macro speck_store
    speck_up st, X+, speck_yj
    speck_up st, X+, speck_xj
.endm

; ---- Key schedule: the round function on k and l, with the round's number for its key ----

.macro speck_add_number
  .if speck_j == 0
    eor speck_xj, speck_number
  .endif
.endm

.macro speck_queue
    .set speck_slot, (speck_key_words - 2) * speck_bytes + speck_j
    std Z + speck_slot, speck_xj
.endm

; k stays in y. The l words queue in the slots of the round keys that are yet to come. X reads them:
; first from the key, then from that queue. The loop stops at `limit`, where that changes.
; In: a key at `input`.  Out: its round keys at `keys`.  Changes: as C.
.macro speck_expand name
    speck_enter \name, speck_y
    push speck_limit
    movw avr_zl, speck_keys
    movw avr_xl, speck_input
    speck_up ld, speck_yj, X+
    speck_up st, Z+, speck_yj
    clr speck_number
    ldi speck_limit, speck_key_words - 1
    rjmp 3f
1:  movw avr_xl, avr_zl
    ldi speck_limit, speck_rounds - speck_key_words + 1
    .set speck_turn, 1
2:  speck_up speck_queue
    .set speck_turn, 0
3:  speck_up ld, speck_xj, X+
    speck_round speck_add_number
    speck_up st, Z+, speck_yj
    inc speck_number
    cpse speck_number, speck_limit
    rjmp 2b
    inc speck_limit
    cpi speck_limit, speck_key_words
    brne 4f
    rjmp 1b
4:  cpi speck_limit, speck_rounds
    breq 5f
    rjmp 3b                             ; the last l words would never be used, and have no slots
5:  pop speck_limit
    speck_return \name
.endm

; ---- Rounds ----

; Wide words make two passes, told apart by the T flag, so that both directions fit an ATtiny85.
; A pass is a whole number of turns of x.
; In: round keys at `keys`, a block at `input`.  Out: the result at `output`.  Changes: as C.
.macro speck_unrolled name, offset, round:vararg
    speck_enter \name, speck_y
    speck_load \offset
  .if speck_bytes <= 4
    .rept speck_rounds
      \round
    .endr
  .else
    .set speck_pass, speck_rounds / 2 / speck_bytes * speck_bytes
    .rept speck_rounds - 2 * speck_pass
      \round
    .endr
    set
1:
    .rept speck_pass
      \round
    .endr
    brtc 2f
    clt
    rjmp 1b
2:
  .endif
    speck_store
    speck_return \name
.endm

; A loop of `per_turn` rounds, whose first turn is the short one.
; In: round keys at `keys`, a block at `input`.  Out: the result at `output`.  Changes: as C.
.macro speck_looped name, per_turn, offset, round:vararg
    speck_plan_loop \per_turn
    speck_enter \name, speck_y-1
    speck_load \offset, speck_turns
    speck_body \per_turn, rjmp, \round
    dec speck_y - 1
  .if \per_turn == 1
    brne 1b
  .else
    breq 3f
    rjmp 1b
  .endif
3:  speck_store
    speck_return \name
.endm

.macro speck_kernels name, bytes, key_words, rounds
    speck_set_word_size \bytes
    .set speck_key_words, \key_words
    .set speck_rounds, \rounds
    .set speck_schedule, \rounds * \bytes

    speck_expand cipher16_expand_unrolled_\name
    speck_expand cipher16_expand_balanced_\name
    speck_expand cipher16_expand_looped_\name

  .if speck_has_mul && speck_bytes == 4
    speck_multiplying cipher16_encrypt_unrolled_\name, 9
    speck_multiplying cipher16_encrypt_balanced_\name, 3
  .else
    speck_unrolled cipher16_encrypt_unrolled_\name, 0, speck_round speck_add_next_key
    speck_looped cipher16_encrypt_balanced_\name, 3, 0, speck_round speck_add_next_key, 1
  .endif
    speck_looped cipher16_encrypt_looped_\name, 1, 0, speck_round speck_add_next_key, 1

    speck_unrolled cipher16_decrypt_unrolled_\name, speck_schedule, speck_inverse_round
    speck_looped cipher16_decrypt_balanced_\name, 3, speck_schedule, speck_inverse_round 1
    speck_looped cipher16_decrypt_looped_\name, 1, speck_schedule, speck_inverse_round 1
.endm
