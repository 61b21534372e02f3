; void crypt(const uint8_t key[16], uint8_t block[16], uint8_t stride)
;
; The stride of ShiftRows gives the direction: 5 encrypts and 13 decrypts, so bit 3 tells which.

.macro tiny_crypt name, unroll
  .if \unroll
    tiny_crypt_computed \name, \unroll
  .else
    tiny_crypt_table \name, cipher16_aes_tiny_table_encrypt
  .endif
.endm

; Decryption has almost no code of its own. MixColumns and the linear half of the key schedule both
; have order four, so three turns undo one. The other half of the schedule is its own inverse.
; Y is just below the round key, X is the block, and T is set when decrypting.
.macro tiny_crypt_computed name, unroll, rcon=r18, i=r19, turn=r20, modulus=r21, byte=r22, original=r23, a=r24, b=r25, c=r23, d=r0
    cipher16_begin \name
    bst r20, 3
    movw r26, r22
    push r28
    push r29
    tiny_push_key \byte, \i
    tiny_stack_pointer r28, r29
    ldi \rcon, 0xf3                     ; what `next_sub_word` turns into 1
    brtc .L\name\()_round

    ; Decryption starts from the last round key.
1:  rcall .L\name\()_next_sub_word
    rcall .L\name\()_chain_key
    cpi \rcon, 0x36
    brne 1b

.L\name\()_round:
    ; AddRoundKey.
    movw r30, r28
    ldi \i, 16
1:  adiw r30, 1
    ld \a, Z
    ld \byte, X
    eor \byte, \a
    st X+, \byte
    dec \i
    brne 1b
    sbiw r26, 16

    brtc 1f
    tst \rcon
    breq .L\name\()_done
    rcall .L\name\()_linear
    rcall .L\name\()_linear
    rcall .L\name\()_linear
    rcall .L\name\()_sub_word
    lsr \rcon                           ; 1 becomes 0, which ends the decryption
    brcc 1f
    breq 1f
    ldi \rcon, 0x80
1:  cpi \rcon, 0x36
    breq .L\name\()_done

    ; ShiftRows and SubBytes or their inverses, by way of the stack. `i` is zero.
1:  movw r30, r26
    add r30, \i
    adc r31, r1
    ld \byte, Z
    rcall .L\name\()_either_sbox
    push \byte
    brtc 2f
    subi \i, -8
2:  subi \i, -5
    andi \i, 15
    brne 1b
    adiw r26, 16
    ldi \i, 16
1:  pop \byte
    st -X, \byte
    dec \i
    brne 1b

    brts .L\name\()_round
    rcall .L\name\()_next_sub_word
    rcall .L\name\()_linear
    rjmp .L\name\()_round

.L\name\()_done:
    tiny_drop_key \i
    pop r29
    pop r28
    ret

; MixColumns in place, except in the tenth round, and then `chain_key`.
.L\name\()_linear:
    cpi \rcon, 0x36
    breq .L\name\()_chain_key
    ldi \modulus, 0x1b
    ldi \i, 15 * 4
    movw r30, r26
1:  ld \a, Z
    ldd \b, Z+1
    ldd \c, Z+2
    ldd \d, Z+3
2:  tiny_rotate \byte, \a, \b, \c, \d
    tiny_mix \byte, \a, \b, \c, \modulus
    st Z+, \byte
    subi \i, 4
    brhc 2b
    brcc 1b

; Adds each column of the round key to the next.
.L\name\()_chain_key:
    movw r30, r28
    ldi \i, 12
1:  adiw r30, 1
    ld \a, Z
    ldd \byte, Z+4
    eor \byte, \a
    std Z+4, \byte
    dec \i
    brne 1b
    ret

.L\name\()_next_sub_word:
    lsl \rcon
    brcc .L\name\()_sub_word
    subi \rcon, -0x1b

; Adds RotWord and SubWord of the key's last column, and the round constant, to its first column.
; Leaves `i` zero.
.L\name\()_sub_word:
    movw r30, r28
    ldd \byte, Z+1+12
    ldi \i, 4
1:  rcall .L\name\()_sbox
    ldd \a, Z+4
    eor \a, \byte
    std Z+4, \a
    ldd \byte, Z+4+12
    sbiw r30, 1
    dec \i
    brne 1b
    eor \a, \rcon
    std Z+5, \a
    ret

; The S-box is inversion in GF(2^8) and then an affine map, which is a product modulo x^8 + 1.
.L\name\()_either_sbox:
    brts .L\name\()_inverse_sbox
.L\name\()_sbox:
    rcall .L\name\()_invert
    mov \a, \byte
    ldi \b, 0x1f
    ldi \byte, 0x63
.L\name\()_affine:
    ldi \modulus, 1
    ldi \turn, 16 - 2 * \unroll
.L\name\()_multiply:
    tiny_multiply \unroll, \byte, \a, \b, \modulus, \turn
    ret

.L\name\()_inverse_sbox:
    mov \a, \byte
    ldi \b, 0x4a
    ldi \byte, 0x05
    rcall .L\name\()_affine

; byte^254, in thirteen turns that square and multiply.
.L\name\()_invert:
    mov \original, \byte
    ldi \modulus, 0x1b
    ldi \turn, 13 * 16 - 2 * \unroll
1:  movw \a, \byte                      ; and `original` to `b`
    sbrs \turn, 4
    mov \b, \byte
    clr \byte
    rcall .L\name\()_multiply
    brcc 1b
    ret
    cipher16_end \name
.endm
