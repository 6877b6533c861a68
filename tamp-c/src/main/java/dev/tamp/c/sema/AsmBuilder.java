package dev.tamp.c.sema;

import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Initializer;
import dev.tamp.c.ast.Place;
import dev.tamp.c.ast.Stmt;
import dev.tamp.c.ast.Variable;
import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.TypeNames;
import dev.tamp.c.type.VectorType;
import dev.tamp.ir.InlineAsm;
import dev.tamp.ir.Triple;
import dev.tamp.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks one inline assembly statement, and decides how each of its operands travels. */
public final class AsmBuilder {
    private static final Pattern NAMED_OPERAND = Pattern.compile("%%|%([a-zA-Z]?)(?:\\[(\\w+)]|(\\d{1,9}))");
    private static final String ANY_REGISTER = "rgX";

    private final Sema sema;
    private final String template;
    private final boolean extended;
    private final int location;
    private final List<InlineAsm.Operand> operands = new ArrayList<>();
    private final List<Expr> expressions = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> clobbers = new ArrayList<>();

    public AsmBuilder(Sema sema, String template, boolean extended, int location) {
        this.sema = sema;
        this.template = template;
        this.extended = extended;
        this.location = location;
    }

    public void addClobber(String name) {
        clobbers.add(name);
    }

    public void addOperand(@Nullable String name, String constraint, Expr operand, boolean output) {
        if (name != null) {
            numbers.put(name, operands.size());
        }
        if (output != (constraint.contains("=") || constraint.contains("+"))) {
            throw sema.reject(operand.location(), "'=' or '+' must mark each output constraint, and no input's");
        }
        if (constraint.contains("@")) {
            throw sema.reject(operand.location(), "flag outputs are not supported");
        }
        String letters = constraint.replaceAll("[=+&%?!*, ]", "");
        if (letters.startsWith("[") && letters.endsWith("]")) {
            letters = number(letters.substring(1, letters.length() - 1));
        }
        if (output) {
            addOutput(constraint, letters, sema.places.modifiable(operand, "an asm output", operand.location()));
        } else {
            addInput(letters, operand);
        }
    }

    private void addOutput(String constraint, String letters, Place place) {
        if (goesInMemory(letters, place.type())) {
            addMemory(place);
            return;
        }
        InlineAsm.Role role = constraint.contains("+")
                ? InlineAsm.Role.UPDATE
                : constraint.contains("&") ? InlineAsm.Role.EARLY_OUTPUT : InlineAsm.Role.OUTPUT;
        add(role, register(letters, place), place);
    }

    private void addInput(String letters, Expr operand) {
        if (letters.matches("\\d{1,9}")) {
            int tied = Integer.parseInt(letters);
            if (tied >= operands.size() || !operands.get(tied).givesResult()) {
                throw sema.reject(operand.location(), "a matching constraint must name an output in a register");
            }
            add(InlineAsm.Role.INPUT, letters, sema.conversions.value(operand));
        } else if (operand instanceof Place place && goesInMemory(letters, place.type())) {
            addMemory(place);
        } else {
            addValue(letters, operand, sema.conversions.value(operand));
        }
    }

    private void addValue(String letters, Expr operand, Expr value) {
        boolean mayBeImmediate = !lettersAmong(letters, immediateLetters()).isEmpty();
        boolean isConstant =
                value instanceof Expr.Literal && lettersAmong(letters, "in").length() > 0;
        if (mayBeImmediate && (isConstant || registerLetters(letters).isEmpty())) {
            add(InlineAsm.Role.IMMEDIATE, lettersAmong(letters, immediateLetters()), value);
        } else if (goesInMemory(letters, value.type())) {
            Initializer copy = InitializerBuilder.single(sema, value.type(), value);
            addMemory(sema.definitions.compoundLiteral(copy, false, value.location()));
        } else {
            add(InlineAsm.Role.INPUT, register(letters, operand), value);
        }
    }

    private boolean goesInMemory(String letters, CType type) {
        boolean allowed = !lettersAmong(letters, memoryLetters() + "gX").isEmpty();
        boolean fitsRegister =
                type instanceof ArrayType ? !registerLetters(letters).isEmpty() : registerType(type) != null;
        return allowed && (registerLetters(letters).isEmpty() || !fitsRegister);
    }

    private void addMemory(Place place) {
        if (place.bitField() != null) {
            throw sema.reject(place.location(), "a bit-field cannot be a memory operand");
        }
        add(InlineAsm.Role.MEMORY, "m", sema.places.address(place, sema.types.voidPointer(), place.location()));
    }

    /** The register that a {@code register} variable was pinned to, or else the constraint's register classes. */
    private String register(String letters, Expr operand) {
        if (operand instanceof Place.Named named
                && named.entity() instanceof Variable variable
                && variable.isRegister()
                && variable.attributes().text(AttributeKind.ASM_LABEL) instanceof String pinned) {
            return "{" + pinned.replace("%", "") + "}";
        }
        String classes = registerLetters(letters);
        if (classes.isEmpty()) {
            throw sema.reject(operand.location(), "impossible constraint '" + letters + "'");
        }
        return lettersAmong(classes, ANY_REGISTER).isEmpty() ? classes : "r";
    }

    private String registerLetters(String letters) {
        return letters.replaceAll("[" + memoryLetters() + immediateLetters() + "]", "");
    }

    private static String lettersAmong(String letters, String wanted) {
        return letters.replaceAll("[^" + wanted + "]", "");
    }

    private String memoryLetters() {
        return switch (sema.options.target().triple().architecture()) {
            case X86_64 -> "moV<>";
            case AARCH64, ARM -> "moV<>Q";
            case RISCV -> "moV<>A";
        };
    }

    private String immediateLetters() {
        return sema.options.target().triple() == Triple.X86_64 ? "insEFIJKLMNOeZ" : "insEFIJKLMNOSYZ";
    }

    private void add(InlineAsm.Role role, String constraint, Expr expression) {
        Type type = registerType(expression.type());
        if (type == null) {
            throw sema.reject(
                    expression.location(),
                    "an operand of type " + TypeNames.quoted(expression.type()) + " does not fit a register");
        }
        operands.add(new InlineAsm.Operand(role, constraint, type));
        expressions.add(expression);
    }

    private static @Nullable Type registerType(CType type) {
        if (type instanceof VectorType && type.size() == Type.V128.size()) {
            return Type.V128;
        }
        if (type.isAggregate()) {
            boolean fits = Long.bitCount(type.size()) == 1 && type.size() <= Long.BYTES;
            return fits ? Type.integerOfSize((int) type.size()) : null;
        }
        return type.isVoid() ? null : type.valueType();
    }

    public Stmt finish() {
        String text = extended ? NAMED_OPERAND.matcher(template).replaceAll(this::numbered) : template;
        return new Stmt.Asm(new InlineAsm(text, operands, clobbers, !extended), expressions, location);
    }

    private String numbered(MatchResult reference) {
        if (reference.group(3) != null && Integer.parseInt(reference.group(3)) >= operands.size()) {
            throw sema.reject(location, "the asm has no operand " + reference.group(3));
        }
        return reference.group(2) == null ? reference.group() : "%" + reference.group(1) + number(reference.group(2));
    }

    private String number(String name) {
        Integer number = numbers.get(name);
        if (number == null) {
            throw sema.reject(location, "the asm has no operand named '" + name + "'");
        }
        return number.toString();
    }
}
