; SGCM's hash modulo p = 2^128 + c, without a multiplier: Horner's rule, two bits at a time, with a
; table of 0, H, 2H and 3H. The product is in w0 to w7, r12 and r13, low word first. After each word of the
; factor its top two words are folded in, by 2^128 = -c, which leaves it below p.

.set prime_c, 12451
.set prime_entry, 18                    ; bytes

; The frame: what is left of a word, the word's address, the table, the sum's address.
.set prime_steps, 0
.set prime_cursor, 2
.set prime_table, 4
.set prime_sum, 6

; product = 4 * product + H * (the factor's next two bits). Those wait, complemented, in the part of r13
; that the product has not reached. They give the entry by masks, since a table of offsets would be in FRAM.
.macro prime_step entry=r14, odd=r15
  .irp mask, \entry, \odd
    rla \w0
    msp430_each rlc, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12, r13
    subc \mask, \mask
  .endr
    and #2 * prime_entry, \entry
    and #prime_entry, \odd
    add \odd, \entry
    add prime_table(sp), \entry
    add @\entry+, \w0
    msp430_each_from addc, @\entry+, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12
    adc r13
.endm

; The top is below 2^18, so its product with c has two words.
.macro prime_fold low=r14, high=r15
    mov r12, \low
    mov r13, \high
  .irp bit, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
    rla \low
    rlc \high
    .if (prime_c >> \bit) & 1
      add r12, \low
      addc r13, \high
    .endif
  .endr
    clr r12
    sub \low, \w0
    subc \high, \w1
    msp430_each sbc, \w2, \w3, \w4, \w5, \w6, \w7
    subc \low, \low                 ; a negative result gets p added
    and #prime_c, \low
    add \low, \w0
    msp430_each adc, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12
.endm

; In: r12 the table, r13 the sum, r14 a block at any address.  Out: sum = (sum + block) * H.  Changes: as C.
cipher16_begin cipher16_prime_hash
    msp430_save
    clrc
    .set prime_at, 0
  .rept 16
    addc.b @r14+, prime_at(r13)
    .set prime_at, prime_at + 1
  .endr
    mov 16(r13), r15
    adc r15
    push r13
    push r12
    add #16, r13
    push r13
    push #1                         ; the top word has two bits, and takes one step
    mov.b #-1, r13
    xor r15, r13
    swpb r13
    msp430_each rla, r13, r13, r13, r13, r13, r13
    msp430_each clr, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12
1:  prime_step
    dec prime_steps(sp)
    jnz 1b
    prime_fold
    mov prime_cursor(sp), r14
    cmp prime_sum(sp), r14
    jeq 2f
    decd r14
    mov r14, prime_cursor(sp)
    mov @r14, r13
    inv r13
    mov #8, prime_steps(sp)
    jmp 1b
2:  msp430_store r14, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7, r12
    add #8, sp
    msp430_return
cipher16_end cipher16_prime_hash
