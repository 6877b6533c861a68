/* The SSE2 intrinsics, without those on MMX registers. */
#ifndef _EMMINTRIN_H_INCLUDED
#define _EMMINTRIN_H_INCLUDED

#include <xmmintrin.h>

typedef double __m128d __attribute__((__vector_size__(16), __may_alias__));
typedef double __m128d_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef long long __m128i __attribute__((__vector_size__(16), __may_alias__));
typedef long long __m128i_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef double __v2df __attribute__((__vector_size__(16)));
typedef long long __v2di __attribute__((__vector_size__(16)));
typedef int __v4si __attribute__((__vector_size__(16)));
typedef short __v8hi __attribute__((__vector_size__(16)));
typedef char __v16qi __attribute__((__vector_size__(16)));

#define _MM_SHUFFLE2(lane1, lane0) ((lane1) << 1 | (lane0))
#define _mm_shuffle_pd(a, b, selector) __SSE_SHUFFLE(__m128d, "shufpd", a, b, selector)

__SSE_FLOATING(__m128d, pd, sd)
__SSE_BINARY(__m128d, sqrt_sd, "sqrtsd")
__SSE_MERGE(__m128, cvtsd_ss, __m128d, "x", "cvtsd2ss")
__SSE_MERGE(__m128d, cvtss_sd, __m128, "x", "cvtss2sd")
__SSE_UNARY(__m128, cvtepi32_ps, __m128i, "cvtdq2ps")
__SSE_UNARY(__m128d, cvtepi32_pd, __m128i, "cvtdq2pd")
__SSE_UNARY(__m128d, cvtps_pd, __m128, "cvtps2pd")
__SSE_UNARY(__m128, cvtpd_ps, __m128d, "cvtpd2ps")
__SSE_UNARY(__m128i, cvtps_epi32, __m128, "cvtps2dq")
__SSE_UNARY(__m128i, cvtpd_epi32, __m128d, "cvtpd2dq")
__SSE_UNARY(__m128i, cvttps_epi32, __m128, "cvttps2dq")
__SSE_UNARY(__m128i, cvttpd_epi32, __m128d, "cvttpd2dq")
__SSE_MOVE(__m128i, "=x", cvtsi32_si128, int, "r", "movd")
__SSE_MOVE(__m128i, "=x", cvtsi64_si128, long long, "r", "movq")
__SSE_TO_INTEGER(int, cvtsi128_si32, __m128i, "movd")
__SSE_TO_INTEGER(long long, cvtsi128_si64, __m128i, "movq")
__SSE_TO_INTEGER(int, movemask_epi8, __m128i, "pmovmskb")
__SSE_UNARY(__m128i, move_epi64, __m128i, "movq")
__SSE_INLINE double _mm_cvtsd_f64(__m128d __a) { return __a[0]; }
#define _mm_cvtsi64x_si128 _mm_cvtsi64_si128
#define _mm_cvtsi128_si64x _mm_cvtsi128_si64

__SSE_INLINE __m128d _mm_castps_pd(__m128 __a) { return (__m128d)__a; }
__SSE_INLINE __m128i _mm_castps_si128(__m128 __a) { return (__m128i)__a; }
__SSE_INLINE __m128 _mm_castpd_ps(__m128d __a) { return (__m128)__a; }
__SSE_INLINE __m128i _mm_castpd_si128(__m128d __a) { return (__m128i)__a; }
__SSE_INLINE __m128 _mm_castsi128_ps(__m128i __a) { return (__m128)__a; }
__SSE_INLINE __m128d _mm_castsi128_pd(__m128i __a) { return (__m128d)__a; }

__SSE_BINARY(__m128i, add_epi8, "paddb")
__SSE_BINARY(__m128i, add_epi16, "paddw")
__SSE_BINARY(__m128i, add_epi32, "paddd")
__SSE_BINARY(__m128i, add_epi64, "paddq")
__SSE_BINARY(__m128i, sub_epi8, "psubb")
__SSE_BINARY(__m128i, sub_epi16, "psubw")
__SSE_BINARY(__m128i, sub_epi32, "psubd")
__SSE_BINARY(__m128i, sub_epi64, "psubq")
__SSE_BINARY(__m128i, adds_epi8, "paddsb")
__SSE_BINARY(__m128i, adds_epi16, "paddsw")
__SSE_BINARY(__m128i, subs_epi8, "psubsb")
__SSE_BINARY(__m128i, subs_epi16, "psubsw")
__SSE_BINARY(__m128i, cmpeq_epi8, "pcmpeqb")
__SSE_BINARY(__m128i, cmpeq_epi16, "pcmpeqw")
__SSE_BINARY(__m128i, cmpeq_epi32, "pcmpeqd")
__SSE_BINARY(__m128i, cmpgt_epi8, "pcmpgtb")
__SSE_BINARY(__m128i, cmpgt_epi16, "pcmpgtw")
__SSE_BINARY(__m128i, cmpgt_epi32, "pcmpgtd")
__SSE_BINARY(__m128i, adds_epu8, "paddusb")
__SSE_BINARY(__m128i, adds_epu16, "paddusw")
__SSE_BINARY(__m128i, subs_epu8, "psubusb")
__SSE_BINARY(__m128i, subs_epu16, "psubusw")
__SSE_BINARY(__m128i, avg_epu8, "pavgb")
__SSE_BINARY(__m128i, avg_epu16, "pavgw")
__SSE_BINARY(__m128i, min_epi16, "pminsw")
__SSE_BINARY(__m128i, max_epi16, "pmaxsw")
__SSE_BINARY(__m128i, min_epu8, "pminub")
__SSE_BINARY(__m128i, max_epu8, "pmaxub")
__SSE_BINARY(__m128i, madd_epi16, "pmaddwd")
__SSE_BINARY(__m128i, mulhi_epi16, "pmulhw")
__SSE_BINARY(__m128i, mulhi_epu16, "pmulhuw")
__SSE_BINARY(__m128i, mullo_epi16, "pmullw")
__SSE_BINARY(__m128i, mul_epu32, "pmuludq")
__SSE_BINARY(__m128i, sad_epu8, "psadbw")
__SSE_BINARY(__m128i, and_si128, "pand")
__SSE_BINARY(__m128i, andnot_si128, "pandn")
__SSE_BINARY(__m128i, or_si128, "por")
__SSE_BINARY(__m128i, xor_si128, "pxor")
__SSE_BINARY(__m128i, packs_epi16, "packsswb")
__SSE_BINARY(__m128i, packs_epi32, "packssdw")
__SSE_BINARY(__m128i, packus_epi16, "packuswb")
__SSE_BINARY(__m128i, unpacklo_epi8, "punpcklbw")
__SSE_BINARY(__m128i, unpacklo_epi16, "punpcklwd")
__SSE_BINARY(__m128i, unpacklo_epi32, "punpckldq")
__SSE_BINARY(__m128i, unpacklo_epi64, "punpcklqdq")
__SSE_BINARY(__m128i, unpackhi_epi8, "punpckhbw")
__SSE_BINARY(__m128i, unpackhi_epi16, "punpckhwd")
__SSE_BINARY(__m128i, unpackhi_epi32, "punpckhdq")
__SSE_BINARY(__m128i, unpackhi_epi64, "punpckhqdq")
__SSE_INLINE __m128i _mm_cmplt_epi8(__m128i __a, __m128i __b) { return _mm_cmpgt_epi8(__b, __a); }
__SSE_INLINE __m128i _mm_cmplt_epi16(__m128i __a, __m128i __b) { return _mm_cmpgt_epi16(__b, __a); }
__SSE_INLINE __m128i _mm_cmplt_epi32(__m128i __a, __m128i __b) { return _mm_cmpgt_epi32(__b, __a); }

/* The count of a shift by lanes need not be constant. */
#define __SSE_SHIFT(name, lanes, instruction) \
    __SSE_BINARY(__m128i, name##_##lanes, instruction) \
    __SSE_INLINE __m128i _mm_##name##i_##lanes(__m128i __a, int __count) { \
        return _mm_##name##_##lanes(__a, _mm_cvtsi32_si128(__count)); \
    }
__SSE_SHIFT(sll, epi16, "psllw")
__SSE_SHIFT(sll, epi32, "pslld")
__SSE_SHIFT(sll, epi64, "psllq")
__SSE_SHIFT(srl, epi16, "psrlw")
__SSE_SHIFT(srl, epi32, "psrld")
__SSE_SHIFT(srl, epi64, "psrlq")
__SSE_SHIFT(sra, epi16, "psraw")
__SSE_SHIFT(sra, epi32, "psrad")

#define __SSE_IMMEDIATE(instruction, a, immediate) \
    __extension__({ \
        __m128i __permuted = (a); \
        __asm__(instruction : "+x"(__permuted) : "i"((immediate) & 255)); \
        __permuted; \
    })
#define _mm_shuffle_epi32(a, selector) __SSE_IMMEDIATE("pshufd %1, %0, %0", a, selector)
#define _mm_shufflelo_epi16(a, selector) __SSE_IMMEDIATE("pshuflw %1, %0, %0", a, selector)
#define _mm_shufflehi_epi16(a, selector) __SSE_IMMEDIATE("pshufhw %1, %0, %0", a, selector)
#define _mm_slli_si128(a, bytes) __SSE_IMMEDIATE("pslldq %1, %0", a, bytes)
#define _mm_srli_si128(a, bytes) __SSE_IMMEDIATE("psrldq %1, %0", a, bytes)
#define _mm_bslli_si128(a, bytes) _mm_slli_si128(a, bytes)
#define _mm_bsrli_si128(a, bytes) _mm_srli_si128(a, bytes)

__SSE_INLINE int _mm_extract_epi16(__m128i __a, int __lane) { return (unsigned short)((__v8hi)__a)[__lane & 7]; }
__SSE_INLINE __m128i _mm_insert_epi16(__m128i __a, int __value, int __lane) {
    __v8hi __lanes = (__v8hi)__a;
    __lanes[__lane & 7] = (short)__value;
    return (__m128i)__lanes;
}

__SSE_INLINE __m128i _mm_set_epi8(
        char __p, char __o, char __n, char __m, char __l, char __k, char __j, char __i,
        char __h, char __g, char __f, char __e, char __d, char __c, char __b, char __a) {
    return (__m128i) __extension__(__v16qi){
        __a, __b, __c, __d, __e, __f, __g, __h, __i, __j, __k, __l, __m, __n, __o, __p};
}
__SSE_INLINE __m128i _mm_setr_epi8(
        char __a, char __b, char __c, char __d, char __e, char __f, char __g, char __h,
        char __i, char __j, char __k, char __l, char __m, char __n, char __o, char __p) {
    return _mm_set_epi8(__p, __o, __n, __m, __l, __k, __j, __i, __h, __g, __f, __e, __d, __c, __b, __a);
}
__SSE_INLINE __m128i _mm_set1_epi8(char __a) {
    return _mm_set_epi8(__a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a);
}
__SSE_INLINE __m128i _mm_set_epi16(
        short __h, short __g, short __f, short __e, short __d, short __c, short __b, short __a) {
    return (__m128i) __extension__(__v8hi){__a, __b, __c, __d, __e, __f, __g, __h};
}
__SSE_INLINE __m128i _mm_setr_epi16(
        short __a, short __b, short __c, short __d, short __e, short __f, short __g, short __h) {
    return _mm_set_epi16(__h, __g, __f, __e, __d, __c, __b, __a);
}
__SSE_INLINE __m128i _mm_set1_epi16(short __a) {
    return _mm_set_epi16(__a, __a, __a, __a, __a, __a, __a, __a);
}
__SSE_INLINE __m128i _mm_set_epi32(int __d, int __c, int __b, int __a) {
    return (__m128i) __extension__(__v4si){__a, __b, __c, __d};
}
__SSE_INLINE __m128i _mm_setr_epi32(int __a, int __b, int __c, int __d) {
    return _mm_set_epi32(__d, __c, __b, __a);
}
__SSE_INLINE __m128i _mm_set1_epi32(int __a) {
    return _mm_set_epi32(__a, __a, __a, __a);
}
__SSE_INLINE __m128i _mm_set_epi64x(long long __b, long long __a) {
    return (__m128i) __extension__(__v2di){__a, __b};
}
__SSE_INLINE __m128i _mm_set1_epi64x(long long __a) {
    return _mm_set_epi64x(__a, __a);
}
__SSE_INLINE __m128i _mm_setzero_si128(void) { return _mm_set1_epi64x(0); }
__SSE_INLINE __m128d _mm_setr_pd(double __a, double __b) { return __extension__(__m128d){__a, __b}; }
__SSE_INLINE __m128d _mm_set_pd(double __b, double __a) { return _mm_setr_pd(__a, __b); }
__SSE_INLINE __m128d _mm_set1_pd(double __a) { return _mm_setr_pd(__a, __a); }
__SSE_INLINE __m128d _mm_set_sd(double __a) { return _mm_setr_pd(__a, 0); }
__SSE_INLINE __m128d _mm_setzero_pd(void) { return _mm_set1_pd(0); }
#define _mm_set_pd1 _mm_set1_pd
#define _mm_undefined_pd _mm_setzero_pd
#define _mm_undefined_si128 _mm_setzero_si128

__SSE_INLINE __m128d _mm_load_pd(const double *__p) { return *(const __m128d *)__p; }
__SSE_INLINE __m128d _mm_loadu_pd(const double *__p) { return *(const __m128d_u *)__p; }
__SSE_INLINE __m128d _mm_load_sd(const double *__p) { return _mm_set_sd(*__p); }
__SSE_INLINE __m128d _mm_load1_pd(const double *__p) { return _mm_set1_pd(*__p); }
__SSE_INLINE __m128d _mm_loadr_pd(const double *__p) { return _mm_shuffle_pd(_mm_load_pd(__p), _mm_load_pd(__p), 1); }
__SSE_INLINE __m128d _mm_loadl_pd(__m128d __a, const double *__p) {
    return (__m128d)_mm_loadl_pi((__m128)__a, (const __m64 *)__p);
}
__SSE_INLINE __m128d _mm_loadh_pd(__m128d __a, const double *__p) {
    return (__m128d)_mm_loadh_pi((__m128)__a, (const __m64 *)__p);
}
__SSE_INLINE __m128i _mm_load_si128(const __m128i *__p) { return *__p; }
__SSE_INLINE __m128i _mm_loadu_si128(const __m128i_u *__p) { return *(const __m128i_u *)__p; }
#define _mm_load_pd1 _mm_load1_pd

__SSE_INLINE void _mm_store_pd(double *__p, __m128d __a) { *(__m128d *)__p = __a; }
__SSE_INLINE void _mm_storeu_pd(double *__p, __m128d __a) { *(__m128d_u *)__p = __a; }
__SSE_INLINE void _mm_store_sd(double *__p, __m128d __a) { *__p = __a[0]; }
__SSE_INLINE void _mm_storeh_pd(double *__p, __m128d __a) { *__p = __a[1]; }
__SSE_INLINE void _mm_store1_pd(double *__p, __m128d __a) { _mm_store_pd(__p, _mm_unpacklo_pd(__a, __a)); }
__SSE_INLINE void _mm_storer_pd(double *__p, __m128d __a) { _mm_store_pd(__p, _mm_shuffle_pd(__a, __a, 1)); }
__SSE_INLINE void _mm_store_si128(__m128i *__p, __m128i __a) { *__p = __a; }
__SSE_INLINE void _mm_storeu_si128(__m128i_u *__p, __m128i __a) { *(__m128i_u *)__p = __a; }
#define _mm_storel_pd _mm_store_sd
#define _mm_store_pd1 _mm_store1_pd

/* Unaligned loads and stores of the low bits. */
#define __SSE_PARTIAL(bits, type) \
    __SSE_INLINE __m128i _mm_loadu_si##bits(const void *__p) { \
        type __value; \
        __builtin_memcpy(&__value, __p, sizeof __value); \
        return _mm_cvtsi64_si128(__value); \
    } \
    __SSE_INLINE void _mm_storeu_si##bits(void *__p, __m128i __a) { \
        type __value = (type)_mm_cvtsi128_si64(__a); \
        __builtin_memcpy(__p, &__value, sizeof __value); \
    }
__SSE_PARTIAL(16, unsigned short)
__SSE_PARTIAL(32, unsigned)
__SSE_PARTIAL(64, long long)
#define _mm_loadl_epi64 _mm_loadu_si64
#define _mm_storel_epi64 _mm_storeu_si64

__SSE_INLINE void _mm_stream_pd(double *__p, __m128d __a) { _mm_stream_ps((float *)__p, (__m128)__a); }
__SSE_INLINE void _mm_stream_si128(__m128i *__p, __m128i __a) { _mm_stream_ps((float *)__p, (__m128)__a); }
__SSE_INLINE void _mm_stream_si32(int *__p, int __a) { __asm__("movnti %1, %0" : "=m"(*__p) : "r"(__a)); }
__SSE_INLINE void _mm_stream_si64(long long *__p, long long __a) { __asm__("movnti %1, %0" : "=m"(*__p) : "r"(__a)); }
__SSE_INLINE void _mm_maskmoveu_si128(__m128i __a, __m128i __mask, char *__p) {
    __asm__ __volatile__("maskmovdqu %1, %0" : : "x"(__a), "x"(__mask), "D"(__p) : "memory");
}
__SSE_INLINE void _mm_clflush(const void *__p) { __asm__ __volatile__("clflush (%0)" : : "r"(__p) : "memory"); }
__SSE_INLINE void _mm_lfence(void) { __asm__ __volatile__("lfence" ::: "memory"); }
__SSE_INLINE void _mm_mfence(void) { __asm__ __volatile__("mfence" ::: "memory"); }

#endif
