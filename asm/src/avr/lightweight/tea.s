; TEA. One Feistel round serves both halves and both directions.

.set tea_left, 10               ; y, then z, in turn
.set tea_right, 14
.set tea_sum, 18
.set tea_g, 22
.set tea_t, 6                   ; four bytes, with tea_top above them
.set tea_top, 30

; result += the key word below Y
.macro tea_add_key result
    ld r0, -Y
    add \result, r0
    .irp byte, 1, 2, 3
        ld r0, -Y
        adc \result + \byte, r0
    .endr
.endm

.macro tea_subtract_from_sum value
    subi tea_sum, (\value) & 0xff
    .irp byte, 1, 2, 3
        sbci tea_sum + \byte, ((\value) >> (8 * \byte)) & 0xff
    .endr
.endm

.set tea_delta, 0x9e3779b9

; In: a block at X, a key at Y, T set to decrypt.  Out: the result, in place.  Changes: r0, r6 to r31.
light_begin tea, 6
    light_load X, tea_left + 3, 4, -1
    light_load X, tea_right + 3, 4, -1
    brts .Ltea_decrypt

    clr tea_sum
    clr tea_sum + 1
    movw tea_sum + 2, tea_sum
1:  tea_subtract_from_sum -tea_delta
    adiw avr_yl, 8
    light_call tea_round        ; k0, k1
    adiw avr_yl, 16
    light_call tea_round        ; k2, k3
    sbiw avr_yl, 8
    cpi tea_sum, (32 * tea_delta) & 0xff
    brne 1b
    rjmp .Ltea_store

.Ltea_decrypt:
    .irp byte, 0, 1, 2, 3
        ldi tea_sum + \byte, ((32 * tea_delta) >> (8 * \byte)) & 0xff
    .endr
    light_call tea_exchange
1:  adiw avr_yl, 16
    light_call tea_round        ; k2, k3
    light_call tea_round        ; k0, k1
    tea_subtract_from_sum tea_delta
    brne 1b
    light_call tea_exchange

.Ltea_store:
    light_store_back tea_right, 4, -1
    light_store_back tea_left, 4, -1
    ret
light_end tea

; left += G(right), or -=, with the two key words below Y. Then the halves change places.
light_routine tea_round
    ; right >> 5 is the top four bytes of right << 3. A marker bit in the top byte counts the shifts.
    light_copy tea_t, tea_right, 4
    ldi tea_top, 0x20
1:  light_chain add, adc, tea_t, tea_t, 4
    rol tea_top
    brcc 1b
    ld tea_g, -Y
    add tea_g, tea_t + 1
    ld tea_g + 1, -Y
    adc tea_g + 1, tea_t + 2
    ld tea_g + 2, -Y
    adc tea_g + 2, tea_t + 3
    ld tea_g + 3, -Y
    adc tea_g + 3, tea_top

    light_chain add, adc, tea_t, tea_t, 4
    tea_add_key tea_t
    light_xor tea_g, tea_t, 4

    light_copy tea_t, tea_right, 4
    light_chain add, adc, tea_t, tea_sum, 4
    light_xor tea_g, tea_t, 4

    brtc 1f
    light_chain sub, sbc, tea_left, tea_g, 4
    rjmp cipher16_light_tea_exchange
1:  light_chain add, adc, tea_left, tea_g, 4
light_end tea_round

light_routine tea_exchange
    light_exchange tea_left, tea_right, 4, tea_t
    ret
light_end tea_exchange
.popsection
