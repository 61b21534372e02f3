; GHASH by the comb method, with tables of H times each high nibble and each low one.
;
; An element is eight big-endian words, so multiplying by x is a shift to the right. The product has
; 16 words, and a window of eight of them is in registers: word j is in r(4 + j mod 8), so moving
; the window costs nothing. The first pass takes the factor's odd bytes and moves the window up.
; Then everything is multiplied by x^8. The second pass takes the even bytes and moves it down, and
; folds each word that leaves into the two that are 128 bits lower.
;
; The frame interleaves the factor's words X and the first pass's low words S, in the order in
; which the second pass pops them: S7 X7 S6 X6 ... S0 X0. The arguments lie above it.

.set ghash_frame, 32
.set ghash_data, 0
.set ghash_count, 2

; Adds H times the low byte of `byte` to the window. `old` is the instruction that first touches its
; words but the last, and `new` the last: `mov` for a word that has just come in, else `xor`.
.macro ghash_add_multiple old, new, z0, z1, z2, z3, z4, z5, z6, z7, high=r12, entry=r13, byte=r14, low=r15
    mov \byte, \entry
    and #0xF0, \entry
    add \high, \entry
    modes_each_from \old, @\entry+, \z0, \z1, \z2, \z3, \z4, \z5, \z6
    \new @\entry, \z7
    modes_each rla.b, \byte, \byte, \byte, \byte
    add \low, \byte
    modes_each_from xor, @\byte+, \z0, \z1, \z2, \z3, \z4, \z5, \z6, \z7
.endm

; Step j of the first pass. Word j leaves the window, and is stored a byte further on.
.macro ghash_up j, z0, rest:vararg
    .set ghash_s, 28 - 4 * \j
    mov.b ghash_s+3(sp), r14
  .if \j == 0
    ghash_add_multiple mov, mov, \z0, \rest
  .else
    ghash_add_multiple xor, mov, \z0, \rest
  .endif
  .if \j < 7
    ; S7 has only this byte, which the shift between the passes wants as a low one.
    .if \j == 6
      mov.b \z0, 0(sp)
    .else
      mov.b \z0, ghash_s-3(sp)
    .endif
    swpb \z0
    .if \j == 0
      mov.b \z0, \z0
      mov \z0, ghash_s(sp)
    .else
      mov.b \z0, ghash_s(sp)
    .endif
  .endif
.endm

; Shifts two words right by a byte. `carry` brings the byte before them, and takes their last.
.macro ghash_shift_pair first, second, carry=r13, between=r14
    mov.b \first, \between
    xor \between, \first
    xor \carry, \first
    swpb \first
    mov.b \second, \carry
    xor \carry, \second
    xor \between, \second
    swpb \second
.endm

; word += (byte, 0) * (1 + x + x^2 + x^7), which stays within a word.
.macro ghash_fold_byte word, byte=r13, shifted=r14
    mov \byte, \shifted
    swpb \shifted
    rla \byte
    xor \byte, \word
    xor \shifted, \word
    clrc
    rrc \shifted
    xor \shifted, \word
    rra \shifted
    xor \shifted, \word
.endm

; Replaces the window's top word by the next one below it, popped, and adds
; top * (1 + x + x^2 + x^7) to that and to `next`.
.macro ghash_fold top, next, sum=r13, spill=r14
    mov \top, \spill
    swpb \spill
    mov.b \spill, \sum
    xor \sum, \spill
    rla \spill
    rlc \sum                        ; (sum, spill) = top * x^8 / x
    xor \spill, \next
    xor \top, \sum
    and #0, \spill                  ; clears the carry too
    rrc \top
    rrc \spill
    xor \top, \sum
    xor \spill, \next
    rra \top
    rrc \spill
    xor \spill, \next
    xor \sum, \top
    xor @sp+, \top
.endm

; A step of the second pass.
.macro ghash_down z0, z1, z2, z3, z4, z5, z6, z7, fold=1
    pop r14
    ghash_add_multiple xor, xor, \z0, \z1, \z2, \z3, \z4, \z5, \z6, \z7
  .if \fold
    ghash_fold \z7, \z0
  .endif
.endm

; (tables: r12, sum: r13, blocks: r14, count: r15), with a count of at least one.
cipher16_begin cipher16_ghash_fast
    modes_save
    modes_each push, r13, r15, r14
    modes_each_from mov, @r13+, r4, r5, r6, r7, r8, r9, r10, r11
    mov r12, r15
    add #256, r15

.Lghash_block:                      ; the sum is in r4 to r11, in memory order
    mov @sp, r13
    sub #ghash_frame, sp
    bit #1, r13
    jnz .Lghash_store
    modes_each_from xor, @r13+, r4, r5, r6, r7, r8, r9, r10, r11
.Lghash_store:
    .set ghash_x, ghash_frame - 2
  .irp word, r4, r5, r6, r7, r8, r9, r10, r11
    mov \word, ghash_x(sp)
    .set ghash_x, ghash_x - 4
  .endr
    bit #1, r13
    jz .Lghash_multiply
    mov sp, r14                     ; a block at an odd address is added by bytes
    add #ghash_frame, r14
1:  sub #4, r14
    xor.b @r13+, 2(r14)
    xor.b @r13+, 3(r14)
    cmp sp, r14
    jne 1b

.Lghash_multiply:
    mov r13, ghash_frame+ghash_data(sp)
    ghash_up 0, r4, r5, r6, r7, r8, r9, r10, r11
    ghash_up 1, r5, r6, r7, r8, r9, r10, r11, r4
    ghash_up 2, r6, r7, r8, r9, r10, r11, r4, r5
    ghash_up 3, r7, r8, r9, r10, r11, r4, r5, r6
    ghash_up 4, r8, r9, r10, r11, r4, r5, r6, r7
    ghash_up 5, r9, r10, r11, r4, r5, r6, r7, r8
    ghash_up 6, r10, r11, r4, r5, r6, r7, r8, r9
    ghash_up 7, r11, r4, r5, r6, r7, r8, r9, r10

    pop r13
    mov.b r13, r13
    ghash_shift_pair r11, r4
    ghash_shift_pair r5, r6
    ghash_shift_pair r7, r8
    ghash_shift_pair r9, r10
    ghash_fold_byte r11

    ghash_down r11, r4, r5, r6, r7, r8, r9, r10
    ghash_down r10, r11, r4, r5, r6, r7, r8, r9
    ghash_down r9, r10, r11, r4, r5, r6, r7, r8
    ghash_down r8, r9, r10, r11, r4, r5, r6, r7
    ghash_down r7, r8, r9, r10, r11, r4, r5, r6
    ghash_down r6, r7, r8, r9, r10, r11, r4, r5
    ghash_down r5, r6, r7, r8, r9, r10, r11, r4
    ghash_down r4, r5, r6, r7, r8, r9, r10, r11, 0

    modes_each swpb, r4, r5, r6, r7, r8, r9, r10, r11
    dec ghash_count(sp)
    jz 2f
    br #.Lghash_block
2:  add #4, sp
    pop r13
    modes_store r13, r4, r5, r6, r7, r8, r9, r10, r11
    modes_restore
    ret
cipher16_end cipher16_ghash_fast

; Fills a table with the multiples of the element in r4 to r11, and leaves that multiplied by x^4.
; Entry 8 is the element itself. Each round makes the entries that have its bit as their lowest.
.macro ghash_fill table=r12, from=r13, to=r14, bit=r15
    mov \table, \to
    mov #16, \bit
4:  clr.b 0(\to)
    inc \to
    dec \bit
    jnz 4b
    mov #8*16, \bit
1:  mov \table, \from
2:  mov \from, \to
    add \bit, \to
    modes_store \to, r4, r5, r6, r7, r8, r9, r10, r11
    .set ghash_at, 0
  .rept 8
    xor @\from+, ghash_at(\to)
    .set ghash_at, ghash_at + 2
  .endr
    mov \to, \from
    add \bit, \from
    sub \table, \to
    add \bit, \to
    tst.b \to
    jnz 2b
    clrc
    modes_each rrc, r4, r5, r6, r7, r8, r9, r10, r11
    subc \to, \to
    and #0xE100, \to
    xor #0xE100, \to
    xor \to, r4
    rra \bit
    cmp #16, \bit
    jhs 1b
.endm

; (tables: r12, H: r13)
cipher16_begin cipher16_ghash_fast_tables
    modes_save
    modes_each_from mov, @r13+, r4, r5, r6, r7, r8, r9, r10, r11
    modes_each swpb, r4, r5, r6, r7, r8, r9, r10, r11
    push #2
3:  ghash_fill
    add #256, r12
    dec 0(sp)
    jnz 3b
    incd sp
    modes_restore
    ret
cipher16_end cipher16_ghash_fast_tables
