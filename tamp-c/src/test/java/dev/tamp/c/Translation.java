package dev.tamp.c;

import dev.tamp.c.preprocess.Preprocessor;
import dev.tamp.c.source.Diagnostics;
import dev.tamp.c.source.FatalErrorException;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Target;
import dev.tamp.ir.Triple;
import dev.tamp.ir.verify.Verifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** What the front end makes of a source: verified IR, or else messages that say why not. */
record Translation(@Nullable IrModule module, String messages) {
    private static final long STACK_BYTES = 512L << 20;

    static Translation of(String source) throws InterruptedException, ExecutionException {
        return of(source, Triple.X86_64);
    }

    static Translation of(String source, Triple triple) throws InterruptedException, ExecutionException {
        FutureTask<Translation> task = new FutureTask<>(() -> translate(source, triple));
        Thread.ofPlatform().stackSize(STACK_BYTES).start(task);
        return task.get();
    }

    private static Translation translate(String source, Triple triple) {
        COptions options = COptions.builder(Target.of(triple), Path.of("no-such-directory"))
                .build();
        StringBuilder messages = new StringBuilder();
        Diagnostics diagnostics = new Diagnostics(
                options.warnings().with("-Wall"), options.errorLimit(), each -> messages.append(each.render(false)));
        byte[] bytes = source.getBytes(StandardCharsets.UTF_8);
        try {
            Preprocessor preprocessor = new Preprocessor("main.c", bytes, options, CFrontEnd.FEATURES, diagnostics);
            IrModule module = CFrontEnd.translate("main.c", preprocessor, options, diagnostics);
            if (module != null) {
                Verifier.verify(module);
            }
            return new Translation(module, messages.toString());
        } catch (FatalErrorException _) {
            return new Translation(null, messages.toString());
        }
    }
}
