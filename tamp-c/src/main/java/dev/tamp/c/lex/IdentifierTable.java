package dev.tamp.c.lex;

import dev.tamp.c.Standard;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Interns identifiers by their UTF-8 bytes, with open addressing. A new name points into its source: no copy. */
public final class IdentifierTable {
    private static final int INITIAL_BITS = 13;
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    private @Nullable Identifier[] slots = new Identifier[1 << INITIAL_BITS];
    private int shift = Integer.SIZE - INITIAL_BITS;
    private int count;

    /** Starts with the keywords of {@code standard}. */
    public IdentifierTable(Standard standard) {
        for (TokenKind kind : TokenKind.values()) {
            if (kind.isKeyword()) {
                for (String spelling : kind.spellings()) {
                    if (isReserved(spelling, standard)) {
                        intern(spelling).kind = kind;
                    }
                }
            }
        }
    }

    private static boolean isReserved(String keyword, Standard standard) {
        return switch (keyword) {
            case "asm" -> standard.gnu();
            case "inline" -> standard.gnu() || standard.atLeast(Standard.Edition.C99);
            case "restrict" -> standard.atLeast(Standard.Edition.C99);
            case "typeof" -> standard.gnu() || standard.atLeast(Standard.Edition.C23);
            case "alignas",
                    "alignof",
                    "bool",
                    "constexpr",
                    "false",
                    "nullptr",
                    "static_assert",
                    "thread_local",
                    "true",
                    "typeof_unqual" -> standard.atLeast(Standard.Edition.C23);
            default -> true;
        };
    }

    /** The number of identifiers so far, which is above every {@link Identifier#id()}. */
    public int size() {
        return count;
    }

    public Identifier intern(String name) {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        int hash = 0;
        for (byte next : bytes) {
            hash = extendHash(hash, next);
        }
        return intern(bytes, 0, bytes.length, hash);
    }

    Identifier intern(byte[] bytes, int start, int length, int hash) {
        @Nullable Identifier[] table = slots;
        int index = firstSlot(hash);
        for (Identifier found = table[index]; found != null; found = table[index]) {
            if (found.hash == hash && found.length == length && isSpelled(found, bytes, start)) {
                return found;
            }
            index = (index + 1) & (table.length - 1);
        }
        Identifier created = new Identifier(bytes, start, length, hash, count++);
        table[index] = created;
        if (count * 2 > table.length) {
            grow();
        }
        return created;
    }

    static int extendHash(int hash, byte next) {
        return hash * 129 + next;
    }

    private int firstSlot(int hash) {
        return (hash * GOLDEN_RATIO) >>> shift;
    }

    /** Names are short, so a plain loop beats the set-up of a vectorized comparison. */
    private static boolean isSpelled(Identifier identifier, byte[] bytes, int start) {
        for (int i = 0; i < identifier.length; i++) {
            if (identifier.bytes[identifier.start + i] != bytes[start + i]) {
                return false;
            }
        }
        return true;
    }

    private void grow() {
        @Nullable Identifier[] old = slots;
        slots = new Identifier[old.length * 4];
        shift -= 2;
        for (Identifier identifier : old) {
            if (identifier != null) {
                int index = firstSlot(identifier.hash);
                while (slots[index] != null) {
                    index = (index + 1) & (slots.length - 1);
                }
                slots[index] = identifier;
            }
        }
    }
}
