; The builders. The S-box is copied first, so that the key schedule looks it up in RAM too.

; In: r11 tables, r15 a place for them.  Out: a copy, and r15 past it.  Changes: r11, r14.
cipher16_begin cipher16_aes_safe_copy_tables
    mov #{TABLES} / 8, r14
1:
  .irp at, 0, 2, 4, 6
    msp430_move_next 11, \at, 15
  .endr
    add #8, r15
    dec r14
    jnz 1b
    ret
cipher16_end cipher16_aes_safe_copy_tables

aes_expand cipher16_aes_safe_expand_columns, aes_safe_look_up

; In: r12 the result, r13 the key, r14 the length of its schedule.  Out: the schedule, and the tables
; after it or, from the second entry, at r15.  Changes: as C, but not r12.
cipher16_begin cipher16_aes_safe_expand
    mov r12, r15
    add r14, r15
.Laes_safe_expand_with_tables_at:
    push r14
    mov #{FORWARD}, r11
    call #cipher16_aes_safe_copy_tables
    sub #256, r15
    mov @sp, r14
    call #cipher16_aes_safe_expand_columns

    ; Four exchanges turn a round key's columns into the words of `aes_safe_add_key`.
    pop r14
    add r12, r14
1:  sub #16, r14
  .irp at, 0, 2, 4, 6
    mov.b \at + 1(r14), r13
    mov.b \at + 8(r14), \at + 1(r14)
    mov.b r13, \at + 8(r14)
  .endr
    cmp r12, r14
    jne 1b
    ret
cipher16_end cipher16_aes_safe_expand

; For decryption alone, the tables borrow the place of their inverses.
; In, Out, Changes: as `cipher16_aes_safe_expand`, with the tables before the result.
cipher16_begin cipher16_aes_safe_expand_after_tables
    mov r12, r15
    sub #{TABLES}, r15
    br #.Laes_safe_expand_with_tables_at
cipher16_end cipher16_aes_safe_expand_after_tables

; In: r12 the result, r13 and r14 the arguments of the builder in r15.
; Out: the inverse tables, followed by what that builds.  Changes: as C, but not r12.
cipher16_begin cipher16_aes_safe_add_inverse
    add #{TABLES}, r12
    call r15
    sub #{TABLES}, r12
    mov #{INVERSE}, r11
    mov r12, r15
    br #cipher16_aes_safe_copy_tables
cipher16_end cipher16_aes_safe_add_inverse
