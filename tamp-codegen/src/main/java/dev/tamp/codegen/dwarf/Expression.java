package dev.tamp.codegen.dwarf;

import dev.tamp.codegen.emit.Assembly;
import dev.tamp.ir.Symbol;

/** A program for DWARF's stack machine, as lines of assembly that take up {@code size} bytes. */
record Expression(String text, int size) {
    private static final int ADDRESS = 0x03;
    private static final int DEREFERENCE = 0x06;
    private static final int CONSTANT_OF_4_BYTES = 0x0c;
    private static final int SIGNED_CONSTANT = 0x11;
    private static final int AND = 0x1a;
    private static final int FROM_FRAME_BASE = 0x91;
    private static final int THREAD_LOCAL_ADDRESS = 0x9b;
    private static final int CALL_FRAME_ADDRESS = 0x9c;

    /** The stack pointer before the call, which the call-frame table knows at every instruction. */
    static final Expression FRAME_TOP = operation(CALL_FRAME_ADDRESS);

    private static Expression operation(int code) {
        return new Expression("\t.byte " + code + "\n", 1);
    }

    private static Expression operation(int code, long operand) {
        int bits = Long.SIZE + 1 - Long.numberOfLeadingZeros(operand < 0 ? ~operand : operand);
        return operation(code).then(new Expression("\t.sleb128 " + operand + "\n", Math.ceilDiv(bits, 7)));
    }

    private static Expression word(Symbol symbol, String suffix, int size) {
        Assembly text = new Assembly().directive(size + "byte").symbol(symbol);
        return new Expression(text.text(suffix).end().toString(), size);
    }

    static Expression inFrame(long offset) {
        return operation(FROM_FRAME_BASE, offset);
    }

    static Expression addressOf(Symbol symbol, int pointerSize) {
        return operation(ADDRESS).then(word(symbol, "", pointerSize));
    }

    /** In x86-64's syntax. */
    static Expression threadLocal(Symbol symbol) {
        return operation(CONSTANT_OF_4_BYTES)
                .then(word(symbol, "@dtpoff", Integer.BYTES))
                .then(operation(THREAD_LOCAL_ADDRESS));
    }

    Expression loaded() {
        return then(operation(DEREFERENCE));
    }

    Expression roundedDown(int alignment) {
        return then(operation(SIGNED_CONSTANT, -alignment)).then(operation(AND));
    }

    private Expression then(Expression next) {
        return new Expression(text + next.text, size + next.size);
    }
}
