/* One file serves every AVR that has the instructions of the kernels. */

#if !defined __AVR__
#  error "this cipher16.S is for AVR"
#elif !defined __AVR_HAVE_MOVW__ || !defined __AVR_HAVE_LPMX__
#  error "cipher16 needs an AVR with movw and lpm Rd, Z+"
#endif

/* Such a part has at most 8 KiB, all of which a relative jump reaches. */
#ifndef __AVR_HAVE_JMP_CALL__
#  define call rcall
#  define jmp rjmp
#endif

/* CODE */

#include <avr/io.h>

/* The driver needs EEDR, EEARL and EEARH just after EECR, and has a copy for each address that EECR can have. */
#if defined EECR && defined EEARH && EEARH == EECR + 3
#  if _SFR_IO_ADDR(EECR) == 0x1c
#    define cipher16_eeprom_read cipher16_eeprom_read_0x1c
#    define cipher16_eeprom_write cipher16_eeprom_write_0x1c
#  elif _SFR_IO_ADDR(EECR) == 0x1f
#    define cipher16_eeprom_read cipher16_eeprom_read_0x1f
#    define cipher16_eeprom_write cipher16_eeprom_write_0x1f
#  endif
#endif

#ifdef cipher16_eeprom_read
cipher16_eeprom_size = E2END + 1

/* EEPROM CODE */

#endif
