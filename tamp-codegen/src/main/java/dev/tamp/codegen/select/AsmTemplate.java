package dev.tamp.codegen.select;

import dev.tamp.codegen.UnsupportedCodeException;
import dev.tamp.codegen.machine.Template;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text of inline assembly, in GCC's notation, into a {@link Template}. */
final class AsmTemplate {
    /** Gives the text of an operand. */
    interface Operands {
        List<Template.Part> parts(int number, char modifier);
    }

    private static final Pattern OPERAND = Pattern.compile("%([a-zA-Z]?)([0-9]{1,2})");

    private final Value instruction;
    private final AsmDialect dialect;
    private final Operands operands;
    private final String text;
    private final List<Template.Part> parts = new ArrayList<>();
    private final StringBuilder literal = new StringBuilder();

    AsmTemplate(Value instruction, AsmDialect dialect, Operands operands) {
        this.instruction = instruction;
        this.dialect = dialect;
        this.operands = operands;
        text = instruction.inlineAsm().template();
    }

    static UnsupportedCodeException unsupported(Value instruction, String problem) {
        return new UnsupportedCodeException(instruction.position(), "in inline assembly: " + problem);
    }

    Template parse() {
        if (instruction.inlineAsm().isBasic()) {
            return new Template(List.of(new Template.Text(text)));
        }
        boolean inAlternatives = false;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '%') {
                at = escape(at) - 1;
            } else if (dialect.hasAlternatives() && (c == '{' || (c == '}' && inAlternatives))) {
                inAlternatives = c == '{';
            } else if (c == '|' && inAlternatives && text.indexOf('}', at) >= 0) {
                at = text.indexOf('}', at) - 1;
            } else {
                literal.append(c);
            }
        }
        add(List.of());
        return new Template(parts);
    }

    /** Reads what starts with the percent sign at {@code at}, and returns where it ends. */
    private int escape(int at) {
        Matcher operand = OPERAND.matcher(text).region(at, text.length());
        if (operand.lookingAt()) {
            char modifier = operand.group(1).isEmpty()
                    ? Template.Operand.PLAIN
                    : operand.group(1).charAt(0);
            add(operands.parts(Integer.parseInt(operand.group(2)), modifier));
            return operand.end();
        }
        char escaped = at + 1 < text.length() ? text.charAt(at + 1) : ' ';
        if (escaped == '=') {
            add(List.of(new Template.Hole('=')));
        } else if ("%{|}".indexOf(escaped) >= 0) {
            literal.append(escaped);
        } else {
            throw unsupported(instruction, "'%" + escaped + "' is not an operand");
        }
        return at + 2;
    }

    private void add(List<Template.Part> holes) {
        parts.add(new Template.Text(literal.toString()));
        literal.setLength(0);
        parts.addAll(holes);
    }
}
