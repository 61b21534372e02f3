; The steps that every accelerator kernel is made of.
;
; A kernel keeps one block, S, in r4 to r11. The module idles only from the end of one operation to
; the last write of the next, so a kernel prepares S during the wait, and takes the result with one
; XOR a word. Subroutines take an address in r15, change r14, and leave r12 and r13 alone.

        .set    ACCELERATOR_STATUS, 0x09c4
        .set    ACCELERATOR_INPUT, 0x09c8
        .set    ACCELERATOR_OUTPUT, 0x09ca
        .set    ACCELERATOR_XOR_INPUT, 0x09cc
        .set    ACCELERATOR_BUSY, 1
; The caller's registers that hold S, and the return address.
        .set    ACCELERATOR_SAVED, 2 * 7 + 2

.macro accelerator_section name
        .section .text.cipher16_accelerator_\name, "ax", @progbits
        .p2align 1
.endm

.macro accelerator_entry name
        .globl  cipher16_accelerator_\name
        .type   cipher16_accelerator_\name, @function
cipher16_accelerator_\name:
.endm

.macro accelerator_begin name
        accelerator_section \name
        accelerator_entry \name
.endm

.macro accelerator_end name
        .size   cipher16_accelerator_\name, . - cipher16_accelerator_\name
.endm

; Calls a subroutine, with its address argument if it has one.
.macro accelerator_call name, address
  .ifnb \address
        mov     \address, r15
  .endif
        call    #cipher16_accelerator_\name
.endm

.macro accelerator_save
  .irp word, r4, r5, r6, r7, r8, r9, r10
        push    \word
  .endr
.endm

.macro accelerator_restore
  .irp word, r10, r9, r8, r7, r6, r5, r4
        pop     \word
  .endr
.endm

; `instruction source, word` for each word of S.
.macro accelerator_to_s instruction, source
  .irp word, r4, r5, r6, r7, r8, r9, r10, r11
        \instruction \source, \word
  .endr
.endm

; `instruction source, word` for each word of the block at an even address.
.macro accelerator_to_memory instruction, source, address
  .irp offset, 0, 2, 4, 6, 8, 10, 12, 14
        \instruction \source, \offset(\address)
  .endr
.endm

; Stores S at an even address.
.macro accelerator_store_words address
        .set    accelerator_offset, 0
  .irp word, r4, r5, r6, r7, r8, r9, r10, r11
        mov     \word, accelerator_offset(\address)
        .set    accelerator_offset, accelerator_offset + 2
  .endr
.endm

; Writes S to an input register, which starts the module.
.macro accelerator_write_s register=ACCELERATOR_INPUT
  .irp word, r4, r5, r6, r7, r8, r9, r10, r11
        mov     \word, &\register
  .endr
.endm

.macro accelerator_wait
.Laccelerator_busy\@:
        bit     #ACCELERATOR_BUSY, &ACCELERATOR_STATUS
        jnz     .Laccelerator_busy\@
.endm

; Waits for the result, which `@r14` then reads a cycle sooner than an absolute address would.
.macro accelerator_await_result
        mov     #ACCELERATOR_OUTPUT, r14
        accelerator_wait
.endm

; S ^= the result.
.macro accelerator_collect
        accelerator_await_result
        accelerator_to_s xor, @r14
.endm

; ---- Between S and memory ----

; S = 0.
accelerator_begin clear
        accelerator_to_s mov, #0
        ret
accelerator_end clear

; `load`: S = the block at any address. `add`: S ^= that block. Both leave r15 past it.
accelerator_begin load
        bit     #1, r15
        jnz     1f
        accelerator_to_s mov, @r15+
        ret
1:      accelerator_call clear
accelerator_end load
accelerator_entry add
        bit     #1, r15
        jnz     1f
        accelerator_to_s xor, @r15+
        ret
1:
  .irp word, r4, r5, r6, r7, r8, r9, r10, r11
        mov.b   @r15+, r14
        xor     r14, \word
        mov.b   @r15+, r14
        swpb    r14
        xor     r14, \word
  .endr
        ret
accelerator_end add

; Stores S at any address. S survives only if that is even.
accelerator_begin store
        bit     #1, r15
        jnz     1f
        accelerator_store_words r15
        ret
1:      .set    accelerator_offset, 0
  .irp word, r4, r5, r6, r7, r8, r9, r10, r11
        mov.b   \word, accelerator_offset(r15)
        swpb    \word
        mov.b   \word, accelerator_offset + 1(r15)
        .set    accelerator_offset, accelerator_offset + 2
  .endr
        ret
accelerator_end store

; ---- Between S and the module ----

; `exchange`: S ^= the result, and then `feed`: starts on the block at an even address, and leaves
; r15 past it.
accelerator_begin exchange
        accelerator_collect
accelerator_end exchange
accelerator_entry feed
  .rept 8
        .word   0x4fb2, ACCELERATOR_INPUT       ; mov @r15+, &ACCELERATOR_INPUT
  .endr
        ret
accelerator_end feed

; `chain`: S ^= the result, and then `feed_s`: starts on S.
accelerator_begin chain
        accelerator_collect
accelerator_end chain
accelerator_entry feed_s
        accelerator_write_s
        ret
accelerator_end feed_s

; Where a kernel jumps to end: stores S ^ the result, and returns to the kernel's caller.
accelerator_begin leave
        accelerator_collect
        bit     #1, r15
        jnz     2f
        accelerator_store_words r15
1:      accelerator_restore
        ret
2:      accelerator_call store
        jmp     1b
        nop                                     ; erratum CPU40
accelerator_end leave
