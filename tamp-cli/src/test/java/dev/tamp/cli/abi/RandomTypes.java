package dev.tamp.cli.abi;

import dev.tamp.ir.Triple;
import dev.tamp.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Invents C types, and writes their definitions. */
final class RandomTypes {
    private static final int MOST_LEAVES = 24;

    /** A scalar at {@code path} in an object; {@code value} makes a value for it from the 64 bits at {@code %s}. */
    record Leaf(String path, String value) {
        Leaf under(String prefix) {
            return new Leaf(prefix + path, value);
        }
    }

    /** @param isPromoted whether it changes when it is passed to "..." */
    record CType(String name, List<Leaf> leaves, boolean isPromoted) {
        boolean isScalar() {
            return leaves.size() == 1 && leaves.getFirst().path().isEmpty();
        }
    }

    private final Random random;
    private final StringBuilder definitions;
    private final List<CType> integers = new ArrayList<>();
    private final List<CType> floats = new ArrayList<>();
    private final List<CType> exotics = new ArrayList<>();
    private final List<CType> aggregates = new ArrayList<>();

    RandomTypes(Random random, Triple triple, StringBuilder definitions) {
        this.random = random;
        this.definitions = definitions;
        for (String name : List.of("char", "signed char", "unsigned char", "short", "unsigned short")) {
            integers.add(scalar(name, "(" + name + ")%s", true));
        }
        for (String name : List.of("int", "unsigned", "long", "long long")) {
            integers.add(scalar(name, "(" + name + ")%s", false));
        }
        integers.add(scalar("_Bool", "(_Bool)(%s >> 40 & 1)", true));
        integers.add(scalar("pointer", "(pointer)(unsigned long)%s", false));
        definitions.append("typedef void *pointer;\n");
        if (triple.pointerType() == Type.I64) {
            integers.add(scalar("__int128", "(__int128)(long)%s * 0x123456789abcdef", false));
        }
        for (String name : List.of("float", "double", "float", "double", "long double")) {
            CType real = scalar(name, "(" + name + ")(long long)%s / 3", name.equals("float"));
            floats.add(real);
            Leaf part = real.leaves().getFirst();
            exotics.add(new CType("_Complex " + name, List.of(part.under("#real"), part.under("#imag")), false));
        }
        addVector(floats.getFirst(), Float.BYTES, 2);
        addVector(floats.getFirst(), Float.BYTES, 4);
        addVector(floats.get(1), Double.BYTES, 2);
        addVector(floats.get(1), Double.BYTES, 4);
        addVector(integers.get(3), Short.BYTES, 2);
        addVector(integers.get(3), Short.BYTES, 4);
        addVector(integers.get(5), Integer.BYTES, 4);
    }

    private static CType scalar(String name, String value, boolean isPromoted) {
        return new CType(name, List.of(new Leaf("", value)), isPromoted);
    }

    private void addVector(CType lane, int laneSize, int count) {
        String name = lane.name() + count;
        definitions.append(
                "typedef %s %s __attribute__((vector_size(%d)));\n".formatted(lane.name(), name, laneSize * count));
        exotics.add(new CType(name, elements(lane, count), false));
    }

    private static List<Leaf> elements(CType element, int count) {
        List<Leaf> leaves = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            for (Leaf leaf : element.leaves()) {
                leaves.add(leaf.under("[" + i + "]"));
            }
        }
        return leaves;
    }

    /** The types that are neither integers nor real floats. */
    List<CType> compounds() {
        return Stream.concat(exotics.stream(), aggregates.stream()).toList();
    }

    /** A type; {@code floatShare} is how many scalars in ten are floats. */
    CType any(int floatShare) {
        int choice = random.nextInt(10);
        if (choice < 4 && !aggregates.isEmpty()) {
            return pick(aggregates);
        }
        return choice == 4 ? pick(exotics) : anyScalar(floatShare);
    }

    private CType anyScalar(int floatShare) {
        return pick(random.nextInt(10) < floatShare ? floats : integers);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Defines one more struct or union. Most are small, and many hold one kind of float, as conventions care. */
    void addAggregate() {
        String name = "type" + aggregates.size();
        boolean isUnion = random.nextInt(7) == 0;
        CType only = random.nextInt(4) == 0 ? pick(random.nextInt(3) == 0 ? exotics : floats) : null;
        StringBuilder members = new StringBuilder();
        List<Leaf> leaves = new ArrayList<>();
        int count = !isUnion && random.nextInt(25) == 0 ? 0 : pick(List.of(1, 1, 2, 2, 2, 2, 3, 3, 4, 5));
        for (int i = 0; i < count && leaves.size() < MOST_LEAVES; i++) {
            List<Leaf> member = addMember("m" + i, only, members);
            if (isUnion) {
                leaves.clear();
            }
            leaves.addAll(member);
        }
        String attribute = switch (random.nextInt(14)) {
            case 0 -> " __attribute__((packed))";
            case 1 -> leaves.isEmpty() ? "" : " __attribute__((aligned(" + (8 << random.nextInt(3)) + ")))";
            default -> "";
        };
        definitions.append(
                "typedef %s%s {%s } %s;\n".formatted(isUnion ? "union" : "struct", attribute, members, name));
        aggregates.add(new CType(name, leaves, false));
    }

    private List<Leaf> addMember(String name, @Nullable CType only, StringBuilder members) {
        if (only == null && random.nextInt(8) == 0) {
            boolean isLong = random.nextBoolean();
            int width = 1 + random.nextInt(isLong ? Long.SIZE : Integer.SIZE);
            members.append(" unsigned%s %s : %d;".formatted(isLong ? " long long" : "", name, width));
            return List.of(new Leaf("." + name, "%s >> " + (Long.SIZE - width)));
        }
        CType type = only != null ? only : random.nextInt(3) == 0 ? any(5) : anyScalar(5);
        boolean isArray = random.nextInt(6) == 0 && type.leaves().size() <= 2;
        int length = 1 + random.nextInt(type.name().contains("char") ? 15 : 3);
        members.append(" %s %s%s;".formatted(type.name(), name, isArray ? "[" + length + "]" : ""));
        return (isArray ? elements(type, length) : type.leaves())
                .stream().map(leaf -> leaf.under("." + name)).toList();
    }
}
