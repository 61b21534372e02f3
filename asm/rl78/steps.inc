; What the kernels share.
;
; UNROLL is how many bits one turn of the multiplication loop takes: 1, 2, 4 or 8. Defining TABLE
; looks the S-box up instead.
;
; A skip and the instruction after it take two clocks either way, so a skip may depend on a secret.

.ifdef TABLE
  .ifdef UNROLL
    .error "define TABLE or UNROLL, not both"
  .endif
.else
  .ifndef UNROLL
    .set UNROLL, 1
  .endif
  .if (UNROLL != 1) && (UNROLL != 2) && (UNROLL != 4) && (UNROLL != 8)
    .error "UNROLL must be 1, 2, 4 or 8"
  .endif
.endif

.macro function name
    .section .text.\name,"ax",@progbits
    .globl \name
    .type \name,@function
\name:
.endm

; Doubles A in GF(2^8).
.macro double
    add a, a
    sknc
    xor a, #0x1b
.endm

; A = S(A) from the table, changing `index`, which is B or C.
.macro look_up index
    mov \index, a
    mov a, cipher16_aes_sbox[\index]
.endm

; Copies the key from BC to `offset`[HL]. Advances both by 16, and clears X.
.macro copy_key offset
    mov x, #16
1:  mov a, 0[bc]
    mov [hl+\offset], a
    incw bc
    incw hl
    dec x
    bnz $1b
.endm

; The S-box as a subroutine: A = S(A), changing nothing else.
;
; It is fourteen turns of one multiplication. Thirteen, modulo x^8 + 0x1b, square and multiply up to
; the inverse, byte^254. The last, by 0x1f modulo x^8 + 1, is the affine map.
.macro computed_sbox
.Lsbox:
    push bc
    push de
    push hl
    mov e, a                            ; the original byte
    mov c, #0x1b                        ; the modulus
    mov h, #14                          ; the turns that are left
1:  mov l, a
    mov b, a
    mov a, h
    dec a                               ; the zero flag lasts until the test below
    bt a.0, $2f
    mov a, e
    mov b, a
2:  clrb a
    bnz $.Lmultiply
    movw bc, #0x1f01
    mov a, #0x63

; A = A * x^8 + L * B modulo x^8 + C, by Horner's rule.
.Lmultiply:
  .if UNROLL < 8
    mov d, #8 / UNROLL
  .endif
3:
  .rept UNROLL
    add a, a
    sknc
    xor a, c
    shl b, 1
    sknc
    xor a, l
  .endr
  .if UNROLL < 8
    dec d
    bnz $3b
  .endif
    dec h
    bnz $1b
    pop hl
    pop de
    pop bc
    ret
.endm
