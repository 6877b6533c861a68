package dev.tamp.cli;

import dev.tamp.cli.cc.CcDriver;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.interpret.Interpreter;
import dev.tamp.ir.interpret.Termination;
import dev.tamp.toolchain.Workspace;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tamp run}, which the server never runs, since the program needs the caller's own streams. */
@Command(name = "run", description = "Compiles a program and runs it, under QEMU if it is for another machine.")
final class RunCommand implements Callable<Integer> {
    /** What a shell reports for a program that SIGABRT ended. */
    private static final int ABORTED = 134;

    private final Invocation invocation;

    @Option(names = "--interpret", description = "Runs one self-contained file in the IR's reference interpreter.")
    private boolean interpret;

    @Mixin
    private final ProgramArguments arguments = new ProgramArguments();

    RunCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws InterruptedException {
        return interpret ? interpret() : execute();
    }

    private int interpret() {
        IrModule module = new CcDriver(arguments.forCompiler(), invocation).module();
        PrintStream err = invocation.workspace().err();
        return switch (Interpreter.run(module, invocation.workspace().out(), Long.MAX_VALUE)) {
            case Termination.Exited(int code) -> code;
            case Termination.Aborted(String reason) -> {
                err.println("tamp: the program aborted: " + reason);
                yield ABORTED;
            }
            case Termination.Undefined(String reason) -> Failures.error("undefined behaviour: " + reason, err);
            case Termination.Unsupported(String reason) -> Failures.error("cannot interpret: " + reason, err);
            case Termination.OutOfSteps() -> Failures.error("the program did not end", err);
        };
    }

    private int execute() throws InterruptedException {
        Workspace workspace = invocation.workspace();
        Path executable = workspace.temporaryFile("program");
        CcDriver driver = arguments.driver(executable, invocation, _ -> {});
        ProcessBuilder program = new ProcessBuilder(arguments.commandToRun(driver, executable));
        int status = driver.run();
        return status != 0 ? status : workspace.start(program.inheritIO()).waitFor();
    }
}
