; The body of `cipher16_aes_crypt` beside the table. Encryption has its own kernel. Decryption does
; without a second table: with M for the affine map, the inverse of S is M^-1 S M^-1. Part of what
; that saves is spent on unrolling. DE walks the block.

    .set STATE, 0                       ; the frame
    .set KEY, 16
    .set RCON, 32
    .set FRAME, 34

; A = M^-1(A): the sum of its rotations by 1, 3 and 6 bits, and 5. Changes B.
.macro unmap
    mov b, a
    rol a, 1
    rol a, 1
    rol a, 1
    xor a, b
    rol a, 1
    rol a, 1
    xor a, b
    rol a, 1
    xor a, #5
.endm

; One step of the key schedule, a row at a time from the last. It starts with the S-box's input in A
; and the round constant in X, and each row leaves the next one's input in A. Forwards, the new byte
; is carried along the row and the last old one is that input. Backwards they change places.
.macro key_step carry, last
    mov c, #4
2:  look_up b
    decw hl
    dec c
    sknz
    xor a, x
  .irp column, 0, 1, 2
    xor a, [hl+KEY+4+4*\column]
    \carry a, [hl+KEY+4+4*\column]
  .endr
    xor a, [hl+KEY+4+12]
    \last a, [hl+KEY+4+12]
    cmp0 c
    bnz $2b
    movw hl, sp
.endm

; `mov` with its operands in the order of `xch`.
.macro store register, place
    mov \place, \register
.endm

; MixColumns for one byte of the column at HL, whose sum is in X.
.macro mix row
    xor a, [hl+\row]
    double
    xor a, x
    xor a, [hl+\row]
    mov [hl+\row], a
.endm

    xch a, e
    shl a, 5
    mov a, e
    bc $1f
    br $!_cipher16_aes_encrypt
1:  xchw ax, bc
    movw de, ax
    subw sp, #FRAME
    movw hl, sp
    copy_key KEY
    movw hl, sp

    ; Decryption starts from the last round key. The round constant also counts.
    oneb a
1:  mov x, a
    mov a, [hl+KEY+12]
    key_step store, xch
    mov a, x
    double
    cmp a, #0x6c
    bnz $1b

.Lround:
    mov [hl+RCON], a
    mov b, a

    ; AddRoundKey, into the frame and, in case this is the end, into the block.
    mov c, #16
1:  mov a, [de]
    xor a, [hl+KEY]
    mov [de], a
    mov [hl+STATE], a
    incw de
    incw hl
    dec c
    bnz $1b
    mov a, b
    dec b
    bnz $1f
    addw sp, #FRAME
    ret
1:  cmp a, #0x6c
    bz $.Lmixed

    ; InvMixColumns is MixColumns, once alternate bytes have gained four times their sum.
    movw hl, sp
    mov c, #4
.Lcolumn:
  .irp row, 0, 1
    mov a, [hl+\row]
    xor a, [hl+\row+2]
    mov x, a
    double
    double
    xor a, [hl+\row]
    mov [hl+\row], a
    xor a, x
    mov [hl+\row+2], a
  .endr
    xor a, [hl+2]
    xor a, [hl+1]
    xor a, [hl]
    mov x, a
    mov a, [hl]
    mov b, a                            ; the first byte, which follows the last
  .irp row, 0, 1, 2
    mov a, [hl+\row+1]
    mix \row
  .endr
    mov a, b
    mix 3
  .rept 4
    incw hl
  .endr
    dec c
    bnz $.Lcolumn

.Lmixed:
    ; InvShiftRows and InvSubBytes: byte n comes from byte C, which is 13n modulo 16.
    movw hl, sp
1:  decw de
    mov a, c
    add a, #3
    and a, #15
    mov c, a
    mov a, [hl+c]
    unmap
    look_up b
    unmap
    mov [de], a
    cmp0 c
    bnz $1b

    mov a, [hl+RCON]
    shr a, 1
    sknc
    xor a, #0x8d
    mov x, a
    mov a, [hl+KEY+12]
    xor a, [hl+KEY+8]
    key_step xch, store
    mov a, x
    br $!.Lround
