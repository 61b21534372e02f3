; `crypt`.  In: r25:r24 a job.  Out: the same, its text encrypted or decrypted.  Changes: its block, and as C.
; `name`.   In: r25:r24 a job whose text is ciphertext.  Out: the same, with its tag.  Changes: its block, and as C.
;
; Y is the job. X and `length` are the address and length of the data in hand.

.macro tiny_gcm_enter
    push avr_yl
    push avr_yh
    movw avr_yl, r24
.endm

.macro tiny_gcm name, crypt, encrypt
    .set tiny_byte, 0
    .set tiny_other, 18
    .set tiny_count, 19
    .set tiny_bits, 20
    .set tiny_factor, 21
    .set tiny_counter_low, 22
    .set tiny_counter_high, 23
    .set tiny_length, 24
    cipher16_begin \name
    tiny_gcm_enter

    ; The hash starts as zero, and the hash key is the encryption of zero.
    movw avr_zl, avr_yl
    ldi tiny_count, 32
1:  st Z+, r1
    dec tiny_count
    brne 1b
    rcall .L\name\()_encrypt_block

    avr_fetch avr_xl, tiny_job_header
    avr_fetch tiny_length, tiny_job_header_length
    rcall .L\name\()_absorb
    rcall .L\name\()_load_text
    rcall .L\name\()_absorb

    adiw avr_zl, 16
    rcall .L\name\()_load_text
    rcall .L\name\()_add_length
    avr_fetch tiny_length, tiny_job_header_length
    rcall .L\name\()_add_length
    rcall .L\name\()_multiply

    ; The tag is the hash, encrypted as if it were the block before the text.
    movw avr_xl, avr_yl
    ldi tiny_length, 16
    ldi tiny_counter_low, 0
    rjmp .L\name\()_stream

    .globl \crypt
\crypt:
    tiny_gcm_enter
    rcall .L\name\()_load_text
    ldi tiny_counter_low, 1

; Counter mode over the data, from the block after the counter. 64 KiB cannot overflow 16 bits.
.L\name\()_stream:
    ldi tiny_counter_high, 0
    ldi tiny_count, 1
.L\name\()_next_byte:
    sbiw tiny_length, 1
    brcs .L\name\()_done
    dec tiny_count
    brne 2f
    subi tiny_counter_low, -1
    sbci tiny_counter_high, -1
  .irp live, tiny_counter_low, tiny_counter_high, tiny_length, tiny_length+1, avr_xl, avr_xh
    push \live
  .endr
    avr_fetch avr_xl, tiny_job_nonce
    movw avr_zl, avr_yl
    adiw avr_zl, tiny_job_block
    ldi tiny_count, 12
1:  ld tiny_byte, X+
    st Z+, tiny_byte
    dec tiny_count
    brne 1b
  .irp next, r1, r1, tiny_counter_high, tiny_counter_low
    st Z+, \next
  .endr
    rcall .L\name\()_encrypt_block
  .irp live, avr_xh, avr_xl, tiny_length+1, tiny_length, tiny_counter_high, tiny_counter_low
    pop \live
  .endr
    movw avr_zl, avr_yl
    ldi tiny_count, 16
2:  ldd tiny_other, Z+tiny_job_block
    adiw avr_zl, 1
    ld tiny_byte, X
    eor tiny_byte, tiny_other
    st X+, tiny_byte
    rjmp .L\name\()_next_byte

.L\name\()_done:
    movw r24, avr_yl
    pop avr_yh
    pop avr_yl
    ret

.L\name\()_encrypt_block:
    movw r24, avr_yl
    adiw r24, tiny_job_block
    movw r22, r24
    avr_fetch 24, tiny_job_key
    rjmp \encrypt

.L\name\()_load_text:
    avr_fetch avr_xl, tiny_job_text
    avr_fetch tiny_length, tiny_job_text_length
    ret

; Adds the length, in bits, to the 64-bit big-endian number that ends at Z, and steps back over it.
; Leaves the length zero.
.L\name\()_add_length:
    ldi tiny_count, 8
    clr tiny_other
    ldi tiny_bits, 8 - 3
1:  lsr tiny_length + 1
    ror tiny_length
    ror tiny_other
    dec tiny_bits
    brne 1b
    ld tiny_byte, -Z
    eor tiny_byte, tiny_other
    st Z, tiny_byte
    ldi tiny_bits, 8
    dec tiny_count
    brne 1b
.L\name\()_return:
    ret

; Hashes the data, padded with zeros to whole blocks. Leaves Z at the hash.
.L\name\()_absorb:
    movw avr_zl, avr_yl
    sbiw tiny_length, 0
    breq .L\name\()_return
    ldi tiny_count, 16
1:  ld tiny_other, X+
    ld tiny_byte, Z
    eor tiny_byte, tiny_other
    st Z+, tiny_byte
    sbiw tiny_length, 1
    breq .L\name\()_multiply
    dec tiny_count
    brne 1b

; Multiplies the hash by the hash key, by Horner's rule, and goes on absorbing. The old hash waits on
; the stack, which returns its last bits, the highest powers, first.
.L\name\()_multiply:
    movw avr_zl, avr_yl
    ldi tiny_count, 16
1:  ld tiny_byte, Z
    push tiny_byte
    st Z+, r1
    dec tiny_count
    brne 1b
    ldi tiny_bits, 127 * 2
1:  pop tiny_factor
2:  movw avr_zl, avr_yl
    ldi tiny_count, 16
    clc
3:  ld tiny_byte, Z
    ror tiny_byte
    ldd tiny_other, Z+tiny_job_block
    sbrc tiny_factor, 0
    eor tiny_byte, tiny_other
    st Z+, tiny_byte
    dec tiny_count
    brne 3b
    sbc tiny_other, tiny_other
    andi tiny_other, 0xe1
    ld tiny_byte, Y
    eor tiny_byte, tiny_other
    st Y, tiny_byte
    lsr tiny_factor
    subi tiny_bits, 2
    brhc 2b
    brcc 1b
    rjmp .L\name\()_absorb
    cipher16_end \name
.endm
