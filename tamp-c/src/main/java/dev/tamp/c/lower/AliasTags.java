package dev.tamp.c.lower;

import dev.tamp.c.type.CType;
import dev.tamp.c.type.PointerType;
import dev.tamp.ir.AliasTag;
import dev.tamp.ir.Type;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/**
 * C's rules on which accesses can overlap, as tags. Each kind of scalar has one, and below it one for each offset at
 * which it is a member of a structure: two members overlap only if they are the same member.
 */
final class AliasTags {
    private final Map<Type, AliasTag> scalars = new EnumMap<>(Type.class);
    private final AliasTag pointer = AliasTag.ANY.newChild("pointer");
    private final Map<AliasTag, Map<Long, AliasTag>> members = new HashMap<>();

    AliasTag of(CType type) {
        if (type.isAggregate() || !type.isScalar() || type.size() == 1) {
            return AliasTag.ANY;
        }
        return type instanceof PointerType
                ? pointer
                : scalars.computeIfAbsent(type.valueType(), format -> AliasTag.ANY.newChild(format.toString()));
    }

    AliasTag ofMember(CType type, long offset) {
        AliasTag scalar = of(type);
        return scalar == AliasTag.ANY
                ? scalar
                : members.computeIfAbsent(scalar, _ -> new HashMap<>())
                        .computeIfAbsent(offset, _ -> scalar.newChild("at" + offset));
    }
}
