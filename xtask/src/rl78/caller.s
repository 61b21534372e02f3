; Calls a kernel as a C program would, and then prints all that the kernel could have changed.
;
; xtask defines FIRST, SECOND and THIRD (the arguments) and INTERRUPTS. The linker defines `kernel`.

    .set SERIAL_DATA, 0xfff10           ; the simulator prints what is written here
    .set TIMER_COUNT, 0xf0180
    .set TIMER_MASK, 0xfffe6
    .set SHORT_ADDRESSES, 0xfe20        ; the compilers' work area, and the other register banks
    .set FIRST_BANK, 0xfef8

.macro restart_timer
    movw ax, #37
    movw !TIMER_COUNT, ax
.endm

.macro print from, to
    movw hl, #\from
1:  mov a, [hl]
    mov !SERIAL_DATA, a
    incw hl
    movw ax, hl
    cmpw ax, #\to
    bnz $1b
.endm

    .section .vectors,"a"
    .short _start
    .org 0x2c
    .short tick

    .section .caller,"ax"
    .globl _start
_start:
    movw sp, #stack_top
    mov es, #5
    mov cs, #0
    movw hl, #stack_bottom
1:  mov a, es:[hl]
    mov [hl], a
    incw hl
    movw ax, hl
    cmpw ax, #data_end
    bnz $1b
    movw hl, #SHORT_ADDRESSES
1:  mov [hl+0], #0xa5
    incw hl
    movw ax, hl
    cmpw ax, #FIRST_BANK
    bnz $1b
  .if INTERRUPTS
    mov !TIMER_MASK, #0
    restart_timer
    ei
  .endif
    movw ax, #FIRST
    movw bc, #SECOND
    movw de, #0xa500 + THIRD
    call $!kernel
    di

    movw ax, sp
    mov !SERIAL_DATA, a
    mov a, x
    mov !SERIAL_DATA, a
    mov a, es
    mov !SERIAL_DATA, a
    mov a, cs
    mov !SERIAL_DATA, a
    mov a, psw
    and a, #0x28                        ; the register bank
    mov !SERIAL_DATA, a
    print SHORT_ADDRESSES, FIRST_BANK
    print stack_bottom, data_end
    clrb a                              ; the exit status
    halt

; Spoils the bytes just below the stack pointer.
tick:
    push ax
    restart_timer
    pop ax
    reti

    .section .ram,"aw"
    .incbin "ram.bin"
