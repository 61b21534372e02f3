/* The MSP430FR2355. ROM stops short of the signatures at 0xFF80, which can lock the chip. */
MEMORY {
  RAM     : ORIGIN = 0x2000, LENGTH = 0x1000
  ROM     : ORIGIN = 0x8000, LENGTH = 0x7F80
  VECTORS : ORIGIN = 0xFFA4, LENGTH = 0x005C
}
