; A round of SHA-256, and a step of its message schedule. A word is two registers, the low half first.
; A rotation by 16 is a choice of registers, and a sigma's terms share their other steps.

; An instruction for each half of a word. `sha256_add` carries between them.
.macro sha256_both instruction, source0, source1, target0, target1
    \instruction \source0, \target0
    \instruction \source1, \target1
.endm

.macro sha256_add source0, source1, target0, target1
    add \source0, \target0
    addc \source1, \target1
.endm

.macro sha256_rotate_left bits, low, high
  .rept \bits
    rla \low
    rlc \high
    adc \low
  .endr
.endm

.macro sha256_rotate_right bits, low, high
  .rept \bits
    bit #1, \low
    rrc \high
    rrc \low
  .endr
.endm

; target = source, rotated right by 8.
.macro sha256_copy_rotated source0, source1, target0, target1
    mov \source0, \target0
    xor.b \source1, \target0
    mov \target0, \target1
    sha256_both xor, \source0, \source1, \target0, \target1
    msp430_each swpb, \target0, \target1
.endm

; a, b and e are in registers. The other words are a window on the stack, in the state's order from h.
; A round pops h, which renames the rest, and writes e and b to the places that will be f's and c's.
.macro sha256_round
    sha256_both mov, 4(sp), 6(sp), \t0, \t1     ; t = Ch = g ^ (e & (f ^ g))
    sha256_both mov, 8(sp), 10(sp), \u0, \u1
    sha256_both xor, \t0, \t1, \u0, \u1
    sha256_both and, \e0, \e1, \u0, \u1
    sha256_both xor, \u0, \u1, \t0, \t1
    sha256_add @sp+, @sp+, \t0, \t1             ; t += h + K + W
    sha256_add @\constant+, @\constant+, \t0, \t1
    sha256_add @\word+, @\word+, \t0, \t1
    sha256_both mov, \e0, \e1, 8(sp), 10(sp)

    mov \e0, \u0                                ; e = T1 = t + Sigma1(e): 6 = 8 - 2, 25 = 24 + 1, 11 = 8 + 3
    xor.b \e1, \u0
    msp430_each_from xor, \u0, \e0, \e1
    msp430_each swpb, \e0, \e1
    sha256_both mov, \e0, \e1, \u0, \u1
    sha256_rotate_left 2, \e0, \e1
    sha256_rotate_right 1, \u0, \u1
    sha256_both xor, \u1, \u0, \e0, \e1
    sha256_rotate_right 2, \u0, \u1
    sha256_both xor, \u0, \u1, \e0, \e1
    sha256_add \t0, \t1, \e0, \e1

    sha256_both mov, \b0, \b1, 20(sp), 22(sp)   ; t = T1 + Maj, which is a ^ ((a ^ b) & (a ^ c))
    sha256_both mov, 16(sp), 18(sp), \t0, \t1
    sha256_both xor, \a0, \a1, \t0, \t1
    sha256_both xor, \a0, \a1, \b0, \b1
    sha256_both and, \b0, \b1, \t0, \t1
    sha256_both xor, \a0, \a1, \t0, \t1
    sha256_add \e0, \e1, \t0, \t1
    sha256_add 12(sp), 14(sp), \e0, \e1         ; e = T1 + d
    sha256_both mov, \a0, \a1, \b0, \b1

    sha256_copy_rotated \a0, \a1, \u0, \u1      ; a = t + Sigma0(a): 22 = 24 - 2, 13 = 16 - 3, 2
    sha256_rotate_left 1, \a0, \a1
    sha256_both xor, \a0, \a1, \u0, \u1
    sha256_rotate_left 2, \u0, \u1
    sha256_both mov, \b0, \b1, \a0, \a1
    sha256_rotate_right 2, \a0, \a1
    sha256_both xor, \u1, \u0, \a0, \a1
    sha256_add \t0, \t1, \a0, \a1
.endm

; W[t - 16] at `word` becomes W[t]. The other pointers are to W[t - 15], W[t - 7] and W[t - 2].
.macro sha256_schedule_step w15, w7, w2
    sha256_both mov, @\w15+, @\w15+, \e0, \e1   ; a = sigma0: 7 = 8 - 1, 18 = 16 + 2, the shift by 3
    sha256_copy_rotated \e0, \e1, \a0, \a1
    sha256_rotate_left 1, \a0, \a1
    sha256_rotate_right 2, \e0, \e1
    sha256_both xor, \e1, \e0, \a0, \a1
    rrc \e1
    rrc \e0
    and #0x1FFF, \e1
    sha256_both xor, \e0, \e1, \a0, \a1

    sha256_both mov, @\w2+, @\w2+, \e0, \e1     ; b = sigma1: 19 = 16 + 3, 17 = 16 + 1
    sha256_both mov, \e1, \e0, \b0, \b1
    sha256_rotate_right 2, \e0, \e1
    sha256_both xor, \e1, \e0, \b0, \b1
    sha256_rotate_right 1, \b0, \b1
    msp430_each swpb, \e0, \e1                  ; the shift by 10 = 2 + 8
    xor.b \e1, \e0
    xor \e1, \e0
    and #0x003F, \e1
    sha256_both xor, \e0, \e1, \b0, \b1

    sha256_add \b0, \b1, \a0, \a1
    sha256_add @\w7+, @\w7+, \a0, \a1
    sha256_add \a0, \a1, 0(\word), 2(\word)
    add #4, \word
.endm
