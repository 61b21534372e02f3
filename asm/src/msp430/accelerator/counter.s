; Counter mode, and CCM, whose two operations a block take turns in the module.
;
;   ctr, secret_ctr(input: r12, output: r13, blocks: r14, counter: r15)
;   ccm(the same, and on the stack: mac, half)

; The frame.
        .set    ACCELERATOR_COUNTER, 0
        .set    ACCELERATOR_BLOCKS, 2
        .set    ACCELERATOR_CCM_MAC, 4 + ACCELERATOR_SAVED
        .set    ACCELERATOR_CCM_HALF, ACCELERATOR_CCM_MAC + 2

; Adds one to a public counter.
accelerator_begin increment
        mov     r15, r14
        add     #16, r14
1:      dec     r14
        inc.b   0(r14)
        jnz     2f
        cmp     r15, r14
        jne     1b
2:      ret
accelerator_end increment

; The same, with no branch.
accelerator_begin increment_secret
        inc.b   15(r15)
  .irp offset, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
        adc.b   \offset(r15)
  .endr
        ret
accelerator_end increment_secret

; Starts the module before it builds the frame.
.macro accelerator_start_counting blocks=r14, counter=r15
        tst     \blocks
        jz      9f
        accelerator_call feed
        accelerator_save
        push    \blocks
        sub     #16, \counter
        push    \counter
.endm

.macro accelerator_stop_counting address
        mov     \address, r15
        add     #4, r1
        br      #cipher16_accelerator_leave
9:      ret
.endm

.macro accelerator_ctr name, increment, input=r12, output=r13
accelerator_begin \name
        accelerator_start_counting
1:      accelerator_call \increment, ACCELERATOR_COUNTER(r1)
        accelerator_call load, \input
        mov     r15, \input
        dec     ACCELERATOR_BLOCKS(r1)
        jz      2f
        accelerator_call exchange, ACCELERATOR_COUNTER(r1)
        accelerator_call store, \output
        add     #16, \output
        jmp     1b
2:      accelerator_stop_counting \output
accelerator_end \name
.endm

accelerator_ctr ctr, increment
accelerator_ctr secret_ctr, increment_secret

; A half begins with the counter in the module and the MAC in S. It ends with MAC ^ plaintext in the
; module and the output in S.
.macro accelerator_ccm input=r12, output=r13, mac_in_half=ACCELERATOR_CCM_MAC+2(r1)
accelerator_begin ccm
        accelerator_start_counting
        accelerator_call load, ACCELERATOR_CCM_MAC(r1)
1:      accelerator_call increment, ACCELERATOR_COUNTER(r1)
        mov     ACCELERATOR_CCM_HALF(r1), r14
        call    r14
        accelerator_call store, \output
        add     #16, \output
        accelerator_call clear
        dec     ACCELERATOR_BLOCKS(r1)
        jz      2f
        accelerator_call exchange, ACCELERATOR_COUNTER(r1)
        jmp     1b
2:      accelerator_stop_counting ACCELERATOR_CCM_MAC(r1)
accelerator_end ccm

; The plaintext is read twice, once in each wait.
accelerator_begin ccm_sealing_half
        accelerator_call add, \input
        accelerator_call store, \mac_in_half
        accelerator_call clear
        accelerator_call exchange
        mov     \input, r15
        add     #16, \input
        br      #cipher16_accelerator_add
accelerator_end ccm_sealing_half

; MAC ^ ciphertext is ready before the key stream is, so the MAC's block starts as soon as when
; sealing. The plaintext is taken back out of it during the next wait.
accelerator_begin ccm_opening_half
        accelerator_call store, \mac_in_half
        accelerator_call add, \input
        mov     r15, \input
        accelerator_call chain
        mov     \mac_in_half, r15
        br      #cipher16_accelerator_add
accelerator_end ccm_opening_half
.endm

accelerator_ccm
