package dev.tamp.opt.scalar;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.tamp.ir.Builder;
import dev.tamp.ir.Constant;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Target;
import dev.tamp.ir.Triple;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.ir.eval.Evaluator;
import dev.tamp.opt.Expressions;
import dev.tamp.opt.analysis.Range;
import dev.tamp.opt.manager.IrUnits;
import dev.tamp.opt.manager.Level;
import dev.tamp.opt.manager.PassManager;
import dev.tamp.opt.manager.PassOptions;
import dev.tamp.opt.manager.Pipeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DivideByConstantsTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void givesEveryQuotientAndRemainder() {
        for (Triple triple : List.of(Triple.X86_64, Triple.ARMV7)) {
            for (Type type : List.of(Type.I32, Type.I64)) {
                for (Opcode opcode : List.of(Opcode.SDIV, Opcode.UDIV, Opcode.SREM, Opcode.UREM)) {
                    for (long divisor : samples(type, 20)) {
                        if (divisor != 0 && divisor != -1) {
                            check(Target.of(triple), opcode, Constant.of(type, divisor));
                        }
                    }
                }
            }
        }
    }

    private List<Long> samples(Type type, int small) {
        List<Long> samples = new ArrayList<>();
        for (long i = -small; i <= small; i++) {
            Collections.addAll(
                    samples,
                    i,
                    type.wrap(Range.signedMinimum(type) + i),
                    type.wrap(random.nextLong() >> random.nextInt(Long.SIZE)));
        }
        return samples;
    }

    private void check(Target target, Opcode opcode, Constant divisor) {
        Type type = divisor.type();
        IrModule module = new IrModule("test", target);
        Builder builder = new Builder(module.newFunction("f", Symbol.Linkage.EXTERNAL, Signature.of(type, type)));
        Value exit = builder.returnValues(builder.binary(opcode, builder.parameter(0), builder.constant(divisor)));
        new PassManager(module, PassOptions.of(Level.O2))
                .run(Pipeline.of(IrUnits.FUNCTION, DivideByConstants.PASS), builder.function());
        assertNotEquals(opcode, exit.operand(0).opcode());
        for (long sample : samples(type, 4)) {
            // Errors show first just below a multiple of the divisor.
            for (long value : new long[] {
                sample,
                sample / divisor.low() * divisor.low() - 1,
                Long.divideUnsigned(sample & type.mask(), divisor.unsigned()) * divisor.low() - 1
            }) {
                Constant dividend = Constant.of(type, value);
                assertEquals(
                        Evaluator.binary(opcode, dividend, divisor).value(),
                        Expressions.evaluate(exit.operand(0), dividend),
                        () -> opcode + " " + dividend + " " + divisor);
            }
        }
    }
}
