; SGCM's hash modulo p = 2^128 + c, on the MPY32 multiplier.
;
; The key holds H * 2^(32 i) mod p for each 32-bit limb i of the factor, so the four rows add up in
; place, to a product of 163 bits in w0 to w7 and r12 to r14, low word first. Folding its top by 2^128 = -c leaves
; 128 bits and a borrow, which is worth c: the key starts with c * H, for the next product.
;
; Results are read in rising order, each by an absolute address, so none is read too early.

.set mpy32_c, 12451
.set mpy32_op1, 0x04C0
.set mpy32_op2, 0x04C8
.set mpy32_op1_low, 0x04D0
.set mpy32_op1_high, 0x04D2
.set mpy32_op2_low, 0x04E0
.set mpy32_op2_high, 0x04E2
.set mpy32_res0, 0x04E4
.set mpy32_res1, 0x04E6
.set mpy32_res2, 0x04E8
.set mpy32_res3, 0x04EA
.set mpy32_control, 0x04EC

; A word after each row of the key is all ones if another row follows. Without the multiplier, none does.
.set mpy32_present, 36

; Between blocks the product's top word is on the stack, which leaves r14 to the caller. These are the
; slots as a subroutine finds them.
.set mpy32_key, 4
.set mpy32_top, 6

; No handler can run between these two, and the firmware's fractional or saturating mode is kept.
.macro mpy32_claim
    push sr
    dint
    nop
    msp430_push_indexed mpy32_control, 2
    clr &mpy32_control
.endm

.macro mpy32_release
    msp430_move_next 1, mpy32_control, 2
    pop sr
    nop
.endm

; Leaves 128 bits in w0 to w7, and all ones in r14 if they borrowed. As r14 <= 4, r14 * c and the
; top word of (r12, r13) * c add up within a word.
.macro mpy32_fold
    mov #mpy32_c, &mpy32_op1
    mov r14, &mpy32_op2
    mov &mpy32_res0, r14
    mov r12, &mpy32_op2_low
    mov r13, &mpy32_op2_high
    mov &mpy32_res0, r12
    mov &mpy32_res1, r13
    add &mpy32_res2, r14
    sub r12, \w0
    subc r13, \w1
    subc r14, \w2
    msp430_each sbc, \w3, \w4, \w5, \w6, \w7
    subc r14, r14
.endm

; Adds the limb times the key's next 32 bits to four words. `first` is `add` or `addc`.
.macro mpy32_add_product first, a, b, c, d
    msp430_move_next 15, mpy32_op2_low, 2
    msp430_move_next 15, mpy32_op2_high, 2
    \first &mpy32_res0, \a
    addc &mpy32_res1, \b
    addc &mpy32_res2, \c
    addc &mpy32_res3, \d
.endm

; Adds the row of the limb that the multiplier holds. The key has the row's 32-bit parts in the order
; 0, 2, top bit, 1, 3, which makes two chains of carries.
.macro mpy32_row
    mpy32_add_product add, \w0, \w1, \w2, \w3
    mpy32_add_product addc, \w4, \w5, \w6, \w7
    msp430_move_next 15, mpy32_op2, 2
    addc &mpy32_res0, r12
    addc &mpy32_res1, r13
    adc r14
    mpy32_add_product add, \w2, \w3, \w4, \w5
    mpy32_add_product addc, \w6, \w7, r12, r13
    adc r14
.endm

; In: r12 the key, r13 the sum, r14 blocks at any address, r15 their count, not zero.
; Out: for each block, sum = (sum + block) * H.  Changes: as C.
cipher16_begin cipher16_mpy32_hash
    tst mpy32_present(r12)
    jnz 1f
    br #cipher16_mpy32_absent_hash
1:  msp430_save
    msp430_each push, r13, #0, r12, r15
    mov r14, r15
    msp430_each_from mov, @r13+, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12
    clr r13
    bit #1, r15
    jnz 3f
1:  call #cipher16_mpy32_absorb
    dec 0(sp)
    jnz 1b
2:  call #cipher16_mpy32_finish
    add #6, sp
    br #cipher16_mpy32_return_number
3:  call #cipher16_mpy32_absorb_odd
    dec 0(sp)
    jnz 3b
    jmp 2b
cipher16_end cipher16_mpy32_hash

; Ends a kernel, whose stack holds a place and then the saved registers, with the number in that place.
cipher16_begin cipher16_mpy32_return_number
    pop r15
    msp430_store r15, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12
    msp430_return
cipher16_end cipher16_mpy32_return_number

; With the entries below, the subroutines that ../accelerator/gcm.s asks of a hash.
cipher16_begin cipher16_mpy32_start
    msp430_each clr, r12, r13
    ret
cipher16_end cipher16_mpy32_start

; In: the product, and r15 a block, which for the second entry is at an even address.
; Out: product = (product + block) * H, and r15 past the block.  Changes: r14.
cipher16_begin cipher16_mpy32_absorb_odd
    push r15
    add #16, 0(sp)
    sub #16, sp
    mov sp, r14
1:
  .irp offset, 0, 1, 2, 3
    msp430_move_next 15, \offset, 14, 1
  .endr
    add #4, r14
    cmp 16(sp), r15
    jne 1b
    add @sp+, \w0
    msp430_each_from addc, @sp+, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    jmp 1f
    .globl cipher16_mpy32_absorb
cipher16_mpy32_absorb:
    add @r15+, \w0
    msp430_each_from addc, @r15+, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    push r15
1:  mov mpy32_top + 2(sp), r14
    msp430_each adc, r12, r13, r14
    mov mpy32_key + 2(sp), r15
.Lmpy32_fold:
    mpy32_claim
    mpy32_fold
    tst r15
    jz .Lmpy32_end

    mov \w0, &mpy32_op1_low
    mov \w1, &mpy32_op1_high
    msp430_each push, \w7, \w6, \w5, \w4, \w3, \w2
  .irp word, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12
    mov @r15+, \word
    and r14, \word
  .endr
    msp430_each clr, r13, r14
    jmp 2f
1:  msp430_move_next 1, mpy32_op1_low, 2
    msp430_move_next 1, mpy32_op1_high, 2
2:  mpy32_row
    bit @r15+, r15
    jnz 1b
    mpy32_release
    pop r15
    mov r14, mpy32_top(sp)
    ret

; In: the product, whose top word the second entry takes in r14.
; Out: the number below p that it is congruent to, in w0 to w7 and r12.  Changes: r13 to r15.
    .globl cipher16_mpy32_finish
cipher16_mpy32_finish:
    mov mpy32_top(sp), r14
cipher16_mpy32_reduce:
    clr r15
    jmp .Lmpy32_fold
.Lmpy32_end:
    msp430_each clr, r12, &mpy32_op1_low, &mpy32_op1_high, &mpy32_op2_low, &mpy32_op2_high
    and #mpy32_c, r14               ; while zero times zero wipes the multiplier
    add r14, \w0
    msp430_each adc, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12
    mpy32_release
    ret
cipher16_end cipher16_mpy32_absorb_odd
