; void cipher16_gcm_crypt(struct cipher16_gcm *job)
; void cipher16_gcm_tag(struct cipher16_gcm *job)
;
; HL is the job, and DE the data in hand.

.include "steps.inc"

    ; The job's fields. The hash, which becomes the tag, comes first.
    .set BLOCK, 16                      ; the hash key, or a block of key stream
    .set KEY, 32
    .set NONCE, 34
    .set HEADER, 36
    .set HEADER_LENGTH, 38
    .set TEXT, 40
    .set TEXT_LENGTH, 42
    .set COUNTER, 44

; DE and AX = the address and length of the header or the text.
.macro load field
    movw ax, [hl+\field]
    movw de, ax
    movw ax, [hl+\field+2]
.endm

    function _cipher16_gcm_tag
    movw hl, ax

    ; The hash starts as zero, and the hash key is the encryption of zero.
    clrw ax
    movw [hl+COUNTER], ax
    mov c, #32
1:  dec c
    mov [hl+c], a
    bnz $1b
    call $!.Lencrypt_block

    load HEADER
    call $!.Labsorb
    load TEXT
    call $!.Labsorb

    ; Each length is 64 bits, of which only the last 19 can be set.
    mov b, #8 - 3
    movw ax, [hl+HEADER_LENGTH]
    call $!.Ladd_length
    mov b, #16 - 3
    movw ax, [hl+TEXT_LENGTH]
    call $!.Ladd_length
    clrw bc
    call $!.Lmultiply

    ; The tag is the hash, encrypted as if it were the block before the text.
    push hl
    pop de
    mov x, #16
    br $.Lstream

    .globl _cipher16_gcm_crypt
_cipher16_gcm_crypt:
    movw hl, ax
    onew ax
    movw [hl+COUNTER], ax
    load TEXT

; Counter mode over AX bytes at DE, from the block after the counter. 64 KiB cannot overflow 16 bits.
; C is the place in the key stream, as an offset into the job.
.Lstream:
    mov c, #BLOCK + 16
.Lnext_byte:
    subw ax, #1
    bc $.Lreturn
    push ax
    mov a, c
    bf a.5, $2f
    push de
    movw ax, [hl+NONCE]
    movw de, ax
    mov c, #BLOCK
1:  mov a, [de]
    mov [hl+c], a
    incw de
    inc c
    mov a, c
    cmp a, #BLOCK + 12
    bnz $1b
    clrw ax
    movw [hl+BLOCK+12], ax
    incw [hl+COUNTER]
    movw ax, [hl+COUNTER]
    xch a, x
    movw [hl+BLOCK+14], ax
    call $!.Lencrypt_block
    pop de
    mov c, #BLOCK
2:  mov a, [de]
    xor a, [hl+c]
    mov [de], a
    incw de
    inc c
    pop ax
    br $.Lnext_byte

.Lencrypt_block:
    push hl
    movw ax, hl
    addw ax, #BLOCK
    movw bc, ax
    movw ax, [hl+KEY]
    call $!_cipher16_aes_encrypt
    pop hl
.Lreturn:
    ret

; Adds eight times AX, big-endian, to three bytes of the hash from offset B.
.Ladd_length:
    push ax
    shr a, 5
    call $!1f
    pop ax
    shlw ax, 3
    call $!1f
    mov a, x
1:  xor a, [hl+b]
    mov [hl+b], a
    inc b
    ret

; Hashes AX bytes at DE, padded with zeros to whole blocks. Leaves AX zero.
.Labsorb:
    movw bc, ax
    or a, x
    bz $.Lreturn
    push hl
    mov x, #16
1:  mov a, [de]
    xor a, [hl]
    mov [hl], a
    incw de
    incw hl
    decw bc
    mov a, b
    or a, c
    bz $2f
    dec x
    bnz $1b
2:  pop hl

; Multiplies the hash by the hash key, by Horner's rule, and goes on to absorb BC more bytes. The old
; hash waits on the stack, which returns its last bits, the highest powers, first.
.Lmultiply:
    push bc
    push de
    clrb c
1:  clrb a
    xch a, [hl+c]
    push ax
    inc c
    mov a, c
    bf a.4, $1b
    mov d, a                            ; bytes left
1:  pop bc
    mov e, #8                           ; bits left in B
2:  mov a, b
    ror a, 1
    mov b, a
    sar a, 7
    mov x, a                            ; all ones if the bit is set
    clr1 cy
    mov c, #16
    push hl
3:  mov a, [hl+BLOCK]
    and a, x
    xch a, [hl]
    rorc a, 1
    xor a, [hl]
    mov [hl], a
    incw hl
    dec c
    bnz $3b
    pop hl
    mov a, [hl]
    sknc
    xor a, #0xe1
    mov [hl], a
    dec e
    bnz $2b
    dec d
    bnz $1b
    pop de
    pop ax
    br $.Labsorb
    .size _cipher16_gcm_tag, . - _cipher16_gcm_tag
