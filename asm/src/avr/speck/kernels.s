; Speck's kernels, in the C calling convention:
;
;   expand(round keys: r24, key: r22)
;   encrypt, decrypt(round keys: r24, input: r22, output: r20)

; Starts a kernel that uses the registers from `lowest` up. Those below r18 are the caller's.
.macro speck_enter name, lowest
    cipher16_begin \name
    .set speck_turn, 0
    .set speck_displaced, 0
    .set speck_lowest, \lowest
  .irp register, 9, 10, 11, 12, 13, 14, 15, 16, 17
    .if \register >= speck_lowest
      push \register
    .endif
  .endr
.endm

.macro speck_return name
  .irp register, 17, 16, 15, 14, 13, 12, 11, 10, 9
    .if \register >= speck_lowest
      pop \register
    .endif
  .endr
    ret
    cipher16_end \name
.endm

; ---- Blocks ----

; The round keys' address is in x's last two registers, so those bytes come by way of r0 and r1.
.macro speck_load_x
  .if speck_xj < 24
    ld speck_xj, Z+
  .else
    ld speck_xj - 24, Z+
  .endif
.endm

; Loads the block, counts `rounds` if that is given, and points X at the output and Z at the round
; keys, `offset` bytes in.
.macro speck_load offset, rounds
    movw 26, 20
    movw 30, 22
  .ifnb \rounds
    .if speck_y > 16
      ldi speck_y - 1, \rounds
    .else
      ldi r22, \rounds
      mov speck_y - 1, r22
    .endif
  .endif
    speck_up ld, speck_yj, Z+
    speck_up speck_load_x
    movw 30, 24
    movw 24, 0
    clr speck_zero
  .if \offset
    subi r30, lo8(-(\offset))
    sbci r31, hi8(-(\offset))
  .endif
.endm

.macro speck_store
    speck_up st, X+, speck_yj
    speck_up st, X+, speck_xj
.endm

; ---- Key schedule: the round function on k and l, with the round's number (r26) for its key ----

.macro speck_add_number
  .if speck_j == 0
    eor speck_xj, r26
  .endif
.endm

.macro speck_fetch byte
    ldd \byte, Z + speck_j
.endm

.macro speck_queue
    .set speck_slot, (speck_key_words - 1) * speck_bytes + speck_j
    std Z + speck_slot, speck_xj
.endm

; k stays in y. The l words queue in the slots of the round keys that are yet to come.
.macro speck_expand name
    speck_enter \name, speck_y
    movw 30, 24
    movw 26, 22
    ldi r22, speck_key_words * speck_bytes
1:  ld speck_t, X+
    st Z+, speck_t
    dec r22
    brne 1b
    movw 30, 24
    speck_up speck_fetch, speck_yj
    clr r26
    rjmp 4f
2:  speck_up speck_fetch, speck_xj
    speck_round speck_add_number
    cpi r26, speck_rounds - speck_key_words
    brsh 3f                             ; this l would never be used, and has no slot
    speck_up speck_queue
3:  inc r26
4:  speck_up st, Z+, speck_yj
    cpi r26, speck_rounds - 1
    breq 5f
    rjmp 2b
5:  speck_return \name
.endm

; ---- Rounds ----

; Wide words make two passes, told apart by the T flag, so that both directions fit an ATtiny85.
; A pass is a whole number of turns of x.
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

.macro speck_looped name, offset, round:vararg
    speck_enter \name, speck_y-1
    speck_load \offset, speck_rounds
1:  \round
    dec speck_y - 1
    brne 1b
    speck_store
    speck_return \name
.endm

.macro speck_kernels name, bytes, key_words, rounds
    speck_set_word_size \bytes
    .set speck_key_words, \key_words
    .set speck_rounds, \rounds
    .set speck_schedule, \rounds * \bytes

    speck_expand cipher16_unrolled_\name\()_expand
    speck_unrolled cipher16_unrolled_\name\()_encrypt, 0, speck_round speck_add_next_key
    speck_unrolled cipher16_unrolled_\name\()_decrypt, speck_schedule, speck_inverse_round

    speck_expand cipher16_looped_\name\()_expand
    speck_looped cipher16_looped_\name\()_encrypt, 0, speck_round speck_add_next_key, 1
    speck_looped cipher16_looped_\name\()_decrypt, speck_schedule, speck_inverse_round 1
.endm
