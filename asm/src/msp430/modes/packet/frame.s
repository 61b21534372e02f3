; The frame of the whole-packet kernels. Each of them has this interface:
;
; In: r12 the key state, r13 the nonce, r14 its length with the tag's in the high byte, r15 the header,
;     r6 its length, r10 the input, r9 the output, r8 their length, and r7 the step function.
;     To open, `packet_opening` is added to the tag's length, and r11 is the tag.
; Out: the full tag in r8 to r15, or the verdict in r12.  Changes: r6 to r15.
;
; Only public values stay in r4 to r10, which the cipher's code pushes.

; The frame. It starts as `Frame` does in Rust.
.set packet_sum, 0
.set packet_spare, 16                   ; only SGCM's sum reaches this word
.set packet_work, 18
.set packet_key, 34
.set packet_output, 36
.set packet_nonce, 38
.set packet_nonce_length, 40
.set packet_tag_length, 41
.set packet_tag, 42
.set packet_saved, 44
.set packet_opening, 0x80               ; in the tag's length

; Pushes the frame down to `lowest`, and starts on the header.
.macro packet_enter lowest=packet_sum
    msp430_each push, r4, r5, r11, r14, r13, \output, r12
    sub #packet_key - \lowest, sp
    mov sp, \frame
  .if \lowest
    sub #\lowest, \frame
  .endif
    mov r15, \cursor
.endm

.macro packet_if_opening label
    tst.b packet_tag_length(\frame)
    jn \label
.endm

.macro packet_if_sealing label
    tst.b packet_tag_length(\frame)
    jge \label
.endm

.macro packet_address offset, register
    mov \frame, \register
  .if \offset
    add #\offset, \register
  .endif
.endm

; Pushes a copy of the first words of the work block.
.macro packet_push_work words=8
    .set packet_at, packet_work + 2 * \words
  .rept \words
    .set packet_at, packet_at - 2
    msp430_push_indexed packet_at, 4
  .endr
.endm

; Ends a kernel whose tag is the sum, plus any block at the offset `mask`. When opening, it calls `genuine`
; if the tag is right, and otherwise clears a separate output, or calls `undo` for one in place.
; The stack ends `below` the frame.
.macro packet_leave mask, genuine, undo, below=0
  .ifnb \mask
    packet_address \mask, \left
  .endif
    mov.b packet_tag_length(\frame), r14
    sub #packet_opening, r14
    jhs 1f
    msp430_each_from mov, @\frame+, r8, r9, r10, r11, r12, r13, r14, r15
  .ifnb \mask
    msp430_each_from xor, @\left+, r8, r9, r10, r11, r12, r13, r14, r15
  .endif
5:  add #packet_saved + \below, sp
    msp430_each pop, r5, r4
    ret
1:  mov \frame, r12
  .ifnb \mask
    mov \left, r13
    call #cipher16_block_xor
  .endif
    mov packet_tag(\frame), r13
    call #cipher16_tags_match
    tst r12
  .ifb \genuine
    jnz 5b
  .else
    jz 2f
    call #\genuine
    mov #1, r12
    jmp 5b
  .endif
2:  cmp \input, \output
    jne 4f
  .ifnb \undo
    call #\undo
    clr r12
  .endif
    jmp 5b
3:  clr.b 0(\output)
    inc \output
4:  dec \length
    jc 3b
    jmp 5b
.endm
