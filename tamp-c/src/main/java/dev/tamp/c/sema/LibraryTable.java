package dev.tamp.c.sema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The functions of the C library that the compiler knows, with their types as letters, the result first: {@code v}
 * void, {@code i} int, {@code l} long, {@code L} long long, {@code z} size_t, {@code p} void *, {@code P} const void *,
 * {@code s} char *, {@code S} const char *, {@code a} va_list, {@code r} and {@code c} the real and complex types that
 * the name's suffix selects, and a dot for an ellipsis.
 */
final class LibraryTable {
    /** A function's name without its suffix, the suffix, and its letters. */
    record Entry(String stem, String suffix, String letters) {}

    private static final String PLAIN = """
            ppPz memcpy memmove mempcpy, ppiz memset, iPPz memcmp bcmp, pPiz memchr, vpz bzero, vPpz bcopy, \
            zS strlen, zSz strnlen, iSS strcmp strcasecmp, iSSz strncmp strncasecmp, ssS strcpy stpcpy strcat, \
            ssSz strncpy stpncpy strncat, sSi strchr strrchr index rindex, sSS strstr strpbrk, zSS strspn strcspn, \
            sS strdup, sSz strndup, pz malloc alloca, pzz calloc aligned_alloc, ppz realloc, vp free, v abort, \
            vi exit _exit _Exit, ii abs putchar tolower toupper isalpha isdigit isalnum isspace isprint isupper islower, \
            ll labs, LL llabs, iS. printf scanf, isS. sprintf, iszS. snprintf, ipS. fprintf, iSS. sscanf, iSa vprintf, \
            isSa vsprintf, iszSa vsnprintf, ipSa vfprintf, iS puts, iSp fputs, iip fputc putc, zPzzp fwrite, i fork, \
            ppPzz __memcpy_chk __memmove_chk __mempcpy_chk, ppizz __memset_chk, \
            ssSz __strcpy_chk __stpcpy_chk __strcat_chk, ssSzz __strncpy_chk __stpncpy_chk __strncat_chk, \
            isizS. __sprintf_chk, iszizS. __snprintf_chk, isizSa __vsprintf_chk, iszizSa __vsnprintf_chk, \
            iiS. __printf_chk, ipiS. __fprintf_chk, vpp __clear_cache""";

    private static final String BY_SUFFIX = """
            rr fabs sqrt cbrt sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 expm1 log log2 \
            log10 log1p logb floor ceil round trunc rint nearbyint erf erfc lgamma tgamma, \
            rrr copysign pow atan2 fmod fmin fmax fdim hypot remainder nextafter, rrrr fma, rri ldexp scalbn, \
            rrp frexp modf, ir ilogb, lr lround lrint, Lr llround llrint, rc creal cimag cabs carg, \
            cc conj cexp clog csqrt csin ccos cproj, ccc cpow""";

    private static final Map<String, Entry> ENTRIES = new HashMap<>();

    static {
        add(PLAIN, List.of(""));
        add(BY_SUFFIX, List.of("", "f", "l", "f128"));
    }

    private LibraryTable() {}

    private static void add(String table, List<String> suffixes) {
        for (String group : table.split(", ", -1)) {
            String[] words = group.split(" ", -1);
            for (int i = 1; i < words.length; i++) {
                for (String suffix : suffixes) {
                    ENTRIES.put(words[i] + suffix, new Entry(words[i], suffix, words[0]));
                }
            }
        }
    }

    static @Nullable Entry find(String name) {
        return ENTRIES.get(name);
    }
}
