/* The table is at an odd address in the mirrored flash. The simulator loads no RAM, so its contents
   wait in flash, at the same near address. xtask defines RAM and STACK. */
SECTIONS
{
    .vectors 0 : { KEEP(*(.vectors)) }
    .caller 0x100 : { KEEP(*(.caller)) }
    .table 0x1081 : { *(.rodata.*) }
    .kernel 0x2001 : { *(.text.*) }
    .plt : { *(.plt) }
    .ram 0x50000 + RAM : { KEEP(*(.ram)) }
    stack_bottom = RAM;
    stack_top = RAM + STACK;
    data_end = RAM + SIZEOF(.ram);
}
