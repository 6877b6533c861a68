package dev.tamp.c.type;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An enumeration. Each definition is its own type, so instances are compared by identity. */
public final class EnumType implements CType {
    /** An enumeration constant. */
    public record Member(String name, BigInteger value) {}

    private final @Nullable String tag;
    private List<Member> members = List.of();
    private IntegerType underlying;
    private boolean complete;

    /** Makes an incomplete enumeration that acts as {@code provisional} until it is completed. */
    public EnumType(@Nullable String tag, IntegerType provisional) {
        this.tag = tag;
        this.underlying = provisional;
    }

    public void complete(IntegerType underlying) {
        this.underlying = underlying;
        this.complete = true;
    }

    public @Nullable String tag() {
        return tag;
    }

    public void setMembers(List<Member> members) {
        this.members = List.copyOf(members);
    }

    public List<Member> members() {
        return members;
    }

    public IntegerType underlying() {
        return underlying;
    }

    @Override
    public long size() {
        return underlying.size();
    }

    @Override
    public int alignment() {
        return underlying.alignment();
    }

    @Override
    public boolean isComplete() {
        return complete;
    }

    @Override
    public boolean isBool() {
        return underlying.isBool();
    }

    @Override
    public boolean isSigned() {
        return underlying.isSigned();
    }
}
