package dev.tamp.c.sema;

import dev.tamp.c.COptions;
import dev.tamp.c.Standard;
import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.ast.Attributes;
import dev.tamp.c.ast.Declared;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.lex.Token;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.EnumType;
import dev.tamp.c.type.IntegerType;
import dev.tamp.ir.Constant;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the constants of one enumeration their values, and the enumeration its underlying type. */
public final class EnumBuilder {
    private record Member(Token name, BigInteger value) {}

    private final Sema sema;
    private final EnumType enumeration;
    private final int location;
    private final List<Member> members = new ArrayList<>();

    public EnumBuilder(Sema sema, EnumType enumeration, int location) {
        this.sema = sema;
        this.enumeration = enumeration;
        this.location = location;
    }

    public void add(Token name, @Nullable Expr explicit) {
        BigInteger next =
                members.isEmpty() ? BigInteger.ZERO : members.getLast().value().add(BigInteger.ONE);
        Member member = new Member(name, explicit == null ? next : sema.constants.integer(explicit));
        CType type = enumeration.isComplete() ? enumeration : sema.types.signedInt();
        if (!Conversions.integer(type).canHold(member.value())) {
            if (enumeration.isComplete() || member.value().bitLength() > Long.SIZE) {
                throw sema.reject(name.location(), "the value of '" + name + "' is out of range");
            }
            type = explicit != null ? explicit.type() : smallestHolding(List.of(member), Integer.BYTES);
        }
        sema.scopes.declareNew(name.identifier(), enumerator(member, type));
        members.add(member);
    }

    private static Declared enumerator(Member member, CType type) {
        int where = member.name().location();
        return new Declared.Enumerator(
                new Expr.Literal(Constant.of(type.valueType(), member.value()), type, where), where);
    }

    /** Constants that do not fit an {@code int} take the type of the enumeration; since C23, so do the others. */
    public void finish(Attributes attributes) {
        enumeration.setMembers(members.stream()
                .map(member -> new EnumType.Member(member.name().text(), member.value()))
                .toList());
        if (enumeration.isComplete()) {
            return;
        }
        boolean packed = attributes.has(AttributeKind.PACKED) || sema.options.has(COptions.Flag.SHORT_ENUMS);
        CType underlying = smallestHolding(members, packed ? 1 : Integer.BYTES);
        enumeration.complete(Conversions.integer(sema.typeBuilder.applyMode(underlying, attributes)));
        IntegerType plain = sema.types.signedInt();
        boolean retypesAll = sema.atLeast(Standard.Edition.C23)
                && members.stream().anyMatch(member -> !plain.canHold(member.value()));
        for (Member member : members) {
            if (retypesAll || !plain.canHold(member.value())) {
                sema.scopes.declare(member.name().identifier(), enumerator(member, enumeration));
            }
        }
    }

    private IntegerType smallestHolding(List<Member> held, long leastSize) {
        boolean signed = held.stream().anyMatch(member -> member.value().signum() < 0);
        int bits = held.stream()
                        .mapToInt(member -> member.value().bitLength())
                        .max()
                        .orElse(0)
                + (signed ? 1 : 0);
        if (bits > Long.SIZE) {
            throw sema.reject(location, "the enumeration's values exceed the range of the largest integer type");
        }
        return sema.types.integerOfSize(Math.max(leastSize, Math.ceilDiv(bits, Byte.SIZE)), signed);
    }
}
