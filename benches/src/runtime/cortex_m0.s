        .section .text.probe_runtime, "ax", %progbits
        .p2align 1
        .globl  main
        .thumb_func
main:   b       main
