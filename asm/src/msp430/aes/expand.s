; The key schedule for a key of any length, a column at a time. A column comes out as two words:
; rows 0 and 2, then rows 1 and 3.

.ifndef aes_expand_defined
.set aes_expand_defined, 1

; `look_up` is a macro that takes the byte in a register through the S-box. It may read r15.
.macro aes_expand name, look_up, result=r12, source=r13, key_bytes=r14, next=r4, earlier=r5, end=r6, phase=r7, constant=r8, scratch=r9, even=r10, odd=r11
; In: r12 the result, r13 the key, r14 the result's length.  Out: the schedule.  Changes: as C, but not r12.
cipher16_begin \name
    msp430_save
    msp430_each_from mov, \result, \next, \earlier, \end
    add r14, \end
    sub #7 * 16, \key_bytes
    rra \key_bytes
    rra \key_bytes

    mov \key_bytes, \phase
1:
  .irp at, 0, 2, 1, 3
    msp430_move_next 13, \at, 4, 1      ; a byte from `source` to `next`
  .endr
    add #4, \next
    sub #4, \phase
    jnz 1b
    mov -4(\next), \even
    mov -2(\next), \odd
    mov #1, \constant

    ; RotWord, SubWord and the constant, at each multiple of the key's length.
2:  mov \key_bytes, \phase
    call #5f
    swpb \odd
    call #5f
    mov \even, \scratch
    mov \odd, \even
    mov \scratch, \odd
    xor \constant, \even
    rla.b \constant
    jnc 3f
    mov #0x1b, \constant
3:  xor @\earlier+, \even
    xor @\earlier+, \odd
    msp430_store \next, \even, \odd
    add #4, \next
    cmp \end, \next
    jeq 4f
    sub #4, \phase
    jz 2b
    ; SubWord alone, half way through a 256-bit key.
    cmp #16, \phase
    jne 3b
    cmp #32, \key_bytes
    jne 3b
    call #5f
    call #5f
    jmp 3b
4:  msp430_return

    ; even, odd = odd, SubWord(even)
5:  mov.b \even, \source
    \look_up \source
    swpb \even
    mov.b \even, \scratch
    \look_up \scratch
    mov \odd, \even
    swpb \scratch
    mov \source, \odd
    bis \scratch, \odd
    ret
cipher16_end \name
.endm

.endif
