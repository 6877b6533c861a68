// targets: arm
// function: element
// asm: ldr r0, \[r0, r1, lsl #2\]
int element(int *a, int i) { return a[i]; }

// function: signed_byte
// asm: ldrsb r0, \[r0, #3\]
int signed_byte(signed char *p) { return p[3]; }

// function: shifted
// asm: eor r0, r0, r1, lsr #7
unsigned shifted(unsigned a, unsigned b) { return a ^ (b >> 7); }

// function: short_form
// asm: subs r0, r0, r1
int short_form(int a, int b) { return a - b; }

// function: cleared
// asm: bic r0, r0, #240
int cleared(int a) { return a & ~0xf0; }

// function: multiply_add
// asm: mla r0
int multiply_add(int a, int b, int c) { return a * b + c; }

// function: times_seven
// asm: rsb r0, r0, r0, lsl #3
int times_seven(int a) { return a * 7; }

// function: add_byte
// asm: uxtab r0, r0, r1
int add_byte(int a, int b) { return a + (b & 0xff); }

// function: field
// asm: ubfx r0, r0, #5, #9
unsigned field(unsigned a) { return a >> 5 & 0x1ff; }

// function: with_field
// asm: bfi r0, r1, #4, #6
unsigned with_field(unsigned a, unsigned b) { return (a & ~0x3f0u) | (b & 0x3f) << 4; }

// function: wide_sum
// asm: adds r0, r\d, r\d\s+adcs? r1
long long wide_sum(long long a, long long b) { return a + b; }

// function: wide_difference
// asm: subs r0, r0, r2\s+sbcs? r1
long long wide_difference(long long a, long long b) { return a - b; }

// function: wide_less
// asm: cmp r\d, r\d\s+sbcs
int wide_less(long long a, long long b) { return a < b; }

// function: wide_product
// asm: umull r0, r1
// asm-not: \smuls?\s
unsigned long long wide_product(unsigned a, unsigned b) { return (unsigned long long)a * b; }

// function: wide_load
// asm: ldrd r0, r1, \[r0, #8\]
long long wide_load(long long *p) { return p[1]; }

struct __attribute__((packed)) packed { char tag; int first, second; };

// function: unaligned
// asm-not: ldrd
int unaligned(struct packed *p) { return p->first + p->second; }

// function: counted
// asm: it \w\w\s+add\w\w r0, r0, #1
int counted(int count, int a, int b) { return a < b ? count + 1 : count; }

// function: guarded_store
// asm: it gt\s+strgt
void guarded_store(int *p, int a, int b) { if (a > b) *p = a; }

// function: unless_greater
// asm: it le\s+strble
void unless_greater(char *p, int a, int b) { if (a > b) return; *p = a; }

// function: copy_string
// asm: ldrb r\d, \[r\d\], #1
// asm: strb r\d, \[r\d\], #1
void copy_string(char *to, const char *from) { while ((*to++ = *from++)) {} }

int next(int);

// function: returns_by_popping
// asm: cbn?z r0
// asm: pop \{r4, pc\}
int returns_by_popping(int a) { return next(a) ? next(next(1)) + 1 : 0; }

// function: dense
// asm: tbb \[pc, r\d\]
int dense(int a, int b) {
    switch (a) {
    case 0: return b + 1;
    case 1: return b * b;
    case 2: return b >> 3;
    case 3: return b ^ 9;
    case 4: return b - 7;
    case 5: return b | 64;
    default: return 0;
    }
}

// function: odd_half
// asm: vmov.f32 s\d+, s1
// asm: vadd.f32 s0
float odd_half(float a, float b) { return a + b; }

// function: scaled
// asm: vmov.f64 d\d+, #2.5
// asm: vmla.f64 d0
double scaled(double sum, double a) { return sum + a * 2.5; }

// function: bits_of
// asm: vmov r0, r1, d0
// asm-not: sp
long long bits_of(double a) { union { double real; long long bits; } both = {a}; return both.bits; }

// function: from_wide
// asm: vmov d0, r0, r1
double from_wide(long long a) { return a; }

// function: store_three
// asm: stm r0!, \{r1, r2, r3\}
void store_three(int *p, int a, int b, int c) { p[0] = a, p[1] = b, p[2] = c; }
