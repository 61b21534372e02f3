; The state of AES, in the 16 registers from `aes_state`. A column takes four, with its rows in the
; order 0, 2, 1, 3, so that `movw` copies two rows that MixColumns treats alike. The register
; `aes_polynomial` holds 0x1b.

.ifndef aes_t0
.set aes_t0, 0
.set aes_t1, 1

; Offsets in a column.
.set aes_row0, 0
.set aes_row2, 1
.set aes_row1, 2
.set aes_row3, 3

; Sets `symbol` to the register of a byte. Columns and rows wrap.
.macro aes_locate symbol, column, row
    .set \symbol, aes_state + 4 * ((\column) & 3) + 2 * ((\row) & 1) + (((\row) >> 1) & 1)
.endm

; Multiplies by x. Three cycles, as a table would take.
.macro aes_double byte
    lsl \byte
    avr_eor_if_carry \byte, aes_polynomial
.endm

; target = table[source], for the table whose page is in ZH.
.macro aes_look_up target, source
    mov avr_zl, \source
    lpm \target, Z
.endm

; MixColumns. With x = a0 + a1, x' = a2 + a3, p = a1 + x' and q = a3 + x:
;
;     b0 = p + 2x         b2 = q + 2x'
;     b1 = b0 + x + w     b3 = b2 + x' + w          w = 2(p + q)
;
; Its inverse needs only one more doubling:
;
;     b0 = p + 2(x + w)   b2 = q + 2(x' + w)
;     b1 = b0 + (x + w)   b3 = b2 + (x' + w)        w = 2(2(x + x') + p + q)
;
; This step turns the pair (a0, a2) into (x, x'), and the pair (a1, a3) into (p, q).
.macro aes_start_mix x, p
    eor \x, \p
    eor \x + 1, \p + 1
    eor \p, \x + 1
    eor \p + 1, \x
.endm

; Computes the w of MixColumns.
.macro aes_mix_term w, p
    mov \w, \p
    eor \w, \p + 1
    aes_double \w
.endm

; Computes the w of the inverse, and adds it to x and x'.
.macro aes_add_inverse_term w, x, p
    mov \w, \x
    eor \w, \x + 1
    aes_double \w
    eor \w, \p
    eor \w, \p + 1
    aes_double \w
    eor \x, \w
    eor \x + 1, \w
.endm
.endif
