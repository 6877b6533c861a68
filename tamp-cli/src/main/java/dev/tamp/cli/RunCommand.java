package dev.tamp.cli;

import dev.tamp.cli.cc.CcDriver;
import dev.tamp.toolchain.Workspace;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tamp run}, which the server never runs, since the program needs the caller's own streams. */
@Command(name = "run", description = "Compiles a program and runs it, under QEMU if it is for another machine.")
final class RunCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Mixin
    private final ProgramArguments arguments = new ProgramArguments();

    RunCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws InterruptedException {
        Workspace workspace = invocation.workspace();
        Path executable = workspace.temporaryFile("program");
        CcDriver driver = arguments.driver(executable, invocation, _ -> {});
        ProcessBuilder program = new ProcessBuilder(arguments.commandToRun(driver, executable));
        int status = driver.run();
        return status != 0 ? status : workspace.start(program.inheritIO()).waitFor();
    }
}
