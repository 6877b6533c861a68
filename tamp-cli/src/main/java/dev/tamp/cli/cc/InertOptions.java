package dev.tamp.cli.cc;

/** GCC's options that Tamp accepts without effect, and those that it refuses because they promise something. */
final class InertOptions {
    /** These only tune or permit, so both they and their {@code -fno-} forms are right to ignore. */
    private static final String TUNING = """
            -flto -ffat-lto-objects -fuse-linker-plugin -fwhole-program \
            -ffast-math -fmath-errno -funsafe-math-optimizations -ffinite-math-only -fassociative-math \
            -freciprocal-math -fsigned-zeros -ftrapping-math \
            -finline -finline-functions -finline-small-functions -finline-functions-called-once \
            -funroll-loops -funroll-all-loops -fpeel-loops -funswitch-loops -ftracer -fweb -fivopts \
            -fgcse -fgcse-after-reload -fcrossjumping -fexpensive-optimizations -fstrength-reduce -fdefer-pop \
            -fschedule-insns -fschedule-insns2 -frename-registers -freorder-blocks -freorder-functions \
            -fprefetch-loop-arrays -fpredictive-commoning -fmerge-constants -fmerge-all-constants \
            -fsemantic-interposition -fplt -fident -fworking-directory -fpch-preprocess -fverbose-asm \
            -fvar-tracking -fvar-tracking-assignments -fdwarf2-cfi-asm -feliminate-unused-debug-types \
            -fdiagnostics-show-option -fdiagnostics-show-caret -fshow-column""";

    private static final String TUNING_PREFIXES = """
            -flto= -flto-partition= -ftree- -fno-tree- -fipa- -fno-ipa- -falign- -fno-align- -finline-limit= \
            -fvect-cost-model= -ffp-contract= -fexcess-precision= -fmessage-length= -fdiagnostics-urls= \
            -ftrack-macro-expansion= -frandom-seed= --param=""";

    /** These ask for what Tamp does anyway. */
    private static final String DEFAULTS = """
            -pipe -no-canonical-prefixes -foptimize-sibling-calls \
            -fasm -fdollars-in-identifiers -fsigned-bitfields -fdelete-null-pointer-checks \
            -fzero-initialized-in-bss -fno-exceptions -fno-rounding-math -fno-signaling-nans -fno-ms-extensions \
            -fcf-protection=none -fno-stack-clash-protection -fno-stack-check -fno-sanitize=all \
            -finput-charset=UTF-8 -fexec-charset=UTF-8 --specs=picolibc.specs -specs=picolibc.specs""";

    private static final String REFUSED_PREFIXES = """
            -fsanitize -fstack-clash-protection -fstack-check -fcf-protection -ftrivial-auto-var-init \
            -fzero-call-used-regs -fexceptions -fopenmp -fprofile- -ftest-coverage --coverage -pg \
            -finstrument-functions -frounding-math -fsignaling-nans -fshort-wchar -fpack-struct \
            -fms-extensions -funsigned-bitfields""";

    private InertOptions() {}

    static void declare(OptionTable table) {
        table.toggle(TUNING, _ -> {});
        table.joined(TUNING_PREFIXES, _ -> {});
        table.value("--param", _ -> {});
        table.flag(DEFAULTS, () -> {});
        for (String prefix : REFUSED_PREFIXES.split(" ", -1)) {
            table.joined(prefix, rest -> {
                throw OptionTable.unsupported(prefix + rest);
            });
        }
    }
}
