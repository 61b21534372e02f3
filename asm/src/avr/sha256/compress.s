; SHA-256's compression function: sixteen rounds, then the next sixteen words of the schedule.
; The first rounds and steps read the block where it is, so it is never copied.

.set sha256_frame_buffer, 32            ; above the frame's words
.set sha256_constant, 22                ; Z, while the schedule needs that

; In: r25:r24 the state, r23:r22 the buffer, r21:r20 a block, which may be in the buffer.
; Out: the next state, and the schedule's end in the buffer.  Changes: as C.
cipher16_begin cipher16_sha256_compress
    avr_save 2
    in r18, 0x3d                        ; The frame's address must have bit 2 clear, so that Y can
    subi r18, 35                        ; turn by an `eor`. T says whether that took padding.
    bst r18, 2
    brtc 1f
  .rept 4
    push r1
  .endr
1:  push r25
    push r24
    push r23
    push r22
    movw avr_zl, r24
    adiw avr_zl, 32
2:.rept 4
    ld r0, -Z
    push r0
  .endr
    cp avr_zl, r24
    brne 2b

    movw avr_xl, r20
    ldi avr_zl, lo8({constants})
    ldi avr_zh, hi8({constants})
    clr sha256_zero

.Lsha256_pass:
    avr_top_of_stack avr_yl
    sha256_load sha256_f, sha256_frame_f
    sha256_load sha256_next_e, sha256_frame_e
    sha256_load sha256_b, sha256_frame_b
    sha256_load sha256_a, sha256_frame_a
    ldi sha256_spare, 64
    add sha256_spare, avr_xl
    std Y + sha256_last_word, sha256_spare
    std Y + sha256_last_word + 4, sha256_spare
.Lsha256_round:
    sha256_round
    ldd sha256_spare, Y + sha256_last_word
    cpse avr_xl, sha256_spare
    rjmp .Lsha256_round
    sha256_store sha256_frame_f, sha256_f
    sha256_store sha256_frame_e, sha256_next_e
    sha256_store sha256_frame_b, sha256_b
    sha256_store sha256_frame_a, sha256_a
    cpi avr_zl, lo8({constants})        ; the table has 256 bytes
    breq .Lsha256_finish

    movw sha256_constant, avr_zl
    avr_fetch sha256_stop, sha256_frame_buffer
    movw avr_yl, sha256_stop
    sbiw avr_xl, 4 * 7
    movw avr_zl, avr_xl
    sbiw avr_zl, 4 * 9
    sha256_next sha256_w16, Z
  .irp byte, 0, 1, 2, 3
    ldd sha256_w2 + 3 - \byte, Z + 4 * 13 + \byte
    ldd sha256_w1 + 3 - \byte, Z + 4 * 14 + \byte
  .endr
    subi sha256_stop, -4 * 7
    rcall .Lsha256_schedule
    movw avr_xl, avr_yl                 ; from here W[t - 7] is a new word
    sbiw avr_xl, 4 * 7
    subi sha256_stop, -4 * 8
    rcall .Lsha256_schedule
    movw avr_zl, avr_yl                 ; and so is the last W[t - 15]
    sbiw avr_zl, 4 * 15
    subi sha256_stop, -4
    rcall .Lsha256_schedule
    sbiw avr_xl, 4 * 9
    movw avr_zl, sha256_constant
    rjmp .Lsha256_pass

.Lsha256_finish:
    avr_fetch avr_zl, sha256_frame_buffer + 2
    ldi r18, 8
3:.irp byte, 0, 1, 2, 3
    pop r0
    ld r1, Z
    sha256_add_byte \byte, r0, r1
    st Z+, r0
  .endr
    dec r18
    brne 3b
4:.rept 4                               ; the two pointers, and then any padding
    pop r0
  .endr
    brtc 5f
    clt
    rjmp 4b
5:  avr_return 2

; Runs steps until the low byte of Y is the stop.
.Lsha256_schedule:
    sha256_schedule_step
    cpse avr_yl, sha256_stop
    rjmp .Lsha256_schedule
    ret
cipher16_end cipher16_sha256_compress
