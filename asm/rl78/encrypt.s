; void cipher16_aes_encrypt(const uint8_t key[16], uint8_t block[16])
;
; A round is two passes. The first goes down the block, through the S-box into the frame. The second
; comes back up, mixing columns and adding the next round key as it makes it. DE walks the block.
;
; The frame, from its lowest address:
;
;   the state's address    2 bytes
;   room for a column      4
;   the state             16
;   the round key         16
;   spare                  4, for the key schedule to run over

.include "steps.inc"

; A = S(A). The table changes B and no flag.
.macro substitute
  .ifdef TABLE
    look_up b
  .else
    call $!.Lsbox
  .endif
.endm

    function _cipher16_aes_encrypt
    xchw ax, bc
    movw de, ax
    subw sp, #36
    movw hl, sp
    push hl
    push hl
    push hl

    ; Copy the key, and add it to the block.
    mov x, #16
1:  mov a, 0[bc]
    mov [hl+16], a
    mov a, [de]
    xor a, [hl+16]
    mov [de], a
    incw bc
    incw de
    incw hl
    dec x
    bnz $1b
    oneb a

.Lround:
    mov x, a                            ; the round constant
    pop hl
    push hl

    ; SubBytes and ShiftRows: byte n goes to byte C, which is 13n modulo 16.
    clrb c
1:  decw de
    mov a, c
    add a, #3
    and a, #15
    mov c, a
    mov a, [de]
    substitute
    mov [hl+c], a
  .ifndef TABLE
    cmp0 c
  .endif
    bnz $1b

    ; RotWord and SubWord, into the key's first column. Going down, each byte's input lies above its
    ; predecessor's output. This also brings HL to the room below the state.
    mov a, [hl+16+12]
    mov c, #4
1:  substitute
    decw hl
    xor a, [hl+20]
    mov [hl+20], a
    mov a, [hl+20+12]
    dec c
    bnz $1b
    mov a, x
    mov c, a                            ; the round constant again
    xor a, [hl+20]
    mov [hl+20], a

    ; With a copy just below it, every rotation of a column is four bytes in a row.
    mov b, #4
.Lcolumn:
    movw ax, [hl+4]
    movw [hl], ax
    movw ax, [hl+6]
    movw [hl+2], ax
    mov x, #4
.Lrow:
    mov a, c
    cmp a, #0x36                        ; the last round does not mix
    mov a, [hl]
    incw hl
    bz $1f
    xor a, [hl]
    double
    xor a, [hl]
    xor a, [hl+1]
    xor a, [hl+2]
    ; This key byte is ready. It goes into the block, and into the key's next column.
1:  xor a, [hl+19]
    mov [de], a
    incw de
    mov a, [hl+19]
    xor a, [hl+23]
    mov [hl+23], a
    dec x
    bnz $.Lrow
    dec b
    bnz $.Lcolumn

    mov a, c
    double
    cmp a, #0x6c
    bnz $.Lround
    addw sp, #42
    ret

  .ifndef TABLE
    computed_sbox
  .endif
    .size _cipher16_aes_encrypt, . - _cipher16_aes_encrypt
