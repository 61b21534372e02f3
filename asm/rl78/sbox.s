; The S-box as a table, which the assembler computes. The kernels read it through a 16-bit address,
; so it must lie in the part of flash that is mirrored beside RAM.

; product = product * factor, modulo x^8 + modulus
.macro multiply factor, modulus
    .set .Lleft, .Lproduct
    .set .Lright, \factor
    .set .Lproduct, 0
  .rept 8
    .set .Lproduct, .Lproduct ^ ((.Lright & 1) * .Lleft)
    .set .Lleft, (.Lleft << 1) ^ ((.Lleft >> 7) * (0x100 + \modulus))
    .set .Lright, .Lright >> 1
  .endr
.endm

    .section .rodata.cipher16_aes_sbox,"a",@progbits
    .globl cipher16_aes_sbox
    .type cipher16_aes_sbox,@object
cipher16_aes_sbox:
    .set .Lbyte, 0
  .rept 256
    .set .Lproduct, 1
    .rept 7
      multiply .Lbyte, 0x1b
      multiply .Lproduct, 0x1b
    .endr
    multiply 0x1f, 0x01
    .byte .Lproduct ^ 0x63
    .set .Lbyte, .Lbyte + 1
  .endr
    .size cipher16_aes_sbox, 256
