/** Finds and runs what turns assembly into a running program: GNU as and ld, the C library, libgcc and QEMU. */
package dev.tamp.toolchain;
