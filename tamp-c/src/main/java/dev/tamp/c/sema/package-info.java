/** Semantic analysis: C's rules, which turn what the parser has read into types, entities and the typed tree. */
package dev.tamp.c.sema;
