; OCB's pass over whole blocks, in the direction that the module is set to.
;
;   ocb(input: r12, output: r13, blocks: r14, offset: r15, and on the stack: checksum, table, done, opening)
;
; S is the offset. A block's offset is put where its output will go, so that S can move on to the
; next block while the module works. There is no time for the subroutines that take any address: a
; block at an odd one is staged on the stack.

; The frame.
        .set    ACCELERATOR_OCB_STAGED_INPUT, 16        ; the staged output is at 0
        .set    ACCELERATOR_OCB_BLOCKS, 32
        .set    ACCELERATOR_OCB_INPUT, 34
        .set    ACCELERATOR_OCB_OUTPUT, 36
        .set    ACCELERATOR_OCB_OFFSET, 38
        .set    ACCELERATOR_OCB_FRAME, 40
        .set    ACCELERATOR_OCB_CHECKSUM, ACCELERATOR_OCB_FRAME + ACCELERATOR_SAVED
        .set    ACCELERATOR_OCB_TABLE, ACCELERATOR_OCB_CHECKSUM + 2
        .set    ACCELERATOR_OCB_DONE, ACCELERATOR_OCB_CHECKSUM + 4
        .set    ACCELERATOR_OCB_OPENING, ACCELERATOR_OCB_CHECKSUM + 6

; Copies the block at r14 to r15, by bytes.
accelerator_begin copy
  .irp offset, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        .word   0x4eff, \offset                 ; mov.b @r14+, offset(r15)
  .endr
        ret
accelerator_end copy

; `source` is the next block to start, and `target` is for the one in the module. Both are even, or
; zero if there is no such block.
.macro accelerator_ocb source=r12, target=r13
accelerator_begin ocb
        tst     r14
        jz      9f
        accelerator_save
  .irp argument, r15, r13, r12, r14
        push    \argument
  .endr
        sub     #32, r1
        accelerator_to_s mov, @r15+
        clr     \target

.Laccelerator_ocb_next:
        ; offset ^= table[ntz(number | 0x800)], by the trailing ones of the number before
        mov     ACCELERATOR_OCB_DONE(r1), r15
        inc     ACCELERATOR_OCB_DONE(r1)
        bic     #0x800, r15
        mov     ACCELERATOR_OCB_TABLE(r1), r14
        jmp     2f
1:      add     #16, r14
2:      rra     r15
        jc      1b
        accelerator_to_s xor, @r14+

        ; S = offset ^ input
        mov     ACCELERATOR_OCB_INPUT(r1), \source
        add     #16, ACCELERATOR_OCB_INPUT(r1)
        bit     #1, \source
        jz      1f
        mov     \source, r14
        mov     r1, \source
        add     #ACCELERATOR_OCB_STAGED_INPUT, \source
        accelerator_call copy, \source
1:      mov     \source, r14
        accelerator_to_s xor, @r14+
        tst     \target
        jz      1f

.Laccelerator_ocb_collect:
        accelerator_await_result
        accelerator_to_memory xor, @r14, \target
        tst     \source
        jz      2f
1:      accelerator_write_s

        ; checksum ^= the plaintext that is at hand
2:      mov     \source, r14
        tst     ACCELERATOR_OCB_OPENING(r1)
        jz      1f
        mov     \target, r14
1:      tst     r14
        jz      1f
        mov     ACCELERATOR_OCB_CHECKSUM(r1), r15
        accelerator_to_memory xor, @r14+, r15

        ; A staged output goes to its place.
1:      cmp     r1, \target
        jne     1f
        mov     r1, r14
        mov     #-16, r15
        add     ACCELERATOR_OCB_OUTPUT(r1), r15
        accelerator_call copy
1:      tst     \source
        jz      8f

        ; S = offset again, and so does the target of the block that has just started.
        accelerator_to_s xor, @\source+
        mov     ACCELERATOR_OCB_OUTPUT(r1), \target
        add     #16, ACCELERATOR_OCB_OUTPUT(r1)
        bit     #1, \target
        jz      1f
        mov     r1, \target
1:      accelerator_store_words \target
        dec     ACCELERATOR_OCB_BLOCKS(r1)
        jnz     .Laccelerator_ocb_next

        mov     ACCELERATOR_OCB_OFFSET(r1), r15
        accelerator_store_words r15
        clr     \source
        jmp     .Laccelerator_ocb_collect

8:      add     #ACCELERATOR_OCB_FRAME, r1
        accelerator_restore
9:      ret
accelerator_end ocb
.endm

accelerator_ocb
