; SCREAM's kernels, in the C calling convention:
;
;   kernel(key: r12, tweak: r13, input: r14, output: r15, end constant, first tweakey)
;
; The end constant is that of the round after the last. Decryption's first tweakey is at
; 18 * (steps mod 3).
; r12 to r15 become `keys`, `t`, `mask` and `rc` as their arguments are spent.

; A precomputed tweakey is followed by the address of the next, so that the ring needs no test.
.set scream_slot, 18

.macro scream_each_row step, arguments:vararg
    .set scream_at, 0
  .irp row, r{x0}, r{x1}, r{x2}, r{x3}, r{x4}, r{x5}, r{x6}, r{x7}
    \step \row, \arguments
    .set scream_at, scream_at + 2
  .endr
.endm

.macro scream_enter name, frame
    cipher16_begin \name
  .irp register, r4, r5, r6, r7, r8, r9, r10, r15
    push \register
  .endr
    .set scream_end_constant, \frame + 18
    .set scream_first_tweakey, \frame + 20
.endm

.macro scream_store_word row, unused
    mov \row, scream_at(r15)
.endm

.macro scream_store_bytes row, unused
    mov.b \row, scream_at(r15)
    swpb \row
    mov.b \row, scream_at + 1(r15)
.endm

.macro scream_store_and_return frame
    add #\frame, r1
    pop r15
    bit #1, r15
    jz 8f
    scream_each_row scream_store_bytes
    jmp 9f
8:  scream_each_row scream_store_word
9:
  .irp register, r10, r9, r8, r7, r6, r5, r4
    pop \register
  .endr
    ret
.endm

; `op` (mov or xor) of the 16 bytes at `pointer`, at any address, into the listed rows.
.macro scream_read op, pointer, rows:vararg
    bit #1, \pointer
    jz 8f
  .irp row, \rows
    .ifc \op, mov
      mov.b @\pointer+, \row
    .else
      mov.b @\pointer+, r15
      xor r15, \row
    .endif
    mov.b @\pointer+, r15
    swpb r15
    xor r15, \row
  .endr
    jmp 9f
8:
  .irp row, \rows
    \op @\pointer+, \row
  .endr
9:
.endm

.macro scream_read_rows op, pointer
    scream_read \op, \pointer, r{x0}, r{x1}, r{x2}, r{x3}, r{x4}, r{x5}, r{x6}, r{x7}
.endm

.macro scream_add_word row, pointer
    xor @\pointer+, \row
.endm

; ---- Tweakeys precomputed ----

; One row of each half of the three tweakeys, from the tweak's rows a and b, at `at`. Those of
; tweakey 0 end in the registers too, crossed: the low half in b and the high half in a.
.macro scream_tweakey_rows at, a, b
    mov 8(r{keys}), r15
    mov @r{keys}+, r{t}
    xor \b, r{t}
    mov r{t}, 2 * scream_slot + \at(r1)
    xor \a, r{t}
    mov r{t}, scream_slot + \at(r1)
    xor \a, r15
    mov r15, scream_slot + 8 + \at(r1)
    xor \b, r15
    mov r15, 2 * scream_slot + 8 + \at(r1)
    xor r{t}, \b
    mov \b, \at(r1)
    xor r15, \a
    mov \a, 8 + \at(r1)
.endm

; Leaves tweakey 0 in the rows, and `keys` at tweakey 1. The arguments are the tweakeys that lead
; to tweakeys 0, 1 and 2.
.macro scream_precompute before_0, before_1, before_2
    sub #3 * scream_slot, r1
    scream_read mov, r13, r{x4}, r{x5}, r{x6}, r{x7}, r{x0}, r{x1}, r{x2}, r{x3}
    scream_tweakey_rows 0, r{x4}, r{x0}
    scream_tweakey_rows 2, r{x5}, r{x1}
    scream_tweakey_rows 4, r{x6}, r{x2}
    scream_tweakey_rows 6, r{x7}, r{x3}
    mov r1, r{keys}
    mov r{keys}, \before_0 * scream_slot + 16(r1)
    add #2 * scream_slot, r{keys}
    mov r{keys}, \before_2 * scream_slot + 16(r1)
    sub #scream_slot, r{keys}
    mov r{keys}, \before_1 * scream_slot + 16(r1)
.endm

.macro scream_add_tweakey
    scream_each_row scream_add_word, r{keys}
    mov @r{keys}, r{keys}
.endm

.macro scream_precomputed name
scream_enter \name\()_encrypt, 3*scream_slot
    scream_precompute 2, 0, 1
    scream_read_rows xor, r14
    scream_prepare_rounds
    clr r{rc}
1:  scream_round
    scream_round
    scream_add_tweakey
    cmp scream_end_constant(r1), r{rc}
    jne 1b
    scream_store_and_return 3*scream_slot
cipher16_end \name\()_encrypt

scream_enter \name\()_decrypt, 3*scream_slot
    scream_precompute 1, 2, 0
    scream_read_rows mov, r14
    scream_prepare_rounds
    mov scream_end_constant(r1), r{rc}
    mov r1, r{keys}
    add scream_first_tweakey(r1), r{keys}
    jmp 2f
1:  scream_inverse_round
    scream_inverse_round
2:  scream_add_tweakey
    tst r{rc}
    jnz 1b
    scream_store_and_return 3*scream_slot
cipher16_end \name\()_decrypt
.endm

; ---- Tweakeys on the fly ----

; The stack keeps the tweak's halves A and B interleaved, A's first row on top. It stays in the rows.
.macro scream_stack_tweak
    scream_read_rows mov, r13
  .irp row, r{x7}, r{x3}, r{x6}, r{x2}, r{x5}, r{x1}, r{x4}, r{x0}
    push \row
  .endr
.endm

.macro scream_add_twice low, high
    mov @r{mask}+, r{t}
    xor r{t}, \low
    xor r{t}, \high
.endm

.macro scream_add_tweak_rows phase, low, high
  .if \phase == 0                       ; A, B
    xor @r{mask}+, \low
    xor @r{mask}+, \high
  .elseif \phase == 1                   ; A ^ B, A
    scream_add_twice \low, \high
    xor @r{mask}+, \low
  .else                                 ; B, A ^ B
    xor @r{mask}+, \high
    scream_add_twice \low, \high
  .endif
.endm

.macro scream_add_tweak phase
    mov r1, r{mask}
    scream_add_tweak_rows \phase, r{x0}, r{x4}
    scream_add_tweak_rows \phase, r{x1}, r{x5}
    scream_add_tweak_rows \phase, r{x2}, r{x6}
    scream_add_tweak_rows \phase, r{x3}, r{x7}
.endm

.macro scream_add_key
    mov r{keys}, r{mask}
    scream_each_row scream_add_word, r{mask}
.endm

; The last key, the exit, and at label 5 the subroutine that adds the key and makes two `round`s.
.macro scream_on_the_fly_tail round
4:  scream_add_key
    scream_store_and_return 16
5:  scream_add_key
    scream_prepare_rounds
    \round
    \round
    ret
.endm

.macro scream_on_the_fly name
scream_enter \name\()_encrypt, 16
    scream_stack_tweak
    scream_read_rows xor, r14
    clr r{rc}
1:
  .irp phase, 1, 2, 0
    call #5f
    scream_add_tweak \phase
    cmp scream_end_constant(r1), r{rc}
    .if \phase
      jeq 4f
    .else
      jne 1b
    .endif
  .endr
    scream_on_the_fly_tail scream_round
cipher16_end \name\()_encrypt

scream_enter \name\()_decrypt, 16
    scream_stack_tweak
    scream_read_rows mov, r14
    mov scream_end_constant(r1), r{rc}
    cmp #scream_slot, scream_first_tweakey(r1)
    jlo 0f
    jeq 1f
    jmp 2f
3:  call #5f
2:  scream_add_tweak 2
    call #5f
1:  scream_add_tweak 1
    call #5f
0:  scream_add_tweak 0
    tst r{rc}
    jnz 3b
    scream_on_the_fly_tail scream_inverse_round
cipher16_end \name\()_decrypt
.endm

.irp version, 2, 3
    .set scream_version, \version
    scream_precomputed cipher16_scream_v\version\()_precomputed
    scream_on_the_fly cipher16_scream_v\version\()_on_the_fly
.endr
