/* The measuring firmware on an MSP430. A RAM_START of zero makes all that the code leaves free RAM. */
ENTRY(Reset)

SECTIONS {
  .text CODE_START : { *(.Reset) *(.text .text.*) }
  .rodata : { *(.rodata .rodata.*) . = ALIGN(2); }
  _sidata = ALIGN(2);

  /* 1 KiB is kept for the initial values of .data. */
  _ram_start = RAM_START ? RAM_START : _sidata + 1024;
  .data _ram_start : AT(_sidata) { _sdata = .; *(.data .data.*) . = ALIGN(2); _edata = .; }
  .bss (NOLOAD) : ALIGN(2) { _sbss = .; *(.bss .bss.*) . = ALIGN(2); _ebss = .; }

  .vectors 0xFFFC : AT(0xFFFC) { SHORT(probe_interrupt) SHORT(Reset) }
}
