/* The MSP430FR2433. ROM stops short of the signatures at 0xFF80, which can lock the chip. */
MEMORY {
  RAM     : ORIGIN = 0x2000, LENGTH = 0x1000
  ROM     : ORIGIN = 0xC400, LENGTH = 0x3B80
  VECTORS : ORIGIN = 0xFF88, LENGTH = 0x0078
}
