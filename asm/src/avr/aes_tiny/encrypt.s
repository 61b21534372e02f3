; void encrypt(const uint8_t key[16], uint8_t block[16])
;
; A round is two passes. The first pushes bytes through the S-box: four for the key schedule, which
; land just below the round key, and then the state. The second pops the state, mixes it, and adds
; the next round key, each byte of which is updated by the one four before it. X is the block.

; byte = S(the byte at Z), changing Z, r0 and `turn`. `modulus` must be 0x1b, and stays so.
;
; The computed S-box is fourteen turns of one multiplication. Thirteen, modulo x^8 + 0x1b, square
; and multiply up to the inverse, byte^254. The last, by 0x1f modulo x^8 + 1, is the affine map.
.macro tiny_substitute unroll, byte, modulus, turn, original=r0, a=r30, b=r31
  .if \unroll
    ld \original, Z
    mov \byte, \original
    ldi \turn, 14 * 16 - 2 * \unroll
2:  mov \a, \byte
    mov \b, \byte
    sbrs \turn, 4
    mov \b, \original
    clr \byte
    cpi \turn, 16
    brsh 3f
    ldi \b, 0x1f
    ldi \modulus, 1
    ldi \byte, 0x63
3:  tiny_multiply \unroll, \byte, \a, \b, \modulus, \turn
    brcc 2b
    ldi \modulus, 0x1b
  .else
    ld r30, Z
    tiny_look_up \byte
  .endif
.endm

.macro tiny_encrypt name, unroll, rcon=r18, i=r19, wrap=r20, modulus=r21, byte=r22, a=r23, b=r24, c=r25, d=r0, key=r20
    cipher16_begin \name
    ; Push the key, and add it to the block.
    movw r30, r24
    movw r26, r22
    adiw r30, 16
    adiw r26, 16
    ldi \i, 16
1:  ld \key, -Z
    push \key
    ld \byte, -X
    eor \byte, \key
    st X, \byte
    dec \i
    brne 1b
    ldi \rcon, 1
    ldi \modulus, 0x1b
    adiw r30, 12                        ; the key's last column, where each round leaves Z

.L\name\()_round:
    ; The first pass reads at r25:r24 + (i & wrap), with i falling by five. Over the key's last
    ; column that is RotWord, and over the block it is ShiftRows.
    movw r24, r30
    ldi \wrap, 3
    ldi \i, 3 * 5 + 1
.L\name\()_gather:
    mov r30, \i
    and r30, \wrap
    add r30, r24
    mov r31, r25
    adc r31, r1
    tiny_substitute \unroll, \byte, \modulus, \a
    push \byte
    subi \i, 5
  .if \unroll < 8
    brcc .L\name\()_gather
  .else
    brcs 4f                             ; a branch would not reach
    rjmp .L\name\()_gather
  .endif
4:  sbrc \wrap, 3
    rjmp 1f
    pop \byte
    eor \byte, \rcon
    push \byte
    movw r24, r26
    ldi \wrap, 15
    ldi \i, 15 * 5
    rjmp .L\name\()_gather

    ; The round constant also counts: 0x6c follows the last one.
1:  tiny_double \rcon, \modulus
  .ifeq \unroll
    ; Beside a table, a cycle for each byte matters. T takes the zero flag.
    cpi \rcon, 0x6c
    in \byte, 0x3f
    bst \byte, 1
  .endif
    ldi \i, 15 * 4
    tiny_stack_pointer r30, r31
    adiw r30, 1 + 16                    ; clears the carry
.L\name\()_column:
    pop \a
    pop \b
    pop \c
    pop \d
    brcs .L\name\()_mixed               ; those four were the key schedule's
.L\name\()_row:
    ld \byte, Z+
    ldd \key, Z+3
    eor \key, \byte
    std Z+3, \key
    tiny_rotate \byte, \a, \b, \c, \d
  .if \unroll
    cpi \rcon, 0x6c
    breq 1f
  .else
    brts 1f
  .endif
    tiny_mix \byte, \a, \b, \c, \modulus
1:  eor \byte, \key
    st X+, \byte
    subi \i, 4
    brhc .L\name\()_row
    rjmp .L\name\()_column

.L\name\()_mixed:
    sbiw r26, 16
  .if \unroll
    cpi \rcon, 0x6c
    breq 1f
    rjmp .L\name\()_round
  .else
    brtc .L\name\()_round
  .endif
1:  tiny_drop_key \i
    ret
    cipher16_end \name
.endm
