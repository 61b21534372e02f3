; KATAN64.
;
; The block is L1 above L2, so L1[i] is bit 39 + i. The top bit of each register is a term of the bit
; that enters the other: a step adds the remaining terms to bits 63 and 38, and rotates the block.
; The key window lives in registers, and slides by a byte every four rounds.

.set katan_window, 4            ; ten bytes
.set katan_block, 14
.set katan_t, 22                ; a pair
.set katan_bits, 22             ; ka and kb, in bits 0 and 1
.set katan_steps, 23
.set katan_round, 24
.set katan_counter, 25          ; a Galois LFSR whose top bit runs through the same sequence as T[7]
.set katan_l1_top, 30           ; masks
.set katan_l2_top, 31

.macro katan_if skip, bit
    \skip katan_block + (\bit) / 8, (\bit) % 8
.endm

.macro katan_flip_l1
    eor katan_block + 7, katan_l1_top
.endm

.macro katan_flip_l2
    eor katan_block + 4, katan_l2_top
.endm

; Ends a product, after the test of its first factor. All three ways take four cycles.
.macro katan_and bit, flip
    katan_if sbrs, \bit
    rjmp 9f
    \flip
9:
.endm

; In: a block at X, a key at Y, T set to decrypt.  Out: the result, in place.  Changes: r0, r4 to r31.
light_begin katan64, 4
    light_load X, katan_block + 7, 8, -1
    light_load Y, katan_window + 9, 10, -1
    ldi katan_l1_top, 0x80
    ldi katan_l2_top, 0x40
    ldi katan_round, 0
    ldi katan_counter, 0xe7
    brtc .Lkatan_round
1:  light_call katan_advance
    cpi katan_round, 253
    brne 1b

.Lkatan_round:
    mov katan_bits, katan_window
    sbrc katan_round, 1
    swap katan_bits
    .rept 2
        sbrc katan_round, 0
        lsr katan_bits
    .endr
    ldi katan_steps, 3

.Lkatan_step:
    brtc 1f
    light_rotate_right katan_block, 8
1:  sbrc katan_bits, 0
    katan_flip_l1
    katan_if sbrc, 39 + 15
    katan_flip_l1
    katan_if sbrc, 39 + 20
    katan_and 39 + 11, katan_flip_l1
    sbrc katan_counter, 7
    katan_and 39 + 9, katan_flip_l1
    sbrc katan_bits, 1
    katan_flip_l2
    katan_if sbrc, 25
    katan_flip_l2
    katan_if sbrc, 33
    katan_and 21, katan_flip_l2
    katan_if sbrc, 14
    katan_and 9, katan_flip_l2
    brts 1f
    light_rotate_left katan_block, 8
1:  dec katan_steps
    brne .Lkatan_step

    brts .Lkatan_retreat
    light_call katan_advance
    cpi katan_round, 254
    brne .Lkatan_round
.Lkatan_store:
    light_store_back katan_block, 8, -1
    ret

.Lkatan_retreat:
    ldi katan_t, 0x12b >> 1
    light_halve katan_counter, katan_t
    mov katan_t, katan_round
    subi katan_round, 1
    brcs .Lkatan_store
    andi katan_t, 3
    brne 1f
    light_cycle mov, 0, katan_window + 9, katan_window + 8, katan_window + 7, katan_window + 6, katan_window + 5, katan_window + 4, katan_window + 3, katan_window + 2, katan_window + 1, katan_window
    light_call katan_feed_back
1:  rjmp .Lkatan_round
light_end katan64

light_routine katan_advance
    ldi katan_t, 0x2b
    light_double katan_counter, katan_t
    inc katan_round
    mov katan_t, katan_round
    andi katan_t, 3
    brne 1f
    light_call katan_feed_back
    light_cycle mov, 0, katan_window, katan_window + 1, katan_window + 2, katan_window + 3, katan_window + 4, katan_window + 5, katan_window + 6, katan_window + 7, katan_window + 8, katan_window + 9
1:  ret
light_end katan_advance

; Turns the window's lowest byte into the byte that follows the window, or back: adds the bytes that
; start at bits 19, 30 and 67.
light_routine katan_feed_back
    mov katan_t, katan_window + 3
    mov katan_t + 1, katan_window + 4
    rcall 1f
    light_xor katan_t, katan_window + 2, 2
    light_xor katan_t, katan_window + 8, 2
    rcall 1f
    eor katan_window, katan_t
1:  .rept 3
        light_shift_in_right katan_t, 2
    .endr
    ret
light_end katan_feed_back
.popsection
