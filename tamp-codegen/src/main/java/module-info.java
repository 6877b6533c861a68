import org.jspecify.annotations.NullMarked;

/** The back end: from IR to assembly text. */
@NullMarked
module dev.tamp.codegen {
    requires static transitive org.jspecify;
    requires transitive dev.tamp.ir;
    requires transitive dev.tamp.opt;

    exports dev.tamp.codegen;
}
