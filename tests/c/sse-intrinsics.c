// targets: x86_64
/* Prints a checksum of each intrinsic's results. The expected output is that of GCC with its own headers. */
#include <cpuid.h>
#include <emmintrin.h>
#include <stdio.h>
#include <string.h>

static union { __m128 s; __m128d d; __m128i i; float f[4]; double g[2]; int n[4]; unsigned char bytes[16]; } a, b, memory[2];
static unsigned seed, sum;

static int next(void) { seed = seed * 1664525 + 1013904223; return (int)(seed >> 8 ^ seed << 13); }

static void fill(int round) {
    for (int i = 0; i < 4; i++) {
        a.f[i] = next() % 4000 / 8.0f;
        b.f[i] = round % 3 == 0 ? a.f[i] : next() % 4000 / 8.0f;
        if (round % 8 == 1) { b.n[i] = i & 1 ? 0 : round; }
        memory[0].f[i] = next() % 99;
        memory[1].f[i] = next() % 99;
    }
}

static void add(const void *value, size_t size) {
    for (size_t i = 0; i < size; i++) { sum = (sum ^ ((const unsigned char *)value)[i]) * 16777619; }
}

#define RUN(name, statement) \
    seed = sum = 1; \
    for (int round = 0; round < 64; round++) { fill(round); statement; add(memory, sizeof memory); } \
    printf("%s %08x\n", name, sum);
#define VALUE(name, ...) RUN(#name, __auto_type result = name(__VA_ARGS__); add(&result, sizeof result))
#define EFFECT(name, ...) RUN(#name, name(__VA_ARGS__))

int main(void) {
    VALUE(_mm_move_ss, a.s, b.s)
    VALUE(_mm_add_ps, a.s, b.s)
    VALUE(_mm_add_ss, a.s, b.s)
    VALUE(_mm_sub_ps, a.s, b.s)
    VALUE(_mm_sub_ss, a.s, b.s)
    VALUE(_mm_mul_ps, a.s, b.s)
    VALUE(_mm_mul_ss, a.s, b.s)
    VALUE(_mm_div_ps, a.s, b.s)
    VALUE(_mm_div_ss, a.s, b.s)
    VALUE(_mm_min_ps, a.s, b.s)
    VALUE(_mm_min_ss, a.s, b.s)
    VALUE(_mm_max_ps, a.s, b.s)
    VALUE(_mm_max_ss, a.s, b.s)
    VALUE(_mm_cmpeq_ps, a.s, b.s)
    VALUE(_mm_cmpeq_ss, a.s, b.s)
    VALUE(_mm_cmplt_ps, a.s, b.s)
    VALUE(_mm_cmplt_ss, a.s, b.s)
    VALUE(_mm_cmple_ps, a.s, b.s)
    VALUE(_mm_cmple_ss, a.s, b.s)
    VALUE(_mm_cmpneq_ps, a.s, b.s)
    VALUE(_mm_cmpneq_ss, a.s, b.s)
    VALUE(_mm_cmpnlt_ps, a.s, b.s)
    VALUE(_mm_cmpnlt_ss, a.s, b.s)
    VALUE(_mm_cmpnle_ps, a.s, b.s)
    VALUE(_mm_cmpnle_ss, a.s, b.s)
    VALUE(_mm_cmpord_ps, a.s, b.s)
    VALUE(_mm_cmpord_ss, a.s, b.s)
    VALUE(_mm_cmpunord_ps, a.s, b.s)
    VALUE(_mm_cmpunord_ss, a.s, b.s)
    VALUE(_mm_cmpgt_ps, a.s, b.s)
    VALUE(_mm_cmpgt_ss, a.s, b.s)
    VALUE(_mm_cmpge_ps, a.s, b.s)
    VALUE(_mm_cmpge_ss, a.s, b.s)
    VALUE(_mm_cmpngt_ps, a.s, b.s)
    VALUE(_mm_cmpngt_ss, a.s, b.s)
    VALUE(_mm_cmpnge_ps, a.s, b.s)
    VALUE(_mm_cmpnge_ss, a.s, b.s)
    VALUE(_mm_comieq_ss, a.s, b.s)
    VALUE(_mm_ucomieq_ss, a.s, b.s)
    VALUE(_mm_comineq_ss, a.s, b.s)
    VALUE(_mm_ucomineq_ss, a.s, b.s)
    VALUE(_mm_comilt_ss, a.s, b.s)
    VALUE(_mm_ucomilt_ss, a.s, b.s)
    VALUE(_mm_comile_ss, a.s, b.s)
    VALUE(_mm_ucomile_ss, a.s, b.s)
    VALUE(_mm_comigt_ss, a.s, b.s)
    VALUE(_mm_ucomigt_ss, a.s, b.s)
    VALUE(_mm_comige_ss, a.s, b.s)
    VALUE(_mm_ucomige_ss, a.s, b.s)
    VALUE(_mm_and_ps, a.s, b.s)
    VALUE(_mm_andnot_ps, a.s, b.s)
    VALUE(_mm_or_ps, a.s, b.s)
    VALUE(_mm_xor_ps, a.s, b.s)
    VALUE(_mm_unpacklo_ps, a.s, b.s)
    VALUE(_mm_unpackhi_ps, a.s, b.s)
    VALUE(_mm_sqrt_ps, a.s)
    VALUE(_mm_movemask_ps, a.s)
    VALUE(_mm_cvtss_si32, a.s)
    VALUE(_mm_cvttss_si32, a.s)
    VALUE(_mm_cvtss_si64, a.s)
    VALUE(_mm_cvttss_si64, a.s)
    VALUE(_mm_cvtsi32_ss, a.s, b.n[0] ^ round << 25)
    VALUE(_mm_cvtsi64_ss, a.s, b.n[0] ^ round << 25)
    VALUE(_mm_rcp_ps, a.s)
    VALUE(_mm_rsqrt_ps, a.s)
    VALUE(_mm_movehl_ps, a.s, b.s)
    VALUE(_mm_movelh_ps, a.s, b.s)
    VALUE(_mm_sqrt_ss, a.s)
    VALUE(_mm_rcp_ss, a.s)
    VALUE(_mm_rsqrt_ss, a.s)
    VALUE(_mm_cvtss_f32, a.s)
    VALUE(_mm_setr_ps, a.bytes[2] - 99, a.bytes[6] - 100, a.bytes[10] - 101, a.bytes[14] - 102)
    VALUE(_mm_set_ps, a.bytes[2] - 99, a.bytes[6] - 100, a.bytes[10] - 101, a.bytes[14] - 102)
    VALUE(_mm_set1_ps, a.bytes[2] - 99)
    VALUE(_mm_set_ss, a.bytes[2] - 99)
    VALUE(_mm_setzero_ps)
    VALUE(_mm_load_ps, (void *)memory)
    VALUE(_mm_loadu_ps, (void *)memory)
    VALUE(_mm_load_ss, (void *)memory)
    VALUE(_mm_load1_ps, (void *)memory)
    VALUE(_mm_loadr_ps, (void *)memory)
    VALUE(_mm_loadl_pi, a.s, (void *)memory)
    VALUE(_mm_loadh_pi, a.s, (void *)memory)
    EFFECT(_mm_store_ps, (void *)memory, a.s)
    EFFECT(_mm_storeu_ps, (void *)memory, a.s)
    EFFECT(_mm_store_ss, (void *)memory, a.s)
    EFFECT(_mm_store1_ps, (void *)memory, a.s)
    EFFECT(_mm_storer_ps, (void *)memory, a.s)
    EFFECT(_mm_storel_pi, (void *)memory, a.s)
    EFFECT(_mm_storeh_pi, (void *)memory, a.s)
    EFFECT(_mm_stream_ps, (void *)memory, a.s)
    EFFECT(_mm_sfence)
    EFFECT(_mm_pause)
    VALUE(_mm_move_sd, a.d, b.d)
    VALUE(_mm_add_pd, a.d, b.d)
    VALUE(_mm_add_sd, a.d, b.d)
    VALUE(_mm_sub_pd, a.d, b.d)
    VALUE(_mm_sub_sd, a.d, b.d)
    VALUE(_mm_mul_pd, a.d, b.d)
    VALUE(_mm_mul_sd, a.d, b.d)
    VALUE(_mm_div_pd, a.d, b.d)
    VALUE(_mm_div_sd, a.d, b.d)
    VALUE(_mm_min_pd, a.d, b.d)
    VALUE(_mm_min_sd, a.d, b.d)
    VALUE(_mm_max_pd, a.d, b.d)
    VALUE(_mm_max_sd, a.d, b.d)
    VALUE(_mm_cmpeq_pd, a.d, b.d)
    VALUE(_mm_cmpeq_sd, a.d, b.d)
    VALUE(_mm_cmplt_pd, a.d, b.d)
    VALUE(_mm_cmplt_sd, a.d, b.d)
    VALUE(_mm_cmple_pd, a.d, b.d)
    VALUE(_mm_cmple_sd, a.d, b.d)
    VALUE(_mm_cmpneq_pd, a.d, b.d)
    VALUE(_mm_cmpneq_sd, a.d, b.d)
    VALUE(_mm_cmpnlt_pd, a.d, b.d)
    VALUE(_mm_cmpnlt_sd, a.d, b.d)
    VALUE(_mm_cmpnle_pd, a.d, b.d)
    VALUE(_mm_cmpnle_sd, a.d, b.d)
    VALUE(_mm_cmpord_pd, a.d, b.d)
    VALUE(_mm_cmpord_sd, a.d, b.d)
    VALUE(_mm_cmpunord_pd, a.d, b.d)
    VALUE(_mm_cmpunord_sd, a.d, b.d)
    VALUE(_mm_cmpgt_pd, a.d, b.d)
    VALUE(_mm_cmpgt_sd, a.d, b.d)
    VALUE(_mm_cmpge_pd, a.d, b.d)
    VALUE(_mm_cmpge_sd, a.d, b.d)
    VALUE(_mm_cmpngt_pd, a.d, b.d)
    VALUE(_mm_cmpngt_sd, a.d, b.d)
    VALUE(_mm_cmpnge_pd, a.d, b.d)
    VALUE(_mm_cmpnge_sd, a.d, b.d)
    VALUE(_mm_comieq_sd, a.d, b.d)
    VALUE(_mm_ucomieq_sd, a.d, b.d)
    VALUE(_mm_comineq_sd, a.d, b.d)
    VALUE(_mm_ucomineq_sd, a.d, b.d)
    VALUE(_mm_comilt_sd, a.d, b.d)
    VALUE(_mm_ucomilt_sd, a.d, b.d)
    VALUE(_mm_comile_sd, a.d, b.d)
    VALUE(_mm_ucomile_sd, a.d, b.d)
    VALUE(_mm_comigt_sd, a.d, b.d)
    VALUE(_mm_ucomigt_sd, a.d, b.d)
    VALUE(_mm_comige_sd, a.d, b.d)
    VALUE(_mm_ucomige_sd, a.d, b.d)
    VALUE(_mm_and_pd, a.d, b.d)
    VALUE(_mm_andnot_pd, a.d, b.d)
    VALUE(_mm_or_pd, a.d, b.d)
    VALUE(_mm_xor_pd, a.d, b.d)
    VALUE(_mm_unpacklo_pd, a.d, b.d)
    VALUE(_mm_unpackhi_pd, a.d, b.d)
    VALUE(_mm_sqrt_pd, a.d)
    VALUE(_mm_movemask_pd, a.d)
    VALUE(_mm_cvtsd_si32, a.d)
    VALUE(_mm_cvttsd_si32, a.d)
    VALUE(_mm_cvtsd_si64, a.d)
    VALUE(_mm_cvttsd_si64, a.d)
    VALUE(_mm_cvtsi32_sd, a.d, b.n[0] ^ round << 25)
    VALUE(_mm_cvtsi64_sd, a.d, b.n[0] ^ round << 25)
    VALUE(_mm_sqrt_sd, a.d, b.d)
    VALUE(_mm_cvtsd_ss, a.s, b.d)
    VALUE(_mm_cvtss_sd, a.d, b.s)
    VALUE(_mm_cvtepi32_ps, a.i)
    VALUE(_mm_cvtepi32_pd, a.i)
    VALUE(_mm_cvtps_pd, a.s)
    VALUE(_mm_cvtpd_ps, a.d)
    VALUE(_mm_cvtps_epi32, a.s)
    VALUE(_mm_cvtpd_epi32, a.d)
    VALUE(_mm_cvttps_epi32, a.s)
    VALUE(_mm_cvttpd_epi32, a.d)
    VALUE(_mm_cvtsi32_si128, b.n[0] ^ round << 25)
    VALUE(_mm_cvtsi64_si128, b.n[0] ^ round << 25)
    VALUE(_mm_cvtsi128_si32, a.i)
    VALUE(_mm_cvtsi128_si64, a.i)
    VALUE(_mm_movemask_epi8, a.i)
    VALUE(_mm_move_epi64, a.i)
    VALUE(_mm_cvtsd_f64, a.d)
    VALUE(_mm_castps_pd, a.s)
    VALUE(_mm_castps_si128, a.s)
    VALUE(_mm_castpd_ps, a.d)
    VALUE(_mm_castpd_si128, a.d)
    VALUE(_mm_castsi128_ps, a.i)
    VALUE(_mm_castsi128_pd, a.i)
    VALUE(_mm_add_epi8, a.i, b.i)
    VALUE(_mm_add_epi16, a.i, b.i)
    VALUE(_mm_add_epi32, a.i, b.i)
    VALUE(_mm_add_epi64, a.i, b.i)
    VALUE(_mm_sub_epi8, a.i, b.i)
    VALUE(_mm_sub_epi16, a.i, b.i)
    VALUE(_mm_sub_epi32, a.i, b.i)
    VALUE(_mm_sub_epi64, a.i, b.i)
    VALUE(_mm_adds_epi8, a.i, b.i)
    VALUE(_mm_adds_epi16, a.i, b.i)
    VALUE(_mm_subs_epi8, a.i, b.i)
    VALUE(_mm_subs_epi16, a.i, b.i)
    VALUE(_mm_cmpeq_epi8, a.i, b.i)
    VALUE(_mm_cmpeq_epi16, a.i, b.i)
    VALUE(_mm_cmpeq_epi32, a.i, b.i)
    VALUE(_mm_cmpgt_epi8, a.i, b.i)
    VALUE(_mm_cmpgt_epi16, a.i, b.i)
    VALUE(_mm_cmpgt_epi32, a.i, b.i)
    VALUE(_mm_adds_epu8, a.i, b.i)
    VALUE(_mm_adds_epu16, a.i, b.i)
    VALUE(_mm_subs_epu8, a.i, b.i)
    VALUE(_mm_subs_epu16, a.i, b.i)
    VALUE(_mm_avg_epu8, a.i, b.i)
    VALUE(_mm_avg_epu16, a.i, b.i)
    VALUE(_mm_min_epi16, a.i, b.i)
    VALUE(_mm_max_epi16, a.i, b.i)
    VALUE(_mm_min_epu8, a.i, b.i)
    VALUE(_mm_max_epu8, a.i, b.i)
    VALUE(_mm_madd_epi16, a.i, b.i)
    VALUE(_mm_mulhi_epi16, a.i, b.i)
    VALUE(_mm_mulhi_epu16, a.i, b.i)
    VALUE(_mm_mullo_epi16, a.i, b.i)
    VALUE(_mm_mul_epu32, a.i, b.i)
    VALUE(_mm_sad_epu8, a.i, b.i)
    VALUE(_mm_and_si128, a.i, b.i)
    VALUE(_mm_andnot_si128, a.i, b.i)
    VALUE(_mm_or_si128, a.i, b.i)
    VALUE(_mm_xor_si128, a.i, b.i)
    VALUE(_mm_packs_epi16, a.i, b.i)
    VALUE(_mm_packs_epi32, a.i, b.i)
    VALUE(_mm_packus_epi16, a.i, b.i)
    VALUE(_mm_unpacklo_epi8, a.i, b.i)
    VALUE(_mm_unpacklo_epi16, a.i, b.i)
    VALUE(_mm_unpacklo_epi32, a.i, b.i)
    VALUE(_mm_unpacklo_epi64, a.i, b.i)
    VALUE(_mm_unpackhi_epi8, a.i, b.i)
    VALUE(_mm_unpackhi_epi16, a.i, b.i)
    VALUE(_mm_unpackhi_epi32, a.i, b.i)
    VALUE(_mm_unpackhi_epi64, a.i, b.i)
    VALUE(_mm_cmplt_epi8, a.i, b.i)
    VALUE(_mm_cmplt_epi16, a.i, b.i)
    VALUE(_mm_cmplt_epi32, a.i, b.i)
    VALUE(_mm_sll_epi16, a.i, b.i)
    VALUE(_mm_slli_epi16, a.i, round)
    VALUE(_mm_sll_epi32, a.i, b.i)
    VALUE(_mm_slli_epi32, a.i, round)
    VALUE(_mm_sll_epi64, a.i, b.i)
    VALUE(_mm_slli_epi64, a.i, round)
    VALUE(_mm_srl_epi16, a.i, b.i)
    VALUE(_mm_srli_epi16, a.i, round)
    VALUE(_mm_srl_epi32, a.i, b.i)
    VALUE(_mm_srli_epi32, a.i, round)
    VALUE(_mm_srl_epi64, a.i, b.i)
    VALUE(_mm_srli_epi64, a.i, round)
    VALUE(_mm_sra_epi16, a.i, b.i)
    VALUE(_mm_srai_epi16, a.i, round)
    VALUE(_mm_sra_epi32, a.i, b.i)
    VALUE(_mm_srai_epi32, a.i, round)
    VALUE(_mm_extract_epi16, a.i, 5)
    VALUE(_mm_insert_epi16, a.i, b.n[0] ^ round << 25, 5)
    VALUE(_mm_set_epi8, a.bytes[2] - 99, a.bytes[6] - 100, a.bytes[10] - 101, a.bytes[14] - 102, a.bytes[3] - 103, a.bytes[7] - 104, a.bytes[11] - 105, a.bytes[15] - 106, a.bytes[4] - 107, a.bytes[8] - 108, a.bytes[12] - 109, a.bytes[0] - 110, a.bytes[5] - 111, a.bytes[9] - 112, a.bytes[13] - 113, a.bytes[1] - 114)
    VALUE(_mm_setr_epi8, a.bytes[2] - 99, a.bytes[6] - 100, a.bytes[10] - 101, a.bytes[14] - 102, a.bytes[3] - 103, a.bytes[7] - 104, a.bytes[11] - 105, a.bytes[15] - 106, a.bytes[4] - 107, a.bytes[8] - 108, a.bytes[12] - 109, a.bytes[0] - 110, a.bytes[5] - 111, a.bytes[9] - 112, a.bytes[13] - 113, a.bytes[1] - 114)
    VALUE(_mm_set1_epi8, a.bytes[2] - 99)
    VALUE(_mm_set_epi16, a.bytes[2] - 99, a.bytes[6] - 100, a.bytes[10] - 101, a.bytes[14] - 102, a.bytes[3] - 103, a.bytes[7] - 104, a.bytes[11] - 105, a.bytes[15] - 106)
    VALUE(_mm_setr_epi16, a.bytes[2] - 99, a.bytes[6] - 100, a.bytes[10] - 101, a.bytes[14] - 102, a.bytes[3] - 103, a.bytes[7] - 104, a.bytes[11] - 105, a.bytes[15] - 106)
    VALUE(_mm_set1_epi16, a.bytes[2] - 99)
    VALUE(_mm_set_epi32, a.bytes[2] - 99, a.bytes[6] - 100, a.bytes[10] - 101, a.bytes[14] - 102)
    VALUE(_mm_setr_epi32, a.bytes[2] - 99, a.bytes[6] - 100, a.bytes[10] - 101, a.bytes[14] - 102)
    VALUE(_mm_set1_epi32, a.bytes[2] - 99)
    VALUE(_mm_set_epi64x, a.bytes[2] - 99, a.bytes[6] - 100)
    VALUE(_mm_set1_epi64x, a.bytes[2] - 99)
    VALUE(_mm_setzero_si128)
    VALUE(_mm_setr_pd, a.bytes[2] - 99, a.bytes[6] - 100)
    VALUE(_mm_set_pd, a.bytes[2] - 99, a.bytes[6] - 100)
    VALUE(_mm_set1_pd, a.bytes[2] - 99)
    VALUE(_mm_set_sd, a.bytes[2] - 99)
    VALUE(_mm_setzero_pd)
    VALUE(_mm_load_pd, (void *)memory)
    VALUE(_mm_loadu_pd, (void *)memory)
    VALUE(_mm_load_sd, (void *)memory)
    VALUE(_mm_load1_pd, (void *)memory)
    VALUE(_mm_loadr_pd, (void *)memory)
    VALUE(_mm_loadl_pd, a.d, (void *)memory)
    VALUE(_mm_loadh_pd, a.d, (void *)memory)
    VALUE(_mm_load_si128, (void *)memory)
    VALUE(_mm_loadu_si128, (void *)memory)
    EFFECT(_mm_store_pd, (void *)memory, a.d)
    EFFECT(_mm_storeu_pd, (void *)memory, a.d)
    EFFECT(_mm_store_sd, (void *)memory, a.d)
    EFFECT(_mm_storeh_pd, (void *)memory, a.d)
    EFFECT(_mm_store1_pd, (void *)memory, a.d)
    EFFECT(_mm_storer_pd, (void *)memory, a.d)
    EFFECT(_mm_store_si128, (void *)memory, a.i)
    EFFECT(_mm_storeu_si128, (void *)memory, a.i)
    VALUE(_mm_loadu_si16, (void *)memory)
    EFFECT(_mm_storeu_si16, (void *)memory, a.i)
    VALUE(_mm_loadu_si32, (void *)memory)
    EFFECT(_mm_storeu_si32, (void *)memory, a.i)
    VALUE(_mm_loadu_si64, (void *)memory)
    EFFECT(_mm_storeu_si64, (void *)memory, a.i)
    EFFECT(_mm_stream_pd, (void *)memory, a.d)
    EFFECT(_mm_stream_si128, (void *)memory, a.i)
    EFFECT(_mm_stream_si32, (void *)memory, b.n[0] ^ round << 25)
    EFFECT(_mm_stream_si64, (void *)memory, b.n[0] ^ round << 25)
    EFFECT(_mm_maskmoveu_si128, a.i, b.i, (void *)memory)
    EFFECT(_mm_clflush, (void *)memory)
    EFFECT(_mm_lfence)
    EFFECT(_mm_mfence)
    VALUE(_mm_shuffle_ps, a.s, b.s, 0x9C)
    VALUE(_mm_shuffle_pd, a.d, b.d, 1)
    VALUE(_mm_shuffle_epi32, a.i, 0x9C)
    VALUE(_mm_shufflelo_epi16, a.i, 0x9C)
    VALUE(_mm_shufflehi_epi16, a.i, 0x9C)
    VALUE(_mm_slli_si128, a.i, 3)
    VALUE(_mm_srli_si128, a.i, 5)
    VALUE(_mm_shuffle_ps, _mm_shuffle_ps(a.s, b.s, 7), _mm_shuffle_ps(b.s, a.s, 99), 0x9C)
    RUN("transpose", _MM_TRANSPOSE4_PS(a.s, memory[0].s, b.s, memory[1].s); add(&a, 16); add(&b, 16))
    RUN("rounding", _MM_SET_ROUNDING_MODE(_MM_ROUND_UP); sum += _MM_GET_ROUNDING_MODE(); _MM_SET_ROUNDING_MODE(0))
    unsigned eax, ebx, ecx, edx;
    printf("sse2 %d\n", __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (edx & bit_SSE2));
    return 0;
}

// output: _mm_move_ss 80dfd8db
// output: _mm_add_ps 5f2a3669
// output: _mm_add_ss 51ef01d4
// output: _mm_sub_ps 85de79f8
// output: _mm_sub_ss 44a1585f
// output: _mm_mul_ps d7ec2378
// output: _mm_mul_ss d9c36b7c
// output: _mm_div_ps c0ebc743
// output: _mm_div_ss 5bf5fcfa
// output: _mm_min_ps d87a9070
// output: _mm_min_ss ab05bde6
// output: _mm_max_ps 1e0d98fa
// output: _mm_max_ss 31f03831
// output: _mm_cmpeq_ps 34412211
// output: _mm_cmpeq_ss 000dc3b0
// output: _mm_cmplt_ps cafaffc9
// output: _mm_cmplt_ss c796af74
// output: _mm_cmple_ps 40288eb9
// output: _mm_cmple_ss b988e490
// output: _mm_cmpneq_ps b3a189d1
// output: _mm_cmpneq_ss 5ab70f68
// output: _mm_cmpnlt_ps 4b31f189
// output: _mm_cmpnlt_ss 30227f14
// output: _mm_cmpnle_ps a78bd259
// output: _mm_cmpnle_ss 2198d178
// output: _mm_cmpord_ps 22b81041
// output: _mm_cmpord_ss 718a2794
// output: _mm_cmpunord_ps 5b995021
// output: _mm_cmpunord_ss 42529804
// output: _mm_cmpgt_ps a78bd259
// output: _mm_cmpgt_ss 2198d178
// output: _mm_cmpge_ps 4b31f189
// output: _mm_cmpge_ss 30227f14
// output: _mm_cmpngt_ps 40288eb9
// output: _mm_cmpngt_ss b988e490
// output: _mm_cmpnge_ps cafaffc9
// output: _mm_cmpnge_ss c796af74
// output: _mm_comieq_ss 9bcef148
// output: _mm_ucomieq_ss 9bcef148
// output: _mm_comineq_ss 8654d34c
// output: _mm_ucomineq_ss 8654d34c
// output: _mm_comilt_ss c65cd8e9
// output: _mm_ucomilt_ss c65cd8e9
// output: _mm_comile_ss beb27648
// output: _mm_ucomile_ss beb27648
// output: _mm_comigt_ss c094356c
// output: _mm_ucomigt_ss c094356c
// output: _mm_comige_ss 6eaa54f5
// output: _mm_ucomige_ss 6eaa54f5
// output: _mm_and_ps 0ace1bec
// output: _mm_andnot_ps 96b979f3
// output: _mm_or_ps cd820cbe
// output: _mm_xor_ps 800c025b
// output: _mm_unpacklo_ps a9d03b61
// output: _mm_unpackhi_ps d9cdd6df
// output: _mm_sqrt_ps e6084108
// output: _mm_movemask_ps 65529df1
// output: _mm_cvtss_si32 c9806b6a
// output: _mm_cvttss_si32 d5b42bc9
// output: _mm_cvtss_si64 fc953892
// output: _mm_cvttss_si64 868a1ed9
// output: _mm_cvtsi32_ss 2e077374
// output: _mm_cvtsi64_ss 2e077374
// output: _mm_rcp_ps b8d33d21
// output: _mm_rsqrt_ps 280f58d6
// output: _mm_movehl_ps d3d9d753
// output: _mm_movelh_ps 5ae67cfd
// output: _mm_sqrt_ss ec121f1d
// output: _mm_rcp_ss cb1b6081
// output: _mm_rsqrt_ss 9e9374c9
// output: _mm_cvtss_f32 59e43735
// output: _mm_setr_ps 4271cabf
// output: _mm_set_ps d687951b
// output: _mm_set1_ps 088bacb1
// output: _mm_set_ss 37508dab
// output: _mm_setzero_ps 5b995021
// output: _mm_load_ps 9362af0a
// output: _mm_loadu_ps 9362af0a
// output: _mm_load_ss 1bc6b43e
// output: _mm_load1_ps 3e36f631
// output: _mm_loadr_ps 44292346
// output: _mm_loadl_pi b787b4d8
// output: _mm_loadh_pi 3c9dcc59
// output: _mm_store_ps 2f8b8cd3
// output: _mm_storeu_ps 2f8b8cd3
// output: _mm_store_ss 434b03a2
// output: _mm_store1_ps f3f0e86e
// output: _mm_storer_ps 801bca7b
// output: _mm_storel_pi 251538a5
// output: _mm_storeh_pi 1c2d8634
// output: _mm_stream_ps 2f8b8cd3
// output: _mm_sfence 69faf061
// output: _mm_pause 69faf061
// output: _mm_move_sd fc5f8770
// output: _mm_add_pd 46dc9eb6
// output: _mm_add_sd 43c7e0f0
// output: _mm_sub_pd 9570bf2f
// output: _mm_sub_sd 1f720272
// output: _mm_mul_pd bb05ebba
// output: _mm_mul_sd 4dee4e7c
// output: _mm_div_pd 251dabd2
// output: _mm_div_sd 86594a18
// output: _mm_min_pd e8b0bf18
// output: _mm_min_sd 9d746b4c
// output: _mm_max_pd 73576d32
// output: _mm_max_sd 2d73e108
// output: _mm_cmpeq_pd 34412211
// output: _mm_cmpeq_sd d0fbcf80
// output: _mm_cmplt_pd cfaa00d9
// output: _mm_cmplt_sd 97aefe50
// output: _mm_cmple_pd e6050f89
// output: _mm_cmple_sd 852b27e8
// output: _mm_cmpneq_pd b3a189d1
// output: _mm_cmpneq_sd 74244460
// output: _mm_cmpnlt_pd d8421d29
// output: _mm_cmpnlt_sd d6f390f0
// output: _mm_cmpnle_pd 8a5d9579
// output: _mm_cmpnle_sd 3bb8ec78
// output: _mm_cmpord_pd 22b81041
// output: _mm_cmpord_sd bbdcc198
// output: _mm_cmpunord_pd 5b995021
// output: _mm_cmpunord_sd 13cfe928
// output: _mm_cmpgt_pd 8a5d9579
// output: _mm_cmpgt_sd 3bb8ec78
// output: _mm_cmpge_pd d8421d29
// output: _mm_cmpge_sd d6f390f0
// output: _mm_cmpngt_pd e6050f89
// output: _mm_cmpngt_sd 852b27e8
// output: _mm_cmpnge_pd cfaa00d9
// output: _mm_cmpnge_sd 97aefe50
// output: _mm_comieq_sd 9bcef148
// output: _mm_ucomieq_sd 9bcef148
// output: _mm_comineq_sd 8654d34c
// output: _mm_ucomineq_sd 8654d34c
// output: _mm_comilt_sd b73c8274
// output: _mm_ucomilt_sd b73c8274
// output: _mm_comile_sd 514dd07d
// output: _mm_ucomile_sd 514dd07d
// output: _mm_comigt_sd ae747a09
// output: _mm_ucomigt_sd ae747a09
// output: _mm_comige_sd 4f72a578
// output: _mm_ucomige_sd 4f72a578
// output: _mm_and_pd 0ace1bec
// output: _mm_andnot_pd 96b979f3
// output: _mm_or_pd cd820cbe
// output: _mm_xor_pd 800c025b
// output: _mm_unpacklo_pd 5ae67cfd
// output: _mm_unpackhi_pd 31ea3ca7
// output: _mm_sqrt_pd 4e31bc37
// output: _mm_movemask_pd 54990ae5
// output: _mm_cvtsd_si32 42b92f8d
// output: _mm_cvttsd_si32 42b92f8d
// output: _mm_cvtsd_si64 4c7422c5
// output: _mm_cvttsd_si64 4c7422c5
// output: _mm_cvtsi32_sd dad42fe1
// output: _mm_cvtsi64_sd dad42fe1
// output: _mm_sqrt_sd 9650e468
// output: _mm_cvtsd_ss d98d3758
// output: _mm_cvtss_sd 359f7a75
// output: _mm_cvtepi32_ps 4442b133
// output: _mm_cvtepi32_pd 37714bd0
// output: _mm_cvtps_pd f0694f68
// output: _mm_cvtpd_ps 5bfce510
// output: _mm_cvtps_epi32 587acaa5
// output: _mm_cvtpd_epi32 e022f2ba
// output: _mm_cvttps_epi32 84b03b8a
// output: _mm_cvttpd_epi32 d8905925
// output: _mm_cvtsi32_si128 cf06b1fe
// output: _mm_cvtsi64_si128 aa5a433e
// output: _mm_cvtsi128_si32 59e43735
// output: _mm_cvtsi128_si64 f7636771
// output: _mm_movemask_epi8 17e39239
// output: _mm_move_epi64 be22a491
// output: _mm_cvtsd_f64 f7636771
// output: _mm_castps_pd f66d84e4
// output: _mm_castps_si128 f66d84e4
// output: _mm_castpd_ps f66d84e4
// output: _mm_castpd_si128 f66d84e4
// output: _mm_castsi128_ps f66d84e4
// output: _mm_castsi128_pd f66d84e4
// output: _mm_add_epi8 d1575e4d
// output: _mm_add_epi16 d09724c8
// output: _mm_add_epi32 f9ed4082
// output: _mm_add_epi64 498fe0be
// output: _mm_sub_epi8 eb3ad513
// output: _mm_sub_epi16 664bd997
// output: _mm_sub_epi32 c7d53998
// output: _mm_sub_epi64 f660c5ba
// output: _mm_adds_epi8 abcc4a0c
// output: _mm_adds_epi16 97516458
// output: _mm_subs_epi8 ed93be46
// output: _mm_subs_epi16 96ac1fb0
// output: _mm_cmpeq_epi8 b5a779e8
// output: _mm_cmpeq_epi16 4013e98f
// output: _mm_cmpeq_epi32 34412211
// output: _mm_cmpgt_epi8 e0a6e295
// output: _mm_cmpgt_epi16 cd1dd6d1
// output: _mm_cmpgt_epi32 b45c56dd
// output: _mm_adds_epu8 29b45af7
// output: _mm_adds_epu16 c3df8b4d
// output: _mm_subs_epu8 a9662283
// output: _mm_subs_epu16 76f9ae3b
// output: _mm_avg_epu8 4af901f6
// output: _mm_avg_epu16 30694b7c
// output: _mm_min_epi16 bf5fc33c
// output: _mm_max_epi16 a910d2ee
// output: _mm_min_epu8 d33eddec
// output: _mm_max_epu8 6f2d9dbe
// output: _mm_madd_epi16 11a24c9a
// output: _mm_mulhi_epi16 28d6ec63
// output: _mm_mulhi_epu16 b8d6d8d9
// output: _mm_mullo_epi16 8ac33a10
// output: _mm_mul_epu32 396a23c8
// output: _mm_sad_epu8 19719eb3
// output: _mm_and_si128 0ace1bec
// output: _mm_andnot_si128 96b979f3
// output: _mm_or_si128 cd820cbe
// output: _mm_xor_si128 800c025b
// output: _mm_packs_epi16 12d283c8
// output: _mm_packs_epi32 7fd23e4b
// output: _mm_packus_epi16 ad8feb48
// output: _mm_unpacklo_epi8 2bc93345
// output: _mm_unpacklo_epi16 eea5a405
// output: _mm_unpacklo_epi32 a9d03b61
// output: _mm_unpacklo_epi64 5ae67cfd
// output: _mm_unpackhi_epi8 dd3bd74b
// output: _mm_unpackhi_epi16 81e4e0bb
// output: _mm_unpackhi_epi32 d9cdd6df
// output: _mm_unpackhi_epi64 31ea3ca7
// output: _mm_cmplt_epi8 827df050
// output: _mm_cmplt_epi16 86efbf93
// output: _mm_cmplt_epi32 946439c5
// output: _mm_sll_epi16 558eb800
// output: _mm_slli_epi16 03863933
// output: _mm_sll_epi32 38a16e19
// output: _mm_slli_epi32 e5ff8b66
// output: _mm_sll_epi64 e060cdd7
// output: _mm_slli_epi64 f7d98cfb
// output: _mm_srl_epi16 023854cd
// output: _mm_srli_epi16 d425addc
// output: _mm_srl_epi32 1c4d47b6
// output: _mm_srli_epi32 777c897f
// output: _mm_srl_epi64 d86ec743
// output: _mm_srli_epi64 a18dc937
// output: _mm_sra_epi16 3fce9340
// output: _mm_srai_epi16 c629142f
// output: _mm_sra_epi32 0d69d7cd
// output: _mm_srai_epi32 51ad1873
// output: _mm_extract_epi16 00114577
// output: _mm_insert_epi16 37604b1e
// output: _mm_set_epi8 85c1bfc0
// output: _mm_setr_epi8 e3a12ba6
// output: _mm_set1_epi8 d11fa551
// output: _mm_set_epi16 99b4f615
// output: _mm_setr_epi16 7bab17dd
// output: _mm_set1_epi16 e9b91f81
// output: _mm_set_epi32 b48bc258
// output: _mm_setr_epi32 5083a320
// output: _mm_set1_epi32 cfdb9791
// output: _mm_set_epi64x 012cea3c
// output: _mm_set1_epi64x f18836f1
// output: _mm_setzero_si128 5b995021
// output: _mm_setr_pd 5fb775da
// output: _mm_set_pd 8cbbe5fa
// output: _mm_set1_pd 674222c1
// output: _mm_set_sd 8cb8bddc
// output: _mm_setzero_pd 5b995021
// output: _mm_load_pd 9362af0a
// output: _mm_loadu_pd 9362af0a
// output: _mm_load_sd 20468a6d
// output: _mm_load1_pd 08a8076d
// output: _mm_loadr_pd 5d3c8c72
// output: _mm_loadl_pd b787b4d8
// output: _mm_loadh_pd 3c9dcc59
// output: _mm_load_si128 9362af0a
// output: _mm_loadu_si128 9362af0a
// output: _mm_store_pd 2f8b8cd3
// output: _mm_storeu_pd 2f8b8cd3
// output: _mm_store_sd 251538a5
// output: _mm_storeh_pd 1c2d8634
// output: _mm_store1_pd d7053eee
// output: _mm_storer_pd e6b20a7b
// output: _mm_store_si128 2f8b8cd3
// output: _mm_storeu_si128 2f8b8cd3
// output: _mm_loadu_si16 5b995021
// output: _mm_storeu_si16 0874c1a1
// output: _mm_loadu_si32 1bc6b43e
// output: _mm_storeu_si32 434b03a2
// output: _mm_loadu_si64 20468a6d
// output: _mm_storeu_si64 251538a5
// output: _mm_stream_pd 2f8b8cd3
// output: _mm_stream_si128 2f8b8cd3
// output: _mm_stream_si32 80eadd3d
// output: _mm_stream_si64 9b427d1a
// output: _mm_maskmoveu_si128 1ad634cf
// output: _mm_clflush 69faf061
// output: _mm_lfence 69faf061
// output: _mm_mfence 69faf061
// output: _mm_shuffle_ps 24f780bf
// output: _mm_shuffle_pd 1a53fb24
// output: _mm_shuffle_epi32 aec367e0
// output: _mm_shufflelo_epi16 65efa09c
// output: _mm_shufflehi_epi16 dbf4b03c
// output: _mm_slli_si128 2601ce93
// output: _mm_srli_si128 572572f6
// output: _mm_shuffle_ps 966c6104
// output: transpose e7b0f13b
// output: rounding 0e0af061
// output: sse2 1
