; How a block gets into the limbs from r13, and out of them to r14.

; r13 belongs to the callee, so it needs no saving when it is listed.
.macro speck_save first, rest:vararg
  .ifnb \first
    .ifnc \first, r13
      push \first
    .endif
    speck_save \rest
  .endif
.endm

.macro speck_restore first, rest:vararg
  .ifnb \first
    speck_restore \rest
    .ifnc \first, r13
      pop \first
    .endif
  .endif
.endm

; The last limb may replace the pointer.
.macro speck_read move, limb
  .ifc \limb, r13
    \move @r13, r13
  .else
    \move @r13+, \limb
  .endif
.endm

.macro speck_load_aligned limb
  .if speck_narrow
    speck_read mov.b, \limb
  .else
    speck_read mov, \limb
  .endif
.endm

.macro speck_load_bytes limb
  .if speck_narrow
    speck_read mov.b, \limb
  .else
    speck_read mov.b, r12
    speck_read mov.b, \limb
    swpb \limb
    bis r12, \limb
  .endif
.endm

.macro speck_load_anywhere
    push r12
    speck_each_of_block speck_load_bytes
    pop r12
.endm

.macro speck_store_aligned limb
  .if speck_narrow
    mov.b \limb, speck_at(r14)
  .else
    mov \limb, speck_at(r14)
  .endif
.endm

.macro speck_store_bytes limb
    mov.b \limb, speck_at(r14)
  .ifeq speck_narrow
    swpb \limb
    mov.b \limb, speck_at + 1(r14)
  .endif
.endm

; The fastest way in and out, for either kind of address.
.macro speck_load
    bit #1, r13
    jz 8f
    speck_load_anywhere
    jmp 9f
8:  speck_each_of_block speck_load_aligned
9:
.endm

.macro speck_store
    bit #1, r14
    jz 8f
    speck_each_of_block speck_store_bytes
    jmp 9f
8:  speck_each_of_block speck_store_aligned
9:
.endm

; Copies r15 bytes, at least one, upwards from r13 to r14, and leaves both past the end.
cipher16_begin cipher16_speck_copy
1:  .word 0x4dfe, 0                     ; mov.b @r13+, 0(r14), which LLVM refuses
    inc r14
    dec r15
    jnz 1b
    ret
cipher16_end cipher16_speck_copy

.macro speck_copy bytes
    mov #\bytes, r15
    call #cipher16_speck_copy
.endm

; The smallest way: if an address is odd, the code that follows runs on a copy on the stack.
.macro speck_align
    mov r13, r15
    bis r14, r15
    rra r15
    jnc 9f
    push r14
    sub #2 * speck_bytes, r1
    mov r1, r14
    speck_copy 2*speck_bytes
    mov r1, r13
    mov r1, r14
    call #9f
    mov r1, r13
    mov 2 * speck_bytes(r1), r14
    speck_copy 2*speck_bytes
    add #2 * speck_bytes + 2, r1
    ret
9:
.endm
