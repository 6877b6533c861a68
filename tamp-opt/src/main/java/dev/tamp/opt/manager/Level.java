package dev.tamp.opt.manager;

/** How hard to optimize, and for what. */
public enum Level {
    O0("-O0"),
    OG("-Og"),
    O1("-O1"),
    O2("-O2"),
    O3("-O3"),
    OS("-Os"),
    OZ("-Oz");

    private final String flag;

    Level(String flag) {
        this.flag = flag;
    }

    public boolean favorsSize() {
        return this == OS || this == OZ;
    }

    /** The flag that selects it. */
    @Override
    public String toString() {
        return flag;
    }
}
