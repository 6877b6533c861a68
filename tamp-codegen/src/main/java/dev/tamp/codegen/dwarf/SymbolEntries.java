package dev.tamp.codegen.dwarf;

import dev.tamp.codegen.dwarf.Entries.Entry;
import dev.tamp.codegen.dwarf.FunctionMap.Region;
import dev.tamp.ir.Global;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Slot;
import dev.tamp.ir.SourcePosition;
import dev.tamp.ir.Triple;
import dev.tamp.ir.debug.DebugScope;
import dev.tamp.ir.debug.DebugVariable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Writes the entries of functions, scopes and variables. */
final class SymbolEntries {
    private static final int WAS_INLINED = 1;

    private final IrModule module;
    private final Entries entries;
    private final TypeEntries types;
    private final Map<Slot, Expression> slots;
    private final ToIntFunction<String> files;
    private final Map<DebugScope.Routine, String> inlined = new LinkedHashMap<>();

    SymbolEntries(IrModule module, Entries entries, Map<Slot, Expression> slots, ToIntFunction<String> files) {
        this.module = module;
        this.entries = entries;
        this.slots = slots;
        this.files = files;
        types = new TypeEntries(entries, module.target().pointerSize(), slots);
    }

    void writeAll(List<DebugVariable> globals, List<FunctionMap> functions) {
        globals.forEach(global -> variable(Tag.VARIABLE, global, true));
        functions.forEach(this::function);
        inlined.forEach((routine, label) -> {
            entries.place(label);
            subprogram(routine).unsigned(Attribute.INLINE, WAS_INLINED).open();
            contents(routine, false);
            entries.close();
        });
        types.writeAll();
    }

    private void function(FunctionMap map) {
        DebugScope.Routine routine = map.function.position() instanceof SourcePosition position
                        && position.scope() instanceof DebugScope.Routine scope
                ? scope
                : null;
        Entry entry = routine != null
                ? subprogram(routine)
                : entries.entry(Tag.SUBPROGRAM).name(map.function.name());
        entry.flag(Attribute.EXTERNAL, !map.function.isLocal())
                .covers(map.whole.ranges)
                .expression(Attribute.FRAME_BASE, Expression.FRAME_TOP)
                .open();
        if (routine != null) {
            contents(routine, true);
        }
        map.whole.children.forEach(this::region);
        entries.close();
    }

    private Entry subprogram(DebugScope.Routine routine) {
        return declared(types.typed(Tag.SUBPROGRAM, routine.type().result()), routine.name(), routine.position())
                .flag(Attribute.PROTOTYPED, routine.type().hasPrototype());
    }

    private void contents(DebugScope.Routine routine, boolean hasFrame) {
        routine.parameters().forEach(parameter -> variable(Tag.FORMAL_PARAMETER, parameter, hasFrame));
        if (routine.type().isVariadic()) {
            entries.entry(Tag.UNSPECIFIED_PARAMETERS).write();
        }
        routine.variables().forEach(local -> variable(Tag.VARIABLE, local, hasFrame));
    }

    private void region(Region region) {
        if (region.scope instanceof DebugScope.Inlined copy) {
            entries.entry(Tag.INLINED_SUBROUTINE)
                    .reference(
                            Attribute.ABSTRACT_ORIGIN, inlined.computeIfAbsent(copy.routine(), _ -> entries.newLabel()))
                    .unsigned(Attribute.CALL_FILE, files.applyAsInt(copy.call().file()))
                    .unsigned(Attribute.CALL_LINE, copy.call().line())
                    .covers(region.ranges)
                    .open();
        } else if (region.scope instanceof DebugScope.Block block) {
            entries.entry(Tag.LEXICAL_BLOCK).covers(region.ranges).open();
            block.variables().forEach(local -> variable(Tag.VARIABLE, local, true));
        }
        region.children.forEach(this::region);
        entries.close();
    }

    private Entry declared(Entry entry, String name, SourcePosition position) {
        return entry.name(name)
                .unsigned(Attribute.DECLARED_FILE, files.applyAsInt(position.file()))
                .unsigned(Attribute.DECLARED_LINE, position.line());
    }

    private void variable(Tag tag, DebugVariable variable, boolean hasFrame) {
        Entry entry = declared(types.typed(tag, variable.type()), variable.name(), variable.position());
        Expression location = switch (variable.storage()) {
            case DebugVariable.InSlot(Slot slot) -> hasFrame ? slots.get(slot) : null;
            case DebugVariable.BehindSlot(Slot slot) ->
                hasFrame && slots.get(slot) instanceof Expression pointer ? pointer.loaded() : null;
            case DebugVariable.InGlobal(Global global) -> {
                entry.flag(Attribute.EXTERNAL, !global.isLocal());
                yield locationOf(global);
            }
            case null -> null;
        };
        if (location != null) {
            entry.expression(Attribute.LOCATION, location);
        }
        entry.write();
    }

    /** Given no location for an external variable, a debugger looks in the symbol table. */
    private @Nullable Expression locationOf(Global global) {
        if (module.symbol(global.name()) != global || !global.isDefined()) {
            return null;
        }
        if (!global.isThreadLocal()) {
            return Expression.addressOf(global, module.target().pointerSize());
        }
        boolean isX86 = module.target().triple().architecture() == Triple.Architecture.X86_64;
        return isX86 ? Expression.threadLocal(global) : null;
    }
}
