; How a block gets into the limbs from `input`, and out of them to `output`.

; `input` belongs to the callee, so it needs no saving when it is listed.
.macro speck_save first, rest:vararg
  .ifnb \first
    .ifnc \first, \input
      push \first
    .endif
    speck_save \rest
  .endif
.endm

.macro speck_restore first, rest:vararg
  .ifnb \first
    speck_restore \rest
    .ifnc \first, \input
      pop \first
    .endif
  .endif
.endm

; The last limb may replace the pointer.
.macro speck_read move, limb
  .ifc \limb, \input
    \move @\input, \input
  .else
    \move @\input+, \limb
  .endif
.endm

.macro speck_load_aligned limb
  .if speck_narrow
    speck_read mov.b, \limb
  .else
    speck_read mov, \limb
  .endif
.endm

.macro speck_load_bytes limb
  .if speck_narrow
    speck_read mov.b, \limb
  .else
    speck_read mov.b, \low_byte
    speck_read mov.b, \limb
    swpb \limb
    bis \low_byte, \limb
  .endif
.endm

.macro speck_load_anywhere
    push \keys
    speck_each_of_block speck_load_bytes
    pop \keys
.endm

.macro speck_store_aligned limb
  .if speck_narrow
    mov.b \limb, speck_at(\output)
  .else
    mov \limb, speck_at(\output)
  .endif
.endm

.macro speck_store_bytes limb
    mov.b \limb, speck_at(\output)
  .ifeq speck_narrow
    swpb \limb
    mov.b \limb, speck_at + 1(\output)
  .endif
.endm

; The unrolled kernels have a way for either kind of address. Speck32's block is so short that the
; others move it by bytes, and the rest take only even addresses.
.macro speck_load
  .if speck_is_unrolled
    bit #1, \input
    jz 8f
    speck_load_anywhere
    jmp 9f
8:  speck_each_of_block speck_load_aligned
9:
  .elseif speck_bytes == 2
    speck_load_anywhere
  .else
    speck_each_of_block speck_load_aligned
  .endif
.endm

.macro speck_store
  .if speck_is_unrolled
    bit #1, \output
    jz 8f
    speck_each_of_block speck_store_bytes
    jmp 9f
8:  speck_each_of_block speck_store_aligned
9:
  .elseif speck_bytes == 2
    speck_each_of_block speck_store_bytes
  .else
    speck_each_of_block speck_store_aligned
  .endif
.endm
