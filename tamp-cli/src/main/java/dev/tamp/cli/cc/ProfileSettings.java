package dev.tamp.cli.cc;

import dev.tamp.TampException;
import dev.tamp.c.source.Warning;
import dev.tamp.ir.Target;
import dev.tamp.opt.profile.Profiling;
import dev.tamp.toolchain.Workspace;
import java.nio.file.Path;
import java.util.Optional;

/** The options of profile-guided optimization. */
final class ProfileSettings {
    private final LanguageSettings language;
    private boolean generates;
    private boolean uses;
    private String path = "";

    ProfileSettings(OptionTable table, LanguageSettings language) {
        this.language = language;
        table.toggle("-fprofile-generate", on -> generates = on);
        table.toggle("-fprofile-use", on -> uses = on);
        table.joined("-fprofile-generate=", directory -> {
            generates = true;
            path = directory;
        });
        table.joined("-fprofile-use=", profiles -> {
            uses = true;
            path = profiles;
        });
        table.joined("-fprofile-dir=", directory -> path = directory);
        // These ask for what Tamp does anyway.
        table.flag("-fprofile-correction -fprofile-update=single", () -> {});
    }

    Optional<Profiling> build(Target target, Workspace workspace) {
        if (generates && uses) {
            throw new TampException("'-fprofile-generate' and '-fprofile-use' cannot be combined");
        }
        if (generates && !target.triple().isLinux()) {
            throw new TampException("'-fprofile-generate' needs files, which " + target.triple() + " does not have");
        }
        if (generates) {
            return Optional.of(new Profiling.Generate(workspace.directory(), Path.of(path)));
        }
        return uses
                ? Optional.of(new Profiling.Use(workspace.directory(), Path.of(path), each -> report(each, workspace)))
                : Optional.empty();
    }

    private void report(Profiling.Warning warning, Workspace workspace) {
        Warning kind =
                warning.problem() == Profiling.Problem.MISSING ? Warning.MISSING_PROFILE : Warning.COVERAGE_MISMATCH;
        if (language.reports(kind)) {
            workspace
                    .err()
                    .println(warning.source() + ": warning: " + warning.message() + " [-W" + kind.optionName() + "]");
        }
    }
}
