/* The measuring firmware on the nRF51 of QEMU's microbit. */
ENTRY(main)
EXTERN(probe_aborted)

_ram_start = 0x20000000;
_stack_start = 0x20004000;

SECTIONS {
  .text 0 : {
    LONG(_stack_start) LONG(main | 1) LONG(probe_aborted | 1) LONG(probe_aborted | 1)
    *(.text .text.*)
  }
  .rodata : { *(.rodata .rodata.*) }
  .data _ram_start : { *(.data .data.* .bss .bss.*) }
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
