package dev.tamp.c.preprocess;

import dev.tamp.c.lex.Token;
import java.util.Arrays;
import java.util.List;

/** A growable array of tokens that is used as a stack: dropping its top costs nothing. */
final class TokenBuffer {
    private Token[] tokens = new Token[256];
    private int size;

    int size() {
        return size;
    }

    Token get(int index) {
        return tokens[index];
    }

    void set(int index, Token token) {
        tokens[index] = token;
    }

    void add(Token token) {
        if (size == tokens.length) {
            tokens = Arrays.copyOf(tokens, size * 2);
        }
        tokens[size++] = token;
    }

    Token pop() {
        return tokens[--size];
    }

    void remove(int index) {
        System.arraycopy(tokens, index + 1, tokens, index, --size - index);
    }

    void truncate(int newSize) {
        size = newSize;
    }

    /** A view that holds until the buffer next changes. */
    List<Token> range(int start, int end) {
        return Arrays.asList(tokens).subList(start, end);
    }
}
