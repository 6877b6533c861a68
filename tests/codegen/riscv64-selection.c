// targets: riscv64
// function: sum_is_extended
// asm: addw a0, a\d, a\d
// asm-not: sext
long sum_is_extended(int a, int b) { return a + b; }

// function: stored_sum
// asm-not: addw|slliw|sext
void stored_sum(int *p, long a, int b) { *p = ((int)a + b) << 3; }

// function: truncated
// asm: sext.w a0, a0
int truncated(long x) { return x; }

// function: passed_on
// asm: tail measure
// asm-not: sext|andi
unsigned char measure(int, signed char);
unsigned char passed_on(int x, signed char c) { return measure(x, c); }

// function: unsigned_index
// asm: slli (a\d), a1, 32\s+srli a\d, \1, 29
long unsigned_index(long *a, unsigned i) { return a[i]; }

// function: unsigned_load
// asm: lwu a0, 4\(a0\)
unsigned long unsigned_load(unsigned *p) { return p[1]; }

// function: length
// asm-not: andi|sext
long length(const unsigned char *s) {
    const unsigned char *p = s;
    for (unsigned char c = *p; c > ' '; c = *++p) {}
    return p - s;
}

// function: field
// asm: slli (a\d), a0, 40\s+srli a0, \1, 48
unsigned field(unsigned x) { return x >> 8 & 0xffff; }

// function: clear
// asm: sd zero, 0\(a0\)
// asm: sd zero, 0\(a1\)
void clear(long *p, double *q) {
    *p = 0;
    *q = 0;
}

// function: low_ones
// asm: li a0, -1\s+srli a0, a0, 16
long low_ones(void) { return 0xffffffffffff; }

// function: scattered
// asm: ld a0, \.L
long scattered(void) { return 0x123456789abcdef1; }

// function: high_bit
// asm: slli (a\d), a0, 43\s+b(lt|ge) \1, zero
void act(void);
void high_bit(long x) {
    if (x & 1 << 20) act();
}

// function: at_most
// asm: slti a0, a0, 11
int at_most(long x) { return x <= 10; }

// function: own_variable
// asm: lw a0, own$
// function: foreign_variable
// asm: %got_pcrel_hi\(foreign\)
int own;
extern int foreign;
int own_variable(void) { return own; }
int foreign_variable(void) { return foreign; }

// function: counted
// asm: amoadd.w.aqrl
int counted(int *p) { return __atomic_fetch_add(p, 1, __ATOMIC_SEQ_CST); }

// function: from_assembly
// asm: li (a\d), 1; slli \1, \1, 31\s+sext.w
int from_assembly(void) {
    int x;
    __asm__("li %0, 1; slli %0, %0, 31" : "=r"(x));
    return x;
}

// function: masked_index
// asm: lwu
// asm-not: srli
short masked_index(short *table, unsigned *mask, unsigned hash) { return table[hash & *mask]; }

// function: either_operand
// asm: add a0, a0, a1
long either_operand(long a, long b) {
    __asm__("add%i1 %0, %0, %z1" : "+r"(a) : "rI"(b));
    return a;
}

// function: tenth
// asm: mulhu
unsigned tenth(unsigned x) { return x / 10; }

// function: backwards
// asm: sub a0, a0, a1
char *backwards(char *p, long count) { return p - count; }
