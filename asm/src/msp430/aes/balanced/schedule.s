; The key schedules, a column at a time, in the form of rounds.s.

; byte = its S-box value, which is the high byte of its first entry
.macro aes_balanced_look_up byte
    rla \byte
    mov.b {ENCRYPT_TABLE} + 1(\byte), \byte
.endm

aes_expand cipher16_aes_balanced_expand, aes_balanced_look_up

.macro aes_balanced_invert result, front, back, last, even, odd, index
; Calls a builder, and turns its schedule into that of the equivalent inverse cipher.
; In: r12 to r14 the arguments of the builder in r15.  Out: the schedule.  Changes: as C, but not r12.
cipher16_begin cipher16_aes_balanced_invert
    push r14
    call r15
    pop \back
    push \index
    add \result, \back
    push \back

    ; Reverse the order of the columns.
    mov \result, \front
1:  sub #4, \back
  .irp at, 0, 2
    mov @\front+, \even
    mov \at(\back), -2(\front)
    mov \even, \at(\back)
  .endr
    cmp \back, \front
    jne 1b

    ; InvMixColumns on the inner keys. The S-box cancels the inverse S-box within the table.
    pop \last
    sub #16, \last
    mov \result, \front
    add #16, \front
2:  clr \even
    clr \odd
  .irp row, 3, 2, 1, 0
    aes_balanced_turn \row, \even, \odd
    mov.b 2 * (\row & 1) + (\row >> 1)(\front), \index
    aes_balanced_look_up \index
    rla \index
    aes_balanced_row xor, {DECRYPT_TABLE}, \row, \index, \even, \odd
  .endr
    msp430_store \front, \even, \odd
    add #4, \front
    cmp \last, \front
    jne 2b
    pop \index
    ret
cipher16_end cipher16_aes_balanced_invert
.endm
aes_balanced_invert r12, r13, r14, r14, r15, r11, r10

aes_both_schedules cipher16_aes_balanced_both, cipher16_aes_balanced_invert
