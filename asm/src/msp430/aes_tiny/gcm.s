; `crypt`.  In: r12 a job.  Out: the same, its text encrypted or decrypted.  Changes: its block, and as C.
; `name`.   In: r12 a job whose text is ciphertext.  Out: the same, with its tag.  Changes: its block, and as C.

.macro tiny_gcm_enter job, others:vararg
    msp430_each push, \job, \others
    mov r12, \job
.endm

.macro tiny_gcm name, crypt, encrypt, byte=r15, at=r14, count=r13, mask=r12, next=r12, carry=r11, job=r10, data=r9, length=r8, counter=r7
    cipher16_begin \name
    tiny_gcm_enter \job, \data, \length, \counter

    ; The hash starts as zero, and the hash key is the encryption of zero.
    mov #16, \count
1:  clr 0(\next)
    incd \next
    dec \count
    jnz 1b
    call #.L\name\()_encrypt_block

    mov tiny_job_header(\job), \data
    mov tiny_job_header_length(\job), \length
    call #.L\name\()_absorb
    mov tiny_job_text(\job), \data
    mov tiny_job_text_length(\job), \length
    call #.L\name\()_absorb

    mov \job, \at
    mov tiny_job_header_length(\job), \byte
    call #.L\name\()_add_length
    mov tiny_job_text_length(\job), \byte
    call #.L\name\()_add_length
    call #.L\name\()_multiply

    ; The tag is the hash, encrypted as if it were the block before the text.
    mov \job, \data
    mov #16, \length
    clr \counter
    jmp .L\name\()_stream

    .globl \crypt
\crypt:
    tiny_gcm_enter \job, \data, \length, \counter
    mov tiny_job_text(\job), \data
    mov tiny_job_text_length(\job), \length
    mov #1, \counter
    tst \length
    jz .L\name\()_done

; Counter mode over `length` bytes at `data`, from the block after `counter`. 64 KiB cannot
; overflow a 16-bit counter.
.L\name\()_stream:
    mov tiny_job_nonce(\job), \next
    mov \job, \at
    mov #12, \count
1:  mov.b @\next+, \byte
    mov.b \byte, tiny_job_block(\at)
    inc \at
    dec \count
    jnz 1b
    inc \counter
    clr tiny_job_block+12(\job)
    mov \counter, tiny_job_block+14(\job)
    swpb tiny_job_block+14(\job)
    call #.L\name\()_encrypt_block
    mov \job, \at
    mov #16, \count
    add \count, \at
1:  xor.b @\at+, 0(\data)
    inc \data
    dec \length
    jz .L\name\()_done
    dec \count
    jnz 1b
    jmp .L\name\()_stream

.L\name\()_done:
    mov \job, r12
    msp430_each pop, \counter, \length, \data, \job
.L\name\()_return:
    ret

.L\name\()_encrypt_block:
    mov tiny_job_key(\job), r12
    mov \job, r13
    add #tiny_job_block, r13
    br #\encrypt

; Adds the length in `byte`, in bits, to the 64-bit big-endian number at `at`, and steps past it.
.L\name\()_add_length:
    clr \carry
  .rept 3
    rla \byte
    rlc \carry
  .endr
    add #8, \at
    xor.b \carry, -3(\at)
    swpb \byte
    xor \byte, -2(\at)
    ret

; Hashes `length` bytes at `data`, padded with zeros to whole blocks. Leaves `length` zero.
.L\name\()_absorb:
    tst \length
    jz .L\name\()_return
    mov \job, \at
    mov #16, \count
1:  xor.b @\data+, 0(\at)
    inc \at
    dec \length
    jz .L\name\()_multiply
    dec \count
    jnz 1b

; Multiplies the hash by the hash key, by Horner's rule, and goes on absorbing. The old hash waits on
; the stack, which returns its last bits, the highest powers, first.
.L\name\()_multiply:
    mov \job, \at
    mov #8, \count
1:  mov @\at+, \byte
    swpb \byte
    push \byte
    clr -2(\at)
    dec \count
    jnz 1b
    mov #128, \counter
.L\name\()_bit:
    rrc 0(sp)
    subc \mask, \mask                   ; all ones if the bit is clear
    mov \job, \at
    mov #16, \count
    clr \carry
1:  rra \carry                          ; the count would destroy the flag
    rrc.b @\at+
    rlc \carry
    mov.b tiny_job_block-1(\at), \byte
    bic \mask, \byte
    xor.b \byte, -1(\at)
    dec \count
    jnz 1b
    dec \carry
    mov #0xe1, \byte
    bic \carry, \byte
    xor.b \byte, 0(\job)
    dec \counter
    bit #15, \counter
    jnz .L\name\()_bit
    incd sp
    tst \counter
    jnz .L\name\()_bit
    jmp .L\name\()_absorb
    cipher16_end \name
.endm
