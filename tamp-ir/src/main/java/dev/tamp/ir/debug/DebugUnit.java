package dev.tamp.ir.debug;

import java.util.List;

/**
 * Asks for debug information on a module. Functions whose positions have no scope get just their lines and names.
 *
 * @param directory what relative file names are relative to
 * @param paths applies to the directory and to every file name
 * @param globals the variables that lie in no function
 */
public record DebugUnit(String directory, PathMap paths, List<DebugVariable> globals) {
    public DebugUnit {
        globals = List.copyOf(globals);
    }
}
