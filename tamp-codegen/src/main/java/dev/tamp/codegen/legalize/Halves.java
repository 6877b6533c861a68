package dev.tamp.codegen.legalize;

import dev.tamp.ir.Value;

/** The two values that stand for one integer of twice their width. */
record Halves(Value low, Value high) {}
