; The linker script gives WATCHDOG_CONTROL, and MULTIPLIER, which is zero on a part without one.

        .section .text.probe_runtime, "ax", @progbits
        .p2align 1
        .globl  PreInit, main, probe_interrupt
PreInit:
        mov     #0x5a80, &WATCHDOG_CONTROL
        ret

main:   jmp     main
        nop                             ; erratum CPU40

        .type   probe_interrupt, @function
probe_interrupt:
        push    r15
        mov     #0xdead, r15
        .rept   8
        push    r15
        .endr
        add     #16, r1
        mov     #MULTIPLIER, r15
        tst     r15
        jz      1f
        mov     #0xdead, 0(r15)         ; MPY
        mov     #0xbeef, 8(r15)         ; OP2
1:      pop     r15
        reti
        .size   probe_interrupt, . - probe_interrupt
