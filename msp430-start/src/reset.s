; The symbols come from msp430-rt's linker script, which aligns both sections to words.

        .section .Reset, "ax", @progbits
        .p2align 1
        .weak   Reset
        .type   Reset, @function
Reset:
        mov     #_stack_start, r1
        call    #PreInit

        mov     #_ebss, r12
1:      cmp     #_sbss, r12
        jeq     2f
        decd    r12
        clr     0(r12)
        jmp     1b

2:      mov     #_sidata, r13
        mov     #_sdata, r12
3:      cmp     #_edata, r12
        jeq     4f
        mov     @r13+, r14
        mov     r14, 0(r12)
        incd    r12
        jmp     3b

4:      br      #main
        .size   Reset, . - Reset

; What the compiler calls for a trap, such as `core::intrinsics::abort`.
        .section .text.abort, "ax", @progbits
        .p2align 1
        .weak   abort
        .type   abort, @function
abort:
        dint
        nop
1:      jmp     1b
        .size   abort, . - abort
