/** Tokens, interned identifiers and the lexer. */
package dev.tamp.c.lex;
