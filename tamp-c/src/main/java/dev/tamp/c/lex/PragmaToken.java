package dev.tamp.c.lex;

import java.util.List;

/** A whole {@code #pragma} line or {@code _Pragma} operator as one token of kind {@link TokenKind#PRAGMA}. */
public final class PragmaToken extends Token {
    private final List<Token> operands;

    public PragmaToken(int location, List<Token> operands) {
        super(TokenKind.PRAGMA, LINE_START, location, null, new byte[0], 0, 0);
        this.operands = List.copyOf(operands);
    }

    /** A pragma always stands on a line of its own. */
    @Override
    public Token with(int newFlags, int newLocation) {
        return this;
    }

    /** The tokens after the word {@code pragma}: {@code pack ( push , 1 )} or {@code GCC visibility pop}. */
    public List<Token> operands() {
        return operands;
    }
}
