import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.reflect.AccessFlag;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;

/**
 * The incremental compiler behind dev/build: {@code QuickBuild JAR|- MODULE...}, with modules in dependency order.
 *
 * <p>A class file carries its source's modification time, and is stale when the two differ. When compiling changes
 * what a class offers to others, every class that mentions it becomes stale too.
 */
final class QuickBuild {
    private static final Path CLASSES = Path.of("target/quick/classes");
    private static final Path STAGING = Path.of("target/quick/staging");
    private static final FileTime STALE = FileTime.fromMillis(0);
    private static final String MODULE_INFO = "module-info";

    private QuickBuild() {}

    static void main(String[] arguments) throws IOException {
        List<String> modules = List.of(arguments).subList(1, arguments.length);
        List<String> modulePath = new ArrayList<>(List.of("target/quick/lib"));
        for (String module : modules) {
            Path sources = Path.of(module, "src/main/java");
            Path classes = Files.createDirectories(CLASSES.resolve(module));
            removeOrphans(sources, classes);
            for (List<String> stale; !(stale = staleUnits(sources, classes)).isEmpty(); ) {
                compile(stale, sources, classes, String.join(":", modulePath));
            }
            modulePath.add(classes.toString());
        }
        if (!arguments[0].equals("-")) {
            writeJar(Path.of(arguments[0]), modules);
        }
    }

    private static void removeOrphans(Path sources, Path classes) throws IOException {
        Set<String> removed = new HashSet<>();
        for (Path file : filesUnder(classes)) {
            if (!Files.exists(sources.resolve(unitOf(classes, file) + ".java"))) {
                removed.add(unitOf(classes, file));
                Files.delete(file);
            }
        }
        invalidateUsers(removed, List.of());
    }

    private static List<String> staleUnits(Path sources, Path classes) throws IOException {
        List<String> all = new ArrayList<>();
        List<String> stale = new ArrayList<>();
        for (Path source : filesUnder(sources)) {
            if (source.toString().endsWith(".java")) {
                String unit = unitOf(sources, source);
                Path compiled = classes.resolve(unit + ".class");
                all.add(unit);
                if (!Files.exists(compiled)
                        || !Files.getLastModifiedTime(compiled).equals(Files.getLastModifiedTime(source))) {
                    stale.add(unit);
                }
            }
        }
        return stale.contains(MODULE_INFO) ? all : stale;
    }

    private static void compile(List<String> units, Path sources, Path classes, String modulePath) throws IOException {
        List<FileTime> times = new ArrayList<>();
        List<String> command = new ArrayList<>(List.of("-g", "-proc:none", "-Xpkginfo:always", "-p", modulePath));
        command.addAll(List.of("-d", STAGING.toString()));
        for (String unit : units) {
            times.add(Files.getLastModifiedTime(sources.resolve(unit + ".java")));
            command.add(sources.resolve(unit + ".java").toString());
        }
        stageUpToDateClasses(units, classes);
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, command.toArray(String[]::new)) != 0) {
            System.exit(1);
        }
        List<Path> before = filesUnder(classes);
        List<Path> after = filesUnder(STAGING);
        Set<String> changed = new HashSet<>();
        for (int i = 0; i < units.size(); i++) {
            String unit = units.get(i);
            Files.setLastModifiedTime(STAGING.resolve(unit + ".class"), times.get(i));
            if (!unit.equals(MODULE_INFO)
                    && !interfaceOf(unit, classes, before).equals(interfaceOf(unit, STAGING, after))) {
                changed.add(unit);
            }
        }
        deleteTree(classes);
        Files.move(STAGING, classes);
        invalidateUsers(changed, units);
    }

    /** Compiling happens in a copy, so that a failure leaves the last good classes to compare with. */
    private static void stageUpToDateClasses(List<String> staleUnits, Path classes) throws IOException {
        deleteTree(STAGING);
        Files.createDirectories(STAGING);
        for (Path file : filesUnder(classes)) {
            if (!staleUnits.contains(unitOf(classes, file))) {
                Path link = STAGING.resolve(classes.relativize(file));
                Files.createDirectories(link.getParent());
                Files.createLink(link, file);
            }
        }
    }

    /** What other classes can depend on: everything that is neither private nor code. */
    private static Set<String> interfaceOf(String unit, Path root, List<Path> files) throws IOException {
        Set<String> facts = new TreeSet<>();
        String prefix = root.resolve(unit).toString();
        for (Path file : files) {
            String name = file.toString();
            if (!name.startsWith(prefix) || !name.substring(prefix.length()).matches("(\\$\\D[^$]*)*\\.class")) {
                continue;
            }
            ClassModel model = ClassFile.of().parse(file);
            String owner = model.thisClass().asInternalName() + " ";
            facts.add(owner
                    + model.flags().flagsMask()
                    + namesOf(model.superclass().stream().toList())
                    + namesOf(model.interfaces()));
            model.findAttribute(Attributes.permittedSubclasses())
                    .ifPresent(attribute -> facts.add(owner + namesOf(attribute.permittedSubclasses())));
            model.fields().stream()
                    .filter(field -> !field.flags().has(AccessFlag.PRIVATE))
                    .forEach(field -> facts.add(owner
                            + field
                            + field.flags().flagsMask()
                            + field.findAttribute(Attributes.signature()).map(generic -> generic.signature())
                            + field.findAttribute(Attributes.constantValue())
                                    .map(value -> value.constant().constantValue())));
            model.methods().stream()
                    .filter(method -> !method.flags().has(AccessFlag.PRIVATE))
                    .forEach(method -> facts.add(owner
                            + method
                            + method.flags().flagsMask()
                            + method.findAttribute(Attributes.signature()).map(generic -> generic.signature())));
        }
        return facts;
    }

    private static List<String> namesOf(List<ClassEntry> classes) {
        return classes.stream().map(ClassEntry::asInternalName).toList();
    }

    private static void invalidateUsers(Set<String> changed, List<String> justCompiled) throws IOException {
        if (changed.isEmpty()) {
            return;
        }
        for (Path file : filesUnder(CLASSES)) {
            Path root = CLASSES.resolve(CLASSES.relativize(file).getName(0));
            Path outermost = root.resolve(unitOf(root, file) + ".class");
            if (!justCompiled.contains(unitOf(root, file)) && Files.exists(outermost)) {
                String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
                if (changed.stream().anyMatch(bytes::contains)) {
                    Files.setLastModifiedTime(outermost, STALE);
                }
            }
        }
    }

    private static void writeJar(Path jar, List<String> modules) throws IOException {
        try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(jar));
                ZipOutputStream zip = new ZipOutputStream(file)) {
            zip.setLevel(0);
            for (String module : modules) {
                for (Path root : List.of(CLASSES.resolve(module), Path.of(module, "src/main/resources"))) {
                    for (Path entry : filesUnder(root)) {
                        if (!entry.endsWith(MODULE_INFO + ".class")) {
                            zip.putNextEntry(new ZipEntry(root.relativize(entry).toString()));
                            Files.copy(entry, zip);
                        }
                    }
                }
            }
        }
    }

    /** The source file that a source or class file belongs to, as in {@code dev/tamp/ir/Type}. */
    private static String unitOf(Path root, Path file) {
        String name = root.relativize(file).toString();
        return name.substring(0, name.contains("$") ? name.indexOf('$') : name.lastIndexOf('.'));
    }

    private static List<Path> filesUnder(Path root) throws IOException {
        if (!Files.exists(root)) {
            return List.of();
        }
        try (Stream<Path> files = Files.find(root, Integer.MAX_VALUE, (_, attributes) -> attributes.isRegularFile())) {
            return files.sorted().toList();
        }
    }

    private static void deleteTree(Path root) throws IOException {
        if (Files.exists(root)) {
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.toList().reversed()) {
                    Files.delete(file);
                }
            }
        }
    }
}
