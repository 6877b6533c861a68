package dev.tamp.c.lex;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Classifies source bytes, and decodes the characters beyond ASCII that identifiers may hold. */
final class CharacterClasses {
    /** A letter, digit or underscore. */
    static final int WORD = 1;
    /** A byte that may continue an identifier but needs a closer look: {@code $}, {@code \} or beyond ASCII. */
    static final int EXTENDED = 2;
    /** A byte that one cannot step over blindly when skipping a line. */
    static final int SIGNIFICANT = 4;

    private static final byte[] CLASSES = new byte[256];

    /** First and last code points of the ranges that C11's annex D allows in the basic multilingual plane. */
    private static final int[] IDENTIFIER_RANGES = {
        0xA8, 0xA8, 0xAA, 0xAA, 0xAD, 0xAD, 0xAF, 0xAF, 0xB2, 0xB5, 0xB7, 0xBA, 0xBC, 0xBE, 0xC0, 0xD6, 0xD8, 0xF6,
        0xF8, 0x167F, 0x1681, 0x180D, 0x180F, 0x1FFF, 0x200B, 0x200D, 0x202A, 0x202E, 0x203F, 0x2040, 0x2054, 0x2054,
        0x2060, 0x218F, 0x2460, 0x24FF, 0x2776, 0x2793, 0x2C00, 0x2DFF, 0x2E80, 0x2FFF, 0x3004, 0x3007, 0x3021, 0x302F,
        0x3031, 0xD7FF, 0xF900, 0xFD3D, 0xFD40, 0xFDCF, 0xFDF0, 0xFE44, 0xFE47, 0xFFFC
    };

    static {
        for (int c = 0; c < CLASSES.length; c++) {
            if (c >= 0x80 || c == '$' || c == '\\') {
                CLASSES[c] = EXTENDED;
            } else if (Character.isLetterOrDigit(c) || c == '_') {
                CLASSES[c] = WORD;
            } else if ("\n/\"'#%".indexOf(c) >= 0) {
                CLASSES[c] = SIGNIFICANT;
            }
        }
    }

    private CharacterClasses() {}

    static boolean is(byte character, int mask) {
        return (CLASSES[character & 0xFF] & mask) != 0;
    }

    static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    /** The length of the UTF-8 sequence or universal character name at {@code at}, whatever it stands for. */
    static int sequenceLength(byte[] text, int at) {
        if (text[at] == '\\') {
            int length = text[at + 1] == 'u' ? 6 : text[at + 1] == 'U' ? 10 : 1;
            for (int i = 2; i < length; i++) {
                if (!HexFormat.isHexDigit(text[at + i])) {
                    return 1;
                }
            }
            return length;
        }
        int expected = Integer.numberOfLeadingZeros(~(text[at] << 24));
        int length = 1;
        while (length < expected && (text[at + length] & 0xC0) == 0x80) {
            length++;
        }
        return length;
    }

    /** Whether the sequence at {@code at} is a character beyond ASCII that identifiers may hold. */
    static boolean isExtendedLetter(byte[] text, int at) {
        int codePoint = codePoint(text, at);
        for (int i = 0; i < IDENTIFIER_RANGES.length; i += 2) {
            if (codePoint >= IDENTIFIER_RANGES[i] && codePoint <= IDENTIFIER_RANGES[i + 1]) {
                return true;
            }
        }
        return codePoint >= 0x10000 && codePoint < 0xF0000 && (codePoint & 0xFFFF) < 0xFFFE;
    }

    /** The name that an identifier spells, so that a universal character name equals its UTF-8 form. */
    static String decodeName(byte[] text, int start, int end) {
        StringBuilder name = new StringBuilder();
        for (int at = start; at < end; at += sequenceLength(text, at)) {
            name.appendCodePoint(codePoint(text, at));
        }
        return name.toString();
    }

    private static int codePoint(byte[] text, int at) {
        int length = sequenceLength(text, at);
        String sequence = new String(text, at, length, StandardCharsets.UTF_8);
        return text[at] == '\\' && length > 1 ? HexFormat.fromHexDigits(sequence, 2, length) : sequence.codePointAt(0);
    }
}
