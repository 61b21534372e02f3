; The MSP430 EABI's integer helpers. Operands are R12 and R13, or R13:R12 and R15:R14; the result
; replaces the first. They are weak, so that another library's may take their place.

.macro eabi_helper name
        .section .text.\name, "ax", @progbits
        .p2align 1
        .weak   \name
        .type   \name, @function
\name:
.endm

.macro eabi_return name
        ret
        .size   \name, . - \name
.endm

eabi_helper __mspabi_mpyi
        mov     r12, r14
        clr     r12
1:      clrc
        rrc     r13
        jnc     2f
        add     r14, r12
2:      rla     r14
        tst     r13
        jnz     1b
eabi_return __mspabi_mpyi

eabi_helper __mspabi_mpyl
        push    r10
        mov     r12, r10                ; R11:R10 is the first operand, doubled on each pass
        mov     r13, r11
        clr     r12
        clr     r13
1:      clrc
        rrc     r15
        rrc     r14
        jnc     2f
        add     r10, r12
        addc    r11, r13
2:      rla     r10
        rlc     r11
        tst     r14
        jnz     1b
        tst     r15
        jnz     1b
        pop     r10
eabi_return __mspabi_mpyl

; Long division: the dividend leaves at the top as the quotient enters. The remainder stays in R14.
eabi_helper __mspabi_divu
        clr     r14
        mov     #16, r15
1:      rla     r12
        rlc     r14
        cmp     r13, r14
        jlo     2f
        sub     r13, r14
        inc     r12
2:      dec     r15
        jnz     1b
eabi_return __mspabi_divu

eabi_helper __mspabi_remu
        call    #__mspabi_divu
        mov     r14, r12
eabi_return __mspabi_remu

; The same on 32 bits. The remainder stays in R15:R14.
eabi_helper __mspabi_divul
        push    r10
        push    r9
        clr     r9
        clr     r10
        mov     #32, r11
1:      rla     r12
        rlc     r13
        rlc     r9
        rlc     r10
        cmp     r15, r10
        jne     2f
        cmp     r14, r9
2:      jlo     3f
        sub     r14, r9
        subc    r15, r10
        inc     r12
3:      dec     r11
        jnz     1b
        mov     r9, r14
        mov     r10, r15
        pop     r9
        pop     r10
eabi_return __mspabi_divul

eabi_helper __mspabi_remul
        call    #__mspabi_divul
        mov     r14, r12
        mov     r15, r13
eabi_return __mspabi_remul

; Shifts R13:R12 by the low five bits of R14.
.macro eabi_shift name, first, second, third=
eabi_helper \name
        and     #31, r14
        jz      2f
1:      \first
        \second
        \third
        dec     r14
        jnz     1b
2:
eabi_return \name
.endm

eabi_shift __mspabi_slll, "rla r12", "rlc r13"
eabi_shift __mspabi_sral, "rra r13", "rrc r12"
eabi_shift __mspabi_srll, "clrc", "rrc r13", "rrc r12"
