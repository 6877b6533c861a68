package dev.tamp.cli;

import dev.tamp.TampException;
import dev.tamp.cli.cc.CcDriver;
import dev.tamp.opt.manager.PassOptions;
import dev.tamp.toolchain.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * {@code tamp bisect}. The runs of optimizations come in a fixed order, so a build that allows only the first N is
 * repeatable, and a binary search finds the N at which the program turns bad.
 */
@Command(name = "bisect", description = "Names the pass and function whose optimization first breaks a program.")
final class BisectCommand implements Callable<Integer> {
    private final Invocation invocation;
    private final Workspace workspace;

    @Option(
            names = "--test",
            paramLabel = "COMMAND",
            description = "A shell command that exits with 0 if the program is good; \"$@\" in it runs the program."
                    + " By default the program must exit with 0.")
    private @Nullable String test;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "A test that takes longer is bad (default: 60).")
    private long timeoutSeconds = 60;

    @Mixin
    private final ProgramArguments arguments = new ProgramArguments();

    /** A build, and the runs that it was allowed. */
    private record Trial(boolean good, List<PassOptions.Run> runs) {}

    BisectCommand(Invocation invocation) {
        this.invocation = invocation;
        this.workspace = invocation.workspace();
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!attempt(0, workspace.err()).good) {
            throw new TampException("the program is bad even with every optimization off");
        }
        PrintStream silence = new PrintStream(OutputStream.nullOutputStream());
        Trial all = attempt(Integer.MAX_VALUE, silence);
        if (all.good) {
            throw new TampException("the program is good with every optimization on");
        }
        int good = 0;
        int bad = all.runs.size();
        while (bad - good > 1) {
            int middle = (good + bad) >>> 1;
            if (attempt(middle, silence).good) {
                good = middle;
            } else {
                bad = middle;
            }
        }
        if (bad == 0) {
            throw new TampException("the test does not give the same answer each time");
        }
        PassOptions.Run culprit = all.runs.get(bad - 1);
        workspace
                .out()
                .println("the pass " + culprit.pass() + " on " + culprit.unit() + " first breaks the program" + " (run "
                        + bad + " of " + all.runs.size() + ")");
        return 0;
    }

    private Trial attempt(int limit, PrintStream messages) throws IOException, InterruptedException {
        List<PassOptions.Run> runs = new ArrayList<>();
        try (Workspace scratch = new Workspace(workspace.directory(), workspace.environment(), messages, messages)) {
            Path executable = workspace.temporaryFile("program");
            CcDriver driver = arguments.driver(
                    executable,
                    new Invocation(scratch, invocation.input(), false, null),
                    passes -> passes.gate(run -> runs.size() < limit && runs.add(run)));
            boolean good = driver.run() == 0 && passesTest(arguments.commandToRun(driver, executable));
            if (limit != Integer.MAX_VALUE) {
                workspace.err().println("with the first " + limit + " runs: " + (good ? "good" : "bad"));
            }
            return new Trial(good, runs);
        }
    }

    private boolean passesTest(List<String> program) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(test == null ? List.of() : List.of("/bin/sh", "-c", test, "sh"));
        command.addAll(program);
        Process process = workspace.start(
                new ProcessBuilder(command).redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD));
        process.getOutputStream().close();
        if (process.waitFor(timeoutSeconds, TimeUnit.SECONDS)) {
            return process.exitValue() == 0;
        }
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        return false;
    }
}
