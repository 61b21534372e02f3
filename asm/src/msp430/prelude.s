; What the MSP430's kernels share. Those called from Rust follow the C convention: arguments in r12 to
; r15 and then on the stack, a result in r12, and r4 to r10 kept.

.ifndef msp430_prelude
.set msp430_prelude, 1

; Saves the registers that C keeps. The first argument on the stack is then at `msp430_arguments`.
.set msp430_arguments, 16
.macro msp430_save
  .irp register, r4, r5, r6, r7, r8, r9, r10
    push \register
  .endr
.endm

.macro msp430_restore
  .irp register, r10, r9, r8, r7, r6, r5, r4
    pop \register
  .endr
.endm

.macro msp430_return
    msp430_restore
    ret
.endm

; Applies an instruction to each of its last operands in turn.
.macro msp430_each instruction, targets:vararg
  .irp target, \targets
    \instruction \target
  .endr
.endm

.macro msp430_each_from instruction, source, targets:vararg
  .irp target, \targets
    \instruction \source, \target
  .endr
.endm

; Moves each operand to the one before it.
.macro msp430_move_down to, from, rest:vararg
    mov \from, \to
  .ifnb \rest
    msp430_move_down \from, \rest
  .endif
.endm

; Stores registers in consecutive words.
.macro msp430_store base, registers:vararg
    .set msp430_at, 0
  .irp register, \registers
    mov \register, msp430_at(\base)
    .set msp430_at, msp430_at + 2
  .endr
.endm

; `mov @rN+, offset(rM)`, which LLVM's assembler refuses. With r2 for a base, the address is absolute.
.macro msp430_move_next from, offset, base, byte=0
    .word 0x40B0 | \from << 8 | \byte << 6 | \base, \offset
.endm

; `push offset(rN)`, which it refuses too. With r2 for a base, the address is absolute.
.macro msp430_push_indexed offset, base
    .word 0x1210 | \base, \offset
.endm

.endif
