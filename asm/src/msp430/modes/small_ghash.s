; GHASH by Horner's rule, two bits at a time, with a table of four multiples of H. An element is eight
; big-endian words, so multiplying by x is a shift to the right.

; The frame.
.set ghash_small_table, 0
.set ghash_small_sum, 2
.set ghash_small_data, 4
.set ghash_small_end, 6

; w0 += (the high byte of `overflow`) * (1 + x + x^2 + x^7). A table would save little, and in FRAM its
; secret index would show in the time.
.macro ghash_small_reduce overflow, by_x7
    and #0xFF00, \overflow
    xor \overflow, \w0
    mov \overflow, \by_x7
    swpb \by_x7
    rla \by_x7                      ; clears the carry too
    rrc \overflow
    xor \overflow, \w0
    rra \overflow
    xor \overflow, \w0
    xor \by_x7, \w0
.endm

; A byte of the factor moves down through `bits`, and the product's overflow comes in above it.
.macro ghash_small entry=r12, cursor=r13, bits=r14, steps=r15
    msp430_save
    msp430_each push, r15, r14, r13, r12
3:  add #16, \cursor
    add #16, ghash_small_data(sp)
    msp430_each clr, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
1:  dec \cursor
    mov \cursor, \bits
    sub ghash_small_sum(sp), \bits
    add ghash_small_data(sp), \bits
    mov.b -16(\bits), \bits
    xor.b @\cursor, \bits
    swpb \bits
    msp430_each rra, \bits, \bits
    mov #8, \steps                  ; four shifts, and the carry is clear after all but the last
2:  msp430_each rrc, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7, \bits
    rra \w0
    msp430_each rrc, \w1, \w2, \w3, \w4, \w5, \w6, \w7, \bits
    mov \bits, \entry
    and #0x30, \entry
    add @sp, \entry
    msp430_each_from xor, @\entry+, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    rra \steps
    jnc 2b
    ghash_small_reduce \bits, \entry
    cmp ghash_small_sum(sp), \cursor
    jne 1b
    msp430_each swpb, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    msp430_store \cursor, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    cmp ghash_small_data(sp), ghash_small_end(sp)
    jne 3b
    add #8, sp
    msp430_return
.endm

; In: r12 the table, r13 the sum, r14 at least one block at any address, r15 their end.
; Out: for each block, sum = (sum ^ block) * H.  Changes: as C.
cipher16_begin cipher16_ghash_small
    ghash_small
cipher16_end cipher16_ghash_small

; The entries are 0, H x, H and their sum. Between words the carry waits in a register.
.macro ghash_small_fill table=r12, key=r13, word=r14, carry=r15, words=r11
    clr \carry
    mov #8, \words
1:  mov @\key+, \word
    swpb \word
    clr 0(\table)
    mov \word, 32(\table)
    mov \word, 48(\table)
    rra \carry
    rrc \word
    adc \carry
    mov \word, 16(\table)
    xor \word, 48(\table)
    incd \table
    dec \words
    jnz 1b
    dec \carry
    mov #0xE100, \word
    bic \carry, \word
    xor \word, 0(\table)
    xor \word, 32(\table)
    ret
.endm

; In: r12 the table, r13 H.  Out: the table filled.  Changes: r11 to r15.
cipher16_begin cipher16_ghash_small_table
    ghash_small_fill
cipher16_end cipher16_ghash_small_table
