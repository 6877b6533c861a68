/* Ends the program with the number of the line whose condition is false. */
void exit(int);
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : exit(__LINE__ % 255 + 1))
#define IS(expression, type) _Generic((expression), type: 1, default: 0)
