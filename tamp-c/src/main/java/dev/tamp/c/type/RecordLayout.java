package dev.tamp.c.type;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Places the members of a structure or union as the System V and Arm ABIs do, with GCC's rules for packing. */
public final class RecordLayout {
    /** The width of a member that is no bit-field. */
    public static final int NOT_A_BIT_FIELD = -1;

    /** A member as it was declared; {@code requestedAlignment} is zero unless an attribute or specifier set it. */
    public record Member(@Nullable String name, QualifiedType type, int width, int requestedAlignment, boolean packed) {
        boolean isBitField() {
            return width != NOT_A_BIT_FIELD;
        }
    }

    /**
     * What was asked of the whole record; zero stands for no request.
     *
     * @param memberAlignmentLimit the limit set by {@code #pragma pack}
     */
    public record Request(boolean packed, int memberAlignmentLimit, int alignment) {
        public static final Request NATURAL = new Request(false, 0, 0);
    }

    private final Request request;
    private final boolean unnamedBitFieldsAlignRecord;

    RecordLayout(Request request, boolean unnamedBitFieldsAlignRecord) {
        this.request = request;
        this.unnamedBitFieldsAlignRecord = unnamedBitFieldsAlignRecord;
    }

    void complete(RecordType record, List<Member> members) {
        long[] firstBits = new long[members.size()];
        long endBit = 0;
        int alignment = Math.max(1, request.alignment());
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            firstBits[i] = record.isUnion() ? 0 : place(member, endBit);
            long width =
                    member.isBitField() ? member.width() : member.type().type().size() * Byte.SIZE;
            endBit = Math.max(endBit, firstBits[i] + width);
            if (!member.isBitField() || member.name() != null || unnamedBitFieldsAlignRecord) {
                alignment = Math.max(alignment, alignmentOf(member));
            }
        }
        long size = roundUp(Math.ceilDiv(endBit, Byte.SIZE), alignment);
        record.complete(fields(record.isUnion(), members, firstBits, size), size, alignment);
    }

    /** The first bit of {@code member} when those before it end at {@code endBit}. */
    private long place(Member member, long endBit) {
        if (member.width() <= 0) {
            return roundUp(endBit, (long) alignmentOf(member) * Byte.SIZE);
        }
        long first = member.requestedAlignment() == 0
                ? endBit
                : roundUp(endBit, (long) limited(member.requestedAlignment()) * Byte.SIZE);
        if (isPacked(member) || request.memberAlignmentLimit() != 0) {
            return first;
        }
        long unit = (long) member.type().alignment() * Byte.SIZE;
        long unitsSpanned = Math.ceilDiv(first % unit + member.width(), unit);
        return unitsSpanned > member.type().type().size() * Byte.SIZE / unit ? roundUp(first, unit) : first;
    }

    private int alignmentOf(Member member) {
        if (member.width() == 0) {
            return member.type().alignment();
        }
        boolean ignoresType = isPacked(member) && !(member.isBitField() && request.memberAlignmentLimit() != 0);
        return limited(Math.max(ignoresType ? 1 : member.type().alignment(), member.requestedAlignment()));
    }

    private boolean isPacked(Member member) {
        return request.packed() || member.packed();
    }

    private int limited(int alignment) {
        return request.memberAlignmentLimit() == 0 ? alignment : Math.min(alignment, request.memberAlignmentLimit());
    }

    /** Adjacent bit-fields share one storage, which takes in the padding after them. */
    private List<Field> fields(boolean union, List<Member> members, long[] firstBits, long size) {
        List<Field> fields = new ArrayList<>(members.size());
        int next = 0;
        while (next < members.size()) {
            int runEnd = next + 1;
            while (runEnd < members.size()
                    && members.get(next).width() > 0
                    && members.get(runEnd).width() > 0) {
                runEnd++;
            }
            long start = firstBits[next] / Byte.SIZE;
            long end = union || runEnd == members.size() ? size : firstBits[runEnd] / Byte.SIZE;
            for (; next < runEnd; next++) {
                Member member = members.get(next);
                Field.Bits bits = member.isBitField()
                        ? new Field.Bits(
                                (int) (firstBits[next] - start * Byte.SIZE), member.width(), (int) (end - start))
                        : null;
                fields.add(new Field(member.name(), member.type(), start, alignmentOf(member), bits));
            }
        }
        return fields;
    }

    private static long roundUp(long value, long multiple) {
        return Math.ceilDiv(value, multiple) * multiple;
    }
}
