import org.jspecify.annotations.NullMarked;

/** The C front end: from source to IR. */
@NullMarked
module dev.tamp.c {
    requires static transitive org.jspecify;
    requires transitive dev.tamp.ir;

    exports dev.tamp.c;
    exports dev.tamp.c.lex;
    exports dev.tamp.c.preprocess;
    exports dev.tamp.c.source;
}
