package dev.tamp;

/** Facts about this release. */
public final class Tamp {
    public static final String VERSION = "0.1.0";

    private Tamp() {}
}
