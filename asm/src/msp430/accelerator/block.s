; Single blocks, in whichever direction the module is set to. Each kernel takes the block in r12.

accelerator_begin crypt_aligned
        accelerator_call feed, r12
        accelerator_await_result
        accelerator_to_memory mov, @r14, r12
        ret
accelerator_end crypt_aligned

; The module takes and gives bytes as well as words, which serves a block at an odd address.
accelerator_begin start
        mov     r12, r15
        bit     #1, r12
        jnz     1f
        br      #cipher16_accelerator_feed
1:      add     #16, r12
2:
  .rept 4
        .word   0x4ff2, ACCELERATOR_INPUT       ; mov.b @r15+, &ACCELERATOR_INPUT
  .endr
        cmp     r12, r15
        jne     2b
        ret
accelerator_end start

accelerator_begin finish
        bit     #1, r12
        jnz     1f
        accelerator_await_result
        accelerator_to_memory mov, @r14, r12
        ret
1:      mov     #4, r15
        accelerator_await_result
2:
  .irp offset, 0, 1, 2, 3
        mov.b   @r14, \offset(r12)
  .endr
        add     #4, r12
        dec     r15
        jnz     2b
        ret
accelerator_end finish
