/**
 * Debug information in version 4 of DWARF. The assembler builds the line table and the call-frame table from
 * directives. Everything else names code by labels, so it survives the linker's relaxation.
 */
package dev.tamp.codegen.dwarf;
