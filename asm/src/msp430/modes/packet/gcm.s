; GCM and SGCM. The sum is the hash, and the work block the counter. In, out and changes: see frame.s.
;
; A kernel for `any_nonce` gets the address of two words in place of the nonce: its address and its
; length. It keeps the first counter block below the frame. Unless the nonce has 12 bytes, that block
; is a hash, and so secret: the frame's length of the nonce is then zero, and counting goes block by block.

.set gcm_first, -16

.macro gcm_clear_sum
    clr packet_spare(\frame)
    mov \frame, r12
    call #cipher16_block_clear
.endm

.macro gcm_derive_first_counter name
    msp430_each push, \left, \cursor
    gcm_clear_sum
    mov @r13+, \cursor
    mov @r13, \left
    cmp #12, \left
    jne 1f
    inc.b 15(r12)
    mov \left, r15
    call #cipher16_packet_add_bytes
    jmp 2f
1:  clr.b packet_nonce_length(\frame)
    push \left
    call #.Lgcm_hash_\name
    clr r12
    pop r15
    call #.Lgcm_hash_lengths_\name
2:  msp430_each pop, \cursor, \left
    packet_address gcm_first, r12
    mov \frame, r13
    call #cipher16_block_copy
.endm

.macro gcm_kernel name, bulk, any_nonce
    ; The fastest kernel formats its counter once, and keeps it in the work block.
    .set gcm_keeps_counter, \bulk * (1 - \any_nonce)
cipher16_begin \name
  .if \any_nonce
    packet_enter gcm_first
    gcm_derive_first_counter \name
  .else
    packet_enter
  .endif
    push \left
    gcm_clear_sum
    tst \left
    jz 1f
    call #.Lgcm_hash_\name
1:
  .if gcm_keeps_counter
    mov #2, r15
    call #.Lgcm_format_\name
  .endif

    ; The hash is over the ciphertext, so a forgery is refused before it is decrypted.
    mov \input, \cursor
    packet_if_opening 1f
    call #.Lgcm_crypt_\name
    mov \output, \cursor
1:  mov \length, \left
    call #.Lgcm_hash_\name
    pop r12
    mov \length, r15
    call #.Lgcm_hash_lengths_\name

    ; Counter one masks the tag.
  .if gcm_keeps_counter
    push #0x100
    packet_push_work 7
    mov sp, r14
    call #cipher16_packet_encrypt
    packet_leave mask=-16, genuine=.Lgcm_crypt_\name, below=16
  .else
    mov #1, r15
    call #.Lgcm_keystream_\name
    .if \bulk
    packet_address packet_work, r12
      .irp offset, 0, 2, 4, 6, 8, 10, 12, 14
    xor @r12+, packet_sum+\offset(\frame)
      .endr
    .else
    packet_add_work
    .endif
    packet_leave genuine=.Lgcm_crypt_\name, below=16*\any_nonce
  .endif

; Hashes all that is left, with zeros to the end of its last block.
.Lgcm_hash_\name:
    packet_blocks step_absorb
    tst \left
    jz 2f
    sub #16, sp
    mov sp, r12
    call #cipher16_block_clear
    mov \left, r15
    call #cipher16_packet_add_bytes
    jmp 1f

; Hashes the block of two lengths, r12 and r15, each as a big-endian count of bits.
.Lgcm_hash_lengths_\name:
    mov #2, r13
3:  clr r14
    rla r15
  .rept 2
    rla r15
    rlc r14
  .endr
    msp430_each swpb, r15, r14
    msp430_each push, r15, r14, #0, #0
    mov r12, r15
    dec r13
    jnz 3b
1:  mov \frame, r12
    mov #step_absorb, r13
    mov sp, r14
    mov #1, r15
    call \step
    add #16, sp
2:  ret

.Lgcm_crypt_\name:
  .if gcm_keeps_counter
    packet_crypt .Lgcm_format_\name
  .else
    packet_start_message
    .if \bulk
    tst.b packet_nonce_length(\frame)
    jz 1f
    mov #2, r15
    call #.Lgcm_format_\name
    packet_blocks step_count
    .endif
    packet_crypt_rest .Lgcm_keystream_\name, 2
.Lgcm_keystream_\name:
    call #.Lgcm_format_\name
    packet_address packet_work, r14
    br #cipher16_packet_encrypt
  .endif

; The work block becomes counter number r15. The first is number one.
.Lgcm_format_\name:
  .if \any_nonce
    packet_address packet_work, r12
    packet_address gcm_first, r13
    call #cipher16_block_copy
    dec r15
    add.b r15, 15(r12)
    swpb r15
    addc.b r15, 14(r12)
    msp430_each adc.b, 13(r12), 12(r12)
  .else
    clr packet_work + 12(\frame)
    swpb r15
    mov r15, packet_work + 14(\frame)
    mov packet_nonce(\frame), r13
    .if \bulk
      .irp offset, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
    msp430_move_next 13, packet_work+\offset, 4, 1
      .endr
    .else
    mov \frame, r12
    mov #3, r14
1:
      .irp offset, 0, 1, 2, 3
    msp430_move_next 13, packet_work+\offset, 12, 1
      .endr
    add #4, r12
    dec r14
    jnz 1b
    .endif
  .endif
    ret
cipher16_end \name
.endm

gcm_kernel cipher16_gcm, bulk=1, any_nonce=0
gcm_kernel cipher16_gcm_compact, bulk=0, any_nonce=0
gcm_kernel cipher16_gcm_any, bulk=1, any_nonce=1
gcm_kernel cipher16_gcm_any_compact, bulk=0, any_nonce=1
