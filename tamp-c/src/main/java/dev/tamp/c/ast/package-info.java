/**
 * The typed syntax tree. It is smaller than C: conversions are explicit, constants are folded, and complex numbers,
 * vectors, variable-length arrays and builtins have been rewritten in terms of simpler things.
 */
package dev.tamp.c.ast;
