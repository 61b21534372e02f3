; What the modes' kernels share. Each file includes it, and under LTO they are all one unit.

.ifndef modes_common
.set modes_common, 1

.macro modes_save
  .irp register, r4, r5, r6, r7, r8, r9, r10
    push \register
  .endr
.endm

.macro modes_restore
  .irp register, r10, r9, r8, r7, r6, r5, r4
    pop \register
  .endr
.endm

; Applies an instruction to each of its last operands in turn.
.macro modes_each instruction, targets:vararg
  .irp target, \targets
    \instruction \target
  .endr
.endm

.macro modes_each_from instruction, source, targets:vararg
  .irp target, \targets
    \instruction \source, \target
  .endr
.endm

; Stores registers in consecutive words.
.macro modes_store base, registers:vararg
    .set modes_at, 0
  .irp register, \registers
    mov \register, modes_at(\base)
    .set modes_at, modes_at + 2
  .endr
.endm

; `mov @rN+, offset(rM)`, which LLVM's assembler refuses. With r2 for a base, the address is absolute.
.macro modes_move_next from, offset, base, byte=0
    .word 0x40B0 | \from << 8 | \byte << 6 | \base, \offset
.endm

.endif
