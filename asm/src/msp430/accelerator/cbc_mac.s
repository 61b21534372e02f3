; cbc_mac, cbc_mac_xor_input(mac: r12, data: r13, blocks: r14)

; `absorb` starts the module on its result ^ S.
.macro accelerator_cbc_mac name, absorb, mac=r12, blocks=r13
accelerator_begin \name
        tst     r14
        jz      9f
        accelerator_save
        mov     r13, r15
        mov     r14, \blocks
        accelerator_call load
        push    r15
        accelerator_call add, \mac
        accelerator_call feed_s
        pop     r15
        jmp     2f
1:      accelerator_call load
        accelerator_call \absorb
2:      dec     \blocks
        jnz     1b
        accelerator_call clear, \mac
        br      #cipher16_accelerator_leave
9:      ret
accelerator_end \name
.endm

; The AES256 module adds its input to the last result, which need not be read.
accelerator_begin chain_inside
        accelerator_wait
        accelerator_write_s ACCELERATOR_XOR_INPUT
        ret
accelerator_end chain_inside

accelerator_cbc_mac cbc_mac, chain
accelerator_cbc_mac cbc_mac_xor_input, chain_inside
