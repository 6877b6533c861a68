package dev.tamp.bench;

/** A source package of Debian's, and the shell commands that make its unpacked tree ready to compile. */
record SourcePackage(String name, String preparation) {
    SourcePackage(String name) {
        this(name, ":");
    }
}
