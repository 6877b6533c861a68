package dev.tamp.codegen.dwarf;

import dev.tamp.codegen.emit.Assembly;
import dev.tamp.ir.Block;
import dev.tamp.ir.Function;
import dev.tamp.ir.SourcePosition;
import dev.tamp.ir.Value;
import dev.tamp.ir.debug.PathMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers the source files. Those with code are declared first, so that functions can be written in any order. */
final class FileTable {
    private final PathMap paths;
    private final Map<String, Integer> numbers = new HashMap<>();

    FileTable(PathMap paths) {
        this.paths = paths;
    }

    void declareAllIn(Assembly out, Function function) {
        declare(out, function.position());
        for (Block block : function.blocks()) {
            for (Value instruction = block.first(); instruction != null; instruction = instruction.next()) {
                declare(out, instruction.position());
            }
        }
    }

    private void declare(Assembly out, @Nullable SourcePosition position) {
        if (position != null) {
            declare(out, position.file());
        }
    }

    int declare(Assembly out, String file) {
        if (!numbers.containsKey(file)) {
            numbers.put(file, numbers.size() + 1);
            String name = paths.apply(file);
            out.directive("file").number(numbers.size()).text(' ');
            out.string(name.isEmpty() ? "<unnamed>" : name).end();
        }
        return numberOf(file);
    }

    int numberOf(String file) {
        return Objects.requireNonNull(numbers.get(file));
    }
}
