; GHASH by the comb method, with tables of H times each high nibble and each low one.
;
; An element is eight words as they lie in memory. The product has 16 words, and a window of eight of
; them is in registers, which are renamed as it moves. The first pass takes the factor's odd bytes and
; moves the window up, and each word that leaves is multiplied by x^8. The second pass takes the even
; bytes and moves it down, and folds each word that leaves into the two that are 128 bits lower.
;
; One base serves both tables: the low nibbles' entries run up from it, and the high nibbles' down.
;
; The factor's words X, and then the first pass's low words, go on the stack. The second pass pops the
; latter, so in step j of either pass Xj is at 4 j - 2.

.set ghash_entry_mask, -16

; Adds H times `byte`, whose high half is zero, to the window. `old` is the instruction that first
; touches its words but the last, and `new` the last: `mov` for a word that has just come in, and
; then `entry` may be that word.
.macro ghash_add_multiple old, new, entry, z0, z1, z2, z3, z4, z5, z6, z7, base=r12, mask=r13, byte=r14
    mov \mask, \entry
    bic \byte, \entry               ; -16 * (the high nibble + 1)
    add \base, \entry
    msp430_each_from \old, @\entry+, \z0, \z1, \z2, \z3, \z4, \z5, \z6
    \new @\entry, \z7
    msp430_each rla.b, \byte, \byte, \byte, \byte
    add \base, \byte
    msp430_each_from xor, @\byte+, \z0, \z1, \z2, \z3, \z4, \z5, \z6, \z7
.endm

; Multiplies words by x^8, which moves each into the register before it. The low byte of `carry`
; brings the byte before them, and that of the last word takes their last.
.macro ghash_shift carry, word, rest:vararg
  .ifnb \word
    swpb \word
    xor.b \word, \carry
    xor \word, \carry
    ghash_shift \word, \rest
  .endif
.endm

; Step j of the first pass. Word j leaves the window. In step 0, `carry` still holds X1.
.macro ghash_up j, z0, z1, z2, z3, z4, z5, z6, z7, carry
  .if \j == 0
    ghash_add_multiple mov, mov, \z7, \z0, \z1, \z2, \z3, \z4, \z5, \z6, \z7
    swpb \carry
    mov.b \carry, r14
    mov.b \z0, \carry
    msp430_each swpb, \carry, \z0
  .else
    .if \j > 1
    mov.b 4 * \j - 1(sp), r14
    .endif
    ghash_add_multiple xor, mov, \z7, \z0, \z1, \z2, \z3, \z4, \z5, \z6, \z7
    ghash_shift \carry, \z0
  .endif
  .if \j < 7
    push \carry
  .else
    ghash_shift \z0, \z1, \z2, \z3, \z4, \z5, \z6, \z7
  .endif
.endm

; word += (the low byte of `top`) * (1 + x + x^2 + x^7), which stays within a word. Changes `top`.
; With its bytes swapped, a word is multiplied by x by a shift to the right.
.macro ghash_fold_byte top, word, sum=r14
    mov.b \top, \sum
    xor \sum, \word
    mov \sum, \top
    swpb \top
    rla \sum                        ; clears the carry too
    rrc \top
    xor \top, \sum
    rra \top
    xor \top, \sum
    swpb \sum
    xor \sum, \word
.endm

; Replaces the window's top word by the next one below it, popped, and adds
; top * (1 + x + x^2 + x^7) to that and to the first byte of `next`.
.macro ghash_fold top, next, sum=r15, spill=r14
    mov.b \top, \sum
    swpb \top
    mov.b \top, \spill
    rla.b \spill
    rlc \sum                        ; (sum, spill) = top * x^8 / x
    xor \spill, \next
    xor \top, \sum
    and #0, \spill                  ; clears the carry too
    rrc \top
    rrc.b \spill
    xor \top, \sum
    xor \spill, \next
    rra \top
    rrc.b \spill
    xor \spill, \next
    xor \sum, \top
    swpb \top
    xor @sp+, \top
.endm

; Step j of the second pass, which counts down.
.macro ghash_down j, z0, z1, z2, z3, z4, z5, z6, z7
  .if \j > 1
    mov.b 4 * \j - 2(sp), r14
  .elseif \j == 1
    mov.b 3(sp), r14
  .else
    mov.b @sp, r14
  .endif
    ghash_add_multiple xor, xor, r15, \z0, \z1, \z2, \z3, \z4, \z5, \z6, \z7
  .if \j > 0
    ghash_fold \z7, \z0
  .endif
.endm

; In: r12 the middle of the tables, r13 the sum, r14 at least one block at any address, r15 their end.
; Out: for each block, sum = (sum ^ block) * H.  Changes: as C.
cipher16_begin cipher16_ghash_fast
    msp430_save
    msp430_each push, r13, r15
    msp430_each_from mov, @r13+, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    mov r14, r15
    mov #ghash_entry_mask, r13
    bit #1, r15
    jnz 3f
1:  call #cipher16_ghash_absorb
    cmp @sp, r15
    jne 1b
2:  incd sp
    pop r13
    msp430_store r13, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    msp430_return
3:  call #cipher16_ghash_absorb_odd
    cmp @sp, r15
    jne 3b
    jmp 2b
cipher16_end cipher16_ghash_fast

; With the two below, the subroutines that ../accelerator/gcm.s asks of a hash.
cipher16_begin cipher16_ghash_start
    mov #ghash_entry_mask, r13
    .globl cipher16_ghash_finish
cipher16_ghash_finish:
    ret
cipher16_end cipher16_ghash_start

; In: the sum in w0 to w7, r12 the middle of the tables, r13 the mask, and r15 a block, which for the second
; entry is at an even address.  Out: sum = (sum ^ block) * H, and r15 past the block.  Changes: r14.
cipher16_begin cipher16_ghash_absorb_odd
  .irp word, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    mov.b @r15+, r14
    xor r14, \word
    mov.b @r15+, r14
    swpb r14
    xor r14, \word
  .endr
    jmp 1f
    .globl cipher16_ghash_absorb
cipher16_ghash_absorb:
    msp430_each_from xor, @r15+, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7

    ; The odd bytes of X0 and X1 are taken from their registers, so the even ones share a word.
1:  msp430_each push, r15, \w7, \w6, \w5, \w4, \w3, \w2, \w0
    mov.b \w1, 1(sp)
    swpb \w0
    mov.b \w0, r14

    ; The registers start in the order that leaves the result in w0 to w7.
    ghash_up 0, \w2, \w3, \w4, \w5, \w6, r15, \w7, \w0, \w1
    ghash_up 1, \w3, \w4, \w5, \w6, r15, \w7, \w0, \w1, \w2
    ghash_up 2, \w4, \w5, \w6, r15, \w7, \w0, \w1, \w2, \w3
    ghash_up 3, \w5, \w6, r15, \w7, \w0, \w1, \w2, \w3, \w4
    ghash_up 4, \w6, r15, \w7, \w0, \w1, \w2, \w3, \w4, \w5
    ghash_up 5, r15, \w7, \w0, \w1, \w2, \w3, \w4, \w5, \w6
    ghash_up 6, \w7, \w0, \w1, \w2, \w3, \w4, \w5, \w6, r15
    ghash_up 7, \w0, \w1, \w2, \w3, \w4, \w5, \w6, r15, \w7
    ghash_fold_byte r15, \w7

    ghash_down 7, \w7, \w0, \w1, \w2, \w3, \w4, \w5, \w6
    ghash_down 6, \w6, \w7, \w0, \w1, \w2, \w3, \w4, \w5
    ghash_down 5, \w5, \w6, \w7, \w0, \w1, \w2, \w3, \w4
    ghash_down 4, \w4, \w5, \w6, \w7, \w0, \w1, \w2, \w3
    ghash_down 3, \w3, \w4, \w5, \w6, \w7, \w0, \w1, \w2
    ghash_down 2, \w2, \w3, \w4, \w5, \w6, \w7, \w0, \w1
    ghash_down 1, \w1, \w2, \w3, \w4, \w5, \w6, \w7, \w0
    ghash_down 0, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7

    add #14, sp
    pop r15
    ret
cipher16_end cipher16_ghash_absorb_odd

; Fills a table with the multiples of the element in w0 to w7, and leaves that multiplied by x^4.
; `table` is entry 0, and `bit` starts as the signed offset of entry 8, which is the element itself.
; Each round makes the entries that have its bit as their lowest.
.macro ghash_fill table=r12, from=r13, to=r14, bit=r15
    mov \table, \to
    mov #16, \from
4:  clr.b 0(\to)
    inc \to
    dec \from
    jnz 4b
1:  mov \table, \from
2:  mov \from, \to
    add \bit, \to
    msp430_store \to, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    .set ghash_at, 0
  .rept 8
    xor @\from+, ghash_at(\to)
    .set ghash_at, ghash_at + 2
  .endr
    mov \to, \from
    add \bit, \from
    cmp.b \table, \from             ; 256 bytes away, either way
    jne 2b
    clrc
  .irp word, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    swpb \word
    rrc \word
    swpb \word
  .endr
    subc \to, \to
    and #0xE1, \to
    xor #0xE1, \to
    xor \to, \w0
    rra \bit
    bit #8, \bit
    jz 1b
.endm

; In: r12 the tables, r13 H.  Out: the tables filled.  Changes: as C.
cipher16_begin cipher16_ghash_fast_tables
    msp430_save
    msp430_each_from mov, @r13+, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    add #256-16, r12
    mov #-8*16, r15
3:  ghash_fill
    add #16, r12
    tst r15
    mov #8*16, r15
    jn 3b
    msp430_return
cipher16_end cipher16_ghash_fast_tables
