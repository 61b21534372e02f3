; AES-128 encryption, with a word for one row of two columns. MixColumns then needs three doublings
; for two columns, and ShiftRows is little more than a choice of register. `ar` is row r of columns
; 0 and 2, and `br` of columns 1 and 3. The two halves of the state take turns in `b`.
;
; The round key is on top of the stack, in the order a3, b3, a2, b2, a1, b1, a0, b0. Each inner loop
; runs twice, and sets the top bit of `constant` for its second turn.

; Takes `from` through the S-box into `to`, with its bytes exchanged if `crossed`. If the two are
; different registers, `from` takes the old value of `to`.
.macro aes_sub_row from, to, crossed
    mov.b \from, \t
    swpb \from
    mov.b \from, \u
  .ifnc \from, \to
    mov \to, \from
  .endif
    mov.b {SBOX}(\t), \to
    mov.b {SBOX}(\u), \u
  .if \crossed
    swpb \to
  .else
    swpb \u
  .endif
    bis \u, \to
.endm

; Brings the other half's row to `b`, with its bytes exchanged.
.macro aes_turn_row a, b
    mov \a, \t
    mov \b, \a
    mov \t, \b
    swpb \b
.endm

; `aes_double`, with its constant in `v`.
.macro aes_double_row pair, scratch
    aes_double \pair, \scratch, \v
.endm

; Advances the key's row at `v`, and moves on. `u` is the last byte that the row below had, and
; becomes this row's.
.macro aes_next_key_row
    mov.b {SBOX}(\u), \t
    xor @\v+, \t
    mov.b @\v+, \u
    xor.b \t, \u
    swpb \u
    xor \u, \t
    mov \t, -3(\v)
    mov.b @\v+, \u
    xor \t, -2(\v)
.endm

; In: r12 the input, r13 the output, r14 the key.  Out: the block.  Changes: as C.
cipher16_begin cipher16_aes_compact_encrypt_128
    msp430_save
    push r13

    ; Pushes the block in the order of the round key, and then the key. `constant` tells which: it
    ; starts as the key's address, which is never 1.
0:  mov #4, r13
1:  .word 0x125c, 4                     ; push.b 4(r12), which LLVM's assembler refuses
    mov.b 12(r12), 1(sp)
    .word 0x127c                        ; push.b @r12+, likewise
    mov.b 7(r12), 1(sp)
    dec r13
    jnz 1b
    cmp #1, \constant
    jeq 5f
    msp430_each pop, \a3, \b3, \a2, \b2, \a1, \b1, \a0, \b0
    mov r14, r12
    mov #1, \constant
    jmp 0b

1:  aes_turn_row \a1, \b1
    aes_turn_row \a3, \b3
2:  aes_sub_row \a0, \b0, 0
    aes_sub_row \b1, \b1, 0
    aes_sub_row \a2, \b2, 1
    aes_sub_row \b3, \b3, 1
    cmp.b #0x36, \constant              ; the last round's
    jeq 3f
    mov #0x100, \v
    aes_mix_rows \b0, \b1, \b2, \b3, \u, aes_double_row, \t
    mov \b1, \b3
    mov \u, \b1
3:  add #0x8000, \constant
    jnc 1b

    xor \constant, 12(sp)
    mov.b 15(sp), \u
    mov sp, \v
4:  aes_next_key_row
    aes_next_key_row
    inv \constant
    jn 4b
    rla.b \constant
    jnc 5f
    mov #0x1b, \constant

5:  mov sp, \v
    msp430_each_from xor, @\v+, \a3, \b3, \a2, \b2, \a1, \b1, \a0, \b0
    cmp #2 * 0x36, \constant
    jne 2b

    mov \v, sp
    pop \v
6:  .set aes_at, 0
  .irp row, \a0, \a1, \a2, \a3
    mov.b \row, aes_at(\v)
    swpb \row
    mov.b \row, aes_at + 8(\v)
    .set aes_at, aes_at + 1
  .endr
    mov \b0, \a0
    mov \b1, \a1
    mov \b2, \a2
    mov \b3, \a3
    add #4, \v
    inv \constant
    jn 6b
    msp430_return
cipher16_end cipher16_aes_compact_encrypt_128
