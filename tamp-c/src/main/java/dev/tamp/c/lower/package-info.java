/** Turns the checked tree into IR. */
package dev.tamp.c.lower;
