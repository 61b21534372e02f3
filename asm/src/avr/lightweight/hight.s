; HIGHT. A round's four lines are independent, so both directions take them in the same order, and
; decryption steps the subkeys back between rounds.

.set hight_x, 14                ; X[0..7]
.set hight_f, 22                ; with hight_t, also a spare pair
.set hight_t, 23
.set hight_n, 24                ; the number of the next subkey
.set hight_delta, 25            ; d[n]

.macro hight_move_down_two
    light_cycle movw, hight_f, hight_x, hight_x + 2, hight_x + 4, hight_x + 6
.endm

; In: a block at X, a key at Y, T set to decrypt.  Out: the result, in place.  Changes: r0, r14 to r31.
light_begin hight, 14
    light_load X, hight_x, 8
    ldi hight_n, 0
    ldi hight_delta, 0x5a
    movw avr_zl, avr_yl
    brtc 1f
    ldi hight_n, 124
    ldi hight_delta, 0x57
    rjmp 2f
1:  adiw avr_zl, 12
2:  light_call hight_whiten

.Lhight_line:
    ; Bring the next pair of bytes to X[6] and X[7]. Four moves make a full turn.
    hight_move_down_two

    ; r0 = SK[n] = K[(n - n / 16) mod 8 + (n & 8)] + d[n]
    mov hight_t, hight_n
    swap hight_t
    mov avr_zl, hight_n
    sub avr_zl, hight_t
    andi avr_zl, 7
    sbrc hight_n, 3
    ori avr_zl, 8
    clr avr_zh
    add avr_zl, avr_yl
    adc avr_zh, avr_yh
    ld r0, Z
    add r0, hight_delta

    ; Subtracting 0x80 flips the bit that the shift then takes in.
    sbrc hight_delta, 0
    subi hight_delta, 0x80
    sbrc hight_delta, 3
    subi hight_delta, 0x80
    lsr hight_delta

    ; With x1, x2, x3 for x <<< 1, 2, 3:  F0 = x1 ^ x2 ^ swap(x3),  F1 = swap(x ^ x2) ^ x3.
    mov hight_t, hight_x + 6
    mov hight_f, hight_t
    light_rotate_left hight_t, 1
    sbrc hight_n, 0
    mov hight_f, hight_t
    light_rotate_left hight_t, 1
    eor hight_f, hight_t
    light_rotate_left hight_t, 1
    inc hight_n
    sbrs hight_n, 0
    rjmp .Lhight_f0

    swap hight_f
    eor hight_f, hight_t
    eor hight_f, r0
    brtc 1f
    neg hight_f
1:  add hight_x + 7, hight_f
    rjmp .Lhight_line

.Lhight_f0:
    swap hight_t
    eor hight_f, hight_t
    add hight_f, r0
    eor hight_x + 7, hight_f
    sbrc hight_n, 1
    rjmp .Lhight_line

    ; The round is over. The last one moves no byte.
    movw avr_zl, avr_yl
    brtc .Lhight_move_up
    adiw avr_zl, 12
    subi hight_n, 8
    brcs .Lhight_finish
    ldi hight_t, 8
1:  lsl hight_delta
    sbrc hight_delta, 3
    subi hight_delta, 0x80
    sbrc hight_delta, 7
    subi hight_delta, 0x7f      ; moves bit 7 to bit 0
    dec hight_t
    brne 1b
    hight_move_down_two         ; down one is down two, then up one
.Lhight_move_up:
    sbrc hight_n, 7
    rjmp .Lhight_finish
    light_cycle mov, 0, hight_x + 7, hight_x + 6, hight_x + 5, hight_x + 4, hight_x + 3, hight_x + 2, hight_x + 1, hight_x
    rjmp .Lhight_line

.Lhight_finish:
    light_call hight_whiten
    light_store_back hight_x + 7, 8
    ret
light_end hight

; Whitens with the four key bytes at Z.
light_routine hight_whiten
    .irp byte, 0, 4
        ld r0, Z+
        brtc 1f
        neg r0
1:      add hight_x + \byte, r0
        ld r0, Z+
        eor hight_x + \byte + 2, r0
    .endr
    ret
light_end hight_whiten
.popsection
