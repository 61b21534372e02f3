; The rounds, from the S-box alone. Column c is `ec`, rows 0 and 2, and `oc`, rows 1 and 3. The
; steps work on column 0, and the columns take turns there.

; What doubling must add, by whether the high byte overflowed, and then whether the low one did.
.pushsection .rodata.cipher16_aes_reduction, "a", @progbits
.p2align 1
    .short 0x0000, 0x011b
cipher16_aes_reduction:
    .short 0x1b00, 0x1a1b
.popsection

; Doubles both bytes of `pair` in the field.
.macro aes_double pair, scratch, low_overflow=#0x100
    rla \pair
    subc \scratch, \scratch
    bit \low_overflow, \pair
    rlc \scratch
    rla \scratch
    xor cipher16_aes_reduction(\scratch), \pair
.endm

; With p = (a^b, c^d) and q = (b^c, d^a), and s = q ^ (d, b): even = s ^ 2p, odd = s ^ p ^ 2q.
.macro aes_mix_column even, odd, shared, scratch
    mov \odd, \shared
    swpb \even
    xor \even, \odd
    swpb \even
    xor \shared, \even
    swpb \shared
    xor \odd, \shared
    aes_double \odd, \scratch
    xor \even, \odd
    xor \shared, \odd
    aes_double \even, \scratch
    xor \shared, \even
.endm

; The inverse polynomial is MixColumns' times 4x^2 + 5.
.macro aes_unmix_column
  .irp word, \e0, \o0
    mov \word, \t
    swpb \t
    xor \word, \t
    aes_double \t, \u
    aes_double \t, \u
    xor \t, \word
  .endr
    aes_mix_column \e0, \o0, \t, \u
.endm

.macro aes_sub_pair table, from, to
    mov.b \from, \to
    mov.b \table(\to), \to
    swpb \from
    mov.b \from, \from
    mov.b \table(\from), \from
    swpb \from
    bis \from, \to
.endm

; Takes column 0 through the S-box into `t` and `u`.
.macro aes_sub_column table
    aes_sub_pair \table, \e0, \t
    aes_sub_pair \table, \o0, \u
.endm

; Each register takes the value of the next.
.macro aes_shift_down a, b, c, d, last
    mov \b, \a
    mov \c, \b
    mov \d, \c
    mov \last, \d
.endm

; Puts `t` and `u` at the back of the columns, and goes to `again` until all four have had a turn.
.macro aes_next_column again
    aes_shift_down \e0, \e1, \e2, \e3, \t
    aes_shift_down \o0, \o1, \o2, \o3, \u
    bit #3, \columns
    jnz \again
.endm

.macro aes_swap_low_bytes a, b
    mov \a, \t
    xor.b \b, \t
    xor \t, \a
    xor \t, \b
.endm

.macro aes_swap_high_bytes a, b
    mov \a, \t
    xor.b \b, \a
    xor \b, \a
    xor.b \t, \b
    xor \t, \b
.endm

; ShiftRows for `o3, o1`, and its inverse for `o1, o3`. Rows 1 and 2 move two columns, and then rows
; 1 and 3 move one.
.macro aes_shift_rows before, after
    aes_swap_high_bytes \e0, \e2
    aes_swap_high_bytes \e1, \e3
    aes_swap_low_bytes \o0, \o2
    aes_swap_low_bytes \o1, \o3
    mov \o0, \t
    aes_shift_down \o0, \before, \o2, \after, \t
.endm
