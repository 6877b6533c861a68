package dev.tamp.c.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gives meaning to the {@code int} locations of one translation unit.
 *
 * <p>A positive location is a byte of an {@link Inclusion}. A negative one is a token of a macro's body in one expansion
 * of that macro, and so knows both where it was spelled and where the macro was used. Tokens of macro arguments keep the
 * locations they came with.
 */
public final class SourceMap {
    /** The location of something that is nowhere in the source. */
    public static final int NONE = 0;

    /** What the map needs to know of a macro. */
    public interface MacroBody {
        String name();

        /** Where the body's token number {@code index} was written. */
        int tokenLocation(int index);
    }

    /** Expansions past this many are located at their use alone, which bounds the memory of the map. */
    private static final int MAX_TRACED_EXPANSIONS = 1 << 22;

    private static final int MAX_TRACED_TOKENS = 1 << 30;

    private final List<Inclusion> inclusions = new ArrayList<>();
    private int[] inclusionBases = new int[64];
    private int nextFileLocation = 1;

    private final List<MacroBody> expandedMacros = new ArrayList<>();
    private int[] expansionBases = new int[256];
    private int[] expansionUses = new int[256];
    private int nextMacroLocation = 1;

    SourceMap() {}

    /** Whether there are locations left for {@code file}. */
    public boolean hasRoomFor(SourceFile file) {
        return file.length() < Integer.MAX_VALUE - nextFileLocation;
    }

    public Inclusion include(SourceFile file, String name, boolean system, int includedFrom) {
        if (inclusions.size() == inclusionBases.length) {
            inclusionBases = Arrays.copyOf(inclusionBases, inclusionBases.length * 2);
        }
        var inclusion =
                new Inclusion(file, nextFileLocation, new Inclusion.Presentation(name, 0, system, includedFrom));
        inclusionBases[inclusions.size()] = nextFileLocation;
        inclusions.add(inclusion);
        nextFileLocation += file.length() + 1;
        return inclusion;
    }

    /** Records a use of a macro, and returns the handle that {@link #inExpansion} takes. */
    public int expand(MacroBody macro, int tokenCount, int use) {
        int index = expandedMacros.size();
        if (index == MAX_TRACED_EXPANSIONS || nextMacroLocation > MAX_TRACED_TOKENS) {
            return fileLocation(use);
        }
        if (index == expansionBases.length) {
            expansionBases = Arrays.copyOf(expansionBases, index * 2);
            expansionUses = Arrays.copyOf(expansionUses, index * 2);
        }
        expandedMacros.add(macro);
        expansionBases[index] = nextMacroLocation;
        expansionUses[index] = use;
        nextMacroLocation += tokenCount;
        return -expansionBases[index];
    }

    /** The location of the body's token number {@code index} in an expansion. */
    public static int inExpansion(int expansion, int index) {
        return expansion < 0 ? expansion - index : expansion;
    }

    /** Whether the token at {@code location} came out of a macro's body. */
    public static boolean isInMacro(int location) {
        return location < 0;
    }

    /** For a location in a macro's body, the place in a file where the outermost macro was used; otherwise itself. */
    public int fileLocation(int location) {
        int result = location;
        while (isInMacro(result)) {
            result = useLocation(result);
        }
        return result;
    }

    /** The position of {@link #fileLocation}, which is what debug information wants. */
    public Position position(int location) {
        int inFile = fileLocation(location);
        if (inFile == NONE) {
            return new Position("tamp", 0, 0);
        }
        Inclusion inclusion = inclusionOf(inFile);
        Inclusion.Presentation presentation = inclusion.presentationAt(inFile);
        int offset = inFile - inclusion.base();
        int line = inclusion.file().lineOf(offset);
        int column = offset - inclusion.file().lineStart(line) + 1;
        return new Position(presentation.name(), line + presentation.lineShift(), column);
    }

    /** Whether the token at {@code location} was written in a system header, be it in a macro used elsewhere. */
    public boolean isInSystemHeader(int location) {
        return location != NONE && presentation(spellingLocation(location)).system();
    }

    /** How the file presents itself at {@link #fileLocation}, which must not be {@link #NONE}. */
    public Inclusion.Presentation presentation(int location) {
        int inFile = fileLocation(location);
        return inclusionOf(inFile).presentationAt(inFile);
    }

    Inclusion inclusionOf(int fileLocation) {
        return inclusions.get(SortedInts.floorIndex(inclusionBases, inclusions.size(), fileLocation));
    }

    int spellingLocation(int location) {
        if (!isInMacro(location)) {
            return location;
        }
        int index = expansionIndex(location);
        return expandedMacros.get(index).tokenLocation(-location - expansionBases[index]);
    }

    int useLocation(int macroLocation) {
        return expansionUses[expansionIndex(macroLocation)];
    }

    String macroName(int macroLocation) {
        return expandedMacros.get(expansionIndex(macroLocation)).name();
    }

    private int expansionIndex(int macroLocation) {
        return SortedInts.floorIndex(expansionBases, expandedMacros.size(), -macroLocation);
    }
}
