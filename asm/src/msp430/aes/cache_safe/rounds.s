; The rounds, with a word for one row of two columns. `ar` is row r of columns 0 and 2, and `br` of
; columns 1 and 3. Every look-up goes through `sbox`, which points into the key state.
;
; MixColumns leaves rows 1 and 3 in other registers, and SubBytes brings them back at no cost. Between the
; two the state is "displaced": `aes_safe_displaced` says where to.

; Applies a macro to the registers of rows a0 to a3 and b0 to b3.
.macro aes_safe_in_place action
    \action \a0, \a1, \a2, \a3, \b0, \b1, \b2, \b3
.endm

.macro aes_safe_displaced action
    \action \a0, \u, \a2, \a1, \b0, \a3, \b2, \b1
.endm

; Reads the block at `t`, by way of `b3`.
.macro aes_safe_load rows:vararg
    msp430_each_from mov.b, @\t+, \rows
  .irp row, \rows
    mov.b @\t+, \b3
    swpb \b3
    bis \b3, \row
  .endr
.endm

; Writes the block at `t`.
.macro aes_safe_store rows:vararg
    .set aes_at, 0
  .irp row, \rows
    mov.b \row, aes_at(\t)
    swpb \row
    mov.b \row, aes_at + 8(\t)
    .set aes_at, aes_at + 1
  .endr
.endm

.macro aes_safe_add_key p0, p1, p2, p3, q0, q1, q2, q3
    msp430_each_from xor, @\key+, \p0, \p1, \q0, \q1, \p2, \p3, \q2, \q3
.endm

.macro aes_safe_look_up byte
    add \sbox, \byte
    mov.b @\byte, \byte
.endm

; Takes `from` through the S-box into `to`, with its bytes exchanged if `crossed`. Spoils `from` and `t`.
.macro aes_safe_substitute from, to, crossed
    mov.b \from, \t
    swpb \from
    mov.b \from, \from
    aes_safe_look_up \t
    add \sbox, \from
    mov.b @\from, \to
  .if \crossed
    swpb \t
  .else
    swpb \to
  .endif
    bis \t, \to
.endm

; SubBytes and ShiftRows, or their inverses, of a displaced state.
.macro aes_safe_substitute_and_shift inverse
    aes_safe_substitute \a0, \a0, 0
    aes_safe_substitute \b0, \b0, 0
    aes_safe_substitute \a1, \b3, \inverse
    aes_safe_substitute \a3, \a1, \inverse
    aes_safe_substitute \b1, \a3, (1-\inverse)
    aes_safe_substitute \u, \b1, (1-\inverse)
    aes_safe_substitute \a2, \a2, 1
    aes_safe_substitute \b2, \b2, 1
.endm

; Doubles both bytes of `pair` in the field, with `sbox` at the middle of the reductions.
.macro aes_safe_double pair, scratch
    rla \pair
    subc \scratch, \scratch
    bit #0x100, \pair
    rlc \scratch
    rla \scratch
    add \sbox, \scratch
    xor @\scratch, \pair
.endm

; The inverse polynomial is MixColumns' times 4x^2 + 5. This is that factor, on two rows that are two apart.
.macro aes_safe_unmix top, bottom
    mov \top, \u
    xor \bottom, \u
    aes_safe_double \u, \t
    aes_safe_double \u, \t
    xor \u, \top
    xor \u, \bottom
.endm

; MixColumns or its inverse, which displace the state.
.macro aes_safe_mix_columns inverse
    sub #{REDUCTIONS} / 2, \sbox
  .if \inverse
    aes_safe_unmix \a0, \a2
    aes_safe_unmix \a1, \a3
    aes_safe_unmix \b0, \b2
    aes_safe_unmix \b1, \b3
  .endif
    aes_mix_rows \a0, \a1, \a2, \a3, \u, aes_safe_double, \t
    aes_mix_rows \b0, \b1, \b2, \b3, \a3, aes_safe_double, \t
    add #{REDUCTIONS} / 2, \sbox
.endm

; Pushes the output's address, and then that of the round key that is used last.
.macro aes_safe_begin
    msp430_save
    push r13
    push r15
    aes_safe_displaced aes_safe_load
.endm

.macro aes_safe_finish
    incd sp
    pop \t
    aes_safe_in_place aes_safe_store
    msp430_return
.endm

; In: r12 the input, r13 the output, r14 the first round key, r15 the last, which the tables follow.
; Out: the block.  Changes: as C.
cipher16_begin cipher16_aes_safe_encrypt
    aes_safe_begin
    add #16 + {REDUCTIONS}, \sbox
    jmp 2f
1:  aes_safe_mix_columns 0
2:  aes_safe_displaced aes_safe_add_key
    aes_safe_substitute_and_shift 0
    cmp @sp, \key
    jne 1b
    aes_safe_in_place aes_safe_add_key
    aes_safe_finish
cipher16_end cipher16_aes_safe_encrypt

; In: r12 the input, r13 the output, r14 the last round key, r15 the first, which follows the inverse tables.
; Out: the block.  Changes: as C.
cipher16_begin cipher16_aes_safe_decrypt
    aes_safe_begin
    sub #256, \sbox
    aes_safe_displaced aes_safe_add_key
    sub #32, \key
    jmp 2f
1:  aes_safe_mix_columns 1
2:  aes_safe_substitute_and_shift 1
    aes_safe_in_place aes_safe_add_key
    sub #32, \key
    cmp @sp, \key
    jhs 1b
    aes_safe_finish
cipher16_end cipher16_aes_safe_decrypt
