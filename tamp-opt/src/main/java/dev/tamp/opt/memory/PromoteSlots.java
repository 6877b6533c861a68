package dev.tamp.opt.memory;

import dev.tamp.ir.Builder;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.Effects;
import dev.tamp.opt.edit.Bytes;
import dev.tamp.opt.edit.SsaBuilder;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Facts;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps in SSA values what a slot held, if the slot's address serves only plain accesses at constant offsets.
 *
 * <p>An aggregate is cut into {@linkplain SlotPieces pieces}. Its copies and fills become loads and stores of those,
 * which in turn shows the slots at the other ends how to cut themselves. Then each load and store becomes accesses to
 * whole pieces, and each piece a variable.
 */
public final class PromoteSlots {
    public static final Pass<Function> PASS = Pass.optimization("ssa", "Splits aggregates and promotes slots to values")
            .obligation("Every use of the slot's address is a plain access at a constant offset within the slot, and"
                    + " the function calls nothing that returns twice.")
            .applies(Applicability.FROM_OG)
            .requires(Analyses.ORDER, Analyses.DOMINATORS)
            .preserves(Analyses.CONTROL_FLOW)
            .runs(PromoteSlots::run);

    private static final int MOST_ROUNDS = 8;

    private final Function function;
    private final Facts facts;
    private final Builder builder;
    private @Nullable SsaBuilder ssa;
    private boolean changed;

    private PromoteSlots(Function function, Facts facts) {
        this.function = function;
        this.facts = facts;
        builder = new Builder(function);
    }

    private static boolean run(Function function, PassContext context) {
        if (function.floatingValues().stream().noneMatch(value -> value.is(Opcode.SLOT))
                || Effects.callsReturnsTwice(function)) {
            return false;
        }
        PromoteSlots pass = new PromoteSlots(function, context);
        int rounds = 1;
        while (pass.runRound() && rounds < MOST_ROUNDS) {
            rounds++;
        }
        return pass.changed;
    }

    /** Says whether another round may find more. */
    private boolean runRound() {
        List<SlotUsage> usages = SlotUsage.find(function, facts.get(Analyses.ORDER));
        boolean again = false;
        for (SlotUsage usage : usages) {
            again |= !usage.hasBulkUse() && promote(usage) && usage.holdsSlotAddress();
        }
        return expandBulkUses(usages, true) || expandBulkUses(usages, false) || again;
    }

    private boolean expandBulkUses(List<SlotUsage> usages, boolean withScalarUses) {
        boolean expanded = false;
        for (SlotUsage usage : usages) {
            if (usage.hasBulkUse() && usage.hasScalarUse() == withScalarUses) {
                SlotPieces pieces = SlotPieces.of(usage.uses(), function.target());
                for (SlotUse use : usage.uses()) {
                    if (pieces != null && !use.isScalar() && use.instruction().isPlaced()) {
                        expand(use, pieces);
                        expanded = true;
                    }
                }
            }
        }
        changed |= expanded;
        return expanded;
    }

    private void expand(SlotUse use, SlotPieces pieces) {
        builder.before(use.instruction());
        for (SlotPieces.Piece piece : pieces.touchedBy(use)) {
            ExpandCopies.transfer(builder, use.instruction(), piece.start() - use.start(), piece.type());
        }
        use.instruction().remove();
    }

    private boolean promote(SlotUsage usage) {
        if (usage.isOneVariable()) {
            List<Value> accesses = new ArrayList<>(usage.uses().size());
            for (SlotUse use : usage.uses()) {
                accesses.add(use.instruction());
            }
            promote(usage.uses().getFirst().type(), accesses);
        } else {
            SlotPieces pieces = SlotPieces.of(usage.uses(), function.target());
            if (pieces == null) {
                return false;
            }
            for (SlotUse use : usage.uses()) {
                splitAccess(use, pieces);
            }
            for (SlotPieces.Piece piece : pieces.all()) {
                promote(piece.type(), piece.accesses());
            }
        }
        changed = true;
        return true;
    }

    /** The new accesses live only until their piece is promoted, so their address does not matter. */
    private void splitAccess(SlotUse use, SlotPieces pieces) {
        Value access = use.instruction();
        builder.before(access);
        Value loaded = null;
        for (SlotPieces.Piece piece : pieces.touchedBy(use)) {
            int offset = (int) (piece.start() - use.start());
            if (use.writes()) {
                Value part = Bytes.extract(builder, access.operand(1), offset, piece.type());
                piece.accesses().add(builder.store(access.operand(0), part));
                continue;
            }
            Value part = builder.load(piece.type(), access.operand(0));
            piece.accesses().add(part);
            if (offset <= 0 && piece.end() >= use.end()) {
                loaded = Bytes.extract(builder, part, -offset, use.type());
            } else {
                Value placed = Bytes.place(builder, part, offset, Bytes.integerLike(use.type()));
                loaded = loaded == null ? placed : builder.binary(Opcode.OR, loaded, placed);
            }
        }
        if (loaded == null) {
            access.remove();
        } else {
            access.replaceWith(Bytes.reinterpret(builder, loaded, use.type()));
        }
    }

    private void promote(Type type, List<Value> accesses) {
        if (ssa == null) {
            ssa = new SsaBuilder(function, facts.get(Analyses.DOMINATORS));
        }
        ssa.promote(type, accesses);
    }
}
