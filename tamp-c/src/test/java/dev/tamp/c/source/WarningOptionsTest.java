package dev.tamp.c.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarningOptionsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            -Wextra,                              UNUSED_VARIABLE,  off
            -Wall,                                UNUSED_VARIABLE,  warning
            -Wno-unused-variable -Wall,           UNUSED_VARIABLE,  off
            -Wno-unused -Wall,                    UNUSED_VARIABLE,  off
            -Wall -Werror,                        UNUSED_VARIABLE,  error
            -Wall -Wno-error=unused -Werror,      UNUSED_VARIABLE,  warning
            -Werror=unused-variable,              UNUSED_VARIABLE,  error
            -Werror=unused-variable -w,           UNUSED_VARIABLE,  off
            -Wextra,                              UNUSED_PARAMETER, off
            -Wall -W,                             UNUSED_PARAMETER, warning
            -Wformat=2,                           FORMAT,           warning
            -Wsomething-else -Werror -Wno-error,  INT_CONVERSION,   warning
            """)
    void followsGcc(String commandLine, Warning warning, String expected) {
        WarningOptions options = WarningOptions.DEFAULT;
        for (String option : commandLine.split(" ", -1)) {
            options = options.with(option);
        }
        String outcome = options.isError(warning) ? "error" : "warning";
        assertThat(options.isEnabled(warning) ? outcome : "off").isEqualTo(expected);
    }
}
