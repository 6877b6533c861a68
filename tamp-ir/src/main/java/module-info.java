import org.jspecify.annotations.NullMarked;

/** The intermediate representation: types, functions, builder, text form, verifier and interpreter. */
@NullMarked
module dev.tamp.ir {
    requires static transitive org.jspecify;

    exports dev.tamp.ir;
    exports dev.tamp.ir.debug;
    exports dev.tamp.ir.eval;
    exports dev.tamp.ir.interpret;
    exports dev.tamp.ir.random;
    exports dev.tamp.ir.text;
    exports dev.tamp.ir.verify;
}
