package dev.tamp.opt.manager;

import dev.tamp.ir.Function;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.text.IrPrinter;
import dev.tamp.ir.verify.Verifier;

/** The kinds of unit that IR passes transform. */
public final class IrUnits {
    /** Passes over functions may assume that every block is reachable. */
    public static final UnitKind<Function> FUNCTION = new UnitKind<>() {
        @Override
        public Class<Function> type() {
            return Function.class;
        }

        @Override
        public String name(Function function) {
            return function.name();
        }

        @Override
        public String print(Function function) {
            return IrPrinter.print(function);
        }

        @Override
        public void verify(Function function) {
            Verifier.verify(function);
        }

        @Override
        public void normalize(Function function) {
            function.removeUnreachableBlocks();
        }
    };

    public static final UnitKind<IrModule> MODULE = new UnitKind<>() {
        @Override
        public Class<IrModule> type() {
            return IrModule.class;
        }

        @Override
        public String name(IrModule module) {
            return module.name();
        }

        @Override
        public String print(IrModule module) {
            return IrPrinter.print(module);
        }

        @Override
        public void verify(IrModule module) {
            Verifier.verify(module);
        }
    };

    private IrUnits() {}
}
