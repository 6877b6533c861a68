/*
 * client LAUNCHER JAR COMMAND...: hands one command to the compile server, starting it if need be.
 *
 * Whenever the server gives no complete answer, the command runs in a JVM of its own instead. Nothing is printed
 * before the answer is complete, so that second attempt is invisible. Connection.java describes the protocol.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SILENCE_SECONDS = 10, START_SECONDS = 20, POLLS_PER_SECOND = 200, ATTEMPTS = 3 };
enum { NO_ANSWER = -1, TRY_AGAIN = -2 };

struct buffer {
    char *bytes;
    size_t length, capacity;
};

static char *launcher;
static const char *jar;
static struct sockaddr_un address = {AF_UNIX};

static char *reserve(struct buffer *buffer, size_t more) {
    if (buffer->length + more >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->length + more) + 4096;
        buffer->bytes = realloc(buffer->bytes, buffer->capacity);
        if (!buffer->bytes) {
            perror("tamp");
            exit(1);
        }
    }
    return buffer->bytes + buffer->length;
}

static void append(struct buffer *buffer, const void *bytes, size_t length) {
    memcpy(reserve(buffer, length), bytes, length);
    buffer->length += length;
}

static void append_number(struct buffer *buffer, uint32_t number) {
    unsigned char bytes[] = {number >> 24, number >> 16, number >> 8, number};
    append(buffer, bytes, sizeof bytes);
}

static void append_string(struct buffer *buffer, const char *text) {
    append_number(buffer, strlen(text));
    append(buffer, text, strlen(text));
}

static void append_strings(struct buffer *buffer, char **strings) {
    uint32_t count = 0;
    while (strings[count]) {
        count++;
    }
    append_number(buffer, count);
    while (*strings) {
        append_string(buffer, *strings++);
    }
}

static int write_all(int file, const char *bytes, size_t length) {
    for (ssize_t done; length; bytes += done, length -= done) {
        if ((done = write(file, bytes, length)) < 0) {
            return 0;
        }
    }
    return 1;
}

static int send_all(int server, const struct buffer *message) {
    return send(server, message->bytes, message->length, MSG_NOSIGNAL) == (ssize_t)message->length;
}

static int receive(int server, void *bytes, size_t length) {
    return length == 0 || recv(server, bytes, length, MSG_WAITALL) == (ssize_t)length;
}

static int receive_block(int server, struct buffer *block) {
    unsigned char bytes[4];
    if (!receive(server, bytes, sizeof bytes)) {
        return 0;
    }
    size_t length = (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
    char *space = reserve(block, length);
    block->length += length;
    return receive(server, space, length);
}

static uint64_t mix(uint64_t hash, uint64_t value) { return (hash ^ hash >> 29 ^ value) * 0x9e3779b97f4a7c15u; }

static uint64_t mix_file(uint64_t hash, const char *path) {
    struct stat file;
    return stat(path, &file) ? hash : mix(mix(hash, file.st_dev), file.st_ino);
}

/* Callers share a server only if they have the same build, view of the file system, groups and umask. */
static int choose_socket(void) {
    struct stat build, folder;
    if (stat(jar, &build)) {
        return 0;
    }
    uint64_t hash = mix(mix(mix_file(0, jar), build.st_mtim.tv_sec), build.st_mtim.tv_nsec);
    hash = mix_file(mix_file(mix_file(hash, "/"), "/proc/self/ns/mnt"), "/proc/self/ns/user");
    mode_t mask = umask(0);
    umask(mask);
    hash = mix(mix(hash, mask), getegid());
    gid_t groups[256];
    for (int count = getgroups(256, groups); count > 0; count--) {
        hash = mix(hash, groups[count - 1]);
    }

    const char *parent = getenv("XDG_RUNTIME_DIR");
    char *path = address.sun_path;
    size_t length = snprintf(path, sizeof address.sun_path, "%s/tamp-%u", parent && *parent == '/' ? parent : "/tmp",
                             (unsigned)geteuid());
    if (length + sizeof "/0123456789abcdef" > sizeof address.sun_path) {
        return 0;
    }
    mkdir(path, 0700);
    if (lstat(path, &folder) || !S_ISDIR(folder.st_mode) || folder.st_uid != geteuid() || folder.st_mode & 077) {
        return 0;
    }
    sprintf(path + length, "/%016llx", (unsigned long long)hash);
    return 1;
}

static int connect_to_server(void) {
    struct timeval silence = {SILENCE_SECONDS};
    int server = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(server, SOL_SOCKET, SO_RCVTIMEO, &silence, sizeof silence);
    setsockopt(server, SOL_SOCKET, SO_SNDTIMEO, &silence, sizeof silence);
    if (connect(server, (struct sockaddr *)&address, sizeof address)) {
        close(server);
        return -1;
    }
    return server;
}

/* The server must outlive its first caller, and hold none of that caller's pipes open. */
static void become_server(void) {
    int null = open("/dev/null", O_RDWR);
    for (int file = 0; file < 3; file++) {
        dup2(null, file);
    }
    closefrom(3);
    if (setsid() >= 0 && chdir("/") == 0) {
        execl(launcher, launcher, "--serve", address.sun_path, (char *)0);
    }
    _exit(1);
}

/* Racing callers queue on a lock on the sockets' folder, so that only the first starts a server. */
static int start_server(void) {
    char folder[sizeof address.sun_path];
    *strrchr(strcpy(folder, address.sun_path), '/') = 0;
    int lock = open(folder, O_RDONLY | O_CLOEXEC);
    int server = -1;
    if (flock(lock, LOCK_EX) == 0 && (server = connect_to_server()) < 0) {
        unlink(address.sun_path);
        pid_t child = fork();
        if (child == 0) {
            become_server();
        }
        for (int polls = START_SECONDS * POLLS_PER_SECOND; child > 0 && server < 0 && polls > 0; polls--) {
            usleep(1000000 / POLLS_PER_SECOND);
            server = waitpid(child, 0, WNOHANG) == 0 ? connect_to_server() : (child = -1);
        }
    }
    close(lock);
    return server;
}

/* Rebuilds Tamp if its sources have changed. */
static void update_build(void) {
    pid_t child = fork();
    if (child == 0) {
        execl(launcher, launcher, "--build", (char *)0);
        _exit(1);
    }
    int status;
    if (child > 0 && waitpid(child, &status, 0) == child && status != 0) {
        exit(1);
    }
}

/* Sends standard input, and replaces it by a copy that a second attempt can read again. */
static int send_input(int server) {
    struct buffer input = {0}, message = {0};
    for (ssize_t got; (got = read(0, reserve(&input, 65536), 65536)) > 0;) {
        input.length += got;
    }
    int copy = memfd_create("stdin", 0);
    if (!write_all(copy, input.bytes, input.length) || dup2(copy, 0) < 0 || lseek(0, 0, SEEK_SET) < 0) {
        perror("tamp: error: cannot read standard input");
        exit(1);
    }
    append_number(&message, input.length);
    append(&message, input.bytes, input.length);
    return send_all(server, &message);
}

static int receive_result(int server) {
    struct buffer output = {0}, errors = {0};
    unsigned char status;
    if (!receive(server, &status, 1) || !receive_block(server, &output) || !receive_block(server, &errors)) {
        return NO_ANSWER;
    }
    write_all(2, errors.bytes, errors.length);
    if (!write_all(1, output.bytes, output.length)) {
        fputs("tamp: error: cannot write to standard output\n", stderr);
        return 1;
    }
    return status;
}

/* Returns the command's exit code, TRY_AGAIN or NO_ANSWER. */
static int ask(int server, char **command) {
    struct buffer request = {0};
    char *directory = getcwd(0, 0);
    if (!directory) {
        return NO_ANSWER;
    }
    append_number(&request, isatty(2));
    append_string(&request, directory);
    append_strings(&request, command);
    append_strings(&request, environ);
    int connected = send_all(server, &request);
    for (char kind; connected && receive(server, &kind, 1);) {
        switch (kind) {
        case 'W': break;
        case 'I': connected = send_input(server); break;
        case 'R': return receive_result(server);
        case 'S': return TRY_AGAIN;
        default: return NO_ANSWER;
        }
    }
    /* The server is dead or hangs: let the next caller start another without waiting for this one. */
    unlink(address.sun_path);
    return NO_ANSWER;
}

int main(int count, char **arguments) {
    if (count < 4) {
        fputs("usage: client LAUNCHER JAR COMMAND...\n", stderr);
        return 1;
    }
    launcher = arguments[1];
    jar = arguments[2];
    char **command = arguments + 3;
    int may_start = strcmp(command[0], "server") != 0;
    int status = TRY_AGAIN;
    for (int attempt = 0; attempt < ATTEMPTS && status == TRY_AGAIN; attempt++) {
        int server = choose_socket() ? connect_to_server() : -1;
        if (server < 0 && may_start) {
            update_build();
            server = choose_socket() ? start_server() : -1;
        }
        status = server < 0 ? NO_ANSWER : ask(server, command);
        close(server);
    }
    if (status >= 0) {
        return status;
    }
    command[-1] = launcher;
    execv(launcher, command - 1);
    perror(launcher);
    return 1;
}
