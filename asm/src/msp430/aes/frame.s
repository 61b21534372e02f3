; The frame of a function.

; Saves the registers that C keeps. The first argument on the stack is then at `aes_arguments`.
.macro aes_save
  .irp saved, r4, r5, r6, r7, r8, r9, r10
    push \saved
  .endr
.endm
.set aes_arguments, 16

.macro aes_return
  .irp saved, r10, r9, r8, r7, r6, r5, r4
    pop \saved
  .endr
    ret
.endm
