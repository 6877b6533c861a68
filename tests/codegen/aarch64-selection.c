// targets: aarch64
// function: element
// asm: ldr w0, \[x0, w1, sxtw 2\]
int element(int *a, int i) { return a[i]; }

// function: signed_byte
// asm: ldrsb x0, \[x0, 3\]
long signed_byte(signed char *p) { return p[3]; }

// function: global
// asm: ldr w0, \[x\d+, :lo12:counter\]
int counter;
int global(void) { return counter; }

// function: imported
// asm: :got_lo12:elsewhere
extern int elsewhere;
int imported(void) { return elsewhere; }

// function: clear
// asm: stp xzr, xzr, \[x0\]
void clear(long *p) { p[0] = p[1] = 0; }

// function: patterned
// asm: and x0, x0, 71777214294589695
unsigned long patterned(unsigned long x) { return x & 0x00ff00ff00ff00ff; }

// function: sparse_constant
// asm: mov x0, \S+\s+movk x0, 4660, lsl 48\s+ret
long sparse_constant(void) { return 0x1234ffffffff5678; }

// function: shifted
// asm: eor w0, w0, w1, lsr 7
unsigned shifted(unsigned a, unsigned b) { return a ^ b >> 7; }

// function: without
// asm: bic w0, w0, w1
unsigned without(unsigned a, unsigned b) { return a & ~b; }

// function: extended
// asm: add x0, x0, w1, sxth 3
long *extended(long *p, short i) { return p + i; }

// function: widened
// asm-not: mov|uxtw
unsigned long widened(unsigned a, unsigned b) { return a + b; }

// function: remainder_of
// asm: sdiv
// asm: msub
int remainder_of(int a, int b) { return a % b; }

// function: accumulate
// asm: smaddl x0, w1, w2, x0
long accumulate(long sum, int a, int b) { return sum + (long)a * b; }

// function: unfused
// asm-not: fmadd
double unfused(double a, double b, double c) { return a * b + c; }

// function: field
// asm: ubfx w0, w0, 5, 6
unsigned field(unsigned x) { return x >> 5 & 63; }

// function: insert
// asm: bfi w0, w1, 8, 4
unsigned insert(unsigned x, unsigned y) { return (x & ~0xf00) | (y & 15) << 8; }

// function: across
// asm: extr x0, x0, x1, 54
unsigned long across(unsigned long high, unsigned long low) { return high << 10 | low >> 54; }

// function: masked_shift
// asm-not: and
unsigned masked_shift(unsigned x, unsigned n) { return x >> (n & 31); }

void act(void);

// function: on_bit
// asm: tbn?z w0, 6,
void on_bit(int x) { if (x & 64) act(); }

// function: on_null
// asm: cbn?z x0,
void on_null(void *p) { if (p) act(); }

// function: both
// asm: ccmp
// asm: cset w0
int both(int a, int b, int c) { return (a < b) & (c == 3); }

// function: count_if
// asm: csinc w0, w0, w0,
int count_if(int count, int a, int b) { return count + (a < b); }

// function: half
// asm: fmov d\d+, 0.5
double half(double x) { return x * 0.5; }

// function: copy
// asm: ldp q\d+, q\d+, \[x1\]\s+stp q
struct block { long words[4]; };
void copy(struct block *to, struct block *from) { *to = *from; }

// function: behind
// asm: sub x0, x0, w1, uxtw
char *behind(char *p, unsigned distance) { return p - distance; }

// function: low_bits
// asm: bic w0, w0,
unsigned low_bits(unsigned x, int n) { return x & ((1u << n) - 1); }
