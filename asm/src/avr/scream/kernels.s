; SCREAM's kernels. They keep what a C function must, and take:
;
;   key: r24, tweak: r22, input: r20, output: r18, the constant of the round after the last: X,
;   and, to decrypt, 16 * (steps mod 3): r16
;
; The low byte of the round constant tells when the last round is done.

.set scream_spl, 0x3d
.set scream_sph, 0x3e
.set scream_sreg, 0x3f

; Saves the caller's registers from `lowest` up, and last the output's address.
.macro scream_enter name, lowest
    cipher16_begin \name
    .set scream_lowest, \lowest
    avr_save scream_lowest
    push r18
    push r19
.endm

.macro scream_store_and_return direction
    scream_complement_for \direction
    pop r27
    pop r26
    avr_each scream_x0, 16, st X+, avr_byte
    avr_return scream_lowest
.endm

.macro scream_load first, count
    avr_each \first, \count, ld avr_byte, X+
.endm

.macro scream_add_byte also
    ld scream_t, X+
    eor avr_byte, scream_t
  .ifnb \also
    eor avr_byte + \also, scream_t
  .endif
.endm

; Adds the bytes at X to the rows, and perhaps `also` to those that many bytes on.
.macro scream_add first=scream_x0, count=16, also
    avr_each \first, \count, scream_add_byte \also
.endm

; ---- Tweakeys precomputed ----

.set scream_end_constant, 8
.set scream_wrap, 9                     ; the low byte of X when it must go round the three tweakeys

; Moves the stack pointer by `op`, and leaves it in Y. An interrupt cannot come between its halves:
; the instruction after the one that allows them again always runs.
.macro scream_move_stack op
    in r28, scream_spl
    in r29, scream_sph
    \op 28, 48
    in scream_t, scream_sreg
    cli
    out scream_sph, r29
    out scream_sreg, scream_t
    out scream_spl, r28
.endm

; One byte of each half of the three tweakeys. The tweak's halves are crossed in the rows, B below
; A, and become tweakey 0.
.macro scream_tweakey_bytes flip_row_5
    .set scream_j, avr_byte - scream_x0
    .set scream_a, avr_byte + 8
    .set scream_b, avr_byte
    .set scream_slot, 1 + scream_j
    ldd r0, Z + scream_j
    ldd r1, Z + scream_j + 8
  .if \flip_row_5 && (scream_a & ~1) == scream_x5
    com r1
  .endif
    eor r0, scream_b
    std Y + scream_slot + 32, r0
    eor r0, scream_a
    std Y + scream_slot + 16, r0
    eor r1, scream_a
    std Y + scream_slot + 24, r1
    eor r1, scream_b
    std Y + scream_slot + 40, r1
    eor scream_b, r0
    std Y + scream_slot, scream_b
    eor scream_a, r1
    std Y + scream_slot + 8, scream_a
.endm

; Leaves the tweakeys above Y, tweakey 0 in the rows too, and X at the input.
.macro scream_precompute flip_row_5=0
    movw scream_u, 20
    movw 30, 24
    movw 26, 22
    scream_move_stack sbiw
    scream_load scream_x4, 8
    scream_load scream_x0, 8
    avr_each scream_x0, 8, scream_tweakey_bytes \flip_row_5
    movw 26, scream_u
.endm

.macro scream_precomputed name
; In version 2 the tweakeys restore row 5 after each step's second round.
scream_enter \name\()_encrypt, 4
    mov scream_end_constant, r26
    scream_precompute scream_version==2
    scream_add
    scream_complement_for encrypt
  .if scream_version == 2
    scream_not scream_x5
  .endif
    movw 26, 28
    adiw 26, 17
    subi r28, -49
    mov scream_wrap, r28
    clr scream_rc
  .if scream_version == 3
    clr scream_rc + 1
  .endif
    scream_select_page {forward}, 0
1:  scream_round 1
    scream_round 0
    scream_add
    cp scream_rc, scream_end_constant
    breq 2f
    cpse r26, scream_wrap
    rjmp 1b
    sbiw 26, 48
    rjmp 1b
2:  scream_move_stack adiw
    scream_store_and_return encrypt
cipher16_end \name\()_encrypt

scream_enter \name\()_decrypt, 4
    movw scream_w, 26
    mov r8, r16
    scream_precompute
    scream_load scream_x0, 16
    scream_complement_for decrypt
    movw 26, 28
    clr r1
    sec
    adc r26, r8
    adc r27, r1
    subi r28, -17
    mov scream_wrap, r28
    movw scream_rc, scream_w
    scream_select_page {inverse}, 0
    rjmp 2f
1:  scream_inverse_round
    scream_inverse_round
2:  scream_add
    tst scream_rc
    breq 3f
    cpse r26, scream_wrap
    sbiw 26, 48
    adiw 26, 16
    rjmp 1b
3:  scream_move_stack adiw
    scream_store_and_return decrypt
cipher16_end \name\()_decrypt
.endm

; ---- Tweakeys on the fly ----

.set scream_key, 2
.set scream_tweak, 8

.macro scream_add_tweak phase
    movw 26, scream_tweak
  .if \phase == 0                       ; A, B
    scream_add
  .elseif \phase == 1                   ; A ^ B, A
    scream_add scream_x0, 8, 8
    scream_add scream_x0, 8
  .else                                 ; B, A ^ B
    scream_add scream_x4, 8
    scream_add scream_x0, 8, 8
  .endif
.endm

.macro scream_add_key
    movw 26, scream_key
    scream_add
.endm

.macro scream_start_on_the_fly direction, table
    movw scream_key, 24
    movw scream_tweak, 22
    movw 26, 20
    scream_load scream_x0, 16
    scream_complement_for \direction
    scream_select_page \table, 0
.endm

; The subroutine at label 5 adds the key and makes a step.
.macro scream_on_the_fly name
scream_enter \name\()_encrypt, 2
    push r26                            ; no register is left for it
    scream_start_on_the_fly encrypt, {forward}
    clr scream_rc
    clr scream_rc + 1
    scream_add_tweak 0
1:
  .irp phase, 1, 2, 0
    rcall 5f
    scream_add_tweak \phase
    pop scream_t
    cpse scream_t, scream_rc
    rjmp 2f
    rjmp 4f
2:  push scream_t
  .endr
    rjmp 1b
4:  scream_add_key
    scream_store_and_return encrypt
5:  scream_add_key
    scream_round 1
    scream_round 1
    ret
cipher16_end \name\()_encrypt

scream_enter \name\()_decrypt, 2
    movw scream_rc, 26
    mov scream_u, r16
    scream_start_on_the_fly decrypt, {inverse}
    sbrc scream_u, 5
    rjmp 2f
    sbrc scream_u, 4
    rjmp 1f
    rjmp 0f
3:  rcall 5f
2:  scream_add_tweak 2
    rcall 5f
1:  scream_add_tweak 1
    rcall 5f
0:  scream_add_tweak 0
    tst scream_rc
    breq 4f
    rjmp 3b
4:  scream_add_key
    scream_store_and_return decrypt
5:  scream_add_key
    scream_inverse_round
    scream_inverse_round
    ret
cipher16_end \name\()_decrypt
.endm

.irp version, 2, 3
    .set scream_version, \version
    scream_precomputed cipher16_scream_v\version\()_precomputed
    scream_on_the_fly cipher16_scream_v\version\()_on_the_fly
.endr
