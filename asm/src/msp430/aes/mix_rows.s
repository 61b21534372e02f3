; MixColumns on two columns at once, with a word for each row.

.ifndef aes_mix_rows_defined
.set aes_mix_rows_defined, 1

; The rows come out in `p0`, `spare`, `p2` and `p1`. `double` is a macro that doubles both bytes of a
; register, by way of `scratch`.
;
; With x = p0 + p1, y = p2 + p3 and w = 2(p0 + p2): row 0 is 2x + y + p1, row 2 is 2y + x + p3, and rows
; 1 and 3 are those plus x + w and y + w.
.macro aes_mix_rows p0, p1, p2, p3, spare, double, scratch
    xor \p1, \p0
    xor \p3, \p2
    xor \p2, \p1
    xor \p0, \p3
    mov \p0, \spare
    \double \p0, \scratch
    xor \p1, \p0
    xor \p0, \spare
    xor \p3, \p1
    \double \p1, \scratch
    xor \p1, \spare
    xor \p2, \p1
    \double \p2, \scratch
    xor \p3, \p2
    xor \p2, \p1
.endm

.endif
