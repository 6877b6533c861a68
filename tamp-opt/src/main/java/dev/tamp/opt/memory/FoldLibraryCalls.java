package dev.tamp.opt.memory;

import dev.tamp.ir.AbiType;
import dev.tamp.ir.Access;
import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Detail;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Address;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.ConstantMemory;
import dev.tamp.opt.analysis.Uses;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import org.jspecify.annotations.Nullable;

/** Works out calls of the C library's string functions whose operands are constant or only a few bytes long. */
public final class FoldLibraryCalls {
    public static final Pass<Function> PASS = Pass.optimization(
                    "library-calls", "Folds strlen, strcmp, strncmp, strcpy and memcmp")
            .obligation("The callee is the C library's, and every byte that the result depends on is read-only or is"
                    + " read where the call stood.")
            .requires(Analyses.USES)
            .preserves(Analyses.CONTROL_FLOW)
            .runs(FoldLibraryCalls::run);

    private static final int LONGEST = 4096;

    private final PassContext context;
    private final Builder builder;
    private final Value call;

    private FoldLibraryCalls(PassContext context, Value call) {
        this.context = context;
        this.call = call;
        builder = new Builder(call.block().function()).before(call);
    }

    private static boolean run(Function function, PassContext context) {
        if (function.floatingValues().stream().noneMatch(value -> isLibrary(value.detail()))) {
            return false;
        }
        boolean changed = false;
        for (Block block : function.blocks()) {
            for (Value instruction : block) {
                Function callee = instruction.directCallee();
                Value result = callee != null && isLibrary(callee)
                        ? new FoldLibraryCalls(context, instruction).fold(callee.name())
                        : null;
                if (result != null) {
                    instruction.replaceWith(result);
                    changed = true;
                }
            }
        }
        return changed;
    }

    private static boolean isLibrary(@Nullable Detail detail) {
        return detail instanceof Function function && function.has(Function.Attribute.LIBRARY);
    }

    private @Nullable Value fold(String name) {
        Type word = builder.pointerType();
        return switch (name) {
            case "strlen" -> takes(word, 1) && length(1) >= 0 ? builder.word(length(1)) : null;
            case "strcpy" -> takes(word, 2) && length(2) >= 0 ? copy(length(2) + 1) : null;
            case "strcmp" -> takes(Type.I32, 2) ? compare(Long.MAX_VALUE, true) : null;
            case "strncmp" -> takes(Type.I32, 3) && count() >= 0 ? compare(count(), true) : null;
            case "memcmp" -> {
                if (!takes(Type.I32, 3) || count() < 0) {
                    yield null;
                }
                Value known = compare(count(), false);
                yield known != null ? known : compareAsIntegers(count());
            }
            default -> null;
        };
    }

    /** Whether the call has this result and so many arguments as wide as addresses. */
    private boolean takes(Type result, int count) {
        return call.type() == result
                && call.operandCount() == count + 1
                && call.signature().parameters().stream()
                        .allMatch(type ->
                                type instanceof AbiType.Scalar scalar && scalar.type() == builder.pointerType());
    }

    private long count() {
        return call.operand(3).isIntegerConstant() ? call.operand(3).immediate() : -1;
    }

    private int byteOf(int operand, long index) {
        Address address = Address.of(call.operand(operand));
        ConstantMemory memory = ConstantMemory.at(address.base(), context.module());
        return memory == null || index > LONGEST ? -1 : memory.byteAt(address.offset() + index);
    }

    private long length(int operand) {
        long length = 0;
        while (byteOf(operand, length) > 0) {
            length++;
        }
        return byteOf(operand, length) == 0 ? length : -1;
    }

    private Value copy(long size) {
        builder.copy(call.operand(1), call.operand(2), size, Access.aligned(1));
        return call.operand(1);
    }

    private @Nullable Value compare(long count, boolean endsAtZero) {
        for (long i = 0; i < count; i++) {
            int left = byteOf(1, i);
            int right = byteOf(2, i);
            if (left < 0 || right < 0) {
                return null;
            }
            if (left != right || (endsAtZero && left == 0)) {
                return builder.constant(Type.I32, Integer.signum(left - right));
            }
        }
        return builder.constant(Type.I32, 0);
    }

    /** Where only equality matters, a few bytes are compared at once. */
    private @Nullable Value compareAsIntegers(long count) {
        if (count > builder.pointerType().size() || Long.bitCount(count) != 1) {
            return null;
        }
        Uses uses = context.get(Analyses.USES);
        for (int use = uses.first(call); use < uses.end(call); use++) {
            Value user = uses.user(use);
            if (!(user.is(Opcode.EQ) || user.is(Opcode.NE)) || !user.operand(1).isConstant(0)) {
                return null;
            }
        }
        Type type = Type.integerOfSize((int) count);
        Value left = builder.load(type, call.operand(1), Access.aligned(1));
        Value right = builder.load(type, call.operand(2), Access.aligned(1));
        return builder.convert(Opcode.ZEXT, Type.I32, builder.binary(Opcode.NE, left, right));
    }
}
