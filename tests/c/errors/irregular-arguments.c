// targets: aarch64
struct tail { float x, rest[]; };
struct none { float x, rest[0]; };
struct plain { int x, rest[]; };
typedef float lone __attribute__((vector_size(4)));
void take();

void pass(struct tail *tail, struct none *none, struct plain *plain, lone *vector) {
    take(*tail); // error: passing 'struct tail' by value is not supported
    take(*none); // error: passing 'struct none' by value is not supported
    take(*vector); // error: by value is not supported
    take(*plain);
}
