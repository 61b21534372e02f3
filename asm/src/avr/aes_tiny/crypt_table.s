; `crypt` beside the table. Encryption has its own kernel. Decryption does without a second table:
; with A for the affine map, the inverse of S is A^-1 S A^-1. Part of what that saves is spent on
; unrolling. X is the block, and Y is the round key.

.macro tiny_rotate_left byte
    lsl \byte
    adc \byte, r1
.endm

; result = A^-1(byte): the sum of its rotations by 1, 3 and 6 bits, and 5.
.macro tiny_unmap result, byte, swapped, five
    mov \result, \byte
    mov \swapped, \byte
    swap \swapped
    tiny_rotate_left \result
    eor \result, \swapped
    tiny_rotate_left \result
    eor \result, \byte
    tiny_rotate_left \result
    eor \result, \five
.endm

; Adds four times the sum of two bytes to both. Done to alternate bytes of a column, this turns
; MixColumns into its inverse.
.macro tiny_premix first, second, sum, modulus
    mov \sum, \first
    eor \sum, \second
    tiny_double \sum, \modulus
    tiny_double \sum, \modulus
    eor \first, \sum
    eor \second, \sum
.endm

; MixColumns in place. A byte gains the sum of the column, and twice its sum with the next byte.
; That keeps the column's sum, which gives the last byte.
.macro tiny_mix_column a, b, c, d, ab, bc, cd, modulus
    mov \ab, \a
    eor \ab, \b
    mov \bc, \b
    eor \bc, \c
    mov \cd, \c
    eor \cd, \d
    mov \d, \ab
    eor \d, \cd
  .irp pair, \ab, \bc, \cd
    tiny_double \pair, \modulus
    eor \pair, \d
  .endr
    eor \a, \ab
    eor \b, \bc
    eor \c, \cd
  .irp row, \a, \b, \c
    eor \d, \row
  .endr
.endm

; Adds `carried` to a byte of the round key, and leaves the byte's old value in `old`.
.macro tiny_chain column, carried, old
    ldd \old, Y+3+4*\column
    eor \carried, \old
    std Y+3+4*\column, \carried
.endm

.macro tiny_crypt_table name, encrypt, rcon=r18, i=r19, five=r20, modulus=r21, byte=r22, a=r23, b=r24, c=r25, d=r0
    cipher16_begin \name
    sbrs r20, 3
    rjmp \encrypt
    push r28
    push r29
    movw r26, r22
    tiny_push_key \byte, \i
    tiny_stack_pointer r28, r29
    adiw r28, 1
    ldi \modulus, 0x1b
    ldi \five, 5

    ; Decryption starts from the last round key. The round constant also counts.
    ldi \rcon, 1
    clt
1:  rcall .L\name\()_key_step
    tiny_double \rcon, \modulus
    cpi \rcon, 0x6c
    brne 1b
    set

.L\name\()_round:
    ; AddRoundKey and, after the first round, InvMixColumns, onto the stack.
    ldi \i, 4
.L\name\()_column:
  .irp row, \a, \b, \c, \d
    ld \row, X+
    ld \byte, Y+
    eor \row, \byte
  .endr
    cpi \rcon, 0x6c
    breq 1f
    tiny_premix \a, \c, \byte, \modulus
    tiny_premix \b, \d, \byte, \modulus
    tiny_mix_column \a, \b, \c, \d, \byte, r30, r31, \modulus
1:
  .irp row, \a, \b, \c, \d
    push \row
  .endr
    dec \i
    breq 1f
    rjmp .L\name\()_column
1:  sbiw r26, 16
    sbiw r28, 16

    ; InvSubBytes and InvShiftRows: byte n goes to byte 5n modulo 16.
    ldi \i, 15 * 5
1:  pop \byte
    tiny_unmap r30, \byte, \b, \five
    tiny_look_up \byte
    tiny_unmap \a, \byte, \b, \five
    mov r30, \i
    andi r30, 15
    add r30, r26
    mov r31, r27
    adc r31, r1
    st Z, \a
    subi \i, 5
    brcc 1b

    lsr \rcon
    brcc 1f
    ldi \rcon, 0x80
1:  rcall .L\name\()_key_step
    cpi \rcon, 1
    breq 1f
    rjmp .L\name\()_round

    ; The last AddRoundKey also takes the key off the stack.
1:  ldi \i, 16
1:  pop \a
    ld \byte, X
    eor \byte, \a
    st X+, \byte
    dec \i
    brne 1b
    pop r29
    pop r28
    ret

; One step of the key schedule, backwards if T is set. It goes a row at a time from the last, and
; each row leaves the next one's S-box input in r30.
.L\name\()_key_step:
    ldd r30, Y+12
    brtc 1f
    ldd \byte, Y+8
    eor r30, \byte
1:  ldi \i, 4
.L\name\()_key_row:
    tiny_look_up \byte
    dec \i
    brne 1f
    eor \byte, \rcon
1:  brts 1f
  .irp column, 0, 1, 2, 3
    tiny_chain \column, \byte, r30
  .endr
    rjmp 2f
    ; Backwards it is the old byte that is carried on, so the two registers take turns.
1:  tiny_chain 0, \byte, r30
    tiny_chain 1, r30, \byte
    tiny_chain 2, \byte, r30
    tiny_chain 3, r30, \byte
2:  sbiw r28, 1
    cpse \i, r1
    rjmp .L\name\()_key_row
    adiw r28, 4
    ret
    cipher16_end \name
.endm
