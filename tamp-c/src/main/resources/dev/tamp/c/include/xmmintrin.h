/* The SSE intrinsics, without those on MMX registers. */
#ifndef _XMMINTRIN_H_INCLUDED
#define _XMMINTRIN_H_INCLUDED

#ifndef __x86_64__
#error "the SSE intrinsics are for x86-64 only"
#endif

typedef float __m128 __attribute__((__vector_size__(16), __may_alias__));
typedef float __m128_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef int __m64 __attribute__((__vector_size__(8), __may_alias__));
typedef float __v4sf __attribute__((__vector_size__(16)));

#define __SSE_INLINE static __inline__ __attribute__((__always_inline__, __unused__))

/* Each of these defines _mm_NAME as one instruction. */
#define __SSE_BINARY(type, name, instruction) __SSE_MERGE(type, name, type, "x", instruction)
#define __SSE_MERGE(type, name, source, constraint, instruction) \
    __SSE_INLINE type _mm_##name(type __a, source __b) { \
        __asm__(instruction " %1, %0" : "+x"(__a) : constraint(__b)); \
        return __a; \
    }
#define __SSE_UNARY(type, name, source, instruction) __SSE_MOVE(type, "=x", name, source, "x", instruction)
#define __SSE_TO_INTEGER(type, name, source, instruction) __SSE_MOVE(type, "=r", name, source, "x", instruction)
#define __SSE_MOVE(type, output, name, source, input, instruction) \
    __SSE_INLINE type _mm_##name(source __a) { \
        type __result; \
        __asm__(instruction " %1, %0" : output(__result) : input(__a)); \
        return __result; \
    }

/* The arithmetic on a floating-point vector, whose suffix is packed for all lanes and scalar for the first. */
#define __SSE_BOTH(type, packed, scalar, name) \
    __SSE_BINARY(type, name##_##packed, #name #packed) \
    __SSE_BINARY(type, name##_##scalar, #name #scalar)
#define __SSE_SWAPPED(type, packed, scalar, name, mirror) \
    __SSE_INLINE type _mm_##name##_##packed(type __a, type __b) { return _mm_##mirror##_##packed(__b, __a); } \
    __SSE_INLINE type _mm_##name##_##scalar(type __a, type __b) { \
        return _mm_move_##scalar(__a, _mm_##mirror##_##scalar(__b, __a)); \
    }
#define __SSE_TEST(type, scalar, name, operator) \
    __SSE_INLINE int _mm_comi##name##_##scalar(type __a, type __b) { return __a[0] operator __b[0]; } \
    __SSE_INLINE int _mm_ucomi##name##_##scalar(type __a, type __b) { return __a[0] operator __b[0]; }
#define __SSE_FLOATING(type, packed, scalar) \
    __SSE_BINARY(type, move_##scalar, "mov" #scalar) \
    __SSE_BOTH(type, packed, scalar, add) \
    __SSE_BOTH(type, packed, scalar, sub) \
    __SSE_BOTH(type, packed, scalar, mul) \
    __SSE_BOTH(type, packed, scalar, div) \
    __SSE_BOTH(type, packed, scalar, min) \
    __SSE_BOTH(type, packed, scalar, max) \
    __SSE_BOTH(type, packed, scalar, cmpeq) \
    __SSE_BOTH(type, packed, scalar, cmplt) \
    __SSE_BOTH(type, packed, scalar, cmple) \
    __SSE_BOTH(type, packed, scalar, cmpneq) \
    __SSE_BOTH(type, packed, scalar, cmpnlt) \
    __SSE_BOTH(type, packed, scalar, cmpnle) \
    __SSE_BOTH(type, packed, scalar, cmpord) \
    __SSE_BOTH(type, packed, scalar, cmpunord) \
    __SSE_SWAPPED(type, packed, scalar, cmpgt, cmplt) \
    __SSE_SWAPPED(type, packed, scalar, cmpge, cmple) \
    __SSE_SWAPPED(type, packed, scalar, cmpngt, cmpnlt) \
    __SSE_SWAPPED(type, packed, scalar, cmpnge, cmpnle) \
    __SSE_TEST(type, scalar, eq, ==) \
    __SSE_TEST(type, scalar, neq, !=) \
    __SSE_TEST(type, scalar, lt, <) \
    __SSE_TEST(type, scalar, le, <=) \
    __SSE_TEST(type, scalar, gt, >) \
    __SSE_TEST(type, scalar, ge, >=) \
    __SSE_BINARY(type, and_##packed, "and" #packed) \
    __SSE_BINARY(type, andnot_##packed, "andn" #packed) \
    __SSE_BINARY(type, or_##packed, "or" #packed) \
    __SSE_BINARY(type, xor_##packed, "xor" #packed) \
    __SSE_BINARY(type, unpacklo_##packed, "unpckl" #packed) \
    __SSE_BINARY(type, unpackhi_##packed, "unpckh" #packed) \
    __SSE_UNARY(type, sqrt_##packed, type, "sqrt" #packed) \
    __SSE_TO_INTEGER(int, movemask_##packed, type, "movmsk" #packed) \
    __SSE_TO_INTEGER(int, cvt##scalar##_si32, type, "cvt" #scalar "2si") \
    __SSE_TO_INTEGER(int, cvtt##scalar##_si32, type, "cvtt" #scalar "2si") \
    __SSE_TO_INTEGER(long long, cvt##scalar##_si64, type, "cvt" #scalar "2si") \
    __SSE_TO_INTEGER(long long, cvtt##scalar##_si64, type, "cvtt" #scalar "2si") \
    __SSE_MERGE(type, cvtsi32_##scalar, int, "r", "cvtsi2" #scalar "l") \
    __SSE_MERGE(type, cvtsi64_##scalar, long long, "r", "cvtsi2" #scalar "q")

/* An immediate must be constant without optimization too, so the intrinsics that take one are macros. */
#define __SSE_SHUFFLE(type, instruction, a, b, selector) \
    __extension__({ \
        type __shuffled = (a); \
        __asm__(instruction " %2, %1, %0" : "+x"(__shuffled) : "x"((type)(b)), "i"((selector) & 255)); \
        __shuffled; \
    })

#define _MM_SHUFFLE(lane3, lane2, lane1, lane0) ((lane3) << 6 | (lane2) << 4 | (lane1) << 2 | (lane0))
#define _mm_shuffle_ps(a, b, selector) __SSE_SHUFFLE(__m128, "shufps", a, b, selector)

__SSE_FLOATING(__m128, ps, ss)
__SSE_UNARY(__m128, rcp_ps, __m128, "rcpps")
__SSE_UNARY(__m128, rsqrt_ps, __m128, "rsqrtps")
__SSE_BINARY(__m128, movehl_ps, "movhlps")
__SSE_BINARY(__m128, movelh_ps, "movlhps")

#define __SSE_FIRST_LANE(name) \
    __SSE_INLINE __m128 _mm_##name##_ss(__m128 __a) { \
        __asm__(#name "ss %0, %0" : "+x"(__a)); \
        return __a; \
    }
__SSE_FIRST_LANE(sqrt)
__SSE_FIRST_LANE(rcp)
__SSE_FIRST_LANE(rsqrt)

#define _mm_cvt_ss2si _mm_cvtss_si32
#define _mm_cvtt_ss2si _mm_cvttss_si32
#define _mm_cvt_si2ss _mm_cvtsi32_ss
__SSE_INLINE float _mm_cvtss_f32(__m128 __a) { return __a[0]; }

__SSE_INLINE __m128 _mm_setr_ps(float __a, float __b, float __c, float __d) {
    return __extension__(__m128){__a, __b, __c, __d};
}
__SSE_INLINE __m128 _mm_set_ps(float __d, float __c, float __b, float __a) { return _mm_setr_ps(__a, __b, __c, __d); }
__SSE_INLINE __m128 _mm_set1_ps(float __a) { return _mm_setr_ps(__a, __a, __a, __a); }
__SSE_INLINE __m128 _mm_set_ss(float __a) { return _mm_setr_ps(__a, 0, 0, 0); }
__SSE_INLINE __m128 _mm_setzero_ps(void) { return _mm_set1_ps(0); }
#define _mm_set_ps1 _mm_set1_ps
#define _mm_undefined_ps _mm_setzero_ps

__SSE_INLINE __m128 _mm_load_ps(const float *__p) { return *(const __m128 *)__p; }
__SSE_INLINE __m128 _mm_loadu_ps(const float *__p) { return *(const __m128_u *)__p; }
__SSE_INLINE __m128 _mm_load_ss(const float *__p) { return _mm_set_ss(*__p); }
__SSE_INLINE __m128 _mm_load1_ps(const float *__p) { return _mm_set1_ps(*__p); }
__SSE_INLINE __m128 _mm_loadr_ps(const float *__p) { return _mm_shuffle_ps(_mm_load_ps(__p), _mm_load_ps(__p), 0x1B); }
__SSE_INLINE __m128 _mm_loadl_pi(__m128 __a, const __m64 *__p) {
    __builtin_memcpy(&__a, __p, 8);
    return __a;
}
__SSE_INLINE __m128 _mm_loadh_pi(__m128 __a, const __m64 *__p) { return _mm_movelh_ps(__a, _mm_loadl_pi(__a, __p)); }
#define _mm_load_ps1 _mm_load1_ps

__SSE_INLINE void _mm_store_ps(float *__p, __m128 __a) { *(__m128 *)__p = __a; }
__SSE_INLINE void _mm_storeu_ps(float *__p, __m128 __a) { *(__m128_u *)__p = __a; }
__SSE_INLINE void _mm_store_ss(float *__p, __m128 __a) { *__p = __a[0]; }
__SSE_INLINE void _mm_store1_ps(float *__p, __m128 __a) { _mm_storeu_ps(__p, _mm_shuffle_ps(__a, __a, 0)); }
__SSE_INLINE void _mm_storer_ps(float *__p, __m128 __a) { _mm_store_ps(__p, _mm_shuffle_ps(__a, __a, 0x1B)); }
__SSE_INLINE void _mm_storel_pi(__m64 *__p, __m128 __a) { __builtin_memcpy(__p, &__a, 8); }
__SSE_INLINE void _mm_storeh_pi(__m64 *__p, __m128 __a) { _mm_storel_pi(__p, _mm_movehl_ps(__a, __a)); }
__SSE_INLINE void _mm_stream_ps(float *__p, __m128 __a) { __asm__("movntps %1, %0" : "=m"(*(__m128 *)__p) : "x"(__a)); }
#define _mm_store_ps1 _mm_store1_ps

#define _MM_TRANSPOSE4_PS(row0, row1, row2, row3) \
    do { \
        __m128 __low01 = _mm_unpacklo_ps(row0, row1), __high01 = _mm_unpackhi_ps(row0, row1); \
        __m128 __low23 = _mm_unpacklo_ps(row2, row3), __high23 = _mm_unpackhi_ps(row2, row3); \
        (row0) = _mm_movelh_ps(__low01, __low23); \
        (row1) = _mm_movehl_ps(__low23, __low01); \
        (row2) = _mm_movelh_ps(__high01, __high23); \
        (row3) = _mm_movehl_ps(__high23, __high01); \
    } while (0)

enum _mm_hint { _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0 };
#define _mm_prefetch(address, hint) __builtin_prefetch((address), 0, (hint))
__SSE_INLINE void _mm_sfence(void) { __asm__ __volatile__("sfence" ::: "memory"); }
__SSE_INLINE void _mm_pause(void) { __asm__ __volatile__("pause" ::: "memory"); }

__SSE_INLINE unsigned _mm_getcsr(void) {
    unsigned __status;
    __asm__ __volatile__("stmxcsr %0" : "=m"(__status));
    return __status;
}
__SSE_INLINE void _mm_setcsr(unsigned __status) { __asm__ __volatile__("ldmxcsr %0" : : "m"(__status) : "memory"); }

#define _MM_EXCEPT_INVALID 0x0001
#define _MM_EXCEPT_DENORM 0x0002
#define _MM_EXCEPT_DIV_ZERO 0x0004
#define _MM_EXCEPT_OVERFLOW 0x0008
#define _MM_EXCEPT_UNDERFLOW 0x0010
#define _MM_EXCEPT_INEXACT 0x0020
#define _MM_EXCEPT_MASK 0x003F
#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_SET_EXCEPTION_STATE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_EXCEPT_MASK) | (bits))

#define _MM_MASK_INVALID 0x0080
#define _MM_MASK_DENORM 0x0100
#define _MM_MASK_DIV_ZERO 0x0200
#define _MM_MASK_OVERFLOW 0x0400
#define _MM_MASK_UNDERFLOW 0x0800
#define _MM_MASK_INEXACT 0x1000
#define _MM_MASK_MASK 0x1F80
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_SET_EXCEPTION_MASK(bits) _mm_setcsr((_mm_getcsr() & ~_MM_MASK_MASK) | (bits))

#define _MM_ROUND_NEAREST 0x0000
#define _MM_ROUND_DOWN 0x2000
#define _MM_ROUND_UP 0x4000
#define _MM_ROUND_TOWARD_ZERO 0x6000
#define _MM_ROUND_MASK 0x6000
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_SET_ROUNDING_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_ROUND_MASK) | (bits))

#define _MM_FLUSH_ZERO_OFF 0x0000
#define _MM_FLUSH_ZERO_ON 0x8000
#define _MM_FLUSH_ZERO_MASK 0x8000
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)
#define _MM_SET_FLUSH_ZERO_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_FLUSH_ZERO_MASK) | (bits))

#if __STDC_HOSTED__
#include <stdlib.h>
extern int posix_memalign(void **, size_t, size_t);

__SSE_INLINE void *_mm_malloc(size_t __size, size_t __alignment) {
    void *__block;
    return posix_memalign(&__block, __alignment < sizeof __block ? sizeof __block : __alignment, __size) ? 0 : __block;
}
__SSE_INLINE void _mm_free(void *__block) { free(__block); }
#endif

/* Programs expect this header to bring SSE2 along. */
#include <emmintrin.h>

#endif
