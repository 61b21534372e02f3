; A whole packet of GCM or SGCM. The module encrypts the next counter while the CPU hashes a block.
;
; In, out and changes: as in ../modes/packet/frame.s, with a nonce of 12 bytes, the hash's key for the
; key state, and no step function. The module must be ready to encrypt.
;
; A hash keeps its sum in r4 to r13 from the first block to the last, so the message is taken in place,
; by r15, and only r14 is spare. The hash has four subroutines:
;
;   start       gets the key in r12 and zeros in r4 to r11, and makes the sum zero
;   absorb      adds the block at r15, which is even, multiplies, and leaves r15 past the block
;   absorb_odd  does the same at any address
;   finish      leaves the sum's 16 bytes in r4 to r11
;
; For the last three, the caller's stack holds any word, the key, and a word that starts as zero and is
; the hash's own. That is so in a subroutine of this kernel.

; The frame, as such a subroutine sees it: the kernel's body finds each slot two bytes lower.
.set accelerator_gcm_key, 2
.set accelerator_gcm_nonce, 6
.set accelerator_gcm_count, 18          ; the counter's low word, in the CPU's order
.set accelerator_gcm_end, 20
.set accelerator_gcm_limit, 22          ; a whole block lies at any address below this
.set accelerator_gcm_stage, 24
.set accelerator_gcm_header_length, 40
.set accelerator_gcm_input, 42
.set accelerator_gcm_output, 44
.set accelerator_gcm_length, 46
.set accelerator_gcm_tag_length, 49
.set accelerator_gcm_tag, 50
.set accelerator_gcm_saved, 52
.set accelerator_gcm_opening, 0x80      ; in the tag's length

; Sets the end and the limit for the r14 bytes at r15.
.macro accelerator_gcm_bound
    add r15, r14
    mov r14, accelerator_gcm_end(sp)
    sub #15, r14
    mov r14, accelerator_gcm_limit(sp)
.endm

; It goes by the difference's sign, as the limit of a short slice at a low address wraps.
.macro accelerator_gcm_if_whole_block label
    cmp accelerator_gcm_limit(sp), r15
    jn \label
.endm

; Copies r14 bytes from r13 to r12 by fours, and leaves the rest.
.macro accelerator_gcm_copy by_bytes, offsets:vararg
    jmp 9f
8:
  .irp offset, \offsets
    msp430_move_next 13, \offset, 12, \by_bytes
  .endr
    add #4, r12
9:  sub #4, r14
    jc 8b
.endm

; Applies the key stream to the block at `offset` from r15, which is even.
.macro accelerator_gcm_crypt offset
    accelerator_await_result
  .irp word, 0, 2, 4, 6, 8, 10, 12, 14
    xor @r14, \offset + \word(r15)
  .endr
.endm

.macro accelerator_gcm name, start, absorb, absorb_odd, finish
cipher16_begin \name
    msp430_each push, r4, r5, r11, r14, r8, r9, r10, r6
    sub #accelerator_gcm_header_length - accelerator_gcm_nonce, sp
    mov sp, r4
    msp430_each push, #0, r12
    mov r4, r12
    mov r15, r4
    mov #12, r14
    call #cipher16_bytes_copy
    mov #2, r14
    call #.Lcount_from_\name

    cmp r9, r10
    jeq 3f
    mov r9, r12
    mov r10, r13
    mov r8, r14
    bis r9, r10
    rra r10
    jc 1f
    accelerator_gcm_copy 0, 0, 2
    jmp 2f
1:  accelerator_gcm_copy 1, 0, 1, 2, 3
2:  and #3, r14
    call #cipher16_bytes_copy

3:  mov r4, r15
    mov r6, r14
    msp430_each clr, \s0, \s1, \s2, \s3, \s4, \s5, \s6, \s7
    mov @sp, r12
    call #\start
    call #.Lhash_\name
    call #.Lwhole_blocks_\name

    ; The hash is over the ciphertext.
    cmp accelerator_gcm_end - 2(sp), r15
    jeq 2f
    mov r15, accelerator_gcm_limit - 2(sp)
    tst.b accelerator_gcm_tag_length - 2(sp)
    jn 1f
    call #.Lcrypt_bytes_\name
    mov accelerator_gcm_limit - 2(sp), r15
1:  call #.Lhash_partial_\name
    tst.b accelerator_gcm_tag_length - 2(sp)
    jge 2f
    mov accelerator_gcm_limit - 2(sp), r15
    call #.Lcrypt_bytes_\name

    ; Counter one masks the tag.
2:  mov #1, r14
    call #.Lcount_from_\name
    call #.Lhash_lengths_\name
    accelerator_collect
    mov.b accelerator_gcm_tag_length - 2(sp), r14
    mov accelerator_gcm_tag - 2(sp), r13
    msp430_each push, \s7, \s6, \s5, \s4, \s3, \s2, \s1, \s0
    sub #accelerator_gcm_opening, r14
    jhs 1f
    msp430_each pop, r8, r9, r10, r11, r12, r13, r14, r15
    jmp 4f
1:  mov sp, r12
    call #cipher16_tags_match
    add #16, sp
    msp430_each clr, r8, r9, r10, r11
    tst r12
    jnz 4f

    ; A forgery. In place, the same key stream restores the ciphertext.
    mov accelerator_gcm_output - 2(sp), r15
    cmp accelerator_gcm_input - 2(sp), r15
    jne 3f
    mov #2, r14
    call #.Lcount_from_\name
    call #.Lcrypt_bytes_\name
    jmp 4f
2:  clr.b 0(r15)
    inc r15
3:  cmp accelerator_gcm_end - 2(sp), r15
    jne 2b
4:  msp430_each clr, r6, r7
    add #accelerator_gcm_saved - 2, sp
    msp430_each pop, r5, r4
    ret

; Takes the message's whole blocks through the cipher and the hash, and leaves r15 past them.
.Lwhole_blocks_\name:
    mov accelerator_gcm_output(sp), r15
    mov accelerator_gcm_length(sp), r14
    accelerator_gcm_bound
    accelerator_gcm_if_whole_block 1f
    ret
1:  bit #1, r15
    jnz 4f
    tst.b accelerator_gcm_tag_length(sp)
    jn 3f
1:  accelerator_gcm_crypt 0
    call #.Lnext_counter_\name
    call #\absorb
    accelerator_gcm_if_whole_block 1b
    ret

    ; No hash follows the last block here, so it starts no counter that the tag's would have to wait for.
2:  call #.Lnext_counter_\name
3:  call #\absorb
    accelerator_gcm_crypt -16
    accelerator_gcm_if_whole_block 2b
    cmp accelerator_gcm_end(sp), r15
    jne .Lcount_\name
    ret

4:  tst.b accelerator_gcm_tag_length(sp)
    jge 1f
    call #\absorb_odd
    sub #16, r15
1:  accelerator_await_result
  .irp offset, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    xor.b @r14, \offset(r15)
  .endr
    call #.Lnext_counter_\name
    tst.b accelerator_gcm_tag_length(sp)
    jn 1f
    call #\absorb_odd
    jmp 2f
1:  add #16, r15
2:  accelerator_gcm_if_whole_block 4b
    ret

; Applies the key stream from r15 to the end, and leaves the module idle.
1:  call #.Lnext_counter_\name
.Lcrypt_bytes_\name:
    mov #16, r14
    accelerator_wait
2:  cmp accelerator_gcm_end(sp), r15
    jeq 3f
    xor.b &accelerator_output, 0(r15)
    inc r15
    dec r14
    jnz 2b
    jmp 1b
    ; No document says that the CC430 forgets a result that was read in part.
3:  tst.b &accelerator_output
    dec r14
    jnz 3b
    ret

; Hashes the r14 bytes at r15, with zeros to the end of their last block.
.Lhash_\name:
    accelerator_gcm_bound
    jmp 3f
1:  bit #1, r15
    jz 2f
    call #\absorb_odd
    jmp 3f
2:  call #\absorb
3:  accelerator_gcm_if_whole_block 1b
    cmp accelerator_gcm_end(sp), r15
    jeq 2f
; The same for the partial block from r15 to the end.
.Lhash_partial_\name:
    call #.Lclear_stage_\name
1:  msp430_move_next 15, 0, 14, 1
    inc r14
    cmp accelerator_gcm_end(sp), r15
    jne 1b
    mov sp, r15
    add #accelerator_gcm_stage, r15
    call #\absorb
2:  ret

; Hashes the two lengths, each as a big-endian count of bits, and finishes. A length is below 2^15.
.Lhash_lengths_\name:
    call #.Lclear_stage_\name
    .set accelerator_at, 0
  .irp length, accelerator_gcm_header_length, accelerator_gcm_length
    mov \length(sp), r15
    rla r15
    .rept 2
    rla r15
    rlc.b accelerator_at + 5(r14)
    .endr
    swpb r15
    mov r15, accelerator_at + 6(r14)
    .set accelerator_at, 8
  .endr
    mov r14, r15
    call #\absorb
    call #\finish
    ret

; Starts the module, once it is idle, on counter number r14.
.Lcount_from_\name:
    mov r14, accelerator_gcm_count(sp)
    accelerator_wait
.Lcount_\name:
    call #.Lnext_counter_\name
    ret

; These two are for the subroutines above, and so find each slot two bytes higher.

; Starts the module on the counter, and advances that.
.Lnext_counter_\name:
    mov sp, r14
    add #accelerator_gcm_nonce + 2, r14
  .rept 6
    msp430_move_next 14, accelerator_input, 2
  .endr
    clr &accelerator_input
    mov @r14, r14
    swpb r14
    mov r14, &accelerator_input
    inc accelerator_gcm_count + 2(sp)
    ret

; Out: zeros in the stage, which is at r14.
.Lclear_stage_\name:
    mov sp, r14
    add #accelerator_gcm_stage + 2, r14
    accelerator_to_memory mov, #0, r14
    ret
cipher16_end \name
.endm

accelerator_gcm cipher16_accelerator_gcm, cipher16_ghash_start, cipher16_ghash_absorb, cipher16_ghash_absorb_odd, cipher16_ghash_finish
accelerator_gcm cipher16_accelerator_sgcm, cipher16_mpy32_start, cipher16_mpy32_absorb, cipher16_mpy32_absorb_odd, cipher16_mpy32_finish
