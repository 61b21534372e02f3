; The key schedule. `next` is the result, which is also returned; `key` has `length` bytes at any
; address; `end` starts as the length of the result. The latest column is `top` and `bottom`, and
; `place` is the offset of the next one within a key's length.

cipher16_begin cipher16_aes_study_expand
  .irp saved, \constant, \top, \bottom, \place, \next
    push \saved
  .endr
    add \next, \end
    mov \length, \place
1:  mov.b @\key+, \byte
    mov.b \byte, 0(\next)
    inc \next
    dec \place
    jnz 1b
    mov @sp, \earlier
    mov -4(\next), \top
    mov -2(\next), \bottom
    mov #1, \constant

    ; SubWord.
2:
  .irp word, \top, \bottom
    mov.b \word, \byte
    swpb \word
    mov.b \word, \word
    mov.b {SBOX}(\byte), \byte
    mov.b {SBOX}(\word), \word
    swpb \word
    bis \byte, \word
  .endr
    tst \place
    jnz 3f

    ; RotWord, and the round constant.
    mov \top, \byte
    xor.b \bottom, \byte
    xor \byte, \top
    xor \byte, \bottom
    swpb \top
    swpb \bottom
    xor \constant, \top
    rla.b \constant
    jnc 3f
    mov #0x1b, \constant

3:  xor @\earlier+, \top
    xor @\earlier+, \bottom
    mov \top, 0(\next)
    mov \bottom, 2(\next)
    add #4, \next
    cmp \end, \next
    jeq 5f
    add #4, \place
    cmp \length, \place
    jne 4f
    clr \place
    jmp 2b
    ; A key of 32 bytes also takes SubWord half-way.
4:  cmp #16, \place
    jne 3b
    cmp #32, \length
    jne 3b
    jmp 2b

5:
  .irp saved, \next, \place, \bottom, \top, \constant
    pop \saved
  .endr
    ret
cipher16_end cipher16_aes_study_expand
