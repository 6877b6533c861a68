/** The C preprocessor. */
package dev.tamp.c.preprocess;
