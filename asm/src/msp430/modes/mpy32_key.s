; SGCM's set-up for the MPY32: finding the multiplier, making its key, and hashing without it.
; A number is in w0 to w7 and r12.

; In: nothing.  Out: r12 is not zero if the MPY32 is there.  Changes: r12 to r14.
;
; On older parts these addresses are RAM. So nothing else runs until the two words are as they were.
cipher16_begin cipher16_mpy32_probe
    push sr
    dint
    nop
    mov &mpy32_op1, r13
    mov &mpy32_op2, r14
    mov #1, &mpy32_op1
    mov #0, &mpy32_op2
    mov &mpy32_res0, r12
    mov #1, &mpy32_op2
    xor &mpy32_res0, r12
    mov r13, &mpy32_op1
    mov r14, &mpy32_op2
    pop sr
    nop
    ret
cipher16_end cipher16_mpy32_probe

; In: r12 the key, with its word `mpy32_present` set, r13 the encrypted block of zeros.
; Out: the key's numbers, or without the multiplier only H, in the first.  Changes: as C.
cipher16_begin cipher16_mpy32_key
    msp430_save
    push r12
    mov r12, r15
    msp430_each_from mov, @r13+, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    clr r12
    incd \w0
    msp430_each adc, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12
    tst mpy32_present(r15)
    jz 2f

    ; Each row is 2^32 times the one before.
    decd r15
1:  add #20, r15
    msp430_store r15, \w0, \w1, \w4, \w5, r12, \w2, \w3, \w6, \w7
    msp430_move_down r14, r12, \w6, \w4, \w2, \w0, #0
    msp430_move_down r13, \w7, \w5, \w3, \w1, #0
    push r15
    call #cipher16_mpy32_reduce
    pop r15
    mov r15, r14
    sub @sp, r14
    cmp #18 + 3 * 20, r14
    subc r14, r14
    mov r14, 18(r15)
    jnz 1b

    ; c * H = p - 2^128 * H
    msp430_each inv, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12
    add #mpy32_c + 1, \w0
    msp430_each adc, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    addc #1, r12
2:  br #cipher16_mpy32_return_number
cipher16_end cipher16_mpy32_key

; In: r13 H, r14 a word.  Out: number = 2^16 number + word * H.  Changes: r14, r15.
; It goes a bit at a time, and the number stays below p.
cipher16_begin cipher16_mpy32_horner
    push r14
    push #16
1:  rla 2(sp)
    subc r15, r15
    rla \w0
    msp430_each rlc, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12
  .irp word, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12
    mov @r13+, r14
    bic r15, r14
    addc r14, \word                 ; the doubling left no carry
  .endr
    sub #18, r13

    rra r12                         ; the top is at most 3, and worth -c
    subc r15, r15
    mov #mpy32_c, r14
    bic r15, r14
    dec r12
    mov #2 * mpy32_c, r15
    bic r12, r15
    add r15, r14
    sub r14, \w0
    msp430_each sbc, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    subc r14, r14                   ; a negative result gets p added
    and #mpy32_c, r14
    clr r12
    add r14, \w0
    msp430_each adc, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12
    dec 0(sp)
    jnz 1b
    add #4, sp
    ret
cipher16_end cipher16_mpy32_horner

; In, out and changes: as `cipher16_mpy32_hash`, with a key that starts with H.
cipher16_begin cipher16_mpy32_absent_hash
    msp430_each push, r15, r14, r13, r12
1:  call #.Lmpy32_absent_block
    dec 6(sp)
    jnz 1b
    add #8, sp
    ret

.Lmpy32_absent_block:
    msp430_save
    mov msp430_arguments(sp), r13
    mov msp430_arguments + 2(sp), r15
    mov msp430_arguments + 4(sp), r14
    push r15
    mov #16, \w0
    clr \w1
1:  rra \w1                         ; between bytes the carry waits here
    addc.b @r14+, 0(r15)
    adc \w1
    inc r15
    dec \w0
    jnz 1b
    mov r14, msp430_arguments + 6(sp)
    add \w1, 0(r15)
    msp430_each clr, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12
1:  push r15
    mov @r15, r14
    call #cipher16_mpy32_horner
    pop r15
    decd r15
    cmp @sp, r15
    jhs 1b
    br #cipher16_mpy32_return_number
cipher16_end cipher16_mpy32_absent_hash
