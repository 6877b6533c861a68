/** C's types, with their sizes and layouts on one target. */
package dev.tamp.c.type;
