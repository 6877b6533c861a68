// The likely path falls through to its return, and the rare call follows it.
int complaints;
__attribute__((noinline, cold)) void complain(void) { complaints++; }

// function: checked
// asm x86_64: ret
// asm x86_64: call complain
__attribute__((noinline)) int checked(int x) {
    if (x > 100) complain();
    return x + complaints;
}

volatile int small = 1, large = 200;
int main(void) { return checked(small) != 1 || checked(large) != 201; }
