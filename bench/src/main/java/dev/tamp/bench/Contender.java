package dev.tamp.bench;

/** A column of the results: a compiler with its flags, and whether it gets a profile. */
record Contender(Compiler compiler, boolean isPeer, boolean isGuided) {
    String name() {
        return compiler.name() + (isGuided ? " + profile" : "");
    }

    Contender guided() {
        return new Contender(compiler, isPeer, true);
    }
}
