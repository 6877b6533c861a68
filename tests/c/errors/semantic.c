// flags: -fmax-errors=0
struct point { int x, x; }; // error: duplicate member 'x'
struct hidden;
int negative[-1]; // error: negative
int variable;
int copy = variable; // error: not constant
_Static_assert(0, "why"); // error: static assertion failed: "why"
long variable; // error: conflicting types for 'variable'
size_t length; // error: unknown type name 'size_t'
int two(int, int);

void expressions(const int fixed, struct point point, struct hidden *hidden) {
    missing = 1; // error: 'missing' is not declared
    fixed = 1; // error: read-only
    point.y; // error: has no member named 'y'
    hidden->x; // error: is incomplete
    point + 1; // error: invalid operands
    two(1); // error: too few arguments
    two(1, point); // error: incompatible types
    &1; // error: must be an lvalue
    (float)hidden; // error: cannot cast
    _Generic(1, long: 0); // error: no association
}

void statements(int n) {
    break; // error: not within a loop
    switch (n) { case 1: case 0 ... 2: ; } // error: duplicate case
    goto nowhere; // error: not defined
    goto inside; // error: jump into the scope of a variable length array
    int array[n];
inside:
    n = (1 + ; // error: expected expression
    n = 2 // error: expected ';'
}
