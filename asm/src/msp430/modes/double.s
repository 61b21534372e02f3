; Multiplies a big-endian block by x. Between bytes the carry waits in a register.

.macro modes_double block=r12, end=r13, polynomial=r14, cursor=r15, carry=r11
    add \block, \end
    mov \end, \cursor
    clr \carry
1:  dec \cursor
    rra \carry
    addc.b @\cursor, 0(\cursor)
    adc \carry
    cmp \block, \cursor
    jne 1b
    dec \carry
    bic \carry, \polynomial
    xor.b \polynomial, -1(\end)
    ret
.endm

; (block: r12, length: r13, polynomial: r14)
cipher16_begin cipher16_double
    modes_double
cipher16_end cipher16_double
