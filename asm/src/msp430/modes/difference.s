; The OR of left ^ right, into the low byte of `bits`. `end` starts as the length.
    clr {bits}
    mov {left}, {step}
    bis {right}, {step}
    bis {end}, {step}
    add {left}, {end}
    rra {step}
    jnc 4f
    jmp 2f
1:  mov.b @{left}+, {step}
    xor.b @{right}+, {step}
    bis {step}, {bits}
2:  cmp {left}, {end}
    jne 1b
    jmp 4f
3:  mov @{left}+, {step}
    xor @{right}+, {step}
    bis {step}, {bits}
4:  cmp {left}, {end}
    jne 3b
    mov {bits}, {step}
    swpb {step}
    bis {step}, {bits}
