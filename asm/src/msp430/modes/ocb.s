; OCB3's masks and its first offset.

; A mask is a big-endian number, so it is doubled from its last word. Between words the carry waits in a register.
.macro ocb_double_masks mask=r12, at=r13, word=r14, carry=r15, end=r11
    mov \mask, \end
    add #13 * 16, \end
1:  mov \mask, \at
    add #16, \at
    clr \carry
2:  decd \at
    mov @\at, \word
    swpb \word
    rra \carry
    rlc \word
    adc \carry
    swpb \word
    mov \word, 16(\at)
    cmp \mask, \at
    jne 2b
    add #16, \mask
    dec \carry
    mov #0x87, \word
    bic \carry, \word
    xor.b \word, 15(\mask)
    cmp \end, \mask
    jne 1b
    ret
.endm

; In: r12 room for 14 masks, with the first.  Out: each of the others twice the one before.  Changes: r11 to r15.
cipher16_begin cipher16_ocb_double_masks
    ocb_double_masks
cipher16_end cipher16_ocb_double_masks

; The first offset: 128 bits of Stretch = Ktop || (Ktop[0..8] ^ Ktop[1..9]), from a public bit.
; Nine big-endian words of it are loaded, and shifted left or right, whichever is shorter.

.macro ocb_stretch offset=r12, cursor=r13, bit=r14, spare=r15, byte=r11
    ; Only as much of it as the window reaches.
    mov \bit, \spare
    msp430_each rra, \spare, \spare, \spare
    and #6, \spare
    add \cursor, \spare
    incd \spare
1:  mov.b @\cursor+, \byte
    xor.b @\cursor, \byte
    mov.b \byte, 15(\cursor)
    cmp \spare, \cursor
    jne 1b
    decd \cursor
    msp430_save
    msp430_each_from mov, @\cursor+, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7, \spare
    msp430_each swpb, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7, \spare
    and #15, \bit
    jz 2f
    cmp #9, \bit
    jhs 3f
1:  rla \spare
    msp430_each rlc, \w7, \w6, \w5, \w4, \w3, \w2, \w1, \w0
    dec \bit
    jnz 1b
2:  msp430_each swpb, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    msp430_store \offset, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    msp430_return

3:  mov \w0, \cursor                 ; a whole word to the left, and then back
    msp430_move_down \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7, \spare
    sub #16, \bit
4:  msp430_each rrc, \cursor, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    inc \bit
    jnz 4b
    jmp 2b
.endm

; In: r12 a place, r13 Ktop with room for eight more bytes, r14 the bit, of which the low six bits count.
; Out: the offset in its place.  Changes: that room, and as C.
cipher16_begin cipher16_ocb_stretch
    ocb_stretch
cipher16_end cipher16_ocb_stretch
