package dev.tamp.opt.scalar;

import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Facts;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a function wants both a quotient and its remainder, takes the remainder from the quotient. */
public final class ShareDivisions {
    public static final Pass<Function> PASS = Pass.optimization(
                    "share-divisions", "Derives a remainder from the quotient of the same operands")
            .obligation("The quotient is defined exactly where the remainder is.")
            .applies(Applicability.FROM_O2)
            .requires(Analyses.DOMINATORS)
            .preserves(Analyses.CONTROL_FLOW)
            .runs(ShareDivisions::run);

    private record Division(Opcode opcode, Value dividend, Value divisor) {}

    private ShareDivisions() {}

    private static boolean run(Function function, PassContext context) {
        Map<Division, Value> quotients = new HashMap<>();
        Map<Value, Division> remainders = new LinkedHashMap<>();
        for (Block block : function.blocks()) {
            for (Value value = block.first(); value != null; value = value.next()) {
                if (value.is(Opcode.SDIV) || value.is(Opcode.UDIV)) {
                    quotients.putIfAbsent(new Division(value.opcode(), value.operand(0), value.operand(1)), value);
                } else if (value.is(Opcode.SREM) || value.is(Opcode.UREM)) {
                    Opcode opcode = value.is(Opcode.SREM) ? Opcode.SDIV : Opcode.UDIV;
                    remainders.put(value, new Division(opcode, value.operand(0), value.operand(1)));
                }
            }
        }
        remainders
                .entrySet()
                .removeIf(entry -> !areOnOnePath(entry.getKey(), quotients.get(entry.getValue()), context));
        Builder builder = new Builder(function);
        // Value numbering then merges the two quotients, whichever comes first.
        remainders.forEach((remainder, division) -> {
            Value quotient = builder.before(remainder).binary(division.opcode, division.dividend, division.divisor);
            remainder.replaceWith(builder.binary(
                    Opcode.SUB, division.dividend, builder.binary(Opcode.MUL, quotient, division.divisor)));
        });
        return !remainders.isEmpty();
    }

    private static boolean areOnOnePath(Value remainder, @Nullable Value quotient, Facts facts) {
        return quotient != null
                && (facts.get(Analyses.DOMINATORS).dominates(quotient.block(), remainder.block())
                        || facts.get(Analyses.DOMINATORS).dominates(remainder.block(), quotient.block()));
    }
}
