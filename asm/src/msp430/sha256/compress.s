; SHA-256's compression function: sixteen rounds, then the next sixteen words of the schedule.
; The rounds take their window 64 bytes up the stack, and it is copied down for the next sixteen.

.set sha256_state, 24                   ; above the window's highest place

; Ends a loop that turns the block's big-endian words, now in a, into the buffer's little-endian ones.
.macro sha256_store_message_word
    sha256_both mov, \a0, \a1, 0(\word), 2(\word)
    add #4, \word
    cmp \word, \t0
    jne 1b
.endm

; Runs some steps of the schedule.
.macro sha256_schedule steps
    add #4 * \steps, \t1
    call #.Lsha256_schedule
.endm

; In: r12 the state, r13 the buffer, r14 a block at any address, which may be the buffer's.
; Out: the next state, and the schedule's end in the buffer.  Changes: as C.
cipher16_begin cipher16_sha256_compress
    msp430_save
    push r12
    sub #24, sp

    mov r13, \word
    mov r13, \t0
    add #64, \t0
    bit #1, r14
    jz 2f
1:  sha256_both mov.b, @r14+, @r14+, \a1, \b1
    sha256_both mov.b, @r14+, @r14+, \a0, \b0
    msp430_each swpb, \a0, \a1
    sha256_both bis, \b0, \b1, \a0, \a1
    sha256_store_message_word
    jmp 3f
2:
1:  sha256_both mov, @r14+, @r14+, \a1, \a0
    msp430_each swpb, \a0, \a1
    sha256_store_message_word
3:  mov #{constants}, \constant
    sha256_both mov, 24(r12), 26(r12), \b0, \b1
    sha256_both mov, 28(r12), 30(r12), \a0, \a1

.Lsha256_pass:                          ; r12 points to the words from h to c
    sub #64, \word
    sub #64, sp
  .irp offset, 0, 2, 4, 6, 8, 10
    msp430_move_next 12, \offset, 1
  .endr
    msp430_each_from mov, @r12+, \e0, \e1
  .irp offset, 16, 18, 20, 22
    msp430_move_next 12, \offset, 1
  .endr
.Lsha256_round:
    sha256_round
    bit #63, \constant
    jnz .Lsha256_round
    sha256_both mov, \e0, \e1, 12(sp), 14(sp)
    cmp #{constants} + 256, \constant
    jeq .Lsha256_finish

    msp430_each push, \a1, \a0, \b1, \b0
    msp430_each_from mov, \word, \t0, \u0, \u1
    sub #4 * 15, \t0
    sub #4 * 7, \u0
    sub #4 * 2, \u1
    sub #64, \word
    mov \word, \t1
    sha256_schedule 2                   ; each pointer in turn reaches the buffer's end
    sub #64, \u1
    sha256_schedule 5
    sub #64, \u0
    sha256_schedule 8
    sub #64, \t0
    sha256_schedule 1
    msp430_each pop, \b0, \b1, \a0, \a1
    mov sp, r12
    jmp .Lsha256_pass

.Lsha256_finish:
    mov sha256_state(sp), r12
    mov #6, r13
1:  sha256_add @sp+, @sp+, 0(r12), 2(r12)
    add #4, r12
    dec r13
    jnz 1b
    sha256_add \b0, \b1, 0(r12), 2(r12)
    sha256_add \a0, \a1, 4(r12), 6(r12)
    incd sp
    msp430_return

; Runs steps until `word` reaches t1.
.Lsha256_schedule:
    sha256_schedule_step \t0, \u0, \u1
    cmp \word, \t1
    jne .Lsha256_schedule
    ret
cipher16_end cipher16_sha256_compress
