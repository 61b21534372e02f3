; The key schedules. The first and last round keys are plain, and those between are woven.

.pushsection .rodata.cipher16_aes_round_constants, "a", @progbits
.p2align 1
cipher16_aes_round_constants:
  .irp constant, 0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36
    .short ((\constant & 3) << 8) + (\constant & 0xfc)
  .endr
.popsection

; t = the S-box value, twice, of the `low` or `high` byte of a woven word.
.macro aes_look_up half, word
    mov \word, \t
  .ifc \half,high
    swpb \t
  .endif
    and \mask, \t
    mov {ENCRYPT_TABLE}(\t), \t
.endm

; word ^= the S-box values of the high byte of `first` and the low byte of `second`
.macro aes_add_rotated first, second, word
    aes_look_up high, \first
    and \mask, \t
    xor \t, \word
    aes_look_up low, \second
    bic \mask, \t
    xor \t, \word
.endm

; A 128-bit key, with the current round key in the state's registers.
; In: r12 the result, r13 the key.  Out: its schedule.  Changes: as C, but not r12.
cipher16_begin cipher16_aes_expand_128
    msp430_save
    mov r12, \key
    mov r13, \data
    aes_read mov
    aes_put mov, \key
    call #cipher16_aes_weave_state
    mov #cipher16_aes_round_constants, \data
    jmp 2f
1:  aes_put mov, \key
2:  aes_add_rotated \l3, \h3, \l0
    aes_add_rotated \h3, \l3, \h0
    xor @\data+, \l0
    xor \l0, \l1
    xor \h0, \h1
    xor \l1, \l2
    xor \h1, \h2
    xor \l2, \l3
    xor \h2, \h3
    add #16, \key
    cmp #cipher16_aes_round_constants + 20, \data
    jne 1b
    call #cipher16_aes_weave_state
    aes_put mov, \key
    mov \key, r12
    sub #10 * 16, r12
    msp430_return
cipher16_end cipher16_aes_expand_128

; In: a woven column in `l0` and `h0`, and `mask`.  Out: its SubWord.  Changes: `t`.
cipher16_begin cipher16_aes_sub_word
  .irp word, \l0, \h0
    aes_look_up high, \word
    and \mask, \word
    mov {ENCRYPT_TABLE}(\word), \word
    and \mask, \word
    bic \mask, \t
    bis \t, \word
  .endr
    ret
cipher16_end cipher16_aes_sub_word

; Weaves or unweaves `u` bytes at `at`, which advances. Changes `t` and `word`.
.macro aes_weave_memory at, word
7:  mov @\at+, \word
    aes_weave \word, #aes_woven_bits
    mov \word, -2(\at)
    decd \u
    jnz 7b
.endm

; A key of any length, one column at a time.
.macro aes_expand_long earlier, next, end, key_bytes, phase, constant
; In: r12 the result, r13 the key, r14 the result's length.  Out: the schedule.  Changes: as C, but not r12.
cipher16_begin cipher16_aes_expand_long
    msp430_save
    mov r12, \end
    add r14, \end
    mov r14, \key_bytes
    sub #7 * 16, \key_bytes
    rra \key_bytes
    rra \key_bytes

    mov r12, \next
    mov \key_bytes, \u
1:  mov.b @r13+, \l0
    mov.b \l0, 0(\next)
    inc \next
    dec \u
    jnz 1b
    mov r12, \next
    mov \key_bytes, \u
    aes_weave_memory \next, \h0
    mov -4(\next), \l0
    mov r12, \earlier
    mov #cipher16_aes_round_constants, \constant
    mov #aes_low_byte, \mask

    ; RotWord, SubWord and the constant, at each multiple of the key's length.
2:  mov \key_bytes, \phase
    call #cipher16_aes_sub_word
    swpb \l0
    swpb \h0
    mov \l0, \t
    xor \h0, \t
    bic \mask, \t
    xor \t, \l0
    xor \t, \h0
    xor @\constant+, \l0
3:  xor @\earlier+, \l0
    xor @\earlier+, \h0
    mov \l0, 0(\next)
    mov \h0, 2(\next)
    add #4, \next
    cmp \end, \next
    jeq 4f
    sub #4, \phase
    jz 2b
    ; SubWord alone, half way through a 256-bit key.
    cmp #16, \phase
    jne 3b
    cmp #32, \key_bytes
    jne 3b
    call #cipher16_aes_sub_word
    jmp 3b

    ; Unweave the last round key, and then the first.
4:  sub #16, \next
5:  mov #16, \u
    aes_weave_memory \next, \l0
    cmp \end, \next
    mov r12, \next
    jeq 5b
    msp430_return
cipher16_end cipher16_aes_expand_long
.endm
aes_expand_long \l1, \h1, \l2, \h2, \l3, \h3

; column = column `op` the share of InvMixColumns of a word's two bytes, where `own` is the word in its place.
; The S-box cancels the inverse S-box within the table, whose address is in `table`. Spoils `word`.
.macro aes_unmix_word op, word, own, other, table
    aes_look_up high, \word
    and \mask, \t
    add \table, \t
    \op @\t+, \other
    \op @\t, \own
    and \mask, \word
    mov {ENCRYPT_TABLE}(\word), \word
    and \mask, \word
    xor {DECRYPT_TABLE} + {BASE} + 1(\word), \other
    xor {DECRYPT_TABLE} + {BASE} + 3(\word), \own
.endm

; Calls the builder in r15, and turns its schedule into that of the equivalent inverse cipher.
;
; Under a key of 128 or 256 bits, the last three columns of a round key are each the sum of the column before
; and of the one a key's length `earlier`. InvMixColumns is linear, so that holds after it too, `from`
; where the earlier column has had it.
.macro aes_invert front, last, earlier, from, table
; In: r12 to r14 the arguments of the builder in r15.  Out: the schedule.  Changes: as C, but not r12.
cipher16_begin cipher16_aes_invert_schedule
    push r14
    call r15
    pop r14
    msp430_save
    mov r12, \last
    add r14, \last
    sub #16, \last
    mov r12, \front
    add #16, \front
    mov \front, \earlier
    sub #7 * 16, r14
    msp430_each rra, r14, r14       ; the key's length
    mov #-1, \from
    bit #8, r14
    jnz 1f
    mov \front, \from
    add r14, \from
    inc \from
1:  mov #aes_low_byte, \mask
    mov #{DECRYPT_TABLE}, \table

    ; InvMixColumns on the inner round keys.
2:  mov @\front+, \l0
    mov @\front+, \h0
    aes_unmix_word mov, \l0, \l1, \h1, \table
    aes_unmix_word xor, \h0, \h1, \l1, \table
    mov \l1, -4(\front)
    mov \h1, -2(\front)
    cmp \from, \front
    jlo 3f
    add #4, \earlier
  .irp at, 0, 4, 8
    xor @\earlier+, \l1
    xor @\earlier+, \h1
    mov \l1, \at(\front)
    mov \h1, \at + 2(\front)
  .endr
    add #12, \front
3:  cmp \last, \front
    jne 2b

    ; Reverse the order of the round keys, whose number is odd.
    mov r12, \front
1:  mov #4, \t
2:
  .rept 2
    mov @\front+, \l0
    msp430_move_next 9, -2, 8           ; from `last` to `front`
    mov \l0, -2(\last)
  .endr
    dec \t
    jnz 2b
    sub #32, \last
    cmp \last, \front
    jne 1b
    msp430_return
cipher16_end cipher16_aes_invert_schedule
.endm
aes_invert \l2, \h2, \l3, \h3, \u

aes_both_schedules cipher16_aes_both_schedules, cipher16_aes_invert_schedule
