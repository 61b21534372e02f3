; The real kernel, inside one that adds the fault that FAULT selects.

    .section .text.faulty,"ax",@progbits
    .globl _faulty
_faulty:
    push bc
    push ax
    call $!_cipher16_aes_encrypt
    pop de                              ; the key
    pop hl                              ; the block
  .if FAULT == 0
    inc [hl+15]
  .elseif FAULT == 1
    mov [hl+16], #0
  .elseif FAULT == 2
    mov es, #0
  .elseif FAULT == 3
    mov 0xffe20, #0
  .elseif FAULT == 4
    mov a, [de]
    bt a.0, $1f
1:
  .elseif FAULT == 5
    ; Keeps a word below the stack pointer, which only an interrupt reveals.
    push hl
    pop hl
    mov c, #20
1:  dec c
    bnz $1b
    subw sp, #2
    pop ax
    cmpw ax, hl
    bz $2f
    inc [hl+0]
2:
  .endif
    ret
