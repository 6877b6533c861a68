/** A recursive-descent parser that hands each construct to semantic analysis as soon as it has read it. */
package dev.tamp.c.parse;
