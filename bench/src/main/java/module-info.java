import org.jspecify.annotations.NullMarked;

/** Measures Tamp beside other compilers on real programs. It knows them all by their command lines alone. */
@NullMarked
module dev.tamp.bench {
    requires static transitive org.jspecify;
    requires info.picocli;

    opens dev.tamp.bench to
            info.picocli;
}
