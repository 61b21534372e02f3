; SCREAM's rounds. The eight rows are in x0 to x7 and the round constant in rc; `t` and `mask` are
; scratch. `scream_version` picks the S-box and the constants.

; ---- L layer ----

; Bits 1 to 8 of a row, and the other eight after a byte swap, are both even offsets: word tables
; with no shift. `to` is either `from` or `scratch`, so a row can change register for free.
.macro scream_l_row table, from, to, scratch
    mov \from, \scratch
    and r{mask}, \scratch
    xor \scratch, \from
    swpb \from
  .ifc \from, \to
    mov \table + 512(\from), \to
    xor \table(\scratch), \to
  .else
    mov \table(\scratch), \to
    xor \table + 512(\from), \to
  .endif
.endm

.macro scream_l_in_place table, rows:vararg
  .irp row, \rows
    scream_l_row \table, \row, \row, r{t}
  .endr
.endm

.macro scream_l_moving table, from, to
    scream_l_row \table, \from, \to, \to
.endm

.macro scream_set_mask
    mov #0x01fe, r{mask}
.endm

; ---- Version 2's S layer ----

; to ^= a & b
.macro scream_add_product a, b, to, scratch
    mov \a, \scratch
    and \b, \scratch
    xor \scratch, \to
.endm

; P, on rows 0 to 4. Row 1 moves from `n1` to `p1`, which is the scratch register until then.
.macro scream_p n1, p1
    scream_add_product r{x0}, \n1, r{x2}, \p1           ; u
    xor r{x2}, \n1                                      ; v
    scream_add_product r{x0}, r{x4}, r{x3}, \p1         ; p3
    xor r{x3}, r{x2}                                    ; p2
    xor \n1, r{x4}                                      ; p4
    mov r{x2}, \p1
    and r{x4}, \p1
    xor \n1, \p1                        ; v's last use but one, so v & p3 needs no copy
    and r{x3}, \n1
    xor \n1, r{x0}                                      ; p0
    xor r{x0}, \p1                                      ; p1
.endm

.macro scream_inverse_p scratch
    scream_add_product r{x2}, r{x4}, r{x1}, \scratch
    xor r{x0}, r{x1}                                    ; v
    xor r{x3}, r{x2}                                    ; u
    xor r{x1}, r{x4}                                    ; n4
    scream_add_product r{x1}, r{x3}, r{x0}, \scratch    ; n0
    xor r{x2}, r{x1}                                    ; n1
    scream_add_product r{x0}, r{x4}, r{x3}, \scratch    ; n3
    scream_add_product r{x0}, r{x1}, r{x2}, \scratch    ; n2
.endm

; One bit of Q, h0 ^ (~h1 & h2). Where h1 is set it equals h0, so it can stand in for h0 in the
; product ~h0 & h1, and h0 can be spent on ~h2 & h0.
.macro scream_q_bit h0, h1, h2, to
    mov \h2, \to
    bic \h1, \to
    xor \h0, \to
.endm

; Leaves rows 1, 5, 6 and 7 in t, x7, x5 and x1.
.macro scream_s_v2
    scream_p r{x1}, r{t}
    ; lo = p ^ hi, so Q(hi) ^ lo is p ^ (Q's products).
    scream_q_bit r{x7}, r{x5}, r{x6}, r{x1}
    xor r{x7}, r{x2}                                    ; row 2
    bic r{x6}, r{x7}
    xor r{x0}, r{x7}                                    ; row 5
    xor r{x5}, r{x0}                                    ; row 0
    bic r{x1}, r{x5}
    xor r{t}, r{x5}                                     ; row 6
    xor r{t}, r{x6}                                     ; row 1
    xor r{x2}, r{x1}                                    ; row 7
    inv r{x3}
    inv r{x4}
    scream_p r{x6}, r{t}
.endm

; Takes rows 5, 6 and 7 in x6, x7 and t.
.macro scream_inverse_s_v2
    scream_inverse_p r{x5}
    xor r{x0}, r{x6}
    xor r{x1}, r{x7}
    xor r{x2}, r{t}
    scream_q_bit r{x6}, r{x7}, r{t}, r{x5}
    bic r{t}, r{x6}
    xor r{x7}, r{x6}
    bic r{x5}, r{x7}
    xor r{t}, r{x7}
    xor r{x5}, r{x0}
    xor r{x6}, r{x1}
    xor r{x7}, r{x2}
    inv r{x3}
    inv r{x4}
    scream_inverse_p r{t}
.endm

; ---- Version 3's S layer ----

; hi ^= F(lo ^ flip)
.macro scream_f flip
    mov r{x1}, r{t}
    and r{x2}, r{t}
    xor r{x0}, r{t}
  .if \flip
    inv r{t}
  .endif
    scream_add_product r{t}, r{x3}, r{x6}, r{mask}      ; f2
    xor r{x2}, r{t}
    xor r{t}, r{x5}                                     ; f1
    mov r{x1}, r{mask}
    xor r{x3}, r{mask}
    and r{t}, r{mask}
    xor r{mask}, r{x7}                                  ; f3
    mov r{x1}, r{mask}
    xor r{x2}, r{mask}
    xor r{x3}, r{mask}
    xor r{x3}, r{t}
    and r{mask}, r{t}
    xor r{t}, r{x4}                                     ; f0
.endm

; Two bits of G: first = c ^ (a op b); second = e ^ (first & d).
.macro scream_g_half op, a, b, c, first, d, e, second
    mov \a, r{t}
    \op \b, r{t}
    xor \c, r{t}
    xor r{t}, \first
    and \d, r{t}
    xor \e, r{t}
    xor r{t}, \second
.endm

.macro scream_feistel first_flip, last_flip
    scream_f \first_flip
    scream_g_half and, r{x4}, r{x5}, r{x6}, r{x0}, r{x7}, r{x4}, r{x1}
    scream_g_half bis, r{x5}, r{x6}, r{x7}, r{x2}, r{x4}, r{x5}, r{x3}
    scream_f \last_flip
.endm

; ---- Steps ----

.macro scream_move_constant op
  .if scream_version == 2
    \op\().b #27, r{rc}
  .else
    \op #2199, r{rc}
  .endif
.endm

; Version 2 keeps the mask from one round to the next, and wants it set beforehand.
.macro scream_round
  .if scream_version == 2
    scream_s_v2
    scream_l_moving {forward}, r{x5}, r{x6}
    scream_l_moving {forward}, r{x7}, r{x5}
    scream_l_moving {forward}, r{x1}, r{x7}
    scream_l_moving {forward}, r{t}, r{x1}
  .else
    scream_feistel 0, 1
    scream_set_mask
    scream_l_in_place {forward}, r{x1}, r{x5}, r{x6}, r{x7}
  .endif
    xor r{rc}, r{x0}
    scream_move_constant add
    scream_l_in_place {forward}, r{x0}, r{x2}, r{x3}, r{x4}
.endm

.macro scream_inverse_round
  .if scream_version == 3
    scream_set_mask
  .endif
    scream_l_in_place {inverse}, r{x0}, r{x1}, r{x2}, r{x3}, r{x4}
    scream_move_constant sub
    xor r{rc}, r{x0}
  .if scream_version == 2
    scream_l_moving {inverse}, r{x7}, r{t}
    scream_l_moving {inverse}, r{x6}, r{x7}
    scream_l_moving {inverse}, r{x5}, r{x6}
    scream_inverse_s_v2
  .else
    scream_l_in_place {inverse}, r{x5}, r{x6}, r{x7}
    scream_feistel 1, 0
  .endif
.endm

.macro scream_prepare_rounds
  .if scream_version == 2
    scream_set_mask
  .endif
.endm
