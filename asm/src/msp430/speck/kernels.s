; Speck's kernels.
;
; `speck_rounds` and `speck_key_words` describe the parameter set. `saved` lists the caller's
; registers that hold limbs, and `spare` is one more, for a loop's count or a stride.

; ---- Key schedule: the round function on k and l, with the round's number for its key ----

.macro speck_add_number limb
  .if speck_at == 0
    xor \number, \limb
  .endif
.endm

.macro speck_fetch limb
    mov @\keys+, \limb
.endm

.macro speck_put limb
    mov \limb, speck_at(\keys)
.endm

; Copies the key into the first slots, a piece at a time. Leaves `number` zero.
.macro speck_copy_key
    .set speck_piece, speck_bytes
  .if speck_bytes > 4
    .set speck_piece, speck_bytes / 2
  .elseif speck_key_words == 4 && speck_bytes == 4
    .set speck_piece, 2 * speck_bytes
  .endif
    mov \keys, \slot
    mov #speck_key_words * speck_bytes / speck_piece, \number
1:  .set speck_at, 0
  .rept speck_piece
    msp430_move_next 13, speck_at, 15, 1    ; mov.b @input+, speck_at(slot)
    .set speck_at, speck_at + 1
  .endr
  .if speck_bytes == 3
    clr.b 3(\slot)
  .endif
    add #speck_piece * speck_stride / speck_bytes, \slot
    dec \number
    jnz 1b
.endm

; k stays in y. The l words queue in the slots of the round keys that are yet to come, unless there
; is only one, which stays in x. With a queue, it leaves `keys` past the last round key.
.macro speck_expand saved:vararg
    speck_save \saved
    speck_copy_key
    speck_each_y speck_fetch
  .if speck_key_words == 2
    speck_each_x speck_fetch
    jmp 2f
1:  add #speck_stride, \keys
2:
  .else
    jmp 2f
1:  speck_each_x speck_put, (speck_key_words-2)*speck_stride
2:  speck_each_x speck_fetch
  .endif
    speck_rotate_x
    speck_mix speck_add_number
    speck_each_y speck_put, (-speck_stride)
    inc \number
    cmp #speck_rounds - speck_key_words + 1, \number
    jlo 1b
  .if speck_key_words > 2
    cmp #speck_rounds - 1, \number      ; the last l words would never be used, and have no slots
    jne 2b
  .endif
    speck_restore \saved
.endm

; Only an upward pointer steps for free, so decryption pays a cycle a round to go back. That is too
; much for the ten of the unrolled Speck32, which keeps its round keys twice: in reverse, then in order.
.macro speck_expand_twice
    add #speck_schedule, \keys
    speck_expand
    mov \keys, \input
    sub #2 * speck_schedule, \input
1:  decd \keys
    mov @\keys, 0(\input)
    incd \input
    cmp \keys, \input
    jne 1b
.endm

; ---- Blocks ----

.macro speck_loop per_turn, count, round:vararg
    speck_plan_loop \per_turn
  .if speck_turns > 1
    mov #speck_turns, \count
  .endif
    speck_body \per_turn, jmp, \round
  .if speck_turns > 1
    dec \count
    jnz 1b
  .endif
.endm

.macro speck_inverse_round_and_step step
    speck_inverse_round
    sub \step, \keys
.endm

; In: round keys at `keys`, a block at `input`.  Out: its ciphertext at `output`.  Changes: as C.
.macro speck_encrypt per_turn, spare, saved:vararg
  .if \per_turn < speck_rounds
    speck_save \spare
  .endif
    speck_save \saved
    speck_load
  .if speck_has_both_orders
    add #speck_schedule, \keys
  .endif
    speck_loop \per_turn, \spare, speck_round
    speck_store
    speck_restore \saved
  .if \per_turn < speck_rounds
    speck_restore \spare
  .endif
.endm

; In: round keys at `keys`, a block at `input`.  Out: its plaintext at `output`.  Changes: as C.
.macro speck_decrypt per_turn, spare, saved:vararg
    .set speck_uses_spare, \per_turn < speck_rounds || speck_bytes > 4
  .if speck_uses_spare
    speck_save \spare
  .endif
    speck_save \saved
    speck_load
  .if speck_has_both_orders
    speck_loop \per_turn, \spare, speck_inverse_round
  .else
    add #speck_schedule - speck_stride, \keys
    .if \per_turn == speck_rounds && speck_bytes > 4
      mov #2 * speck_stride, \spare     ; the constant generator stops at 8
      speck_loop \per_turn, \spare, speck_inverse_round_and_step \spare
    .else
      speck_loop \per_turn, \spare, speck_inverse_round_and_step #2*speck_stride
    .endif
  .endif
    speck_store
    speck_restore \saved
  .if speck_uses_spare
    speck_restore \spare
  .endif
.endm

; ---- One parameter set ----

; The three kernels of a shape, whose loops hold so many rounds.
.macro speck_shape name, encrypting, decrypting, registers:vararg
    .set speck_is_unrolled, \decrypting == speck_rounds
    .set speck_has_both_orders, speck_is_unrolled && speck_bytes == 2

cipher16_begin cipher16_expand_\name
    speck_expand_kernel \registers
    ret
cipher16_end cipher16_expand_\name

cipher16_begin cipher16_encrypt_\name
    speck_encrypt \encrypting, \registers
    ret
cipher16_end cipher16_encrypt_\name

cipher16_begin cipher16_decrypt_\name
    speck_decrypt \decrypting, \registers
    ret
cipher16_end cipher16_decrypt_\name
.endm

; In: a key at `input`, at any address.  Out: its round keys at `keys`.  Changes: as C.
.macro speck_expand_kernel spare, saved:vararg
  .if speck_has_both_orders
    speck_expand_twice
  .else
    speck_expand \saved
  .endif
.endm

.macro speck_shapes name, registers:vararg
    .set speck_schedule, speck_rounds * speck_stride
    .set speck_longest, speck_rounds
  .if speck_bytes == 2
    .set speck_longest, speck_rounds / 2    ; half the code, and still faster than decryption
  .endif
    speck_shape unrolled_\name, speck_longest, speck_rounds, \registers
    speck_shape balanced_\name, 3, 3, \registers
    speck_shape looped_\name, 1, 1, \registers
    speck_forget_steps
.endm

; r11 to r15 are free, and r13 becomes so once the input is read.
.macro speck_kernels name, bytes, key_words, rounds
    .set speck_key_words, \key_words
    .set speck_rounds, \rounds
    ;                     y0   y1   y2  y3  x0   x1   x2  x3  t
  .if \bytes == 2
    speck_define_steps 2, r15,    ,   ,   , r11,    ,   ,   ,
    speck_shapes \name, r13
  .elseif \bytes == 3
    speck_define_steps 3, r15, r11,   ,   , r13, r10,   ,   ,
    speck_shapes \name, r9, r10
  .elseif \bytes == 4
    speck_define_steps 4, r15, r11,   ,   , r10, r9,    ,   , r13
    speck_shapes \name, r8, r9, r10
  .elseif \bytes == 6
    speck_define_steps 6, r15, r11, r10,  , r9,  r8,  r7,   , r13
    speck_shapes \name, r6, r7, r8, r9, r10
  .else
    speck_define_steps 8, r15, r11, r10, r9, r8, r7,  r6, r5, r13
    speck_shapes \name, r4, r5, r6, r7, r8, r9, r10
  .endif
.endm
