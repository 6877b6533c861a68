#include "check.h"
struct point { int x, y; };
struct shape { char name[4]; struct point corners[2]; union { int area; char code; }; unsigned a : 3, : 2, b : 9; };
struct shape elided = {"abcd", 1, 2, 3, 4, 5, 6, 300};
struct shape designated = {.corners[1].y = 7, 8, .name = "x", .b = 511};
int ranged[] = {[1 ... 3] = 5, [2] = 6, [6] = 7};
struct { int length; short items[]; } flexible = {2, {10, 20}};
union { char c; long l; } rechosen = {.l = -1, .c = 1};
int *inside = &ranged[2] + 1, *literal = (int[]){1, 2, 3};
const char *middle = "hello" + 2;
__WCHAR_TYPE__ wide[] = L"é\x41" "b";
static const int base = 4;
int derived = base * 2;

int main(void) {
    CHECK(elided.name[3] == 'd' && elided.corners[1].x == 3 && elided.area == 5 && elided.a == 6 && elided.b == 300);
    CHECK(designated.corners[1].y == 7 && designated.area == 8 && designated.b == 511 && !designated.name[1]);
    CHECK(sizeof ranged == 7 * sizeof(int) && ranged[1] == 5 && ranged[2] == 6 && ranged[4] == 0);
    CHECK(flexible.items[1] == 20 && rechosen.l == 1 && *inside == 5 && literal[2] == 3 && *middle == 'l');
    CHECK(wide[0] == 0xe9 && wide[1] == 'A' && wide[2] == 'b' && derived == 8);

    int calls = 0;
    struct point origin = {3, 4};
    struct shape local = {.corners = {origin, [1].x = 9}, .corners[0].y = 1};
    CHECK(local.corners[0].x == 3 && local.corners[1].x == 9 && local.corners[0].y == 1 && local.area == 0);
    int repeated[4] = {[0 ... 3] = ++calls};
    CHECK(calls == 1 && repeated[3] == 1);
    origin = (struct point){origin.y, origin.x};
    CHECK(origin.x == 4 && origin.y == 3);
}
