// targets: x86_64
// function: element
// asm: movl 12\(%rdi,%rsi,4\), %eax
int element(int *a, long i) { return a[i + 3]; }

// function: bump
// asm: addl %esi, 4\(%rdi\)
void bump(int *a, int by) { a[1] += by; }

// function: accumulate
// asm: addq \(%rsi\), %r
long accumulate(long sum, long *p) { return sum + *p; }

// function: flagged
// asm: testb \$8, \(%rdi\)
int flagged(int *flags, int a, int b) { return *flags & 8 ? a / b : 0; }

// function: widened
// asm-not: movl %e\w+, %e
unsigned long widened(unsigned a, unsigned b) { return a + b; }

// function: times_forty
// asm: leal \(%rdi,%rdi,4\)
int times_forty(int x) { return x * 40; }

// function: masked_shift
// asm-not: and
unsigned masked_shift(unsigned x, unsigned n) { return x >> (n & 31); }

// function: dense
// asm: jmp \*%r
void a(void), b(void), c(void), d(void), e(void), f(void);
void dense(int x) {
    switch (x) {
    case 1: a(); break;
    case 2: b(); break;
    case 3: c(); break;
    case 4: d(); break;
    case 5: e(); break;
    case 6: f(); break;
    }
}

// function: scaled_field
// asm: shrl \$3,
// asm: andl \$4080,
struct wide { long a, b; };
struct wide *scaled_field(struct wide *base, unsigned word) { return base + (word >> 7 & 255); }
