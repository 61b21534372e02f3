        .pushsection .text.probe_runtime, "ax", @progbits
        .p2align 1
        .globl  main, probe_interrupt
main:   rjmp    main

        .type   probe_interrupt, @function
probe_interrupt:
        push    r16
        ldi     r16, 0xde
        .rept   4
        push    r16
        .endr
        .rept   5
        pop     r16
        .endr
        reti
        .size   probe_interrupt, . - probe_interrupt
        .popsection
