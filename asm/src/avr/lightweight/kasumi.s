; KASUMI, with 320 bytes of S-boxes in place of 704.
;
; S9 is quadratic, so with its input cut into three groups of three bits it is the sum of three
; functions of two groups each. Their tables hold its low eight bits. Its top bit is
; q(x0..x6) + x7 + x8 (x2 + x3), and q fits in the spare bit of S7's table.

.set kasumi_left, 6
.set kasumi_right, 10
.set kasumi_b, 14               ; the round function's value: a above b
.set kasumi_a, 16
.set kasumi_key, 18             ; a subkey
.set kasumi_t, 20               ; with kasumi_u, also a spare pair
.set kasumi_u, 21
.set kasumi_nine, 22
.set kasumi_seven, 23
.set kasumi_round, 24           ; twice the round number
.set kasumi_next, 25            ; twice the offset of the KI that a step of FO needs

; key = K[i + offset], or K'[i + offset]
.macro kasumi_subkey which, offset
    ldi kasumi_t, 2 * \offset
    light_call kasumi_\which
.endm

; Offsets in the table, which kasumi_tables.rs works out
.set kasumi_constants, 0
.set kasumi_s7, 16
.set kasumi_s9_low_middle, 144
.set kasumi_s9_middle_high, 208
.set kasumi_s9_low_high, 272

; In: a block at X, a key at Y, T set to decrypt.  Out: the result, in place.  Changes: r0, r6 to r31.
light_begin kasumi, 6
    light_load X, kasumi_left + 3, 4, -1
    light_load X, kasumi_right + 3, 4, -1
    ldi kasumi_round, 0
    brtc .Lkasumi_round
    ldi kasumi_round, 14
.Lkasumi_exchange:
    light_exchange kasumi_left, kasumi_right, 4, kasumi_t
    cpi kasumi_round, 16
    breq .Lkasumi_store

.Lkasumi_round:
    light_copy kasumi_b, kasumi_left, 4
    sbrs kasumi_round, 1
    light_call kasumi_fl

    ; FO. Rotating by 8 or 13 starts with the bytes changing places.
    kasumi_subkey plain, 1
    ldi kasumi_next, 2 * 4
    light_call kasumi_rotate_and_step
    kasumi_subkey swapped, 5
    ldi kasumi_next, 2 * 3
    light_call kasumi_step
    kasumi_subkey swapped, 6
    ldi kasumi_next, 2 * 7
    light_call kasumi_rotate_and_step

    sbrc kasumi_round, 1
    light_call kasumi_fl
    light_xor kasumi_right, kasumi_b, 4
    brts 1f
    subi kasumi_round, -4
1:  subi kasumi_round, 2
    brpl .Lkasumi_exchange

.Lkasumi_store:
    light_store_back kasumi_right, 4, -1
    light_store_back kasumi_left, 4, -1
    ret
light_end kasumi

light_routine kasumi_fl
    kasumi_subkey plain, 0
    light_rotate_left kasumi_key, 2
    light_chain and, and, kasumi_key, kasumi_a, 2
    light_rotate_left kasumi_key, 2
    light_xor kasumi_b, kasumi_key, 2
    kasumi_subkey modified, 2
    light_chain or, or, kasumi_key, kasumi_b, 2
    light_rotate_left kasumi_key, 2
    light_xor kasumi_a, kasumi_key, 2
    ret
light_end kasumi_fl

; key = K[i + t / 2]. Leaves its offset in t.
light_routine kasumi_plain
    add kasumi_t, kasumi_round
    andi kasumi_t, 14
    movw avr_zl, avr_yl
    add avr_zl, kasumi_t
    adc avr_zh, light_zero
    ld kasumi_key + 1, Z+
    ld kasumi_key, Z
    ret
light_end kasumi_plain

light_routine kasumi_swapped
    light_call kasumi_plain
    mov kasumi_key, kasumi_key + 1
    ld kasumi_key + 1, Z
    ret
light_end kasumi_swapped

light_routine kasumi_modified
    light_call kasumi_plain
    mov avr_zl, kasumi_t
    light_look_up 0, {KASUMI_TABLES}, kasumi_constants
    eor kasumi_key, r0
    adiw avr_zl, 1
    lpm
    eor kasumi_key + 1, r0
    ret
light_end kasumi_modified

light_routine kasumi_rotate_and_step
    ldi kasumi_t, 5
1:  light_rotate_left kasumi_key, 2
    dec kasumi_t
    brne 1b
light_end kasumi_rotate_and_step

; (a, b) = (b, FI(a ^ key, K'[i + next / 2]) ^ b)
light_routine kasumi_step
    ; FI's key and result have seven bits above nine. A rotation by 9 gives its input that form.
    light_xor kasumi_key, kasumi_a, 2
    mov kasumi_a, kasumi_key + 1
    mov kasumi_a + 1, kasumi_key
    light_rotate_left kasumi_a, 2
    light_call kasumi_substitute
    mov kasumi_t, kasumi_next
    light_call kasumi_modified
    light_xor kasumi_a, kasumi_key, 2
    light_call kasumi_substitute
    light_xor kasumi_a, kasumi_b, 2
    light_exchange kasumi_a, kasumi_b, 2, kasumi_t
    ret
light_end kasumi_step

; With a = s << 9 | n:  n = S9[n] ^ s;  s = S7[s] ^ low7(n).
light_routine kasumi_substitute
    mov kasumi_seven, kasumi_a + 1
    lsr kasumi_seven
    mov kasumi_u, kasumi_a
    ror kasumi_u
    lsr kasumi_u
    lsr kasumi_u                ; n >> 3

    mov avr_zl, kasumi_u
    light_look_up kasumi_nine, {KASUMI_TABLES}, kasumi_s9_middle_high
    mov avr_zl, kasumi_a
    andi avr_zl, 0x3f
    light_look_up 0, {KASUMI_TABLES}, kasumi_s9_low_middle
    eor kasumi_nine, r0
    mov avr_zl, kasumi_a
    eor avr_zl, kasumi_u
    andi avr_zl, 7
    eor avr_zl, kasumi_u
    light_look_up 0, {KASUMI_TABLES}, kasumi_s9_low_high
    eor kasumi_nine, r0
    eor kasumi_nine, kasumi_seven

    ; The top bit of S9, as bit 7 of t
    mov avr_zl, kasumi_a
    andi avr_zl, 0x7f
    light_look_up kasumi_t, {KASUMI_TABLES}, kasumi_s7
    eor kasumi_t, kasumi_a
    mov kasumi_u, kasumi_a
    lsl kasumi_u
    eor kasumi_u, kasumi_a      ; bit 3 is x2 + x3
    swap kasumi_u
    sbrc kasumi_a + 1, 0
    eor kasumi_t, kasumi_u

    mov avr_zl, kasumi_seven
    light_look_up kasumi_a + 1, {KASUMI_TABLES}, kasumi_s7
    eor kasumi_a + 1, kasumi_nine
    lsl kasumi_t
    rol kasumi_a + 1
    mov kasumi_a, kasumi_nine
    ret
light_end kasumi_substitute

.popsection
