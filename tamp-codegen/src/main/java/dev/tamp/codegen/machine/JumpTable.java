package dev.tamp.codegen.machine;

import dev.tamp.ir.Symbol;
import java.util.List;

/** A table of code addresses: for each index, the number of the successor that it selects. */
public record JumpTable(Symbol symbol, List<Integer> successors) {}
