package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.JumpTarget;
import dev.tamp.c.ast.Stmt;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.EnumType;
import dev.tamp.c.type.TypeNames;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects the labels of one switch statement. */
public final class SwitchBuilder {
    private final Sema sema;
    private final Jumps jumps;
    private final CType writtenType;
    private final Expr selector;
    private final int location;
    private final JumpTarget exit;
    private final NavigableMap<BigInteger, Stmt.Case> cases = new TreeMap<>();
    private @Nullable JumpTarget fallback;

    public SwitchBuilder(Sema sema, Expr written, int location) {
        this.sema = sema;
        this.location = location;
        this.jumps = sema.function(location).jumps();
        this.writtenType = written.type();
        if (!writtenType.isInteger()) {
            throw sema.reject(written.location(), "a switch needs an integer, not " + TypeNames.quoted(writtenType));
        }
        this.selector = sema.conversions.promoted(written);
        this.exit = jumps.targetHere();
    }

    JumpTarget exit() {
        return exit;
    }

    public Stmt addCase(Expr first, Expr last) {
        JumpTarget target = target(first.location());
        BigInteger low = value(first);
        BigInteger high = value(last);
        if (low.compareTo(high) > 0) {
            sema.warn(Warning.GENERAL, first.location(), "empty range specified");
        } else if (handlesAny(low, high)) {
            sema.error(first.location(), "duplicate case value");
        } else {
            cases.put(low, new Stmt.Case(low, high, target));
        }
        return new Stmt.Labeled(target);
    }

    private boolean handlesAny(BigInteger low, BigInteger high) {
        Map.Entry<BigInteger, Stmt.Case> below = cases.floorEntry(high);
        return below != null && below.getValue().high().compareTo(low) >= 0;
    }

    private BigInteger value(Expr label) {
        Type type = selector.type().valueType();
        return Constant.of(type, sema.constants.integer(label))
                .toBigInteger(selector.type().isSigned());
    }

    public Stmt addDefault(int where) {
        if (fallback != null) {
            sema.error(where, "multiple default labels in one switch");
        }
        fallback = target(where);
        return new Stmt.Labeled(fallback);
    }

    private JumpTarget target(int where) {
        JumpTarget target = jumps.targetHere();
        jumps.checkEntry(exit.scope(), target, where);
        return target;
    }

    public Stmt finish(Stmt body) {
        if (fallback == null && writtenType instanceof EnumType enumeration && sema.warns(Warning.SWITCH, location)) {
            for (EnumType.Member member : enumeration.members()) {
                if (!handlesAny(member.value(), member.value())) {
                    sema.warn(
                            Warning.SWITCH,
                            location,
                            "enumeration value '" + member.name() + "' is not handled in switch");
                }
            }
        }
        return new Stmt.Switch(selector, List.copyOf(cases.values()), fallback != null ? fallback : exit, body, exit);
    }
}
