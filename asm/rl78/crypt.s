; void cipher16_aes_crypt(const uint8_t key[16], uint8_t block[16], uint8_t stride)
;
; The stride of ShiftRows gives the direction: 5 encrypts and 13 decrypts, so bit 3 tells which.
;
; Decryption has almost no code of its own. MixColumns and the linear half of the key schedule both
; have order four, so three turns undo one. The other half of the schedule is its own inverse.
; The frame is the round key. HL is the block, D the round constant and E the stride.

.include "steps.inc"

    function _cipher16_aes_crypt
.ifdef TABLE
  .include "crypt_table.inc"
.else
    subw sp, #16
    push bc
    movw bc, ax
    movw hl, sp
    copy_key 2
    pop hl
    mov d, #0x8d                        ; half of 1
    mov a, e
    bf a.3, $.Lround

    ; Decryption starts from the last round key.
1:  call $!.Lnext_sub_word
    call $!.Lchain_key
    mov a, d
    cmp a, #0x36
    bnz $1b

.Lround:
    ; AddRoundKey.
    movw bc, sp
    push hl
    mov x, #16
1:  mov a, 0[bc]
    xor a, [hl]
    mov [hl], a
    incw bc
    incw hl
    dec x
    bnz $1b
    pop hl

    mov a, e
    shl a, 5                            ; the carry is set when decrypting
    mov a, d
    bnc $1f
    cmp a, #0x8d
    bz $.Ldone
    call $!.Llinear
    call $!.Llinear
    call $!.Llinear
    call $!.Lsub_word
    mov a, d
    shr a, 1
    sknc
    xor a, #0x8d
    mov d, a
1:  cmp a, #0x36
    bz $.Ldone

    ; ShiftRows and SubBytes or their inverses, by way of the stack.
    clrb c
1:  mov a, e
    cmp a, #5
    mov a, [hl+c]
    call $!.Leither_sbox
    push ax
    mov a, c
    add a, e
    and a, #15
    mov c, a
    bnz $1b
    mov c, #16
1:  pop ax
    dec c
    mov [hl+c], a
    bnz $1b

    mov a, e
    bt a.3, $.Lround
    call $!.Lnext_sub_word
    call $!.Llinear
    br $.Lround

.Ldone:
    addw sp, #16
    ret

; MixColumns in place, except in the tenth round, and then `chain_key`. A byte gains the sum of its
; column, and twice its sum with the byte that follows it.
.Llinear:
    mov a, d
    cmp a, #0x36
    bz $.Lchain_key
    push hl
    push de
    mov e, #4
1:  mov a, [hl]
    mov b, a                            ; the first byte, which follows the last
    xor a, [hl+1]
    xor a, [hl+2]
    xor a, [hl+3]
    mov x, a                            ; the sum
    mov c, #4
2:  dec c
    mov a, b
    skz
    mov a, [hl+1]
    xor a, [hl]
    double
    xor a, x
    xor a, [hl]
    mov [hl], a
    incw hl
    cmp0 c
    bnz $2b
    dec e
    bnz $1b
    pop de
    pop hl

; Adds each column of the round key to the next. The key lies past HL and the return address.
.Lchain_key:
    push hl
    movw hl, sp
    mov c, #12
1:  mov a, [hl+6]
    xor a, [hl+6+4]
    mov [hl+6+4], a
    incw hl
    dec c
    bnz $1b
    pop hl
    ret

.Lnext_sub_word:
    mov a, d
    double
    mov d, a

; Adds RotWord and SubWord of the key's last column, and the round constant, to its first column.
.Lsub_word:
    push hl
    movw hl, sp
    mov a, [hl+6+12]
    mov c, #4
1:  call $!.Lsbox
    decw hl
    dec c
    sknz
    xor a, d
    xor a, [hl+6+4]
    mov [hl+6+4], a
    mov a, [hl+6+4+12]
    cmp0 c
    bnz $1b
    pop hl
    ret

; S(A) if the zero flag is set, or else its inverse. With M for the affine map, that is M^-1 S M^-1.
.Leither_sbox:
    bz $.Lsbox
    call $!.Lunmap
    call $!.Lsbox

; Undoes the affine map: A * 0x4a + 5, as a last turn of the S-box's loop.
.Lunmap:
    push bc
    push de
    push hl
    mov l, a
    movw bc, #0x4a01
    mov a, #5
    mov h, #1
    br $.Lmultiply

    computed_sbox
.endif
    .size _cipher16_aes_crypt, . - _cipher16_aes_crypt
