/**
 * What a debugger should know about a program, in no language's terms. A front end gives the module a {@link
 * dev.tamp.ir.debug.DebugUnit}, and each source position a {@link dev.tamp.ir.debug.DebugScope}. No pass reads any of
 * it, so it cannot change the code.
 */
package dev.tamp.ir.debug;
