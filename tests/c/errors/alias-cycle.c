void f(void) __attribute__((alias("g"))); // error: 'f' is an alias of 'g', which is not defined here
void g(void) __attribute__((alias("f")));
