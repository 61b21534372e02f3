; OCB3. The sum is the checksum, and the work block the offset. In, out and changes: see frame.s.

; How many blocks the header has had.
.set ocb_number, packet_spare
; Below the frame.
.set ocb_stage, -16

cipher16_begin cipher16_ocb3
    packet_enter ocb_stage
    msp430_each push, \cursor, \left
    call #.Locb_message
    mov \frame, r12
    packet_address packet_work, r13
    call #cipher16_block_xor
    call #cipher16_packet_encrypt_sum

    ; Each block of the header adds E(offset ^ block) to the tag.
    msp430_each pop, \left, \cursor
    tst \left
    jz .Locb_end
    packet_address packet_work, r12
    call #cipher16_block_clear
    clr ocb_number(\frame)
1:  mov packet_key(\frame), r13
    cmp #16, \left
    jlo 3f
    inc ocb_number(\frame)
    mov ocb_number(\frame), r15
    add #ocb_table - 16, r13
2:  add #16, r13
    rra r15
    jnc 2b
3:  call #.Locb_advance
    mov #16, r15
    call #cipher16_packet_add_bytes
    cmp \frame, r12
    jeq 2f
    xor.b #0x80, 0(r12)
2:  mov sp, r14
    call #cipher16_packet_encrypt
    mov \frame, r12
    mov sp, r13
    call #cipher16_block_xor
    tst \left
    jnz 1b
.Locb_end:
    packet_leave undo=.Locb_undo, below=16

.Locb_undo:
    bic.b #packet_opening, packet_tag_length(\frame)
; Takes the message through the pass. The checksum starts as L_$, which the tag needs.
.Locb_message:
    ; The nonce's block: the tag's length, zeros, a one, and the nonce less its last six bits.
    mov.b packet_tag_length(\frame), r15
    msp430_each rla.b, r15, r15, r15, r15
    packet_address ocb_stage, \cursor
    mov r15, 0(\cursor)
    msp430_each clr, 2(\cursor), 4(\cursor), 6(\cursor), 8(\cursor)
    mov.b packet_nonce_length(\frame), r14
    mov \frame, r12
    sub r14, r12
    bis.b #1, -1(r12)
    mov packet_nonce(\frame), r13
    rra r14
    jnc 1f
    dec r12                             ; an odd length enters the loop halfway
    jmp 2f
1:  msp430_move_next 13, 0, 12, 1
2:  msp430_move_next 13, 1, 12, 1
    incd r12
    cmp \frame, r12
    jne 1b
    mov.b 15(\cursor), \left
    and.b #0xC0, 15(\cursor)
    mov \cursor, r14
    call #cipher16_packet_encrypt
    packet_address packet_work, r12
    mov \cursor, r13                    ; the stretch runs on into the checksum
    mov \left, r14
    call #cipher16_ocb_stretch

    mov \frame, r12
    mov packet_key(\frame), r13
    add #ocb_l_dollar, r13
    call #cipher16_block_copy

    packet_start_message
    cmp.b #packet_opening, packet_tag_length(\frame)
    mov #step_ocb_seal, r13
    adc r13                             ; `step_ocb_open` is the next
    call #cipher16_packet_blocks
    tst \left
    jz 3f

    ; A partial block takes a pad, and its plaintext goes into the checksum.
    mov packet_key(\frame), r13
    call #.Locb_advance
    mov r12, r14
    call #cipher16_packet_encrypt
    packet_output_cursor
    mov \frame, r12
1:  mov.b @\cursor+, r14
    mov.b ocb_stage(r12), r15
    xor r14, r15
    mov.b r15, 0(r13)
    packet_if_sealing 2f
    mov r15, r14
2:  xor.b r14, 0(r12)
    msp430_each inc, r12, r13
    dec \left
    jnz 1b
    xor.b #0x80, 0(r12)
3:  ret

; Adds the mask at r13 to the offset, and copies that to the stage, at r12.
.Locb_advance:
    packet_address packet_work, r12
    call #cipher16_block_xor
    mov r12, r13
    packet_address ocb_stage, r12
    br #cipher16_block_copy
cipher16_end cipher16_ocb3

; The same on the accelerator, which must be ready to encrypt. In place of the step function, r7 is its key.
cipher16_begin cipher16_ocb3_accelerated
    push \step
    mov #1f, \step
    call #cipher16_ocb3
    incd sp
    ret

    ; The step function. The key lies above the frame, two saved registers and a return address.
1:  mov r14, r12
    dec r13                             ; 0 to seal, and 1 to open
    jge 2f
    br #cipher16_accelerator_crypt_aligned
2:  push r13
    msp430_push_indexed packet_saved+6, 4
    mov packet_key(\frame), r13
    add #ocb_table, r13
    msp430_each push, #0, r13, \frame
    mov packet_output(\frame), r13
    mov r15, r14
    packet_address packet_work, r15
    call #cipher16_accelerator_ocb
    add #10, sp
    ret
cipher16_end cipher16_ocb3_accelerated
