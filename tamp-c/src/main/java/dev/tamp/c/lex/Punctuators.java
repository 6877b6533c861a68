package dev.tamp.c.lex;

/** Recognizes the longest punctuator at a place, with a trie built from the spellings in {@link TokenKind}. */
final class Punctuators {
    static final int NONE = 0;

    private static final int MAX_NODES = 64;
    /** The node that follows a node on a byte, at {@code node << 8 | byte}. Node 0 is the root. */
    private static final byte[] NEXT = new byte[MAX_NODES << 8];

    private static final TokenKind[] KINDS = new TokenKind[MAX_NODES];
    private static final int[] LENGTHS = new int[MAX_NODES];
    /** Nodes are numbered as they are added, and the digraphs come last. */
    private static final int FIRST_DIGRAPH;

    static {
        int nodes = 1;
        for (TokenKind kind : TokenKind.values()) {
            if (!kind.isKeyword() && !kind.spellings().isEmpty()) {
                nodes = add(kind.spellings().getFirst(), kind, nodes);
            }
        }
        FIRST_DIGRAPH = nodes;
        nodes = add("<:", TokenKind.LEFT_BRACKET, nodes);
        nodes = add(":>", TokenKind.RIGHT_BRACKET, nodes);
        nodes = add("<%", TokenKind.LEFT_BRACE, nodes);
        nodes = add("%>", TokenKind.RIGHT_BRACE, nodes);
        nodes = add("%:", TokenKind.HASH, nodes);
        add("%:%:", TokenKind.HASH_HASH, nodes);
    }

    private Punctuators() {}

    private static int add(String spelling, TokenKind kind, int nodeCount) {
        int nodes = nodeCount;
        int node = 0;
        for (int i = 0; i < spelling.length(); i++) {
            int edge = node << 8 | spelling.charAt(i);
            if (NEXT[edge] == NONE) {
                NEXT[edge] = (byte) nodes++;
            }
            node = NEXT[edge];
        }
        KINDS[node] = kind;
        LENGTHS[node] = spelling.length();
        return nodes;
    }

    /** The match at {@code start}, to be read with {@link #kind} and {@link #length}, or {@link #NONE}. */
    static int match(byte[] text, int start, boolean digraphs) {
        int nodeLimit = digraphs ? MAX_NODES : FIRST_DIGRAPH;
        int longest = NONE;
        int at = start;
        for (int node = NEXT[text[at] & 0xFF];
                node != NONE && node < nodeLimit;
                node = NEXT[node << 8 | (text[++at] & 0xFF)]) {
            longest = LENGTHS[node] > 0 ? node : longest;
        }
        return longest;
    }

    static TokenKind kind(int match) {
        return KINDS[match];
    }

    static int length(int match) {
        return LENGTHS[match];
    }
}
