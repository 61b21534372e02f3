; void gcm_crypt(struct job *job)    encrypts or decrypts the text in place
; void gcm_tag(struct job *job)      authenticates the header and the text, which is ciphertext
;
; Y is the job. X and r25:r24 are the address and length of the data in hand.

.macro tiny_gcm_enter
    push r28
    push r29
    movw r28, r24
.endm

.macro tiny_gcm_load low, high, field
    ldd \low, Y+\field
    ldd \high, Y+\field+1
.endm

.macro tiny_gcm name, crypt, encrypt, byte=r0, other=r18, count=r19, bits=r20, factor=r21, counter_low=r22, counter_high=r23
    cipher16_begin \name
    tiny_gcm_enter

    ; The hash starts as zero, and the hash key is the encryption of zero.
    movw r30, r28
    ldi \count, 32
1:  st Z+, r1
    dec \count
    brne 1b
    rcall .L\name\()_encrypt_block

    tiny_gcm_load r26, r27, tiny_job_header
    tiny_gcm_load r24, r25, tiny_job_header_length
    rcall .L\name\()_absorb
    rcall .L\name\()_load_text
    rcall .L\name\()_absorb

    adiw r30, 16
    rcall .L\name\()_load_text
    rcall .L\name\()_add_length
    tiny_gcm_load r24, r25, tiny_job_header_length
    rcall .L\name\()_add_length
    rcall .L\name\()_multiply

    ; The tag is the hash, encrypted as if it were the block before the text.
    movw r26, r28
    ldi r24, 16
    ldi \counter_low, 0
    rjmp .L\name\()_stream

    .globl \crypt
\crypt:
    tiny_gcm_enter
    rcall .L\name\()_load_text
    ldi \counter_low, 1

; Counter mode over the data, from the block after the counter. 64 KiB cannot overflow 16 bits.
.L\name\()_stream:
    ldi \counter_high, 0
    ldi \count, 1
.L\name\()_next_byte:
    sbiw r24, 1
    brcs .L\name\()_done
    dec \count
    brne 2f
    subi \counter_low, -1
    sbci \counter_high, -1
  .irp live, \counter_low, \counter_high, r24, r25, r26, r27
    push \live
  .endr
    tiny_gcm_load r26, r27, tiny_job_nonce
    movw r30, r28
    adiw r30, tiny_job_block
    ldi \count, 12
1:  ld \byte, X+
    st Z+, \byte
    dec \count
    brne 1b
  .irp next, r1, r1, \counter_high, \counter_low
    st Z+, \next
  .endr
    rcall .L\name\()_encrypt_block
  .irp live, r27, r26, r25, r24, \counter_high, \counter_low
    pop \live
  .endr
    movw r30, r28
    ldi \count, 16
2:  ldd \other, Z+tiny_job_block
    adiw r30, 1
    ld \byte, X
    eor \byte, \other
    st X+, \byte
    rjmp .L\name\()_next_byte

.L\name\()_done:
    pop r29
    pop r28
    ret

.L\name\()_encrypt_block:
    movw r24, r28
    adiw r24, tiny_job_block
    movw r22, r24
    tiny_gcm_load r24, r25, tiny_job_key
    rjmp \encrypt

.L\name\()_load_text:
    tiny_gcm_load r26, r27, tiny_job_text
    tiny_gcm_load r24, r25, tiny_job_text_length
    ret

; Adds the length, in bits, to the 64-bit big-endian number that ends at Z, and steps back over it.
; Leaves the length zero.
.L\name\()_add_length:
    ldi \count, 8
    clr \other
    ldi \bits, 8 - 3
1:  lsr r25
    ror r24
    ror \other
    dec \bits
    brne 1b
    ld \byte, -Z
    eor \byte, \other
    st Z, \byte
    ldi \bits, 8
    dec \count
    brne 1b
.L\name\()_return:
    ret

; Hashes the data, padded with zeros to whole blocks. Leaves Z at the hash.
.L\name\()_absorb:
    movw r30, r28
    sbiw r24, 0
    breq .L\name\()_return
    ldi \count, 16
1:  ld \other, X+
    ld \byte, Z
    eor \byte, \other
    st Z+, \byte
    sbiw r24, 1
    breq .L\name\()_multiply
    dec \count
    brne 1b

; Multiplies the hash by the hash key, by Horner's rule, and goes on absorbing. The old hash waits on
; the stack, which returns its last bits, the highest powers, first.
.L\name\()_multiply:
    movw r30, r28
    ldi \count, 16
1:  ld \byte, Z
    push \byte
    st Z+, r1
    dec \count
    brne 1b
    ldi \bits, 127 * 2
1:  pop \factor
2:  movw r30, r28
    ldi \count, 16
    clc
3:  ld \byte, Z
    ror \byte
    ldd \other, Z+tiny_job_block
    sbrc \factor, 0
    eor \byte, \other
    st Z+, \byte
    dec \count
    brne 3b
    sbc \other, \other
    andi \other, 0xe1
    ld \byte, Y
    eor \byte, \other
    st Y, \byte
    lsr \factor
    subi \bits, 2
    brhc 2b
    brcc 1b
    rjmp .L\name\()_absorb
    cipher16_end \name
.endm
