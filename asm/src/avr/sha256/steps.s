; A round of SHA-256, and a step of its message schedule. A word is four registers, lowest byte first.
; Rotations by whole bytes are a choice of registers, and a sigma's terms share their one-bit steps.

.set sha256_spare, 24
.set sha256_zero, 25

; The rounds keep a, b, e and f in registers.
.set sha256_a, 0
.set sha256_b, 4
.set sha256_e, 8
.set sha256_f, 12
.set sha256_t1, 16
.set sha256_next_e, 20                  ; e between rounds

; The frame at Y has the state's layout. During the rounds h and g take turns in the first two words,
; as do d and c, and Y moves between the two, so that no word is copied.
.set sha256_g_or_h, 0
.set sha256_frame_f, 8
.set sha256_frame_e, 12
.set sha256_c_or_d, 16
.set sha256_frame_b, 24
.set sha256_frame_a, 28
.set sha256_last_word, 8                ; in the places of f and e: the low byte of X after 16 rounds

; The schedule keeps the words that it has just read or made.
.set sha256_w16, 0                      ; W[t - 16]
.set sha256_w2, 4
.set sha256_w1, 8
.set sha256_sum, 12
.set sha256_term, 16
.set sha256_stop, 20

.macro sha256_copy target, source
    movw \target, \source
    movw \target + 2, \source + 2
.endm

; target ^= source, rotated right by whole bytes.
.macro sha256_xor target, source, bytes=0
  .irp byte, 0, 1, 2, 3
    eor \target + \byte, \source + ((\byte + \bytes) & 3)
  .endr
.endm

; target += source, where each may be seen rotated right by whole bytes.
.macro sha256_add target, source, target_bytes=0, source_bytes=0
  .irp byte, 0, 1, 2, 3
    sha256_add_byte \byte, (\target+((\byte+\target_bytes)&3)), (\source+((\byte+\source_bytes)&3))
  .endr
.endm

.macro sha256_add_byte byte, target, source
  .if \byte == 0
    add \target, \source
  .else
    adc \target, \source
  .endif
.endm

; The same for one byte of T1, which lies as the first term of Sigma1 leaves it.
.macro sha256_add_to_t1 byte, source
    sha256_add_byte \byte, (sha256_t1+((\byte+1)&3)), \source
.endm

.macro sha256_rotate_left word
    lsl \word
    rol \word + 1
    rol \word + 2
    rol \word + 3
    adc \word, sha256_zero
.endm

; The spare must start as a copy of the word's lowest byte.
.macro sha256_rotate_right word
    lsr sha256_spare
  .irp byte, 3, 2, 1, 0
    ror \word + \byte
  .endr
.endm

.macro sha256_shift_right word
    lsr \word + 3
  .irp byte, 2, 1, 0
    ror \word + \byte
  .endr
.endm

.macro sha256_load word, offset
  .irp byte, 0, 1, 2, 3
    ldd \word + \byte, Y + \offset + \byte
  .endr
.endm

.macro sha256_store offset, word
  .irp byte, 0, 1, 2, 3
    std Y + \offset + \byte, \word + \byte
  .endr
.endm

; Reads a word of the message or the schedule, which are big-endian.
.macro sha256_next word, pointer
  .irp byte, 3, 2, 1, 0
    ld \word + \byte, \pointer+
  .endr
.endm

; X points to W, and Z to K.
.macro sha256_round
    sha256_copy sha256_e, sha256_next_e         ; T1 = Sigma1(e): 6 = 8 - 2, 25 = 24 + 1, 11 = 8 + 3
    sha256_copy sha256_t1, sha256_next_e
    sha256_rotate_left sha256_t1
    sha256_rotate_left sha256_t1
    mov sha256_spare, sha256_next_e
    sha256_rotate_right sha256_next_e
    sha256_xor sha256_t1, sha256_next_e, 2
    sha256_rotate_right sha256_next_e
    sha256_rotate_right sha256_next_e
    sha256_xor sha256_t1, sha256_next_e

    sha256_next sha256_next_e, X                ; T1 += W + K + h
    sha256_add sha256_t1, sha256_next_e, 1
  .irp byte, 0, 1, 2, 3
    lpm sha256_spare, Z+
    sha256_add_to_t1 \byte, sha256_spare
  .endr
    sha256_load sha256_next_e, sha256_g_or_h
    sha256_add sha256_t1, sha256_next_e, 1

    sha256_load sha256_next_e, sha256_c_or_d    ; f and b replace h and d, and Y turns to g and c
    sha256_store sha256_g_or_h, sha256_f
    sha256_store sha256_c_or_d, sha256_b
    ldi sha256_spare, 4
    eor avr_yl, sha256_spare

  .irp byte, 0, 1, 2, 3                         ; T1 += Ch = g ^ (e & (f ^ g))
    ldd sha256_spare, Y + sha256_g_or_h + \byte
    eor sha256_f + \byte, sha256_spare
    and sha256_f + \byte, sha256_e + \byte
    eor sha256_spare, sha256_f + \byte
    sha256_add_to_t1 \byte, sha256_spare
  .endr
    sha256_copy sha256_f, sha256_e
    sha256_add sha256_next_e, sha256_t1, 0, 1   ; e = d + T1

  .irp byte, 0, 1, 2, 3                         ; T1 += Maj = a ^ ((a ^ b) & (a ^ c))
    ldd sha256_spare, Y + sha256_c_or_d + \byte
    eor sha256_spare, sha256_a + \byte
    eor sha256_b + \byte, sha256_a + \byte
    and sha256_spare, sha256_b + \byte
    eor sha256_spare, sha256_a + \byte
    sha256_add_to_t1 \byte, sha256_spare
  .endr
    sha256_copy sha256_b, sha256_a

    sha256_copy sha256_e, sha256_a              ; a = T1 + Sigma0(a): 2, 22 = 24 - 2, 13 = 16 - 3
    mov sha256_spare, sha256_a
    sha256_rotate_right sha256_a
    sha256_rotate_right sha256_a
    sha256_rotate_left sha256_e
    sha256_rotate_left sha256_e
    sha256_xor sha256_a, sha256_e, 3
    sha256_rotate_left sha256_e
    sha256_xor sha256_a, sha256_e, 2
    sha256_add sha256_a, sha256_t1, 0, 1
.endm

; Z points to W[t - 15], X to W[t - 7], and Y to the place for W[t].
; The spare catches the bits that are shifted out, which make a rotation of a shift.
.macro sha256_schedule_step
    clr sha256_spare                            ; sigma1(W[t - 2]), with its halves swapped: 17 = 16 + 1
    sha256_shift_right sha256_w2
    ror sha256_spare
    sha256_copy sha256_sum, sha256_w2
    eor sha256_sum + 3, sha256_spare
    sha256_shift_right sha256_w2                ; the shift by 10 = 8 + 2
    ror sha256_spare
    eor sha256_sum + 2, sha256_w2 + 1
    eor sha256_sum + 3, sha256_w2 + 2
    eor sha256_sum, sha256_w2 + 3
    sha256_shift_right sha256_w2                ; 19 = 16 + 3
    ror sha256_spare
    sha256_xor sha256_sum, sha256_w2
    eor sha256_sum + 3, sha256_spare

    sha256_copy sha256_w2, sha256_w1
    sha256_add sha256_sum, sha256_w16, 2
    sha256_next sha256_w16, Z

    sha256_copy sha256_term, sha256_w16         ; sigma0(W[t - 15]): 7 = 8 - 1, 18 = 16 + 2, the shift by 3
    sha256_copy sha256_w1, sha256_w16
    sha256_rotate_left sha256_term
    clr sha256_spare
  .rept 2
    sha256_shift_right sha256_w1
    ror sha256_spare
  .endr
    sha256_xor sha256_term, sha256_w1, 1
    eor sha256_term + 2, sha256_spare
    sha256_shift_right sha256_w1
    sha256_xor sha256_w1, sha256_term, 1

    sha256_add sha256_w1, sha256_sum, 0, 2
    sha256_next sha256_term, X
    sha256_add sha256_w1, sha256_term
  .irp byte, 3, 2, 1, 0
    st Y+, sha256_w1 + \byte
  .endr
.endm
